//! MicroRTS scripts in the SynProS grammar: playing, scoring and synthesising them.

pub mod arena;
pub mod bridge;
pub mod script;
pub mod sim;
pub mod space;
pub mod study;
pub mod synth;
