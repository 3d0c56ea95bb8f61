//! What released versions stored still reports and continues.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::Value;
use stratagem::runs::RunView;
use tempfile::TempDir;

use crate::support;

/// A copy of the files of 5183ebe.
struct Stored(TempDir);

impl Stored {
    fn new() -> Self {
        let copy = tempfile::tempdir().unwrap();
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/5183ebe/.");
        let status = Command::new("cp").arg("-R").arg(files).arg(copy.path()).status();
        assert!(status.unwrap().success());
        Self(copy)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn json(&self, file: &str) -> Value {
        self.text(file).parse().unwrap()
    }

    fn run(&self, line: &str) -> Value {
        let words = shlex::split(line).unwrap();
        support::json(self.0.path(), &words.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn assert_reports(&self, folder: &str, shown: &str) {
        self.run(&format!("report {folder}"));
        assert!(self.text(&format!("{folder}/report.html")).contains(shown), "{folder}: {shown}");
    }

    /// The results before and after `line` continues `folder`, whose page has `shown` both times.
    fn continued(&self, folder: &str, line: &str, shown: &str) -> (Value, Value) {
        let started = || RunView::open(&self.0.path().join(folder)).unwrap().started().to_owned();
        let (before, start) = (self.json(&format!("{folder}/result.json")), started());
        self.assert_reports(folder, shown);
        let after = self.run(&format!("{line} --out {folder}"));
        self.assert_reports(folder, shown);
        assert_eq!(started(), start);
        (before, after)
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

const SYNTH: &str = "microrts synth --map builtin8x8 --max-instructions 4 --no-referee";

#[test]
fn self_play_continues() {
    let stored = Stored::new();
    // Stored with --games 8000.
    let line = format!("{SYNTH} --games 9000");
    let (_, after) = stored.continued("synth-self-play", &line, "builtin8x8");
    assert_eq!(stored.text("synth-self-play/script.txt").trim(), after["script"]);
    assert!(number(&after["games"]) <= 9000.0);
}

#[test]
fn a_synthesis_against_opponents_continues_and_loses_nothing() {
    // Stored with --games 300.
    let line = format!("{SYNTH} --opponents WorkerRush,LightRush --games 400");
    let (before, after) = Stored::new().continued("synth-opponents", &line, "LightRush");
    assert!(number(&after["win_rate"]) >= number(&before["win_rate"]), "{before}\n{after}");
}

#[test]
fn other_settings_are_still_refused() {
    let stored = Stored::new();
    let line = format!("{SYNTH} --opponents HeavyRush --games 400 --out synth-opponents");
    let refusal = support::failure(stored.0.path(), &line.split(' ').collect::<Vec<_>>(), 1);
    assert!(refusal.contains("other settings") && refusal.contains("HeavyRush"), "{refusal}");
}

#[test]
fn a_model_starts_another_run() {
    let line = format!("{SYNTH} --opponents PassiveAI --games 60 --model synth-opponents/model.lp");
    let stored = Stored::new();
    stored.run(&format!("{line} --out new"));
    assert!(stored.json("new/run.json")["settings"]["model"].is_string());
}

#[test]
fn a_tournament_gains_a_round() {
    let stored = Stored::new();
    let played = stored.text("tournament/games.jsonl");
    let line = "microrts tournament rush.txt WorkerRush LightRush --map builtin8x8 --rounds 2";
    stored.continued("tournament", line, "WorkerRush");
    let now = stored.text("tournament/games.jsonl");
    assert!(now.starts_with(&played));
    assert_eq!((played.lines().count(), now.lines().count()), (6, 12));
}

#[test]
fn learning_continues() {
    let stored = Stored::new();
    for (folder, input) in [
        ("learn", "--games games.pgn --no-engine"),
        ("learn-theme", "--puzzles puzzles.csv --theme capture"),
        ("learn-bot", "--bot stockfish --bot-depth 1 --bot-games 12 --no-engine"),
    ] {
        let line = format!("chess learn {input} --rules 30 --patience 3");
        let (before, after) = stored.continued(folder, &line, "Position");
        assert_eq!([&before, &after].map(|result| number(&result["rules_tested"])), [20.0, 30.0]);
    }
}

#[test]
fn an_evaluation_is_made_again() {
    let line = "chess eval rules.pl --games games.pgn --depth 1 --positions 12 --cache new-scores";
    let (before, after) = Stored::new().continued("eval", line, "captures");
    assert_eq!(number(&before["rules"][0]["coverage"]), number(&after["rules"][0]["coverage"]));
}

#[test]
fn an_ablation_is_made_again() {
    let line = "chess ablation --games games.pgn --per-game 4 --rules 10 --test-positions 4 \
                --depth 1 --cache new-scores";
    Stored::new().continued("ablation", line, "chess ablation");
}

#[test]
fn a_lesson_goes_on_from_its_answers() {
    let line =
        "chess teach --start 'k7/3P4/8/8/3r4/8/8/K7 b' --oracle threat.pl:threat --questions 4";
    let (before, after) = Stored::new().continued("teach", line, "threat");
    assert_eq!([&before, &after].map(|result| number(&result["questions"])), [3.0, 4.0]);
}

#[test]
fn cached_scores_are_not_paid_for_again() {
    let stored = Stored::new();
    // An engine is known by its file's length and time.
    let engine = File::open(stored.0.path().join("engine.sh")).unwrap();
    engine.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
    let searches = |cache: &str| {
        fs::write(stored.0.path().join("searches.log"), "").unwrap();
        let line = "chess eval rules.pl --games games.pgn --depth 1 --positions 3";
        stored.run(&format!("{line} --engine ./engine.sh --cache {cache}"));
        stored.text("searches.log").lines().filter(|line| line.contains(" moves ")).count()
    };
    assert_eq!(searches("scores"), 0);
    assert!(searches("empty") > 0);
}

#[test]
fn a_sweep_keeps_its_trials_and_finishes_the_rest() {
    let stored = Stored::new();
    stored.assert_reports("sweep", "anneal");
    assert_eq!(stored.run("sweep status sweep")["done"], 2);
    let kept = "sweep/trials/3d411bc22217d57c/outcome.json";
    let outcome = stored.text(kept);
    // As if the sweep had been killed during this trial.
    fs::remove_file(stored.0.path().join("sweep/trials/9b1185ea4ee58aa5/outcome.json")).unwrap();
    let wider = stored.text("sweep.toml").replace("[1, 2]", "[1, 2, 3]");
    fs::write(stored.0.path().join("sweep.toml"), wider).unwrap();
    assert_eq!(stored.run("sweep run sweep.toml --out sweep")["done"], 3);
    assert_eq!(stored.text(kept), outcome);
    stored.assert_reports("sweep", "anneal");
}

#[test]
fn a_study_is_analysed_and_its_model_used() {
    let stored = Stored::new();
    let before = stored.json("study/simulated-analysis/analysis.json");
    let after =
        stored.run("study analyse study study/simulated-answers.csv --permutations 19 --out new");
    assert_eq!((&after["participants"], &after["answers"]), (&20.into(), &before["answers"]));
    let model = "study/simulated-analysis/model.json";
    let found =
        stored.run(&format!("{SYNTH} --opponents PassiveAI --games 60 --study {model} --out s"));
    assert!(number(&found["score"]) < number(&found["win_rate"]));
}

#[test]
fn a_study_gets_its_questionnaire_again_with_the_same_tasks() {
    let stored = Stored::new();
    let key = stored.json("study/key.json");
    assert_eq!(stored.run("study make -n 6 --out study")["study"], key["id"]);
    assert_eq!(stored.json("study/key.json"), key);
    assert!(stored.text("study/questionnaire.html").contains(key["id"].as_str().unwrap()));
}
