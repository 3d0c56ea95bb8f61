//! MicroRTS scripts in SynProS and the Microlanguage: playing, scoring and synthesising them.

pub mod arena;
#[doc(hidden)]
pub mod bridge;
pub(crate) mod cross_play;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod microlanguage;
pub mod script;
#[doc(hidden)]
pub mod sim;
pub mod space;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod synpros;
pub mod synth;
