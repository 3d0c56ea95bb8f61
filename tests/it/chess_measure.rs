//! Engines, their cache, and the measures.

mod honesty;
mod maia;

use std::fs;
use std::hash::BuildHasher;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use rustc_hash::FxBuildHasher;
use serde_json::Value;
use shakmaty::CastlingMode;
use shakmaty::uci::UciMove;
use stratagem::budget::Budget;
use stratagem::chess::engine::{Engine, EngineError, EngineSettings, Score};
use stratagem::chess::input::{Example, parse_fen};
use stratagem::chess::measure::TestSet;
use stratagem::chess::rules::{MoveSet, Position, RuleSet};
use stratagem::source::Source;

use crate::support::{self, shared_data};

/// An engine that does `on_go` at every search, and logs each start and search beside itself.
fn stand_in(folder: &Path, on_go: &str) -> EngineSettings {
    let path = folder.join("engine.sh");
    let script = format!(
        "#!/bin/sh\necho start >> \"$0.log\"\nwhile read -r word rest; do case $word in\n\
         uci) echo 'id name Stand-in'; echo 'option name Skill Level type spin'; echo uciok;;\n\
         isready) echo readyok;;\ngo) echo go >> \"$0.log\"; {on_go};;\nesac; done\n"
    );
    fs::write(&path, script).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    // Through `sh`, since another test's fork may still hold the new file open for writing.
    EngineSettings { command: format!("sh {}", path.display()), ..EngineSettings::default() }
}

const ANSWER: &str = "echo 'info depth 1 multipv 1 score cp 30 wdl 1 2 3 pv e7e5'; \
    echo 'info multipv 2 score cp -99'; echo 'info string score cp 7'; echo 'bestmove e7e5'";

fn logged(folder: &Path, word: &str) -> usize {
    fs::read_to_string(folder.join("engine.sh.log")).unwrap().matches(word).count()
}

fn first_score(engine: &Engine) -> Result<Score, EngineError> {
    let position = Position::default();
    Ok(engine.scores(position.chess(), &position.moves()[..1], &Budget::unlimited())?[0])
}

#[test]
fn scores_are_the_movers_and_are_cached_by_engine_and_settings() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cache) = (folder.path(), folder.path().join("cache"));
    let settings = stand_in(folder, ANSWER);
    let score = |settings: &EngineSettings| {
        first_score(&Engine::start(settings.clone())?.cached_in(&cache)?)
    };
    assert_eq!(score(&settings).unwrap(), Score::Centipawns(-30));
    let file = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&file).unwrap();
    assert_eq!((score(&settings).unwrap(), logged(folder, "go")), (Score::Centipawns(-30), 1));

    fs::write(&file, &whole[..whole.len() - 3]).unwrap();
    for _ in 0..2 {
        assert_eq!((score(&settings).unwrap(), logged(folder, "go")), (Score::Centipawns(-30), 2));
    }
    let options = [("skill level".to_owned(), "1".to_owned())].into();
    score(&EngineSettings { options, ..settings.clone() }).unwrap();
    score(&EngineSettings { command: settings.command.clone(), ..EngineSettings::weak() }).unwrap();
    assert_eq!(logged(folder, "go"), 4);

    fs::write(&file, whole.replace("\"version\":2", "\"version\":3")).unwrap();
    assert!(matches!(score(&settings), Err(EngineError::NewerCache { version: 3, .. })));
}

#[test]
fn a_dead_or_silent_engine_is_restarted_once_and_then_reported() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let dies_once = format!("[ -e \"$0.died\" ] || {{ touch \"$0.died\"; exit; }}; {ANSWER}");
    let engine = Engine::start(stand_in(folder, &dies_once)).unwrap();
    assert_eq!(
        (first_score(&engine).unwrap(), logged(folder, "start")),
        (Score::Centipawns(-30), 2)
    );

    let engine = Engine::start(stand_in(folder, "exit")).unwrap();
    assert!(matches!(first_score(&engine), Err(EngineError::Died { awaited: "bestmove", .. })));
    let timeout = Duration::from_secs(1);
    let engine = Engine::start(EngineSettings { timeout, ..stand_in(folder, ":") }).unwrap();
    assert!(matches!(first_score(&engine), Err(EngineError::Silent { .. })));
    let engine = Engine::start(stand_in(folder, "echo bestmove e7e5")).unwrap();
    assert!(matches!(
        first_score(&engine),
        Err(EngineError::Incomplete { lacking: "exact score", .. })
    ));

    let options = [("Skil Level".to_owned(), "1".to_owned())].into();
    let refusal = Engine::start(EngineSettings { options, ..stand_in(folder, ":") }).err().unwrap();
    assert!(refusal.to_string().contains("did you mean `Skill Level`?"), "{refusal}");
}

fn example(fen: &str, played: &str) -> Example {
    let position = Position::from(parse_fen(fen).unwrap());
    let played = played.parse::<UciMove>().unwrap().to_move(position.chess()).unwrap();
    // Each is a game of its own.
    let fingerprint = FxBuildHasher.hash_one(fen);
    Example { position, played, game: 0, fingerprint, elo: None }
}

