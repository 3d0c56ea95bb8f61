//! A player's habits and mistakes, against their peers.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use serde_json::Value;
use shakmaty::san::San;
use shakmaty::{File, Move, Role};
use stratagem::chess::input::Games;
use stratagem::chess::profile::Norms;
use stratagem::chess::rules::Position;
use stratagem::seed;
use stratagem::source::Source;

use crate::chess_rules::rules;
use crate::support;

type Liking = fn(Move) -> bool;

/// Games of 15 random moves a side. White is `name`, and likes queen moves `liking` times as much as
/// others. With `evals`, the score falls by two pawns after each of White's queen moves.
fn games(name: &str, count: u64, liking: f64, evals: bool) -> String {
    games_liking(name, count, (|it| it.role() == Role::Queen, liking), evals)
}

fn games_liking(name: &str, count: u64, (likes, liking): (Liking, f64), evals: bool) -> String {
    let game = |number| {
        let mut random = seed::stream(number, &[name.len() as u64]);
        let (mut position, mut score, mut text) = (Position::default(), 3, String::new());
        for ply in 0..30 {
            let is_liked = |legal| likes(legal) && ply % 2 == 0;
            let weights =
                position.moves().iter().map(|it| if is_liked(*it) { liking } else { 1.0 });
            let Ok(chances) = WeightedIndex::new(weights) else { break };
            let legal = position.moves()[chances.sample(&mut random)];
            score = if is_liked(legal) { score - 2 } else { 3 };
            text += &format!("{} ", San::from_move(position.chess(), legal));
            text.extend(evals.then(|| format!("{{ [%eval {score}.0] }} ")));
            position = position.after(legal);
        }
        format!(
            "[Site \"https://lichess.org/g{number}\"]\n[White \"{name}\"]\n[Black \"X\"]\n\n{text}*\n\n"
        )
    };
    (0..count).map(game).join("")
}

fn profile(folder: &Path, pupil: &str, peers: &str, options: &str) -> Value {
    fs::write(folder.join("pupil.pgn"), pupil).unwrap();
    fs::write(folder.join("peers.pgn"), peers).unwrap();
    let command = format!(
        "chess profile --games pupil.pgn --player ann --peers peers.pgn --time 10m {options}"
    );
    support::json(folder, &command.split(' ').collect_vec())
}

#[test]
fn a_trait_comes_first_and_an_ordinary_player_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, peers) = (folder.path(), games("Peer", 100, 1.0, false));
    let keen = profile(folder, &games("Ann", 60, 4.0, false), &peers, "--no-engine --out keen");
    let habit = &keen["habits"][0];
    assert!(habit["english"].as_str().unwrap().contains("your queen"), "{keen}");
    assert!((2.5..5.5).contains(&habit["odds_ratio"].as_f64().unwrap()), "{habit}");
    let rule = rules(habit["rule"].as_str().unwrap());
    let card = rules(&fs::read_to_string(folder.join("keen/scorecard.pl")).unwrap());
    assert_eq!(card.playbook()[0].name(), rule.playbook()[0].name());
    assert!(fs::read_to_string(folder.join("keen/report.html")).unwrap().contains("your queen"));

    let plain = profile(folder, &games("Ann", 60, 1.0, false), &peers, "--no-engine --out plain");
    assert!(plain["habits"].as_array().unwrap().is_empty(), "{plain}");
    assert!(
        fs::read_to_string(folder.join("plain/report.html"))
            .unwrap()
            .contains("Nothing sets you apart")
    );
}

#[test]
fn a_narrow_trait_is_told_as_it_is() {
    let (folder, peers) = (tempfile::tempdir().unwrap(), games("Peer", 100, 1.0, false));
    let traits: [(Liking, _); 2] = [
        (|it| it.role() == Role::Pawn && it.to().file() == File::F, "move a pawn to the f-file"),
        (|it| it.role() == Role::Knight && it.to().file() <= File::C, "a knight on the queenside"),
    ];
    for (likes, words) in traits {
        let pupil = games_liking("Ann", 60, (likes, 8.0), false);
        let result = profile(folder.path(), &pupil, &peers, "--no-engine");
        assert!(
            result["habits"][0]["english"].as_str().unwrap().contains(words),
            "{}",
            result["habits"][0]
        );
    }
}

