//! Choosing the unit that a command is aimed at.

use crate::microrts::microlanguage::Policy;
use crate::microrts::script::Team;
use crate::microrts::sim::engine::{Cell, DIRECTIONS, Slot};
use crate::microrts::sim::players::Turn;

/// Above any damage and any type's hit points.
const MIGHTIEST: i32 = 31;
/// Above any Manhattan distance.
const FARTHEST: i32 = 511;

/// The policy's choice for the unit `u`, which is not its own ally. Ties go to the nearest, and
/// then to the first in the list.
pub fn choose(turn: &Turn, team: Team, policy: Policy, u: Slot) -> Option<Slot> {
    let (u, stats) = (turn.piece(u), turn.world.table.all());
    let (units, except) = match team {
        Team::Enemy => (turn.enemies(), None),
        Team::Ally => (turn.own(), Some(u.rank)),
    };
    let ranks = match policy {
        Policy::Closest => return units.least_but(except, |cell, _| cell.manhattan(u.cell)),
        Policy::Farthest => return units.least_but(except, |cell, _| -cell.manhattan(u.cell)),
        Policy::Strongest => stats.each_ref().map(|it| MIGHTIEST - it.damage),
        Policy::Weakest => stats.each_ref().map(|it| it.damage),
        Policy::LessHealthy => stats.each_ref().map(|it| it.hit_points),
        Policy::MostHealthy => stats.each_ref().map(|it| MIGHTIEST - it.hit_points),
    };
    units.least_but(except, |cell, kind| {
        ranks[kind as usize] * (FARTHEST + 1) + cell.manhattan(u.cell)
    })
}

/// The cell of the first enemy in the list that is within Euclidean `range` of `from`.
#[inline]
pub fn first_within(turn: &Turn, from: Cell, range: i32) -> Option<Cell> {
    if range != 1 {
        let mut cells = turn.enemies().cells.iter().copied();
        return cells.find(|cell| cell.squared_distance(from) <= range.pow(2));
    }
    let neighbours = DIRECTIONS.into_iter().map(|direction| from.step(direction));
    let taken = neighbours.filter(|&cell| !turn.world.grid.is_free(cell));
    let pieces = taken.filter_map(|cell| turn.world.occupant(cell)).map(|slot| turn.piece(slot));
    let enemies = pieces.filter(|piece| usize::from(piece.side) == 1 - turn.side);
    enemies.min_by_key(|piece| piece.rank).map(|piece| piece.cell)
}
