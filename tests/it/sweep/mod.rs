//! Sweeps, run as a user would run them.

mod clusters;
mod cross_play;
mod files;
mod kills;
mod signals;
mod slurm;
mod summary;

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{failure, json, stratagem};

const RUN: [&str; 5] = ["sweep", "run", "sweep.toml", "--out", "out"];

/// A gauntlet against a bot that never acts, with `more` after its fixed settings.
fn gauntlet(more: &str) -> String {
    let fixed = "opponents = 'PassiveAI'\nmap = ['builtin8x8', 'builtin10x10']";
    format!("command = 'microrts tournament'\n[fixed]\n{fixed}\n{more}\n")
}

/// Searches that need no Java, with `more` after their fixed settings.
fn searches(more: &str) -> String {
    let fixed = "map = 'builtin8x8'\nno-referee = true";
    format!("command = 'microrts synth'\n[fixed]\n{fixed}\n{more}\n")
}

fn folder_with(sweep: &str) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("sweep.toml"), sweep).unwrap();
    scratch
}

fn status(folder: &Path) -> Value {
    json(folder, &["sweep", "status", "out"])
}

fn counts(output: &Value) -> [u64; 3] {
    ["trials", "done", "failed"].map(|key| output[key].as_u64().unwrap())
}

fn exported(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("out").join(name)).unwrap()
}

