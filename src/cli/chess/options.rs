//! Options that several `chess` commands share.

mod engines;
mod games;

pub use self::engines::{BotOptions, EngineOptions, WeakEngineOptions};
pub use self::games::{GameOptions, why_none};
