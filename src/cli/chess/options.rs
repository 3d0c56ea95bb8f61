//! Options that several `chess` commands share.

mod engines;
mod games;

pub use self::engines::{BaselineOptions, BotOptions, EngineOptions, WeakEngineOptions};
pub use self::games::GameOptions;
pub use crate::cli::context::one_of;

pub fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}
