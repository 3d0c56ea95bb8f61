//! What lc0 needs of us, on stand-ins and on lc0 itself with a Maia network.

use std::env;

use shakmaty::Position as _;
use stratagem::chess::engine::{Engine, EngineSettings, Limit};
use stratagem::chess::learn::built_in_games;

use super::{first_score, stand_in};
use crate::chess_rules::position;
use crate::support::{self, shared_data};

#[test]
fn an_engines_complaint_is_passed_on() {
    let folder = tempfile::tempdir().unwrap();
    for on_go in ["echo 'error No network.'", "echo 'No network.' >&2; exit"] {
        let engine = Engine::start(stand_in(folder.path(), on_go)).unwrap();
        let error = first_score(&engine).unwrap_err().to_string();
        assert!(error.contains("No network."), "{error}");
    }
}

#[test]
fn the_history_of_a_position_leads_to_it() {
    let en_passant = position("startpos moves e2e4 a7a6 e4e5 d7d5 e5d6 c7d6");
    let in_games =
        built_in_games().take(8).flat_map(|game| game.replay().skip(2).collect::<Vec<_>>());
    for at in in_games.map(|(at, _)| at).chain([en_passant]) {
        let (start, moves) = at.history();
        assert_eq!(moves.len(), 2, "{}", at.fen());
        let reached = moves.into_iter().fold(start, |chess, legal| chess.play(legal).unwrap());
        assert_eq!(&reached, at.chess());
    }
}

#[test]
#[ignore = "needs ../shared, and lc0 at STRATAGEM_LC0"]
fn maia_scores_moves_and_predicts_beginners() {
    let lc0 = env::var("STRATAGEM_LC0").expect("STRATAGEM_LC0 names the program");
    let bare =
        EngineSettings { command: lc0.clone(), limit: Limit::Nodes(1), ..Default::default() };
    let options = [("WeightsFile".to_owned(), "missing.pb.gz".to_owned())].into();
    let error =
        first_score(&Engine::start(EngineSettings { options, ..bare }).unwrap()).unwrap_err();
    assert!(error.to_string().contains("missing.pb.gz"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    let maia = format!("{lc0} --weights={}", shared_data("chess/maia/maia-1100.pb.gz").display());
    let games = shared_data("chess/lichess/games-2020-01-evals.pgn.zst");
    let command =
        "chess eval tactics --max-elo 1399 --positions 60 --nodes 1 --cache cache --games";
    let more = [games.to_str().unwrap(), "--engine", &maia, "--baseline", &maia];
    let result = support::json(folder.path(), &command.split(' ').chain(more).collect::<Vec<_>>());
    assert!(result["engine"].as_str().unwrap().contains("maia-1100"), "{result}");
    let figure = |row: &str, name: &str| result["baselines"][row][name].as_f64().unwrap();
    assert!(figure("engine_move", "move_match") > 0.3, "{result}");
    assert!(figure("engine_move", "divergence") < figure("random", "divergence") / 2.0, "{result}");
}
