//! Choosing the unit that a command is aimed at.

use crate::microrts::microlanguage::Policy;
use crate::microrts::script::Team;
use crate::microrts::sim::engine::{Cell, Slot};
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

#[inline(never)]
pub fn is_enemy_in_range(turn: &Turn, u: Slot) -> bool {
    is_enemy_within(turn, turn.piece(u).cell, turn.range(u))
}

/// Whether an enemy is within Euclidean `range` of `from`.
#[inline]
pub fn is_enemy_within(turn: &Turn, from: Cell, range: i32) -> bool {
    if range == 1 {
        turn.world.grid.borders_on(from, 1 - turn.side)
    } else {
        turn.enemies().has_within(from, range)
    }
}
