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

/// Runs `words` into `out`, and gives its report.
fn page_of(folder: &std::path::Path, words: &[&str]) -> String {
    json(folder, &[words, &["--out", "out"]].concat());
    json(folder, &["report", "out"]);
    fs::read_to_string(folder.join("out/report.html")).unwrap()
}

#[test]
fn boards_are_positions_that_the_rule_decides_and_a_helper_is_no_rule() {
    let scratch = folder_with_games();
    let rules = "takes(P, M) :- is_capture(P, M).\nback(P, M) :- takes(P, M), recaptures(P, M).\n\
                 never(P, M) :- recaptures(P, M).\n";
    fs::write(scratch.path().join("rules.pl"), rules).unwrap();
    let words = ["chess", "eval", "rules.pl", "--games", "games.pgn", "--no-engine"];
    let page = page_of(scratch.path(), &words);
    let cards: Vec<_> = page.split("<h3>").skip(1).collect();
    let boards = |card: &&str| (card[..4].to_owned(), card.matches("class=\"last\"").count());
    let expected = [("back", 3), ("neve", 0), ("take", 0)].map(|(name, n)| (name.to_owned(), n));
    assert_eq!(Vec::from_iter(cards.iter().map(boards)), expected);
    assert!(cards[1].contains("<h2>Helpers</h2>") && !cards[2].contains("Play a move"));
    assert!(page.contains("Coverage is the share"));
}

#[test]
fn a_concept_is_shown_clause_by_clause_with_what_it_finds_and_gets_wrong() {
    let scratch = folder_with_games();
    let rules = "it(P, M) :- is_capture(P, M).\nit(P, M) :- moves_piece(P, M, king).";
    let fen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1";
    let moves = format!("FEN,Move,Label\n{fen},exd5,yes\n{fen},e5,yes\n{fen},Ke2,no\n");
    fs::write(scratch.path().join("rules.pl"), rules).unwrap();
    fs::write(scratch.path().join("moves.csv"), moves).unwrap();
    let page = page_of(scratch.path(), &["chess", "eval", "rules.pl", "--examples", "moves.csv"]);
    for caption in ["Found: exd5", "Missed: e5", "Wrong: the rule holds for Ke2"] {
        assert!(page.contains(caption), "{caption}");
    }
    assert_eq!(page.matches("class=\"reading\"").count(), 2);
}

#[test]
fn an_unfinished_or_refuted_lesson_is_not_called_the_definition() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let oracles = include_str!("../../../results/chess/teach/oracles.pl");
    fs::write(folder.join("oracles.pl"), oracles).unwrap();
    let start = ["--start", "k7/3P4/8/8/3r4/8/8/K7 b", "--oracle", "oracles.pl:threat"];
    let words = [&["chess", "teach", "--method", "perturb"], &start[..]].concat();
    let page = page_of(folder, &[&words[..], &["--questions", "2"]].concat());
    assert!(page.contains("The lesson is unfinished") && !page.contains(">The definition<"));

    let page = page_of(folder, &words);
    let saved = fs::read_to_string(folder.join("out/result.json")).unwrap();
    let mut result: serde_json::Value = saved.parse().unwrap();
    assert!(page.contains(">The definition<"));
    assert!(page.contains(&format!("<dt>Literals</dt><dd>{}<", result["literals"])));
    result["counterexample"] = "k7/8/8/8/8/8/8/K7 w - - 0 1".into();
    fs::write(folder.join("out/result.json"), result.to_string()).unwrap();
    json(folder, &["report", "out"]);
    assert!(
        fs::read_to_string(folder.join("out/report.html")).unwrap().contains("fails the check")
    );
}
