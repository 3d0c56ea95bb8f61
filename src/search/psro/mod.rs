//! Policy-space response oracles (Lanctot et al. 2017), for any two-player game.
//!
//! An iteration of [`Training`] draws a [`Panel`] of games from the mixture that a [`MetaStrategy`]
//! gives, has an [`Oracle`] search for a best response to it, and adds that response to the
//! population and its payoff table. With no population, it is a search against fixed opponents.

mod game;
mod meta;
mod panel;
mod population;
mod race;
mod referee;
mod response;
mod scorecard;
mod selection;
mod settings;
mod training;

pub use game::{Game, Opponent, Oracle, Parts, Payoff};
pub use meta::MetaStrategy;
pub use panel::{Fixture, Panel};
pub use referee::Referee;
pub use scorecard::Scorecard;
pub use selection::Selection;
pub use settings::Settings;
pub use training::Training;
