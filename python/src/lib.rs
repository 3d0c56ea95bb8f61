//! `stratagem._native`. Options come in and results go out as JSON, in the library's own shapes.

mod call;
mod chess;
// A wheel cannot hold both a binary and a module, and sweeps need the command line.
#[path = "../../src/cli/mod.rs"]
mod cli;
mod evaluator;
mod json;
mod microrts;
mod runs;
mod synth;

use pyo3::exceptions::PyValueError;

pyo3::create_exception!(stratagem, Error, PyValueError, "What went wrong, where, and the remedy.");

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Error,
        chess::{chess_eval, chess_generate, chess_learn, chess_match},
        evaluator::{Evaluation, Evaluator},
        microrts::{convert, parse, play, replay, tournament, tournament_games},
        runs::{main, report, sweep},
        synth::{generate, synth},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
