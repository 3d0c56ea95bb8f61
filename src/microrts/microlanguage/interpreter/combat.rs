//! The close-combat commands of the extended language.
//!
//! A blow lands five cycles after it is ordered, on whoever is in the cell by then, and a moving
//! unit stays in its old cell until the move ends. So a fight is decided by timing, and these
//! commands read it from the enemy's pending actions.

use crate::microrts::microlanguage::Command;
use crate::microrts::script::Direction;
use crate::microrts::sim::engine::{
    BUILDINGS, Cell, DIRECTIONS, Order, Piece, Slot, bit, is_within,
};
use crate::microrts::sim::players::Turn;
use crate::microrts::sim::{ATTACK_TIME, Stats, UnitAction};

/// How far beyond its range a stalking unit looks. If both take a step from there, it is too late
/// for an ambush.
const STALKING_MARGIN: i32 = 3;

/// An enemy that can attack, and that the blows under way will not kill.
#[derive(Clone, Copy)]
struct Foe {
    cell: Cell,
    /// Where it is once its action has ended.
    next: Cell,
    /// The cycles until then.
    left: u32,
    /// What the blows under way leave it.
    hit_points: i32,
    stats: &'static Stats,
}

impl Foe {
    fn is_moving(&self) -> bool {
        self.next != self.cell
    }

    /// Whether a blow that lands in `cycles` finds it in its present cell.
    fn stays_for(&self, cycles: u32) -> bool {
        !self.is_moving() || self.left > cycles
    }

    fn threatens(&self, cell: Cell) -> bool {
        is_within(self.next, cell, self.stats.range)
    }
}

/// The fights of one cycle.
#[derive(Default)]
pub struct Combat {
    /// The actions chosen so far. They are issued before all others.
    pub orders: Vec<Order>,
    /// In list order.
    foes: Vec<Foe>,
    is_surveyed: bool,
}

impl Combat {
    pub fn clear(&mut self) {
        self.orders.clear();
        self.is_surveyed = false;
    }

    /// The action of the idle fighter `u`, if the command applies.
    #[inline(never)]
    pub fn choose(&mut self, turn: &Turn, command: Command, u: Slot) -> Option<UnitAction> {
        if !std::mem::replace(&mut self.is_surveyed, true) {
            self.survey(turn);
        }
        let (cell, stats) = (turn.piece(u).cell, turn.world.stats(turn.piece(u).kind));
        match command {
            Command::Strike => self.strike(cell, stats),
            Command::Hold => self.hold(cell, stats),
            Command::Ambush => self.ambush(turn, cell, stats),
            Command::Stalk => self.stalk(turn, cell, stats),
            Command::KeepDistance { distance } => self.keep_distance(turn, cell, stats, distance),
            _ => unreachable!("{command} is of the plain language"),
        }
    }

    fn survey(&mut self, turn: &Turn) {
        let (world, now) = (&*turn.world, turn.world.time);
        let foe = |piece: &Piece| {
            let left = piece.due.saturating_sub(now);
            let next = match piece.action {
                UnitAction::Move(direction) if left > 0 => piece.cell.step(direction),
                _ => piece.cell,
            };
            let Piece { cell, hit_points, kind, .. } = *piece;
            Foe { cell, next, left, hit_points, stats: world.stats(kind) }
        };
        let enemies = turn.enemies().slots.iter().map(|&slot| world.piece(slot));
        self.foes.clear();
        self.foes.extend(enemies.filter(|piece| bit(piece.kind) & BUILDINGS == 0).map(foe));
        for own in turn.own().slots.iter().map(|&slot| world.piece(slot)) {
            if let UnitAction::Attack { x, y } = own.action
                && own.due > now
            {
                let cell = Cell::at(x.into(), y.into());
                let is_hit = |foe: &Foe| foe.cell == cell && foe.stays_for(own.due - now);
                if let Some(at) = self.foes.iter().position(is_hit) {
                    self.wound(at, world.stats(own.kind).damage);
                }
            }
        }
    }

