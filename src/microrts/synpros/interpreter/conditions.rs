//! What each script condition means.

use super::Run;
use super::reach::{bits, kinds};
use crate::microrts::script::Direction;
use crate::microrts::sim::engine::{Label, Piece, Slot, bit};
use crate::microrts::synpros::{Test, Units};

/// The type of own unit that a test is made for, one unit at a time.
fn subject(test: Test) -> Option<Units> {
    match test {
        Test::EnemiesInUnitsRange { units }
        | Test::UnitsInEnemyRange { units }
        | Test::UnitsStrongest { units }
        | Test::EnemiesStrongest { units }
        | Test::UnitsToDistantToEnemy { units, .. } => Some(units),
        _ => None,
    }
}

pub fn heeds_u(test: Test) -> bool {
    subject(test).is_some()
}

impl Run<'_> {
    pub fn holds(&self, test: Test) -> bool {
        let sides = &self.turn.world.sides;
        let living = |side: usize, units| -> i32 {
            kinds(units).iter().map(|&kind| sides[side].counts[kind as usize]).sum()
        };
        let own = self.turn.side;
        match test {
            Test::QtdUnitsByType { units, count } => living(own, units) >= count,
            Test::QtdEnemiesByType { units, count } => living(1 - own, units) >= count,
            Test::QtdUnitsAttacking { units, count } => {
                living(own, units) >= count && self.at_work(Label::Attack, units) >= count
            }
            Test::QtdUnitsHarvesting { count } => {
                living(own, Units::Worker) >= count
                    && self.at_work(Label::Harvest, Units::Worker) >= count
            }
            Test::PlayerInPosition { direction } => self.is_in_half(direction),
            _ => {
                subject(test).is_some_and(|units| living(own, units) > 0)
                    && self.turn.own().slots.iter().any(|&slot| self.holds_for(test, slot))
            }
        }
    }

    #[inline]
    pub fn holds_for(&self, test: Test, u: Slot) -> bool {
        let piece = self.turn.piece(u);
        subject(test).is_some_and(|units| bits(units) & bit(piece.kind) != 0)
            && self.has_opponent(test, piece)
    }

    /// Whether some enemy stands in the test's relation to `piece`.
    fn has_opponent(&self, test: Test, piece: &Piece) -> bool {
        let world = &*self.turn.world;
        let stats = world.stats(piece.kind);
        let enemies = self.turn.enemies();
        let within = |range: i32| enemies.has_within(piece.cell, range);
        let mut each = enemies.slots.iter().map(|&slot| world.piece(slot));
        match test {
            Test::EnemiesInUnitsRange { .. } => within(stats.range),
            Test::UnitsToDistantToEnemy { distance, .. } => within(distance),
            Test::UnitsInEnemyRange { .. } => each.any(|enemy| {
                enemy.cell.squared_distance(piece.cell) <= world.stats(enemy.kind).range.pow(2)
            }),
            Test::UnitsStrongest { .. } => each.any(|enemy| stats.damage > enemy.hit_points),
            Test::EnemiesStrongest { .. } => {
                each.any(|enemy| world.stats(enemy.kind).damage > piece.hit_points)
            }
            _ => false,
        }
    }

    /// How many units last had an order with `label`, and are busy or have a new order.
    fn at_work(&self, label: Label, units: Units) -> i32 {
        let kinds = bits(units);
        let own = self.turn.own().slots.iter().map(|&slot| self.turn.piece(slot));
        own.map(|it| i32::from((it.label == label) & (it.free == 0) & (bit(it.kind) & kinds != 0)))
            .sum()
    }

    /// Whether the first base, or else the first unit, is in that half of the map.
    fn is_in_half(&self, direction: Direction) -> bool {
        let grid = &self.turn.world.grid;
        let home = self.turn.bases().cells.first().or(self.turn.own().cells.first());
        home.is_some_and(|home| match direction {
            Direction::Up => home.y() <= grid.height / 2,
            Direction::Right => home.x() >= grid.width / 2,
            Direction::Down => home.y() >= grid.height / 2,
            Direction::Left => home.x() <= grid.width / 2,
        })
    }
}