#[test]
fn repeats_of_a_few_games_prove_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (pupil, peers) = (games("Ann", 4, 9.0, false).repeat(20), games("Peer", 20, 1.0, false));
    let result = profile(folder.path(), &pupil, &peers, "--no-engine");
    assert_eq!((result["games"].as_u64(), result["rules_tried"].as_u64()), (Some(4), Some(0)));
}

#[test]
fn comments_show_mistakes_without_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let (pupil, peers) = (games("Ann", 20, 4.0, true), games("Peer", 20, 1.0, true));
    let result = profile(folder.path(), &pupil, &peers, "--no-engine --out run");
    let mistake = &result["mistakes"][0];
    assert!(mistake["title"].as_str().unwrap().contains("your queen"), "{result}");
    assert_eq!(mistake["exercises"][0]["cost"], 200);
    let annotated = fs::read_to_string(folder.path().join("run/annotated.pgn")).unwrap();
    assert!(annotated.replace('\n', " ").contains("$2 { Mistake."), "{annotated}");
    assert_eq!(Games::new("annotated.pgn", annotated.as_bytes()).flatten().flatten().count(), 20);

    let against_scored = "chess profile --games pupil.pgn --player ann --no-engine";
    let result = support::json(folder.path(), &against_scored.split(' ').collect_vec());
    assert!(result["mistakes"].as_array().unwrap().is_empty(), "{result}");
}

#[test]
fn exercises_start_at_a_mistake_and_give_the_engines_move() {
    let folder = tempfile::tempdir().unwrap();
    let game = |name: &str, ending: &str| {
        let site = "[Site \"https://lichess.org/abcd1234\"]";
        format!("{site}\n[White \"{name}\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. {ending} *\n\n")
    };
    let all = |name, endings: &[&str]| endings.iter().map(|it| game(name, it)).join("");
    let misses = ["a3", "a4", "b3", "b4", "c3", "d3", "Nc3", "g3", "h3", "h4"];
    let mates = misses.map(|first| {
        format!("[White \"Peer\"]\n\n1. e4 e5 2. Bc4 Nc6 3. {first} a6 4. Qh5 Nf6 5. Qxf7# *\n\n")
    });
    let result = profile(
        folder.path(),
        &all("Ann", &misses),
        &mates.concat(),
        "--depth 2 --min-ply 6 --cache cache --out run",
    );
    assert_eq!(result["scored_games"], 10);
    let pgn = fs::read_to_string(folder.path().join("run/exercises.pgn")).unwrap();
    let chapters =
        Games::new("exercises.pgn", pgn.as_bytes()).map(|it| it.unwrap().unwrap()).collect_vec();
    assert_eq!(chapters.len(), 8, "{result}");
    assert!(pgn.contains("which missed a forced mate"), "{pgn}");
    for chapter in chapters {
        assert_eq!(chapter.tag("Site"), Some("https://lichess.org/abcd1234#6"));
        assert_eq!(
            San::from_move(chapter.start.chess(), chapter.moves[0].unwrap()).to_string(),
            "Qxf7"
        );
    }
}

#[test]
fn built_in_peers_follow_the_rating_and_bad_norms_are_refused() {
    for (rating, group) in [(800, "999"), (1000, "1399"), (1999, "1999"), (2500, "2000")] {
        let norms = Norms::built_in(rating);
        assert!(norms.group.contains(group) && norms.scored_games >= 50, "{}", norms.group);
    }
    for (text, problem) in [("[]", "not norms"), ("{\"version\": 2}", "newer")] {
        let error = Norms::parse(&Source::new("norms.json", text)).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}
