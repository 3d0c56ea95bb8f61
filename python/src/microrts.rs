//! MicroRTS scripts and games.

use std::path::PathBuf;

use itertools::Itertools;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use stratagem::microrts::arena::{Extras, Fixture, GameOptions, Tournament, TournamentOptions};
use stratagem::microrts::script::{Converted, Format, Script};
use stratagem::report::Replay;
use stratagem::runs::RunView;

use crate::call::long;
use crate::json::{error, options, text};

#[pyfunction]
pub fn parse(script: &str) -> PyResult<String> {
    let script = Script::from_text_or_file(script).map_err(error)?;
    let commands = script.numbered_commands().into_iter();
    let commands = commands.map(|(line, statement)| json!({"line": line, "statement": statement}));
    Ok(text(&json!({
        "script": script, "language": script.language(), "instructions": script.instructions(),
        "entry": script.is_entry(), "commands": commands.collect_vec(),
    })))
}

#[pyfunction]
pub fn convert(py: Python, script: &str, to: &str) -> PyResult<Py<PyAny>> {
    let format: Format = serde_json::from_value(to.to_lowercase().into()).map_err(error)?;
    match Script::from_text_or_file(script).map_err(error)?.convert(format).map_err(error)? {
        Converted::Text(text) => text.into_py_any(py),
        Converted::Bytes(bytes) => PyBytes::new(py, &bytes).into_py_any(py),
    }
}

#[pyfunction]
pub fn play(py: Python, players: [String; 2], digests: bool, keywords: &str) -> PyResult<String> {
    let game: GameOptions = options(keywords)?;
    long(py, Some(1), move |interrupt| {
        let fixture = Fixture::find([&players[0], &players[1]], &game)?;
        Ok(text(&fixture.play(&game.arena(interrupt), Extras { digests, events: true })?))
    })
}

#[pyfunction]
pub fn replay(py: Python, players: [String; 2], keywords: &str) -> PyResult<String> {
    let game: GameOptions = options(keywords)?;
    long(py, Some(1), move |interrupt| {
        let Fixture { map, players, rules, .. } = Fixture::find([&players[0], &players[1]], &game)?;
        let replay = Replay { map: &map, players: [&players[0], &players[1]], rules };
        Ok(replay.page(&game.arena(interrupt))?.1)
    })
}

/// The result, and the folder.
#[pyfunction]
pub fn tournament(py: Python, jobs: Option<i64>, keywords: &str) -> PyResult<(String, PathBuf)> {
    let options: TournamentOptions = options(keywords)?;
    long(py, jobs, move |interrupt| {
        let result = options.run(interrupt)?;
        Ok((text(&result), result.folder))
    })
}

#[pyfunction]
pub fn tournament_games(py: Python, folder: PathBuf) -> PyResult<String> {
    long(py, Some(1), move |_| {
        let (tournament, mut games) = Tournament::load(&RunView::open(&folder)?)?;
        games.sort_by_key(|game| game.key);
        Ok(text(&tournament.game_rows(&games)))
    })
}
