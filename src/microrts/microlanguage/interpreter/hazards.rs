//! Where the reference interpreter throws: it reads the terrain of a fixed direction's cell with no
//! bounds check, and that of a cell before the first or after the last is not there.

use super::code::Code;
use crate::microrts::script::{Direction, Heading};
use crate::microrts::sim::engine::{Cell, World};
use crate::microrts::sim::{Crash, Kind, UnitAction};

pub const OFF_THE_MAP: Crash =
    Crash("a `train` or `build` points off the top or bottom of the map");
pub const NO_LOOP: Crash = Crash("`u` is used outside every `for`");
pub const NO_SITE: Crash = Crash("a `build` found no empty cell on the map");

/// A bit for each [`Direction`].
pub type Headings = u8;

pub fn fixed_direction(heading: Heading) -> Option<Direction> {
    match heading {
        Heading::Up => Some(Direction::Up),
        Heading::Right => Some(Direction::Right),
        Heading::Down => Some(Direction::Down),
        Heading::Left => Some(Direction::Left),
        Heading::EnemyDir => None,
    }
}

pub fn headings(heading: Heading) -> Headings {
    fixed_direction(heading).map_or(0, |direction| 1 << direction as u8)
}

/// The directions that throw from `cell`.
#[inline]
pub fn fatal(world: &World, cell: Cell) -> Headings {
    let (top, bottom) = (cell.y() == 0, cell.y() == world.grid.height - 1);
    if !top && !bottom {
        return 0;
    }
    Headings::from(top) << Direction::Up as u8
        | Headings::from(bottom) << Direction::Down as u8
        | Headings::from(top && cell.x() == 0) << Direction::Left as u8
        | Headings::from(bottom && cell.x() == world.grid.width - 1) << Direction::Right as u8
}

/// Whether a unit of `kind` stands where one of `headings` throws.
pub fn is_present(world: &World, side: usize, kind: Kind, headings: Headings) -> bool {
    let own = &world.sides[side];
    let units = if kind == Kind::Base { &own.bases } else { &own.units };
    units.iter().any(|(cell, it)| it == kind && fatal(world, cell) & headings != 0)
}

/// Whether the program could throw before one of its units is idle again, whatever the enemy does.
pub fn is_ahead(code: &Code, world: &World, side: usize) -> bool {
    let throws = |kind: Kind, cell: Cell| {
        let mut own = code.productions.iter().filter(|it| it.kind.producer() == Some(kind));
        own.any(|it| fatal(world, cell) & headings(it.heading) != 0)
    };
    let leads_there = |slot, action| {
        let piece = world.piece(slot);
        match action {
            UnitAction::Move(direction) => throws(piece.kind, piece.cell.step(direction)),
            UnitAction::Produce(direction, kind) => throws(kind, piece.cell.step(direction)),
            _ => false,
        }
    };
    let units = &world.sides[side].units;
    code.lacks_a_unit
        || units.iter().any(|(cell, kind)| throws(kind, cell))
        || units.slots.iter().any(|&slot| leads_there(slot, world.piece(slot).action))
        || world.orders.iter().any(|order| leads_there(order.slot, order.action))
}
