//! The native simulator.

mod games;
mod maps;
mod microlanguage;
pub mod random;
pub mod recorded;
