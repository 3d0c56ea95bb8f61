//! Policy-space response oracles (Lanctot et al. 2017), for any two-player game.
//!
//! An iteration of [`Training`] has several turns. Each draws a [`Panel`] of games from the mixture
//! that a [`MetaStrategy`] gives, and has an [`Oracle`] improve a member of the population on it.
//! The responses join the population and its payoff table. With no founders there is no table, and
//! it is a search against fixed opponents. A [`Response`] to several trainings gives a stronger
//! result than any of them has.

mod challenge;
mod confirm;
mod draw;
mod game;
mod meta;
mod outside;
mod panel;
mod plan;
mod population;
mod race;
mod referee;
mod response;
mod scorecard;
mod selection;
mod settings;
mod training;
mod turn;

pub use game::{Game, Opponent, Oracle, Parts, Payoff};
pub use meta::MetaStrategy;
pub use outside::{Judge, Judged};
pub use panel::{Fixture, Group, Panel};
pub use referee::Referee;
pub use response::Response;
pub use scorecard::Scorecard;
pub use selection::Selection;
pub use settings::Settings;
pub use training::{MAIN, Solvers, Training};
pub use turn::Searched;
