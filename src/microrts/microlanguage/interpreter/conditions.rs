//! The conditions that look at the enemy.

use super::pass::Subject;
use super::targets::first_within;
use crate::microrts::microlanguage::Condition;
use crate::microrts::sim::Kind;
use crate::microrts::sim::players::Turn;

/// For the one such condition that needs no unit.
pub fn holds(turn: &Turn, condition: Condition) -> bool {
    let Condition::OpponentHasNumberOfUnits { kind, count } = condition else {
        unreachable!("{condition:?} is compiled otherwise")
    };
    turn.enemy_count(kind) >= count
}

#[inline]
pub fn holds_for(turn: &Turn, condition: Condition, u: Subject) -> bool {
    let (world, enemies) = (&*turn.world, turn.enemies());
    match condition {
        Condition::HasUnitWithinDistanceFromOpponent { distance } => {
            enemies.has_within(u.cell, distance)
        }
        Condition::HasUnitInOpponentRange if turn.enemy_count(Kind::Ranged) == 0 => {
            first_within(turn, u.cell, 1).is_some()
        }
        Condition::HasUnitInOpponentRange => (enemies.iter())
            .any(|(cell, kind)| cell.squared_distance(u.cell) <= world.stats(kind).range.pow(2)),
        Condition::OpponentHasUnitInPlayerRange => {
            first_within(turn, u.cell, world.stats(u.kind).range).is_some()
        }
        Condition::HasUnitThatKillsInOneAttack => {
            let damage = world.stats(u.kind).damage;
            enemies.slots.iter().any(|&enemy| damage >= world.piece(enemy).hit_points)
        }
        Condition::OpponentHasUnitThatKillsUnitInOneAttack => {
            let hit_points = world.piece(u.slot).hit_points;
            let mut kinds = world.table.all().iter().zip(world.sides[1 - turn.side].counts);
            kinds.any(|(stats, count)| count > 0 && stats.damage >= hit_points)
        }
        _ => holds(turn, condition),
    }
}