fn trial_rows(folder: &Path) -> Vec<Value> {
    exported(folder, "trials.jsonl").lines().map(|line| line.parse().unwrap()).collect()
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(300), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn signal(process: u32, signal: i32) {
    // SAFETY: `kill` is given no pointers.
    unsafe { libc::kill(process.cast_signed(), signal) };
}

fn start(folder: &Path) -> Child {
    stratagem(folder, &RUN).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_grown_grid_runs_only_its_new_trials() {
    let scratch = folder_with(&gauntlet("[grid]\nplayers = ['WorkerRush']\nutt = [1, 2]"));
    let folder = scratch.path();
    assert_eq!(counts(&json(folder, &RUN)), [2, 2, 0]);
    let grown = gauntlet("[grid]\nutt = ['2', 1.0]\nplayers = ['PassiveAI', 'WorkerRush']");
    fs::write(folder.join("sweep.toml"), grown).unwrap();
    assert_eq!(counts(&json(folder, &[&RUN[..], &["--dry-run"]].concat())), [4, 2, 0]);
    let progress = String::from_utf8(stratagem(folder, &RUN).output().unwrap().stderr).unwrap();
    assert_eq!(progress.matches("players=PassiveAI: done").count(), 2, "{progress}");
    assert!(!progress.contains("WorkerRush"), "{progress}");
    assert_eq!(counts(&status(folder)), [4, 4, 0]);
    let win_rates: Vec<_> = trial_rows(folder).iter().map(|row| row["win_rate"].clone()).collect();
    assert_eq!(win_rates, [0.5, 1.0, 0.5, 1.0]);
}

#[test]
fn changed_fixed_settings_and_input_files_are_refused() {
    let scratch = folder_with(&gauntlet("players = 'mine.txt'\nutt = 1"));
    let folder = scratch.path();
    fs::write(folder.join("mine.txt"), "attack(Worker,closest)").unwrap();
    assert_eq!(counts(&json(folder, &RUN)), [1, 1, 0]);
    fs::write(folder.join("mine.txt"), "harvest(1)").unwrap();
    assert!(failure(folder, &RUN, 1).contains("mine.txt has changed"));
    fs::write(folder.join("sweep.toml"), gauntlet("players = 'mine.txt'\nutt = 2")).unwrap();
    for extra in ["--dry-run", "--json"] {
        let refusal = failure(folder, &[&RUN[..], &[extra]].concat(), 1);
        assert!(refusal.contains(r#"fixed.utt: was "1", now "2""#), "{refusal}");
    }
}

#[test]
fn a_failed_trial_is_reported_and_retried_while_the_others_go_on() {
    let scratch = folder_with(&gauntlet("[grid]\nplayers = ['late.txt', 'WorkerRush']"));
    let folder = scratch.path();
    failure(folder, &[&RUN[..], &["--fail-fast", "--jobs", "1"]].concat(), 1);
    assert_eq!(counts(&status(folder)), [2, 0, 1]);
    assert!(failure(folder, &RUN, 1).contains("players=late.txt: failed: "));
    assert_eq!(counts(&status(folder)), [2, 1, 1]);
    assert!(trial_rows(folder)[0]["error"].as_str().unwrap().contains("late.txt"));
    fs::write(folder.join("late.txt"), "attack(Worker,closest)").unwrap();
    assert_eq!(counts(&json(folder, &RUN)), [2, 2, 0]);
}

#[test]
fn halving_gives_the_larger_budgets_to_the_better_settings() {
    let players = "players = ['PassiveAI', 'harvest(1)', 'WorkerRush', 'harvest(2)']";
    let halving = "budget = 'max-cycles'\nmin = 1000\nmax = 3000";
    let scratch = folder_with(&gauntlet(&format!("[grid]\n{players}\n[halving]\n{halving}")));
    let folder = scratch.path();
    assert_eq!(counts(&json(folder, &[&RUN[..], &["--dry-run"]].concat())), [7, 0, 0]);
    let output = json(folder, &RUN);
    assert_eq!(counts(&output), [7, 7, 0]);
    let groups = output["summary"]["groups"].as_array().unwrap();
    let settings: Vec<_> = groups[..3].iter().map(|group| group["settings"].clone()).collect();
    let expected = [("WorkerRush", 3000), ("WorkerRush", 2000), ("PassiveAI", 2000)];
    assert_eq!(settings, expected.map(|(who, most)| json!({"players": who, "max-cycles": most})));
}

#[test]
fn halving_keeps_the_best_of_each_map() {
    // In so few cycles a rush wins on the small map, and nothing can on the large one.
    let sweep = "command = 'microrts tournament'\n[fixed]\nopponents = 'PassiveAI'\n[grid]\n\
                 map = ['builtin8x8', 'builtin64x64']\n\
                 players = ['harvest(1)', 'WorkerRush', 'LightRush']\n\
                 [halving]\nbudget = 'max-cycles'\nmin = 600\nmax = 700\nfactor = 3";
    let scratch = folder_with(sweep);
    assert_eq!(counts(&json(scratch.path(), &RUN)), [8, 8, 0]);
    let last = trial_rows(scratch.path()).split_off(6);
    let promoted: Value = last.iter().map(|row| json!([row["map"], row["players"]])).collect();
    assert_eq!(promoted, json!([["builtin8x8", "WorkerRush"], ["builtin64x64", "harvest(1)"]]));
}

#[test]
fn the_summary_groups_seeds_and_tests_between_groups() {
    let grid = "games = 200\n[grid]\nmethod = ['anneal', 'random']\nseed = [1, 2]";
    let scratch = folder_with(&searches(grid));
    let folder = scratch.path();
    json(folder, &RUN);
    assert_eq!(trial_rows(folder)[0]["games"], 200);
    assert!(trial_rows(folder)[0]["result.games"].is_u64());
    // Known figures in place of the searches' own.
    for (row, (score, size)) in trial_rows(folder).iter().zip([(0, 2), (2, 3), (5, 4), (3, 6)]) {
        let trial = folder.join("out/trials").join(row["trial"].as_str().unwrap());
        let outcome = json!({"result": {"score": score, "instructions": size, "script": "=A1"}});
        fs::write(trial.join("outcome.json"), outcome.to_string()).unwrap();
    }
    let summary = &json(folder, &["sweep", "summary", "out"])["summary"];
    let (best, other) = (&summary["groups"][0], &summary["groups"][1]);
    assert_eq!((&best["label"], &best["mean"]), (&json!("method=random"), &json!(4.0)));
    assert!((best["interval"]["high"].as_f64().unwrap() - 16.7062).abs() < 1e-3);
    assert!((other["p_against_best"].as_f64().unwrap() - 0.16795).abs() < 1e-4);
    let sizes: Vec<_> = summary["front"].as_array().unwrap().iter().map(|p| &p["size"]).collect();
    assert_eq!(sizes, [2.0, 3.0, 4.0]);
    assert!(exported(folder, "summary.csv").starts_with("method,metric,trials,mean,"));
    assert_eq!(exported(folder, "trials.csv").matches(",'=A1").count(), 4);
    let unknown = failure(folder, &["sweep", "summary", "out", "--metric", "scor"], 1);
    assert!(unknown.contains("one of: score, instructions"), "{unknown}");
}

#[test]
fn a_running_sweep_shows_its_status_and_stops_on_request_with_its_trials() {
    let scratch = folder_with(&gauntlet("players = 'WorkerRush'\nrounds = 1000000"));
    let folder = scratch.path();
    for stop in [libc::SIGTERM, libc::SIGKILL] {
        let sweep = start(folder);
        wait_until(|| folder.join("out/plan.json").exists() && status(folder)["running"] == 1);
        let trial = fs::read_dir(folder.join("out/trials")).unwrap().next().unwrap().unwrap();
        let view = || stratagem::runs::RunView::open(&trial.path().join("run"));
        wait_until(|| view().is_ok_and(|run| run.is_running()));
        assert!(failure(folder, &RUN, 1).contains("another process is running"));
        signal(sweep.id(), stop);
        let stderr = String::from_utf8(sweep.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(stderr.contains("Resume with:"), stop == libc::SIGTERM, "{stderr}");
        wait_until(|| !view().unwrap().is_running());
        assert_eq!(status(folder)["waiting"], 1);
    }
}
