//! Scorecards: their files, their clingo programs, learning them, and the commands that take them.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use serde_json::{Value, json};
use stratagem::budget::Budget;
use stratagem::chess::explain::UciPlayer;
use stratagem::chess::input::{Example, Selection};
use stratagem::chess::learn::{Bias, Learner, Settings, built_in_games};
use stratagem::chess::rules::{RuleSet, ScorecardProgram};
use stratagem::seed;
use stratagem::solver::{Program, Query, Solver};
use stratagem::source::Source;

use crate::chess_rules::{position, random_positions, rules};
use crate::support;

const CARD: &str = r"
take(P, M) :- is_capture(P, M).
points(take, 8).
hang(P, M) :- \+ safe_move(P, M), moves_piece(P, M, queen).
points(hang, -12).
";

fn run(folder: &Path, command: &str) -> Value {
    support::json(folder, &command.split(' ').collect::<Vec<_>>())
}

/// The move in clingo's best answer set.
fn clingo_plays(program: &str, facts: &str) -> String {
    let program = Program::default().with("scorecard.lp", program).with("facts", facts);
    let mut played = String::new();
    let keep = |model: &stratagem::solver::Model| {
        played = model.shown()[0].arguments()[0].to_string();
        ControlFlow::Continue(())
    };
    Solver::new(&program, &[]).unwrap().solve(&Query::default(), keep).unwrap();
    played
}

#[test]
fn points_add_up_and_read_back() {
    let card = rules(&rules(CARD).to_string());
    let at = position("startpos moves e2e4 d7d5 d1h5 a7a6");
    let totals = card.totals(&at).unwrap();
    assert_eq!(at.uci(totals.best()), ["e4d5", "f1a6", "h5d5"]);
    assert_eq!(totals.points().iter().copied().collect::<BTreeSet<_>>(), [-12, -4, 0, 8].into());
    let chance = |points| {
        totals.probabilities()[totals.points().iter().position(|it| *it == points).unwrap()]
    };
    assert!((chance(8) / chance(0) - 4.0).abs() < 1e-9);

    let mut player = UciPlayer::new("card", card, 0);
    player.answer("position startpos moves e2e4 d7d5");
    assert_eq!(player.answer("go").unwrap().last().unwrap(), "bestmove e4d5");
}

#[test]
fn bad_points_are_refused() {
    for (facts, problem) in [
        ("points(tkae, 1).", "did you mean `take`"),
        ("points(take, many).", "whole number"),
        ("points(take, 101).", "whole number"),
        ("points(take, 1). points(take, 2).", "has points already"),
        ("points(take, 1). check(P, M) :- gives_check(P, M).", "`check` has no points"),
    ] {
        let text = format!("take(P, M) :- is_capture(P, M). {facts}");
        let error = RuleSet::parse(&Source::new("card.pl", &text)).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
    let values = rules("points(queen, 9). take(P, M) :- captures(P, M, K), points(K, 9).");
    assert!(values.points().is_none());
}

#[test]
fn clingo_plays_a_move_with_most_points() {
    let card = rules(&format!(
        "{CARD} early(P, M) :- opening(P), develops(P, M). early(P, M) :- castling_move(P, M). \
         centre(P, M) :- moves_to(P, M, To), central(To). points(early, 3). points(centre, 2)."
    ));
    let program = ScorecardProgram::new(&card).unwrap();
    for at in random_positions(40, 3).iter().filter(|at| !at.moves().is_empty()) {
        let played = clingo_plays(&program.to_string(), &program.facts(at));
        assert!(at.uci(card.suggest(at).unwrap().1).contains(&played), "{}", at.fen());
    }
}

/// The positions of the built-in games, with moves that are drawn from `card`.
fn played_by(card: &RuleSet) -> Vec<Example> {
    let mut random = seed::stream(1, &[]);
    let all = Selection { per_game: None, ..Selection::default() };
    let examples =
        built_in_games().zip(0..).flat_map(|(game, number)| all.examples_of(&game, number));
    let replay = |example: Example| {
        let chances = WeightedIndex::new(card.totals(&example.position).unwrap().probabilities());
        Example {
            played: example.position.moves()[chances.unwrap().sample(&mut random)],
            ..example
        }
    };
    examples.map(replay).collect()
}

fn learned(peers: Option<&RuleSet>, examples: Vec<Example>, max_rules: usize) -> RuleSet {
    let bias = r#"max_literals = 3
        max_variables = 2
        negation = true
        literals = ["is_capture", "safe_move", "advances", "moves_piece(Position, Move, #)"]"#;
    let bias = Bias::parse(&Source::new("bias.toml", bias)).unwrap();
    let learner = Learner::new(&bias, Settings { max_rules, ..Settings::for_scorecards() });
    learner.scorecard_from(peers, examples, None, &Budget::unlimited()).unwrap().rules
}

#[test]
fn learning_recovers_the_scorecard_that_made_the_moves() {
    let learned = learned(None, played_by(&rules(CARD)), 40);
    let [capture, hang] = learned.points().unwrap() else { panic!("{learned}") };
    assert!((7..=9).contains(capture) && (-15..=-9).contains(hang), "{learned}");
    assert_eq!(learned.size(), 3, "{learned}");
}

#[test]
fn rules_with_like_points_are_joined_to_keep_the_limit() {
    let card = rules(
        "take(P, M) :- is_capture(P, M). points(take, 10). points(minor, -5).
         minor(P, M) :- moves_piece(P, M, knight). minor(P, M) :- moves_piece(P, M, bishop).",
    );
    let learned = learned(None, played_by(&card), 2);
    let clauses = learned.playbook().iter().map(|rule| rule.predicate().clauses().len());
    assert_eq!((clauses.collect::<Vec<_>>(), learned.size()), (vec![1, 2], 3), "{learned}");
}

#[test]
fn a_few_moves_add_their_trait_to_the_peers_scorecard() {
    let subtle = "rook(P, M) :- moves_piece(P, M, rook). points(rook, 1).";
    let peers = rules(&format!("{CARD}{subtle}"));
    let pupil = rules(&format!("{peers} king(P, M) :- moves_piece(P, M, king). points(king, 8)."));
    let learned = learned(Some(&peers), played_by(&pupil)[..400].to_vec(), 40);
    let points_for = |word| {
        let rule = learned.predicates().iter().find(|it| it.to_string().contains(word));
        rule.and_then(|it| learned.points_of(it)).unwrap_or(0)
    };
    assert_eq!([points_for("rook"), points_for("queen")], [1, -12], "{learned}");
    assert!((5..=10).contains(&points_for("king")), "{learned}");
}

#[test]
fn a_scorecard_obeys_constraints_and_uses_background() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("own.pl", "rule_1(P, M) :- wins_exchange(P, M)."),
        ("denials.lp", ":- choice(C), literal(C, safe_move, _), not negated(C)."),
        (
            "bias.toml",
            "max_literals = 2\nmax_variables = 2\nnegation = true\nliterals = ['rule_1', 'safe_move']",
        ),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let learn = "chess learn --form scorecard --no-engine --rules 50 --per-game 8 --bias bias.toml";
    run(folder.path(), &format!("{learn} --background own.pl --constraints denials.lp --out run"));
    let card = RuleSet::read(&folder.path().join("run/scorecard.pl")).unwrap().to_string();
    assert!(card.contains("wins_exchange") && card.contains("\\+ safe_move"), "{card}");
    assert!(!card.replace("\\+ safe_move", "").contains("safe_move"), "{card}");
}

