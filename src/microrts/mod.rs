//! MicroRTS scripts in SynProS and the Microlanguage: playing, scoring and synthesising them.

pub mod arena;
pub mod bridge;
pub(crate) mod cross_play;
pub mod export;
pub mod microlanguage;
pub mod script;
pub mod sim;
pub mod space;
pub mod study;
pub mod synpros;
pub mod synth;
