//! `chess explain` and `chess uci`.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;
use stratagem::chess::explain::english;
use stratagem::chess::input::Games;
use stratagem::chess::rules::{Clause, Literal, Predicate, RuleSet, Term, Type, vocabulary};
use tempfile::TempDir;

use crate::chess_rules::rules;
use crate::support;

const PLAYBOOK: &str = "mate(P, M) :- gives_mate(P, M).\ngrab(P, M) :- is_capture(P, M).\n";
const GAME: &str = "[White \"Greedy \\\"G\\\"\"]\n[Black \"Other\"]\n[Result \"0-1\"]\n\n\
    1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. a3 d5 5. a4 0-1\n";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.pl"), PLAYBOOK).unwrap();
    std::fs::write(folder.path().join("g.pgn"), GAME).unwrap();
    folder
}

#[test]
fn rules_read_as_in_the_table() {
    for case in include_str!("chess_rules/english.txt").split("\n\n") {
        let (text, expected) = case.trim().rsplit_once('\n').unwrap();
        assert_eq!(english(&rules(text).predicates()[0]), expected);
    }
}

#[test]
fn every_predicate_has_a_sentence_and_a_different_denial() {
    for predicate in vocabulary() {
        let sentence = |negated| {
            let term = |(index, kind): (usize, Type)| match kind {
                Type::Position if index == 0 => Term::POSITION,
                Type::Move => Term::MOVE,
                _ => kind.constants().nth(1).map_or(Term::Variable(2), Term::Constant),
            };
            let terms = predicate.arguments().iter().map(|it| it.kind).enumerate().map(term);
            let clause = Clause::rule(vec![Literal::new(predicate, terms.collect(), negated)]);
            Predicate::define("f", vec![clause]).map(|rule| english(&rule))
        };
        if predicate.name() != "is_empty" {
            let (yes, no) = (sentence(false).unwrap(), sentence(true).unwrap());
            assert!(yes != no && !format!("{yes}{no}").contains(['{', '[', '|']), "{yes} {no}");
        }
    }
    for predicate in vocabulary().iter().chain(RuleSet::tactics().predicates()) {
        assert!(
            predicate.clauses().is_empty() || english(predicate).contains(" if"),
            "{predicate}"
        );
    }
}

#[test]
fn a_position_shows_the_rule_its_moves_and_its_pieces() {
    let arguments = ["chess", "explain", "tactics", "--fen", "q3k3/8/8/3N4/8/8/8/6K1 w"];
    let advice = support::json(folder().path(), &arguments);
    assert_eq!((&advice["rule"], &advice["moves"][0]["san"]), (&json!("fork"), &json!("Nc7+")));
    assert_eq!(advice["moves"][0]["arrows"], json!(["c7a8", "c7e8"]));
    let text = support::text(folder().path(), &arguments);
    assert!(text.starts_with("8 [q] .  .  . [k]") && text.contains("black queen on a8"), "{text}");
}

#[test]
fn annotated_games_keep_their_moves_and_tags() {
    let folder = folder();
    let pgn = support::text(folder.path(), &["chess", "explain", "p.pl", "--games", "g.pgn"]);
    let read = |text: &str| {
        Games::new("g.pgn", std::io::Cursor::new(text.to_owned())).next().unwrap().unwrap().unwrap()
    };
    assert_eq!(
        (read(&pgn).moves, read(&pgn).tag("White")),
        (read(GAME).moves, Some("Greedy \"G\""))
    );
    let flat = pgn.replace('\n', " ");
    assert!(
        flat.contains(
            "3. Qxe5+ { Follows grab. The rule fits a move if it is a capture. [%cal Gh5e5] } 3... Nxe5"
        ),
        "{pgn}"
    );
    assert!(flat.contains("5. a4 { grab predicts exd5. [%cal Be4d5] } 0-1"), "{pgn}");
}

#[test]
fn annotated_games_never_replace_their_input() {
    let folder = folder();
    let (folder, input) = (folder.path(), folder.path().join("g.pgn"));
    let overwrite = ["chess", "explain", "p.pl", "--games", "g.pgn", "--out", "./g.pgn"];
    assert!(support::failure(folder, &overwrite, 1).contains("the input g.pgn"));
    let mut piped =
        support::stratagem(folder, &["chess", "explain", "p.pl", "--games", "-", "-o", "g.pgn"]);
    assert!(!piped.stdin(std::fs::File::open(&input).unwrap()).output().unwrap().status.success());
    assert_eq!(std::fs::read_to_string(input).unwrap(), GAME);
}

