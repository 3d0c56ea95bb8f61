//! Finds short, readable game strategies with answer set programming.
//!
//! A strategy space is a clingo program ([`solver`]). A linear model, fitted on the strategies
//! tried so far, becomes weak constraints that steer the solver ([`search`]). Two games plug into
//! that loop: [`microrts`] scripts and [`chess`] rules.

// These panic once the terminal or pipe has closed; `note!` does not.
#![warn(clippy::print_stderr, clippy::print_stdout)]

pub mod budget;
pub mod chess;
pub mod child;
pub mod microrts;
pub mod output;
pub mod report;
pub mod runs;
pub mod search;
pub mod seed;
pub mod solver;
pub mod source;
pub mod stats;
pub mod table;
