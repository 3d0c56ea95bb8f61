//! The scripts of a sweep's trials, played against each other.

use std::fs;

use serde_json::json;

use super::{RUN, exported, folder_with, gauntlet, trial_rows};
use crate::support::{failure, json};

fn sweep(top: &str, seeds: &str) -> String {
    let fixed = "games = 60\nopponents = 'PassiveAI'\nno-referee = true";
    let grid = "map = ['builtin8x8', 'builtin10x10']\nmethod = ['anneal', 'random']";
    format!("command = 'microrts synth'\n{top}\n[fixed]\n{fixed}\n[grid]\n{grid}\nseed = {seeds}")
}

#[test]
fn scripts_meet_those_of_their_own_map() {
    let scratch = folder_with(&sweep("", "[1, 2]"));
    let folder = scratch.path();
    assert_eq!(json(folder, &RUN)["summary"]["cross_play"], json!([]));
    // Known scripts in place of the searches' own: only annealing's fight.
    for row in trial_rows(folder) {
        let script = if row["method"] == "anneal" { "attack(Worker,closest)" } else { "(e)" };
        let outcome = json!({"result": {"score": 1, "instructions": 1, "script": script}});
        let trial = folder.join("out/trials").join(row["trial"].as_str().unwrap());
        fs::write(trial.join("outcome.json"), outcome.to_string()).unwrap();
    }
    fs::write(folder.join("sweep.toml"), sweep("cross_play = true", "[1, 2]")).unwrap();
    let tables = json(folder, &RUN)["summary"]["cross_play"].take();
    assert_eq!([&tables[0]["on"], &tables[1]["on"]], ["builtin8x8", "builtin10x10"]);
    let best = &tables[1]["groups"][0];
    assert_eq!([&best["name"], &best["against"]], [&json!("method=anneal"), &json!([null, 1.0])]);
    // Each beats both idlers, and is level with its twin.
    assert!(
        (trial_rows(folder)[0]["cross_play_win_rate"].as_f64().unwrap() - 2.5 / 3.0).abs() < 1e-9
    );
    assert_eq!(exported(folder, "cross-play.csv").lines().count(), 1 + 4);
    json(folder, &["report", "out"]);
    assert!(exported(folder, "report.html").contains("Cross-play on builtin10x10"));

    fs::write(folder.join("sweep.toml"), sweep("", "[1]")).unwrap();
    assert_eq!(json(folder, &RUN)["summary"]["cross_play"], json!([]));
    let ranked = json(folder, &["sweep", "summary", "out", "--metric", "cross_play_win_rate"]);
    assert_eq!(ranked["summary"]["groups"][0]["mean"], 1.0);
}

#[test]
fn only_syntheses_have_scripts_to_play() {
    let scratch = folder_with(&format!("cross-play = true\n{}", gauntlet("players = '(e)'")));
    assert!(failure(scratch.path(), &RUN, 1).contains("sweep.toml:1:"));
}
