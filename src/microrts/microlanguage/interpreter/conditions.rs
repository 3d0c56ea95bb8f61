//! The conditions that look at the enemy.

use super::targets::{is_enemy_in_range, is_enemy_within};
use crate::microrts::microlanguage::Condition;
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::Slot;
use crate::microrts::sim::players::Turn;

/// For the one such condition that needs no unit.
pub fn holds(turn: &Turn, condition: Condition) -> bool {
    let Condition::OpponentHasNumberOfUnits { kind, count } = condition else {
        unreachable!("{condition:?} is compiled otherwise")
    };
    turn.enemy_count(kind) >= count
}

#[inline(never)]
pub fn holds_for(turn: &Turn, condition: Condition, slot: Slot) -> bool {
    let (world, enemies, u) = (&*turn.world, turn.enemies(), turn.piece(slot));
    match condition {
        Condition::HasUnitWithinDistanceFromOpponent { distance } => {
            is_enemy_within(turn, u.cell, distance)
        }
        Condition::HasUnitInOpponentRange if turn.enemy_count(Kind::Ranged) == 0 => {
            is_enemy_within(turn, u.cell, 1)
        }
        Condition::HasUnitInOpponentRange => (enemies.iter())
            .any(|(cell, kind)| cell.squared_distance(u.cell) <= world.stats(kind).range.pow(2)),
        Condition::OpponentHasUnitInPlayerRange => is_enemy_in_range(turn, slot),
        Condition::HasUnitThatKillsInOneAttack => {
            let damage = world.stats(u.kind).damage;
            enemies.slots.iter().any(|&enemy| damage >= world.piece(enemy).hit_points)
        }
        Condition::OpponentHasUnitThatKillsUnitInOneAttack => {
            let mut kinds = world.table.all().iter().zip(world.sides[1 - turn.side].counts);
            kinds.any(|(stats, count)| count > 0 && stats.damage >= u.hit_points)
        }
        _ => holds(turn, condition),
    }
}
