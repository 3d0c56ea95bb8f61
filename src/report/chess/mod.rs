//! Pages about chess rules.

mod diagram;
mod distribution;
mod illustration;
pub(super) mod lesson;
pub(super) mod measured;
pub(super) mod profile;
mod rule_card;
