//! Pages about MicroRTS scripts and games.

pub(crate) mod board;
pub(crate) mod listing;
mod questionnaire;
mod recording;
mod replay;
pub(super) mod synth;
pub(super) mod tournament;
mod trace;

pub use questionnaire::questionnaire;
pub use replay::Replay;