#[test]
fn figures_follow_their_definitions() {
    // Of White's 20 moves, one mates; the other example has no check.
    let back_rank = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
    let examples = vec![example(back_rank, "d1d8"), example("7k/8/8/8/8/8/8/K7 w - - 0 1", "a1a2")];
    let text = "check(P, M) :- gives_check(P, M).\nrook(P, M) :- moves_piece(P, M, rook).";
    let rules = RuleSet::parse(&Source::new("rules.pl", text)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::start(stand_in(folder.path(), ANSWER)).unwrap();
    let mut test_set = TestSet::new(examples);
    test_set.score(&engine, 1000, usize::MAX, &Budget::unlimited()).unwrap();
    let evaluation = test_set.evaluate(&rules);
    let rook = &evaluation.rules[1].figures;
    assert_eq!((rook.coverage, rook.accuracy, rook.recall), (0.5, Some(1.0), 0.5));
    assert_eq!((rook.move_match, rook.precision), (Some(1.0 / 12.0), Some(1.0 / 12.0)));
    assert_eq!(rook.divergence, Some(11.0 * 1030.0 / 12.0));
    assert_eq!(
        (rook.random_divergence, rook.engine_best_divergence),
        (Some(19.0 * 1030.0 / 20.0), Some(0.0))
    );
    assert_eq!((evaluation.rules[0].decides, evaluation.rules[1].decides), (Some(0.5), Some(0.0)));
    let playbook = &evaluation.playbook;
    assert_eq!((playbook.coverage, playbook.divergence), (0.5, Some(0.0)));
    assert!(
        (evaluation.overall().figures.move_match.unwrap() - (1.0 + 1.0 / 3.0) / 2.0).abs() < 1e-12
    );
}

/// The reference's positions.
fn reference(engine: &Engine) -> Vec<(Example, Value)> {
    assert!(engine.describe().starts_with("Stockfish 15.1"), "the reference is Stockfish 15.1's");
    let text = fs::read_to_string(shared_data("chess/divergence-reference.jsonl")).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases = lines.map(|line| {
        (example(line["fen"].as_str().unwrap(), line["played"].as_str().unwrap()), line)
    });
    cases.collect()
}

fn assert_scores_equal(engine: &Engine, cases: &[(Example, Value)], limit: &str) {
    for (Example { position, .. }, line) in cases {
        let scores =
            engine.scores(position.chess(), position.moves(), &Budget::unlimited()).unwrap();
        for (legal, score) in position.moves().iter().zip(scores) {
            let written = match score {
                Score::Centipawns(centipawns) => Value::from(centipawns),
                Score::Mate(moves) => Value::from(format!("#{moves}")),
            };
            let uci = legal.to_uci(CastlingMode::Standard).to_string();
            assert_eq!(written, line["evals"][limit][&uci], "{} {uci}", line["fen"]);
        }
    }
}

#[test]
fn stockfish_finds_a_mate_in_two() {
    let engine = Engine::start(EngineSettings::default()).unwrap();
    let mate_in_two = example("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6");
    let scores =
        engine.scores(mate_in_two.position.chess(), &[mate_in_two.played], &Budget::unlimited());
    assert_eq!(scores.unwrap(), [Score::Mate(2)]);
}

#[test]
#[ignore = "needs ../shared"]
fn stockfish_scores_equal_the_reference() {
    let engine = Engine::start(EngineSettings::default()).unwrap();
    assert_scores_equal(&engine, &reference(&engine)[..8], "depth8");
}

#[test]
#[ignore = "needs ../shared, and about a minute to score 6,000 moves twice"]
fn all_divergences_equal_the_reference() {
    for (limit, settings) in
        [("depth8", EngineSettings::default()), ("depth1", EngineSettings::weak())]
    {
        let engine = Engine::start(settings).unwrap();
        let cases = reference(&engine);
        let mut test_set = TestSet::new(cases.iter().map(|(example, _)| example.clone()).collect());
        test_set.score(&engine, 1000, usize::MAX, &Budget::unlimited()).unwrap();
        assert_scores_equal(&engine, &cases, limit);
        let rules = RuleSet::tactics();
        let simple = "capture(P, M) :- is_capture(P, M).\ncheck(P, M) :- gives_check(P, M).";
        let simple = RuleSet::parse(&Source::new("simple.pl", simple)).unwrap();
        let moves = |name: &str, position: &Position| -> MoveSet {
            let rule = rules.rules().iter().chain(simple.rules()).find(|rule| rule.name() == name);
            rule.map_or_else(|| position.all_moves(), |rule| rule.moves(position))
        };
        let summary = fs::read_to_string(shared_data("chess/divergence-summary.tsv")).unwrap();
        for name in ["random", "capture", "check", "fork"] {
            let figures = test_set.figures(|position| moves(name, position));
            let [divergence, error, random] =
                [figures.divergence, figures.divergence_error, figures.random_divergence]
                    .map(Option::unwrap);
            let row = format!(
                "{limit}\tclamp1000\t{name}\t{}\t{divergence:.2}\t{error:.1}\t{random:.2}\t",
                figures.positions
            );
            assert!(summary.contains(&row), "{row}");
        }
    }
}

#[test]
fn the_command_scores_rules_clause_by_clause_and_keeps_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("one.epd"), "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - bm Rd8#;").unwrap();
    fs::write(folder.join("f.pl"), "f(A,B):- gives_mate(A,B).\nf(A,B):- is_capture(A,B).").unwrap();
    let command =
        "chess eval f.pl --games one.epd --by-clause --depth 2 --weak --cache cache --out run";
    let result = support::json(folder, &command.split(' ').collect::<Vec<_>>());
    let [mate, capture] = [0, 1].map(|index| &result["rules"][index]);
    assert_eq!((&mate["coverage"], &mate["divergence"]), (&1.0.into(), &0.0.into()));
    assert!(mate["random_divergence"].as_f64().unwrap() > 100.0 && capture["divergence"].is_null());
    assert!(result["weak"]["engine"].as_str().unwrap().ends_with("depth 1"));
    assert!(folder.join("run/record.json").exists());
    let missing = ["chess", "eval", "f.pl", "--games", "one.epd", "--engine", "no-such-engine"];
    assert!(support::failure(folder, &missing, 1).contains("cannot find the engine"));
}
