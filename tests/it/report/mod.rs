//! Reports, looked at in a real browser.

mod chess;
mod questionnaire;
mod replay;

use std::fs;
use std::path::Path;

use serde_json::json;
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
    let browser = Browser::chromium();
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

/// Clicks `times` in quick succession at the point that the expression `point` gives as `[x, y]`.
fn click_at(browser: &Browser, point: &str, times: u32) {
    let point = browser.value(point);
    for (count, kind) in itertools::iproduct!(1..=times, ["mousePressed", "mouseReleased"]) {
        let params = json!({"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": count});
        browser.send(
            "/goog/cdp/execute",
            &json!({"cmd": "Input.dispatchMouseEvent", "params": params}),
        );
    }
}

/// An expression for the middle of an element, in the window.
fn middle_of(element: &str) -> String {
    format!(
        "(box => [box.x + box.width / 2, box.y + box.height / 2])({element}.getBoundingClientRect())"
    )
}

fn use_a_phone(browser: &Browser) {
    let params = json!({"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": false});
    browser.send(
        "/goog/cdp/execute",
        &json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": params}),
    );
}

#[test]
fn replays_cover_every_map_and_the_chooser_names_the_one_shown_after_back() {
    let scratch = tempfile::tempdir().unwrap();
    let bots = "WorkerRush LightRush HeavyRush RangedRush PassiveAI";
    let command = format!("microrts tournament {bots} --out out --map builtin8x8 builtin6x6");
    json(scratch.path(), &command.split(' ').collect::<Vec<_>>());
    let browser = open_report(scratch.path(), &[]);
    let games = browser.texts(".game option");
    assert_eq!((games.len(), games.iter().filter(|it| it.ends_with("6x6")).count()), (8, 4));

    browser.click(".game option:nth-child(3)");
    browser.open(&scratch.path().join("out/figures/win-rates.svg"));
    browser.send("/back", &json!({}));
    let shown = "[...document.querySelectorAll('.replay')].findIndex(it => !it.hidden)";
    assert_eq!(
        browser.value(shown),
        browser.value("document.querySelector('.game').selectedIndex")
    );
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
                   --no-referee --out out";
    let result = json(scratch.path(), &command.split_whitespace().collect::<Vec<_>>());
    let browser = open_report(scratch.path(), &["progress", "size", "model-error"]);
    assert_eq!(browser.texts(".facts dd")[2], result["instructions"].to_string());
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
    let system = json!({"name": AWKWARD, "divergence": [{"mean": 12.345}, null]});
    folder.save_result(&json!({"systems": [system]})).unwrap();
    assert_eq!(open_report(scratch.path(), &[]).texts("td"), [AWKWARD, "12.3 / –"]);
}
