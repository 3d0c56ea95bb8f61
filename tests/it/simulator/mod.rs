//! The native simulator.

mod games;
mod maps;
pub mod random;
mod recorded;