    fn wound(&mut self, at: usize, damage: i32) {
        self.foes[at].hit_points -= damage;
        if self.foes[at].hit_points <= 0 {
            self.foes.remove(at);
        }
    }

    fn strike(&mut self, from: Cell, own: &Stats) -> Option<UnitAction> {
        let targets =
            self.foes.iter().enumerate().filter(|(_, foe)| {
                is_within(from, foe.cell, own.range) && foe.stays_for(ATTACK_TIME)
            });
        let (at, &Foe { cell, .. }) = targets.min_by_key(|(_, foe)| foe.hit_points)?;
        self.wound(at, own.damage);
        Some(cell.attack())
    }

    fn hold(&self, from: Cell, own: &Stats) -> Option<UnitAction> {
        let is_coming = |foe: &&Foe| foe.is_moving() && is_within(from, foe.next, own.range);
        wait(self.foes.iter().filter(is_coming).map(|foe| foe.left))
    }

    /// The foe has to choose while `u` is out of its reach, and no step gets it away in time.
    fn ambush(&self, turn: &Turn, from: Cell, own: &Stats) -> Option<UnitAction> {
        let is_prey = |foe: &Foe, cell: Cell| {
            is_within(cell, foe.next, own.range)
                && !is_within(from, foe.next, own.range)
                && foe.left != own.move_time
                && foe.left + foe.stats.move_time > own.move_time + ATTACK_TIME
        };
        self.foes.iter().find(|foe| from.manhattan(foe.next) <= 2 * own.range + 1)?;
        let mut steps = self.steps(turn, from, own);
        let (direction, _) =
            steps.find(|&(_, cell)| self.foes.iter().any(|it| is_prey(it, cell)))?;
        Some(UnitAction::Move(direction))
    }

    /// Waiting for an idle foe only in even cycles keeps two stalkers from waiting for ever.
    fn stalk(&self, turn: &Turn, from: Cell, own: &Stats) -> Option<UnitAction> {
        let chooses_soon = |foe: &&Foe| {
            let distance = from.manhattan(foe.next);
            distance <= own.range + STALKING_MARGIN
                && match foe.left {
                    0 => turn.world.time.is_multiple_of(2),
                    _ if distance >= from.manhattan(foe.cell) => false,
                    // A step now would end too late for an ambush, or too near.
                    left => left <= ATTACK_TIME || distance == own.range + 2,
                }
        };
        wait(self.foes.iter().filter(chooses_soon).map(|foe| foe.left + 1))
    }

    fn keep_distance(
        &self,
        turn: &Turn,
        from: Cell,
        own: &Stats,
        distance: i32,
    ) -> Option<UnitAction> {
        self.foes.iter().find(|foe| is_within(from, foe.next, distance))?;
        let gap = |cell: Cell| self.foes.iter().map(|foe| foe.next.squared_distance(cell)).min();
        let retreats = self.steps(turn, from, own).filter(|&(_, cell)| {
            gap(cell) > gap(from) && !self.foes.iter().any(|foe| foe.threatens(cell))
        });
        let (direction, _) = retreats.min_by_key(|&(_, cell)| std::cmp::Reverse(gap(cell)))?;
        Some(UnitAction::Move(direction))
    }

    /// The steps that a unit can take; none if a foe could hit it before it has left.
    fn steps(
        &self,
        turn: &Turn,
        from: Cell,
        own: &Stats,
    ) -> impl Iterator<Item = (Direction, Cell)> {
        let is_quicker = |foe: &Foe| foe.left + ATTACK_TIME < own.move_time;
        let is_pinned = self.foes.iter().any(|foe| foe.threatens(from) && is_quicker(foe));
        let steps = DIRECTIONS.map(|direction| (direction, from.step(direction)));
        steps.into_iter().filter(move |&(_, cell)| {
            !is_pinned
                && turn.world.grid.is_free(cell)
                && self.orders.iter().all(|&order| turn.cell_claimed(order) != Some(cell))
        })
    }
}

/// The shortest of some waits.
fn wait(cycles: impl Iterator<Item = u32>) -> Option<UnitAction> {
    cycles.min().map(|cycles| UnitAction::Wait(cycles.cast_signed()))
}
