//! Reports and sweeps of chess runs.

use std::fs;

use super::open_report;
use crate::support::json;

const GAMES: &str = include_str!("../../../grammars/chess/games.pgn");

const RULES: &str = "take(Position, Move) :- captures(Position, Move, pawn).\n";

fn folder_with_games() -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("games.pgn"), GAMES).unwrap();
    fs::write(scratch.path().join("rules.pl"), RULES).unwrap();
    scratch
}

#[test]
fn scored_rules_are_shown_in_english_on_boards_and_beside_their_baselines() {
    let scratch = folder_with_games();
    let command = [
        "chess",
        "eval",
        "rules.pl",
        "--games",
        "games.pgn",
        "--positions",
        "30",
        "--depth",
        "1",
        "--out",
        "out",
    ];
    let result = json(scratch.path(), &command);
    let browser = open_report(scratch.path(), &["divergence-boxes", "divergence-histogram"]);
    let [divergence, error] = ["divergence", "divergence_error"]
        .map(|key| result["with_fallback"][key].as_f64().unwrap());
    assert_eq!(browser.texts(".facts dd")[0], format!("{divergence:.0} ± {error:.0} cp"));
    assert_eq!(browser.texts(".reading"), ["Play a move if it captures a pawn."]);
    assert!(browser.texts(".rule pre")[0].contains("captures(Position, Move, pawn)"));
    assert!(browser.texts(".rule figcaption").iter().all(|caption| caption.contains('x')));
    assert!(!browser.texts(".rule .suggested").is_empty());
    assert!(browser.texts("#divergence-boxes")[0].contains("The mean of random moves"));
}

#[test]
fn learning_can_be_swept_without_an_engine_and_each_trial_has_a_report() {
    let scratch = folder_with_games();
    let sweep = "command = 'chess learn'\n[fixed]\ngames = 'games.pgn'\nno-engine = true\n\
                 rules = 20\nper-game = 3\npatience = 2\n[grid]\nseed = [1, 2]";
    fs::write(scratch.path().join("sweep.toml"), sweep).unwrap();
    let output = json(scratch.path(), &["sweep", "run", "sweep.toml", "--out", "out"]);
    assert_eq!(output["summary"]["metric"], "move_match");
    open_report(scratch.path(), &["means", "progress-1-by-count"]);
    let trial =
        format!("out/trials/{}/run", output["summary"]["front"][0]["trial"].as_str().unwrap());
    let written = json(scratch.path(), &["report", &trial]);
    let page =
        fs::read_to_string(scratch.path().join(written["report"].as_str().unwrap())).unwrap();
    assert!(page.contains("class=\"suggested\""));
}

#[test]
fn a_swept_lesson_shows_its_definition_and_each_question() {
    let scratch = tempfile::tempdir().unwrap();
    let oracles = include_str!("../../../results/chess/teach/oracles.pl");
    fs::write(scratch.path().join("oracles.pl"), oracles).unwrap();
    let sweep = "command = 'chess teach'\n[fixed]\nstart = 'k7/3P4/8/8/3r4/8/8/K7 b'\n\
                 oracle = 'oracles.pl:threat'\nmethod = 'perturb'";
    fs::write(scratch.path().join("sweep.toml"), sweep).unwrap();
    let output = json(scratch.path(), &["sweep", "run", "sweep.toml", "--out", "sweep"]);
    let best = &output["summary"]["front"][0];
    let run = format!("sweep/trials/{}/run", best["trial"].as_str().unwrap());
    fs::rename(scratch.path().join(run), scratch.path().join("out")).unwrap();
    let browser = open_report(scratch.path(), &[]);
    assert_eq!(
        browser.texts(".diagrams figure").len() as f64,
        best["value"].as_f64().unwrap() + 1.0
    );
    assert!(browser.texts(".rule pre")[0].starts_with("threat("));
}