#[test]
fn log_loss_and_calibration_follow_from_the_points() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("card.pl"), CARD).unwrap();
    fs::write(folder.path().join("game.pgn"), "1. e4 d5 2. exd5 *").unwrap();
    let command =
        "chess eval card.pl --games game.pgn --min-ply 2 --no-engine --baseline stockfish";
    let result = run(folder.path(), command);
    // One capture at odds of 4, Qg4 at 1/8, and 29 other moves.
    let expected = -(4.0_f64 / 33.125).ln();
    assert!((result["log_loss"].as_f64().unwrap() - expected).abs() < 1e-9, "{result}");
    let top = result["calibration"].as_array().unwrap().last().unwrap();
    assert_eq!((&top["moves"], &top["observed"]), (&json!(1), &json!(1.0)));
    assert_eq!(result["move_match"], 1.0);
    assert_eq!(result["baselines"]["engine_move"]["positions"], 1);
}

#[test]
fn a_learned_scorecard_works_in_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = "chess learn --form scorecard --no-engine --rules 200 --per-game 8 --max-rules 4 --patience 3";
    let result = run(folder, &format!("{learn} --out run"));
    assert_eq!(result["playbook"], run(folder, &format!("{learn} --out again -j 1"))["playbook"]);
    assert!(result["log_loss"].as_f64() < result["evaluation"]["random_log_loss"].as_f64());
    assert_eq!(result["rules"], 4);

    fs::write(folder.join("at.epd"), "startpos moves e2e4 e7e5 d1h5 g8f6 a2a3").unwrap();
    assert_eq!(run(folder, "chess match run/scorecard.pl at.epd")["playbook"], json!(["f6h5"]));
    let facts = support::text(folder, &["chess", "match", "run/scorecard.pl", "at.epd", "--facts"]);
    let program = fs::read_to_string(folder.join("run/scorecard.lp")).unwrap();
    assert_eq!(clingo_plays(&program, &facts), "f6h5");

    let explain = |more: &[&str]| {
        support::text(folder, &[&["chess", "explain", "run/scorecard.pl"], more].concat())
    };
    assert!(explain(&[]).contains("A move gains"));
    assert!(explain(&["--fen", "startpos moves e2e4 e7e5 d1h5 g8f6 a2a3"]).contains("Nxh5"));
    fs::write(folder.join("game.pgn"), "1. e4 e5 2. Qh5 Nf6 3. a3 a6 *").unwrap();
    assert!(explain(&["--games", "game.pgn"]).replace('\n', " ").contains("Most points: Nxh5"));
    run(folder, "report run");
    let page = fs::read_to_string(folder.join("run/report.html")).unwrap();
    assert!(page.contains("A scorecard of 4 rules") && page.contains("Log-loss"));
}
