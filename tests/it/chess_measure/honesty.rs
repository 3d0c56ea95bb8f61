//! What each figure stands on, and how sure it is.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use stratagem::budget::Budget;
use stratagem::chess::engine::{Engine, EngineError, EngineSettings, Limit, Score};
use stratagem::chess::input::{Example, Selection};
use stratagem::chess::learn::built_in_games;
use stratagem::chess::measure::TestSet;
use stratagem::stats::Estimate;

use super::{ANSWER, first_score, logged, stand_in};
use crate::chess_rules::rules;
use crate::support;

const RECAPTURE: &str = "back(P, M) :- recaptures(P, M).";

fn examples(games: usize, per_game: usize) -> Vec<Example> {
    let selection = Selection { min_ply: 4, per_game: Some(per_game), ..Selection::default() };
    built_in_games().take(games).flat_map(|game| selection.examples_of(&game, 0)).collect()
}

fn folder_with_games(games: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let pgn = include_str!("../../../grammars/chess/games.pgn");
    fs::write(folder.path().join("g.pgn"), pgn.split("[Event").take(games + 1).join("[Event"))
        .unwrap();
    fs::write(folder.path().join("r.pl"), RECAPTURE).unwrap();
    folder
}

fn run(folder: &Path, command: &str) -> Value {
    support::json(folder, &command.split(' ').collect_vec())
}

fn text(folder: &Path, command: &str) -> String {
    support::text(folder, &command.split(' ').collect_vec())
}

#[test]
fn a_bound_is_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let score = |on_go| first_score(&Engine::start(stand_in(folder.path(), on_go)).unwrap());
    let late = "echo info score cp 25; echo info score cp 900 lowerbound; \
        echo info score mate 3 upperbound pv a7a6; echo bestmove a7a6";
    assert_eq!(score(late).unwrap(), Score::Centipawns(-25));
    let only = score("echo info score cp 900 lowerbound; echo bestmove a7a6");
    assert!(matches!(only, Err(EngineError::Incomplete { lacking: "exact score", .. })));
}

#[test]
fn a_cache_of_version_1_is_used_only_where_it_cannot_hold_bounds() {
    for (name, limit, searches) in [
        ("Stockfish 1", Limit::Depth(8), 1),
        ("Stockfish 1", Limit::Nodes(2000), 2),
        ("Stand-in", Limit::Depth(8), 2),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, cache) = (folder.path(), folder.path().join("cache"));
        let settings = EngineSettings { limit, ..stand_in(folder, ANSWER) };
        let script = folder.join("engine.sh");
        fs::write(&script, fs::read_to_string(&script).unwrap().replace("Stand-in", name)).unwrap();
        let score = || first_score(&Engine::start(settings.clone())?.cached_in(&cache)?);
        score().unwrap();
        let file = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
        let old = fs::read_to_string(&file).unwrap().replace("\"version\":2", "\"version\":1");
        fs::write(file.to_str().unwrap().replace(".2.jsonl", ".jsonl"), old).unwrap();
        fs::remove_file(file).unwrap();
        assert_eq!((score().unwrap(), logged(folder, "go")), (Score::Centipawns(-30), searches));
    }
}

#[test]
fn a_playbook_of_one_rule_has_that_rules_figures() {
    let evaluation = TestSet::new(examples(30, 10)).evaluate(&rules(RECAPTURE));
    assert_eq!(evaluation.playbook, evaluation.rules[0].figures);
    assert!(evaluation.playbook.recall > 0.0 && evaluation.playbook.recall < 0.5);
    assert_eq!(evaluation.overall().figures.positions, evaluation.positions);
}

#[test]
fn errors_are_clustered_by_game() {
    let (examples, rules) = (examples(30, 10), rules(RECAPTURE));
    let applies = |it: &Example| (it.fingerprint, f64::from(rules.suggest(&it.position).is_some()));
    let expected = Estimate::mean(examples.iter().map(applies)).unwrap().standard_error.unwrap();
    for repeats in [1, 4] {
        let repeated = examples.iter().cycle().take(repeats * examples.len()).cloned().collect();
        let evaluation = TestSet::new(repeated).evaluate(&rules);
        assert_eq!(evaluation.games, Some(30));
        assert!((evaluation.playbook.errors.coverage.unwrap() - expected).abs() < 1e-9);
    }
}

