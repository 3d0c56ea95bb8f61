//! Sets of scripts, and what a tournament makes of them: ratings, tables and its page.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{json, json_lines, text};

const RUSH: &str = "train(Worker,9,EnemyDir) attack(Worker,closest)";

fn tournament(folder: &Path, words: &[&str]) -> Vec<Value> {
    let start = ["microrts", "tournament", "--out", "cup", "--map=builtin"];
    serde_json::from_value(json(folder, &[&start, words].concat())["standings"].take()).unwrap()
}

fn saved(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("cup").join(name)).unwrap()
}

#[test]
fn each_script_of_a_set_gets_the_row_that_it_gets_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, idle) = (scratch.path(), "harvest(3) train(Heavy,1,Up)");
    fs::create_dir(folder.join("set")).unwrap();
    fs::write(folder.join("set/both.txt"), format!("{RUSH}\r\n{idle}\r\n")).unwrap();
    fs::write(folder.join("set/one.txt"), RUSH).unwrap();
    let eval = |given| ["microrts", "eval", given, "--map", "builtin"];
    let mut rows = json_lines(folder, &eval("set"));
    let names: Vec<_> = rows.iter_mut().map(|row| row["name"].take()).collect();
    assert_eq!(names, ["both:1", "both:2", "one"]);
    for (row, script) in rows.iter().zip([RUSH, idle, RUSH]) {
        let mut alone = json(folder, &eval(script));
        alone["name"].take();
        assert_eq!(*row, alone);
    }
    assert!(rows[0]["reward"].as_f64() > rows[1]["reward"].as_f64());
    assert!(rows[1]["actions"][0].as_u64() > Some(0) && rows[1]["actions"][1] == 0);
    assert_eq!(text(folder, &eval("set")).lines().count(), 2 + 3);
}

#[test]
fn a_round_robin_gives_ratings_a_nash_mixture_and_tables() {
    let scratch = tempfile::tempdir().unwrap();
    let players = ["a=WorkerRush", "b=WorkerRush", "+50%_[c]=attack(Worker,closest)", "PassiveAI"];
    let rows = tournament(scratch.path(), &players);
    let column = |key: &str| Vec::from_iter(rows.iter().map(|row| row[key].as_f64().unwrap()));
    assert_eq!(column("nash"), [0.5, 0.5, 0.0, 0.0]);
    let ratings = column("rating");
    assert!(
        (ratings[0] - ratings[1]).abs() < 1e-6
            && ratings[1] > ratings[2]
            && ratings[2] > ratings[3]
    );
    assert!(ratings.iter().sum::<f64>().abs() < 1e-6);

    let [standings, games, latex] =
        ["standings.csv", "games.csv", "standings.tex"].map(|name| saved(scratch.path(), name));
    assert!(standings.lines().nth(3).unwrap().starts_with("3,'+50%_[c],"), "{standings}");
    assert_eq!(games.lines().count(), 1 + 12);
    assert!(saved(scratch.path(), "cross-table.csv").contains("\na,PassiveAI,2,0,0,1.0\n"));
    assert!(latex.contains(r"+50\%\_{[}c] & 1 & 0.333 & 33.3\% &"), "{latex}");
}

#[test]
fn repeated_games_narrow_no_rating_and_a_gauntlet_has_two_mixtures() {
    let scratch = tempfile::tempdir().unwrap();
    let words = ["WorkerRush", "(e)", "--opponents", "LightRush,PassiveAI", "--rounds"];
    let figures = |rounds| -> Value {
        let rows = tournament(scratch.path(), &[&words[..], &[rounds]].concat());
        rows.iter().map(|row| json!([row["rating_interval"], row["nash"]])).collect()
    };
    let once = figures("1");
    assert_eq!(once, figures("9"));
    let shares = once.as_array().unwrap().iter().map(|row| row[1].as_f64().unwrap());
    assert!((shares.sum::<f64>() - 2.0).abs() < 1e-5);
}

#[test]
fn the_page_names_its_dots_scores_its_maps_and_says_what_is_unfinished() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, longer) = (scratch.path(), format!("{RUSH} harvest(1) harvest(2)"));
    let words = [RUSH, &longer, "idler=(e)", "--map=builtin10x10", "--rounds=1"];
    let page = || {
        json(folder, &["report", "cup"]);
        saved(folder, "report.html")
    };
    assert!(tournament(folder, &[&words[..], &["--time=0"]].concat())[0]["nash"].is_null());
    assert!(page().contains("stopped after 0 of 12 games"));
    tournament(folder, &words);
    let page = page();
    assert!(!page.contains("unfinished") && page.contains("Map scores") && page.contains("Nash"));
    assert!(saved(folder, "figures/size.svg").contains("idler"));
    let plot = saved(folder, "figures/win-rates.svg");
    let names: Vec<_> = plot.lines().filter(|line| line.starts_with("train(")).collect();
    assert!(names.len() == 2 && names[0] != names[1], "{names:?}");
}
