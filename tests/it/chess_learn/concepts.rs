//! Concepts from a user's labelled moves, and themes of one move.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use stratagem::chess::learn::built_in_games;
use stratagem::chess::rules::{MoveSet, Position, RuleSet};

use super::{examples, rules, run};
use crate::support;

const CONCEPT: &str = "c(P, M) :- moves_piece(P, M, knight), is_capture(P, M).";

/// Positions with the concept's moves and four others, which differ from it in one way if they can.
fn labelled(concept: &RuleSet, count: usize) -> Vec<(String, Vec<String>, Vec<String>)> {
    let near = rules("n(P, M) :- is_capture(P, M).\nn(P, M) :- moves_piece(P, M, knight).");
    let label = |position: Position| {
        let positive = concept.suggest(&position)?.1;
        let negative: MoveSet = (near.suggest(&position)?.1 - positive).iter().take(4).collect();
        Some((position.fen(), position.uci(positive), position.uci(negative)))
    };
    examples(100, 4).into_iter().filter_map(|it| label(it.position)).take(count).collect()
}

fn learn(folder: &Path, file: &str, text: &str) -> Value {
    fs::write(folder.join(file), text).unwrap();
    run(folder, &format!("chess learn --examples {file} --concept raid --rules 1200"))
}

fn assert_is_the_concept(result: &Value) {
    let (learned, concept) = (rules(result["playbook"].as_str().unwrap()), rules(CONCEPT));
    assert_eq!(learned.playbook()[0].name(), "raid");
    for example in examples(160, 2) {
        let moves = |rules: &RuleSet| rules.playbook()[0].moves(&example.position);
        assert_eq!(moves(&learned), moves(&concept), "{learned}");
    }
}

#[test]
fn a_concept_is_learned_from_epd_and_csv_alike() {
    let (folder, labelled) = (tempfile::tempdir().unwrap(), labelled(&rules(CONCEPT), 60));
    let lines = |line: fn(&str, &[String], &[String]) -> String| {
        labelled.iter().map(|(fen, yes, no)| line(fen, yes, no)).join("\r\n")
    };
    let epd = lines(|fen, yes, no| format!("{fen} bm {}; am {};", yes.join(" "), no.join(" ")));
    let lists = lines(|fen, yes, no| format!("{fen},{},{}", yes.join(" "), no.join(" ")));
    let labels = lines(|fen, yes, no| {
        let yes = yes.iter().map(|it| format!("Yes;{it};{fen}"));
        yes.chain(no.iter().map(|it| format!("0;{it};{fen}"))).join("\n;;\n")
    });
    let first = learn(folder.path(), "moves.epd", &epd);
    assert_is_the_concept(&first);
    assert!(first["theme"]["population"] == "labelled_moves" && first["held_back_positions"] != 0);
    for (file, text) in [
        ("unnamed", epd),
        ("lists.csv", format!("FEN,bm,am\n{lists}")),
        ("labels.csv", format!("\u{feff}My moves\nLabel;Move;FEN\n{labels}")),
    ] {
        assert_eq!(learn(folder.path(), file, &text)["playbook"], first["playbook"], "{file}");
    }
}

#[test]
fn a_dozen_positions_with_positive_moves_alone_are_enough() {
    let folder = tempfile::tempdir().unwrap();
    let lines = labelled(&rules(CONCEPT), 12).into_iter();
    let epd = lines.map(|(fen, yes, _)| format!("{fen} bm {};\n", yes.join(" "))).join("");
    let result = learn(folder.path(), "few.epd", &epd);
    assert_is_the_concept(&result);
    assert_eq!(result["held_back_positions"], 0);
}

#[test]
fn faulty_labels_are_located() {
    let folder = tempfile::tempdir().unwrap();
    let start = Position::default().fen();
    for (file, text, expected) in [
        ("a.epd", format!("{start} bm e4;\n{start} bm e5;"), "a.epd:2: `e5` is not a legal move"),
        ("a.epd", format!("{start} bm e4; am e2e4;"), "both positive and negative"),
        ("a.epd", format!("{start} am e4;"), "none of the 1 labelled moves is positive"),
        ("a.csv", format!("fen,move,label\n{start},e4,maybe"), "a.csv:2: `maybe` is not a label"),
        ("a.csv", format!("fen,move\n{start},e4"), "no columns FEN, Move and Label"),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
        let refusal =
            support::failure(folder.path(), &["chess", "learn", "--strict", "--examples", file], 1);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_theme_of_one_move_is_learned_among_puzzles_of_any_length() {
    let mut csv = "FEN,Moves,Themes\n".to_owned();
    for game in built_in_games() {
        let (mut position, mut line) = (game.start.clone(), Vec::new());
        for played in game.moves.iter().flatten() {
            line.push((position.fen(), played.to_uci(shakmaty::CastlingMode::Standard)));
            position = position.after(*played);
        }
        let mut add = |moves: &[(String, _)], themes| {
            csv += &format!("{},{},{themes}\n", moves[0].0, moves.iter().map(|it| it.1).join(" "));
        };
        if line.len() > 24 && shakmaty::Position::is_checkmate(position.chess()) {
            add(&line[line.len() - 2..], "mateIn1");
            add(&line[line.len() - 4..], "short");
            add(&line[20..24], "short");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.csv"), csv).unwrap();
    let result =
        run(folder.path(), "chess learn --puzzles p.csv --theme mateIn1 --rules 800 --out run");
    assert!(result["f1"] == 1.0 && result["playbook"].as_str().unwrap().contains("gives_mate"));
    let population = |theme| {
        run(folder.path(), &format!("chess eval run/playbook.pl --puzzles p.csv --theme {theme}"))["population"].clone()
    };
    assert_eq!([population("mateIn1"), population("short")], ["all_puzzles", "two_move_puzzles"]);
}
