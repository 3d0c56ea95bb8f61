//! Finds short, readable game strategies with answer set programming.
//!
//! A strategy space is a clingo program ([`solver`]). A linear model, fitted on the strategies
//! tried so far, becomes weak constraints that steer the solver ([`search`]). Two games plug into
//! that loop: [`microrts`] scripts and [`chess`] rules.
//!
//! | Job | Entry point |
//! |---|---|
//! | Score scripts | [`Evaluator`](microrts::arena::Evaluator) |
//! | Play a game or a tournament | [`Fixture`](microrts::arena::Fixture), [`TournamentOptions`](microrts::arena::TournamentOptions) |
//! | Search for a script, with any optimiser | [`SynthOptions`](microrts::synth::SynthOptions), [`Optimiser`](microrts::synth::Optimiser) |
//! | Match, score and learn chess rules | [`Matches`](chess::Matches), [`evaluate`](chess::measure::evaluate), [`learn`](chess::learn::learn) |
//! | Sweep and report | [`Sweep`](runs::sweep::Sweep), [`write_report`](report::write_report) |
//! | Add a game | [`Problem`](search::Problem) |
//!
//! What these pages leave out is public only for the command line, the tests and the benchmarks,
//! and may change. Without the default feature `cli`, the crate does not depend on clap.

// These panic once the terminal or pipe has closed; `note!` does not.
#![warn(clippy::print_stderr, clippy::print_stdout)]

pub mod budget;
pub mod chess;
#[doc(hidden)]
pub mod child;
pub mod microrts;
#[doc(hidden)]
pub mod output;
pub mod report;
pub mod runs;
pub mod search;
#[doc(hidden)]
pub mod seed;
pub mod solver;
pub mod source;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod table;