/// The PGN that `input` becomes, as Latin-1 text.
fn annotated(name: &str, input: &str) -> String {
    let folder = folder();
    std::fs::write(folder.path().join(name), encoding_rs::WINDOWS_1252.encode(input).0).unwrap();
    support::text(folder.path(), &["chess", "explain", "p.pl", "--games", name, "-o", "out.pgn"]);
    let bytes = std::fs::read(folder.path().join("out.pgn")).unwrap();
    encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned()
}

#[test]
fn annotation_keeps_comments_variations_glyphs_and_the_encoding() {
    let input = "[White \"Réti\"]\n[Annotator \"Zoë\"]\n\n{Début} 1. e4! $1 d5 ; rest (of line\n\
        2. exd5?! {déjà\nvu} (2. e5 c5 (2... Bf5 $2) 3. c3) Nf6 += *";
    let pgn = annotated("in.pgn", input);
    assert!(
        pgn.starts_with(
            "[White \"Réti\"]\n[Annotator \"Zoë\"]\n\n{Début} 1. e4! $1 d5 ; rest (of line\n"
        ),
        "{pgn}"
    );
    let kept = "[%cal Ge4d5] } {déjà vu} (2. e5 c5 (2... Bf5 $2) 3. c3) 2... Nf6 += {";
    let flat = pgn.replace('\n', " ");
    assert!(flat.contains("2. exd5?! { Follows grab.") && flat.contains(kept), "{pgn}");
    assert_eq!(Games::new("out", pgn.as_bytes()).next().unwrap().unwrap().unwrap().moves.len(), 4);
}

#[test]
fn annotated_positions_read_back_as_games() {
    let pgn =
        annotated("in.epd", &"3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - bm Rxd1#; fmvn 31;\n".repeat(2));
    let games = Games::new("out", pgn.as_bytes()).map(|game| game.unwrap().unwrap().moves.len());
    assert_eq!(games.collect::<Vec<_>>(), [1, 1]);
    assert!(pgn.contains("[SetUp \"1\"]") && pgn.contains("31... Rxd1#"), "{pgn}");
}

#[test]
fn habits_say_what_a_rule_costs() {
    let arguments = [
        "chess",
        "explain",
        "p.pl",
        "--games",
        "g.pgn",
        "--player",
        "greedy \"g\"",
        "--min-ply",
        "0",
        "--depth",
        "2",
        "--cache",
        "scores",
    ];
    // Ten games, which differ in a move of the opponent.
    let folder = folder();
    let replies = ["a5", "a6", "b5", "b6", "c5", "c6", "g6", "h5", "h6", "Nf6"];
    let games = replies.map(|reply| GAME.replace("a4 0-1", &format!("a4 {reply} 0-1")));
    std::fs::write(folder.path().join("g.pgn"), games.concat()).unwrap();
    let habits = support::json(folder.path(), &arguments);
    let grab = &habits["habits"][0];
    assert_eq!(
        (&habits["positions"], &grab["name"], &grab["positions"], &grab["followed"]),
        (&json!(50), &json!("grab"), &json!(20), &json!(0.5))
    );
    assert!(grab["cost"].as_f64().unwrap() > 300.0 && grab["worst"]["played"] == "Qxe5+", "{grab}");
}

#[test]
fn a_playbook_plays_over_uci() {
    let folder = folder();
    let mut command = support::stratagem(folder.path(), &["chess", "uci", "p.pl"]);
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let dialogue = "uci\r\nposition startpos moves f2f3 e7e5 g2g4\ngo infinite\nisready\nstop\n\
        go searchmoves a7a6\nposition fen nonsense\ngo\nquit\nisready\n";
    engine.stdin.take().unwrap().write_all(dialogue.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let answers: Vec<_> = output.lines().filter(|it| !it.starts_with(['i'])).collect();
    assert_eq!(answers, ["uciok", "readyok", "bestmove d8h4", "bestmove a7a6", "bestmove 0000"]);
}
