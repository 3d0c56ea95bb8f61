//! What a sweep's summary and report conclude from known figures.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use stratagem::runs::RunFolder;
use tempfile::TempDir;

use super::{RUN, exported, folder_with};
use crate::support::{failure, json};

fn two_maps(fixed: &str) -> String {
    let grid = "map = ['builtin8x8', 'builtin10x10']\nmethod = ['asp', 'anneal']\nseed = [0, 1, 2]";
    format!("command = 'microrts synth'\n[fixed]\ngames = 50\n{fixed}\n[grid]\n{grid}\n")
}

/// Plans `sweep` without running it, and gives its trials, in order, the `values` of `metric`.
fn with_figures(sweep: &str, metric: &str, values: [f64; 12]) -> TempDir {
    let scratch = folder_with(sweep);
    failure(scratch.path(), &[&RUN[..], &["--time", "0s"]].concat(), 1);
    let listed = json(scratch.path(), &[&RUN[..], &["--dry-run"]].concat());
    for (trial, value) in listed["listed"].as_array().unwrap().iter().zip(values) {
        let folder = scratch.path().join("out/trials").join(trial["trial"].as_str().unwrap());
        let opponents = Vec::from_iter(trial["settings"].get("opponents"));
        let run = RunFolder::open(
            &folder.join("run"),
            "microrts synth",
            &json!({"opponents": opponents}),
        );
        let record = |games: u32| json!({"games": games, "seconds": games, metric: value});
        run.unwrap().journal("progress.jsonl").unwrap().append_all([10, 50].map(record)).unwrap();
        let mut result = json!({"score": 0.5, "instructions": 3});
        result[metric] = value.into();
        fs::write(folder.join("outcome.json"), json!({"result": result}).to_string()).unwrap();
    }
    scratch
}

fn summary(folder: &Path) -> Value {
    json(folder, &["sweep", "summary", "out"])["summary"].take()
}

fn report(folder: &Path) -> String {
    json(folder, &["report", "out"]);
    exported(folder, "report.html")
}

const CLEAR_THEN_CLOSE: [f64; 12] = [0.9, 1.0, 0.95, 0.2, 0.25, 0.3, 0.0, 0.1, 0.5, 0.1, 0.2, 0.6];

#[test]
fn methods_are_compared_within_each_map() {
    let scratch = with_figures(&two_maps("opponents = 'WorkerRush'"), "score", CLEAR_THEN_CLOSE);
    let summary = summary(scratch.path());
    let verdicts = summary["verdicts"].as_array().unwrap().iter();
    let verdicts: Value =
        verdicts.map(|it| json!([it["problem"], it["best"], it["significant"]])).collect();
    assert_eq!(
        verdicts,
        json!([
            ["map=builtin8x8", "method=asp", true],
            ["map=builtin10x10", "method=anneal", false]
        ])
    );
    assert_eq!(summary["comparisons"].as_array().unwrap().len(), 2);
    let groups = summary["groups"].as_array().unwrap();
    // t = 0.1 / sqrt(0.14 / 3) on 4 degrees of freedom.
    assert!((groups[3]["p_against_best"].as_f64().unwrap() - 0.6675).abs() < 1e-3, "{}", groups[3]);
    assert_eq!(
        (&groups[0]["interval"]["high"], &groups[3]["interval"]["low"]),
        (&json!(1.0), &json!(0.0))
    );
    let page = report(scratch.path());
    assert!(
        page.find("On map=builtin8x8: method=asp wins").unwrap() < page.find("<table").unwrap()
    );
    assert!(page.contains("That may be chance"));
}

#[test]
fn curves_are_written_as_csv_and_the_groups_as_latex() {
    let scratch = with_figures(&two_maps(""), "test_win_rate", CLEAR_THEN_CLOSE);
    summary(scratch.path());
    let curves = exported(scratch.path(), "curves.csv");
    let lines: Vec<_> = curves.lines().map(|line| line.split_once(',').unwrap().1).collect();
    assert_eq!(lines.len(), 1 + 2 * 12);
    assert_eq!(lines[0], "map,method,seed,games,seconds,test_win_rate");
    assert_eq!(lines[4], "builtin8x8,asp,1,50,50,1.0");
    let latex = exported(scratch.path(), "summary.tex");
    assert!(latex.contains(r"Settings & Trials & test\_win\_rate & 95\% interval"), "{latex}");
    assert!(latex.contains("map=builtin8x8 method=asp & 3 & 0.950 & 0.826 to 1.000 & 3.0 & --"));
}

#[test]
fn a_missing_test_is_explained() {
    let values = [0.1, 0.2, 0.7, 0.7, 0.1, 0.2, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5];
    let page = report(with_figures(&two_maps("opponents = 'WorkerRush'"), "score", values).path());
    assert!(page.contains("tie at 0.333") && page.contains("There is no test: all seeds agree"));
}

#[test]
fn self_play_is_ranked_and_plotted_only_by_its_test_win_rate() {
    let untested = with_figures(&two_maps(""), "score", CLEAR_THEN_CLOSE);
    let page = report(untested.path());
    assert!(page.contains("No ranking") && !page.contains("progress-1-by-count"));
    let tested = with_figures(&two_maps(""), "test_win_rate", CLEAR_THEN_CLOSE);
    assert_eq!(summary(tested.path())["metric"], "test_win_rate");
    let page = report(tested.path());
    assert!(page.contains("method=asp wins") && page.contains("progress-2-by-count"));
}

#[test]
fn a_report_keeps_the_tables_and_drops_only_its_own_stale_figures() {
    let sweep = two_maps("opponents = 'WorkerRush'");
    let scratch = with_figures(&sweep, "score", CLEAR_THEN_CLOSE);
    let folder = scratch.path();
    json(folder, &["sweep", "summary", "out", "--metric", "instructions"]);
    let table = exported(folder, "summary.csv");
    report(folder);
    assert!(table.contains("instructions") && table == exported(folder, "summary.csv"));

    let [stale, mine] =
        ["progress-2-by-count.svg", "mine.svg"].map(|it| folder.join("out/figures").join(it));
    assert!(stale.exists());
    fs::write(&mine, "").unwrap();
    fs::write(folder.join("sweep.toml"), sweep.replace(", 'builtin10x10'", "")).unwrap();
    json(folder, &RUN);
    report(folder);
    assert!(!stale.exists() && mine.exists());
}

#[test]
fn settings_that_go_with_the_map_are_not_repeated_in_every_row() {
    let case = |map, times| {
        format!("[[case]]\nmap = '{map}'\nopponents = '{}'\n", "moveaway(Worker) ".repeat(times))
    };
    let sweep = two_maps("").replace("map = ['builtin8x8', 'builtin10x10']\n", "");
    let sweep = sweep + &case("builtin8x8", 9) + &case("builtin10x10", 10);
    let page = report(with_figures(&sweep, "score", CLEAR_THEN_CLOSE).path());
    assert!(page.contains("method=anneal") && !page.contains("moveaway"));
}