#[test]
fn a_part_is_scored_at_random_and_the_engines_row_stands_on_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::start(stand_in(folder.path(), ANSWER)).unwrap();
    let mut test_set = TestSet::new(examples(40, 20));
    test_set.score(&engine, 1000, 20, &Budget::unlimited()).unwrap();
    let evaluation = test_set.evaluate(&rules(RECAPTURE));
    let best = evaluation.baselines.engine_best.as_ref().unwrap();
    assert_eq!((best.positions, best.coverage, best.accuracy), (20, 1.0, Some(best.recall)));
    assert!(best.games >= Some(10), "{best:?}");
    let partial = evaluation.rows().into_iter().filter(|row| !row.is_of_all_positions);
    assert_eq!(partial.map(|row| row.name).collect_vec(), ["(engine best)"]);
}

#[test]
fn an_estimate_from_a_few_games_is_withheld() {
    let folder = folder_with_games(6);
    let options = "--games g.pgn --min-ply 4 --per-game 2 --depth 1 --cache c";
    let table = text(folder.path(), &format!("chess eval r.pl {options}"));
    assert!(table.contains("positions from 6 games.") && table.contains("too few"), "{table}");
    assert!(table.lines().filter(|line| line.starts_with('|')).all(|line| !line.contains('±')));
    let habits = run(folder.path(), &format!("chess explain r.pl --habits {options}"));
    assert!(habits["mean_cost"].is_null() && habits["scored_games"] == 6, "{habits}");
    let learn = "chess learn --rules 20 --patience 2 --depth 1 --engine-positions 4 --cache c";
    let learned = run(folder.path(), learn);
    assert!(learned["divergence"].is_null() && learned["move_match_error"].is_f64());
    assert!(learned["playbook"].as_str().unwrap().contains("depth 1: 4 positions from"));
}

#[test]
fn eval_says_which_games_were_trained_on_and_does_not_thin_a_small_split() {
    let folder = folder_with_games(60);
    let folder = folder.path();
    let learn = "chess learn --games g.pgn --no-engine --rules 20 --patience 2 --out";
    run(folder, &format!("{learn} all"));
    run(folder, &format!("{learn} part --split train"));
    let eval = |rules| format!("chess eval {rules} --games g.pgn --split test --no-engine");
    let seen = run(folder, &eval("all/playbook.pl"));
    assert!(seen["trained_on"] == seen["games"] && seen["games"].as_u64() < Some(30));
    assert!(seen["positions"].as_u64() > Some(150));
    assert!(text(folder, &eval("all/playbook.pl")).contains("were trained on"));
    assert_eq!(run(folder, &eval("part/playbook.pl"))["trained_on"], 0);
    assert!(run(folder, &eval("r.pl"))["trained_on"].is_null());
}

#[test]
fn written_examples_give_the_results_of_their_games() {
    let folder = folder_with_games(30);
    let folder = folder.path();
    run(folder, "chess examples --games g.pgn --per-game 8 --out out");
    let from_games = run(folder, "chess eval r.pl --games g.pgn --per-game 8 --no-engine");
    assert_eq!(run(folder, "chess eval r.pl --games out/examples.epd --no-engine"), from_games);
    let matched = support::json_lines(folder, &["chess", "match", "r.pl", "out/examples.epd"]);
    let applying = matched.iter().filter(|line| line["rule"] == "back").count();
    assert!(applying > 0 && from_games["playbook"]["positions"] == applying);
}

#[test]
fn a_shorter_evaluation_leaves_a_longer_one_in_its_folder() {
    let folder = folder_with_games(3);
    let folder = folder.path();
    // It stalls once the file `stall` is there.
    stand_in(folder, &format!("[ -e stall ] || {{ {ANSWER}; }}"));
    let eval = |more: &str| {
        let command = format!("chess eval r.pl --games g.pgn --min-ply 4 --out run {more}");
        let arguments = command.split(' ').chain(["--engine", "sh engine.sh"]);
        support::json(folder, &arguments.collect_vec())
    };
    assert_eq!(eval("--cache first")["scored_positions"], 3);
    let finished = fs::read(folder.join("run/result.json")).unwrap();
    fs::write(folder.join("stall"), "").unwrap();
    assert_eq!(eval("--cache second --time 2s")["scored_positions"], 0);
    assert_eq!(fs::read(folder.join("run/result.json")).unwrap(), finished);
}
