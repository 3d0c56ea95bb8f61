//! Game states and actions as plain data, for everything outside the simulator.

use std::fmt;

use super::{Kind, UnitTable};
use crate::microrts::script::Direction;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub time: u32,
    /// Each player's stock.
    pub resources: [i32; 2],
    /// In the engine's order, which breaks every tie: the map file's first, then by birth.
    pub units: Vec<Unit>,
}

impl State {
    /// A side's [`material`](super::Tally::material).
    pub fn material(&self, side: usize, table: UnitTable) -> f64 {
        let own = self.units.iter().filter(|unit| unit.owner == Some(side));
        let worth = own.map(|unit| table.stats(unit.kind).worth(unit.hit_points, unit.resources));
        f64::from(self.resources[side]) + worth.sum::<f64>()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit {
    pub id: u32,
    pub kind: Kind,
    /// `None` for a resource pile.
    pub owner: Option<usize>,
    pub x: u8,
    pub y: u8,
    pub hit_points: i32,
    /// What a pile holds or a worker carries.
    pub resources: i32,
    pub pending: Option<Pending>,
}

/// An action that has started and takes effect when it ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pending {
    pub action: UnitAction,
    pub since: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UnitAction {
    Wait(i32),
    Move(Direction),
    Harvest(Direction),
    Return(Direction),
    Produce(Direction, Kind),
    Attack { x: u8, y: u8 },
}

/// An action that a player gave to the unit at (`x`, `y`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Issued {
    /// The unit's ID.
    pub unit: u32,
    pub side: usize,
    pub x: u8,
    pub y: u8,
    pub requested: UnitAction,
    /// What the unit does: the engine turns illegal and clashing requests into waits.
    pub action: UnitAction,
    /// The script command behind it, as an index into `Script::commands`.
    pub command: Option<usize>,
}

impl UnitAction {
    /// The cell that it acts on, for a unit at (`x`, `y`).
    pub(crate) fn target(self, x: u8, y: u8) -> (u8, u8) {
        match self {
            Self::Wait(_) => (x, y),
            Self::Attack { x, y } => (x, y),
            Self::Move(way) | Self::Harvest(way) | Self::Return(way) | Self::Produce(way, _) => {
                let (across, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][way as usize];
                (x.wrapping_add_signed(across), y.wrapping_add_signed(down))
            }
        }
    }
}

impl Issued {
    pub(crate) fn target(&self) -> (u8, u8) {
        self.action.target(self.x, self.y)
    }
}

impl fmt::Display for UnitAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |direction: Direction| ["up", "right", "down", "left"][direction as usize];
        match *self {
            Self::Wait(cycles) => write!(f, "wait {cycles}"),
            Self::Move(direction) => write!(f, "move {}", name(direction)),
            Self::Harvest(direction) => write!(f, "harvest {}", name(direction)),
            Self::Return(direction) => write!(f, "return {}", name(direction)),
            Self::Produce(direction, kind) => write!(f, "produce {} {kind}", name(direction)),
            Self::Attack { x, y } => write!(f, "attack {x} {y}"),
        }
    }
}
