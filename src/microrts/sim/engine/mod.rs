//! The rules of the game. Time jumps from one finished action to the next.

mod agenda;
mod cell;
mod grid;
mod issue;
mod path;
mod pens;
mod resolve;
mod world;

pub use cell::{Cell, DIRECTIONS, Goal, is_within};
pub use grid::Terrain;
pub use issue::Order;
pub use world::{
    ANY_WORKER, BUILDINGS, Classes, LOADED_FIGHTER, LOADED_WORKER, Label, Piece, Roster, Slot,
    Version, World, bit,
};
