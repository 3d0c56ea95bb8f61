//! Chess: rules.
#![allow(dead_code)]

mod material;
mod move_set;
mod position;

pub use move_set::MoveSet;
pub use position::{Position, endpoints};
