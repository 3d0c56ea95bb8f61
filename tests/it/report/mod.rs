//! Reports, looked at in a real browser.

mod chess;
mod replay;

use std::fs;
use std::path::Path;

use stratagem::runs::RunFolder;

use crate::browser::Browser;
use crate::support::{failure, json};

/// A name that must stay text wherever it is shown.
const AWKWARD: &str = "<script>a\"b'&";

const RUSH: &str =
    "harvest(1) train(Worker,20,EnemyDir) attack(Worker,closest) attack(Heavy,closest)";

/// Writes and opens the report of `folder/out`, and checks what every report has in common.
fn open_report(folder: &Path, figures: &[&str]) -> Browser {
    let written = json(folder, &["report", "out"]);
    let browser = Browser::start();
    browser.open(&folder.join(written["report"].as_str().unwrap()));
    browser.assert_sound();
    assert_eq!(browser.texts("script").len(), 1);
    assert_eq!(browser.texts("[src], [href]:not(link)").len(), 0);
    for name in figures {
        let svg = fs::read_to_string(folder.join(format!("out/figures/{name}.svg"))).unwrap();
        assert!(roxmltree::Document::parse(&svg).unwrap().root_element().has_tag_name("svg"));
        assert_eq!(browser.texts(&format!("#{name} > svg")).len(), 1);
    }
    browser
}

#[test]
fn a_tournament_shows_its_tables_and_games_with_names_as_text() {
    let scratch = tempfile::tempdir().unwrap();
    let named = format!("{AWKWARD}={RUSH}");
    let players = ["microrts", "tournament", &named, "PassiveAI", "miner=harvest(1)"];
    json(scratch.path(), &[&players[..], &["--out", "out", "--map", "builtin8x8"]].concat());
    let browser = open_report(scratch.path(), &["win-rates", "size"]);
    assert_eq!(browser.texts("td")[0], format!("1. {AWKWARD}"));
    assert_eq!(browser.texts("td.heat")[..3], ["–", "2–0–0", "2–0–0"]);
    assert!(browser.texts("#win-rates text").iter().any(|label| label.trim() == AWKWARD));
    browser.click(".game option:nth-child(2)");
    let shown = browser.texts(".replay:not([hidden]) .name");
    assert_eq!(shown, [AWKWARD, "miner"]);
}

#[test]
fn a_synthesis_shows_its_script_progress_and_model() {
    let scratch = tempfile::tempdir().unwrap();
    let command = "microrts synth --map builtin8x8 --games 1500 --opponents WorkerRush,LightRush \
                   --no-referee --tune season_rounds=2 --out out";
    let result = json(scratch.path(), &command.split_whitespace().collect::<Vec<_>>());
    let browser = open_report(scratch.path(), &["progress", "size", "model-error"]);
    assert_eq!(browser.texts(".facts dd")[1], result["instructions"].to_string());
    let script: stratagem::microrts::script::Script =
        result["script"].as_str().unwrap().parse().unwrap();
    let english: Vec<_> = script.lines().into_iter().map(|line| line.english).collect();
    assert_eq!(browser.texts("main > .listing .english"), english);
    assert!(browser.texts("main > .listing .count").iter().any(|count| count.ends_with('×')));
    assert!(!browser.texts("td.bar").is_empty());
    assert_eq!(browser.texts(".game option").len(), 4);
}

#[test]
fn a_sweep_shows_its_table_curves_and_failures() {
    let scratch = tempfile::tempdir().unwrap();
    let sweep = format!(
        "command = 'microrts synth'\n[fixed]\nmap = 'builtin8x8'\nno-referee = true\n[grid]\n\
         opponents = ['LightRush', '''={AWKWARD}''']\ngames = [100, 300]\nseed = [1, 2]"
    );
    fs::write(scratch.path().join("sweep.toml"), sweep).unwrap();
    failure(scratch.path(), &["sweep", "run", "sweep.toml", "--out", "out"], 1);
    let figures = ["means", "setting-2", "progress-1-by-count", "progress-1-by-time", "front"];
    let browser = open_report(scratch.path(), &figures);
    assert_eq!(browser.texts(".facts dd"), ["8", "4", "4", "0"]);
    assert_eq!(browser.texts("#progress-1-by-count polygon").len(), 2);
    assert!(browser.texts("td").contains(&format!("opponents=={AWKWARD} games=100 seed=1")));
}

#[test]
fn a_folder_with_no_run_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    assert!(failure(scratch.path(), &["report", "."], 1).contains("is not a run folder"));
}

#[test]
fn any_other_run_shows_the_tables_of_its_result() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = RunFolder::open(&scratch.path().join("out"), "chess ablation", &()).unwrap();
    assert!(failure(scratch.path(), &["report", "out"], 1).contains("nothing to show yet"));
    let system = serde_json::json!({"name": AWKWARD, "divergence": [{"mean": 12.345}, null]});
    folder.save_result(&serde_json::json!({"systems": [system]})).unwrap();
    assert_eq!(open_report(scratch.path(), &[]).texts("td"), [AWKWARD, "12.3 / –"]);
}
