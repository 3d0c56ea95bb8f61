//! One player's choices in one cycle: the tactics that scripts and bots share.

use crate::microrts::script::Direction;
use crate::microrts::sim::engine::{Cell, DIRECTIONS, Goal, Order, Piece, Roster, Slot, World};
use crate::microrts::sim::{Kind, UnitAction};

pub struct Turn<'a> {
    pub world: &'a mut World,
    pub side: usize,
    pub frozen: bool,
    /// Where this player's orders start among the world's.
    first_order: usize,
}

impl<'a> Turn<'a> {
    pub fn begin(world: &'a mut World, side: usize) -> Self {
        Self { frozen: world.is_frozen(), first_order: world.orders.len(), world, side }
    }

    pub fn end(self) {
        self.world.grid.end_turn();
    }

    pub fn orders(&self) -> &[Order] {
        &self.world.orders[self.first_order..]
    }

    pub fn piece(&self, slot: Slot) -> &Piece {
        self.world.piece(slot)
    }

    pub fn own(&self) -> &Roster {
        &self.world.sides[self.side].units
    }

    pub fn enemies(&self) -> &Roster {
        &self.world.sides[1 - self.side].units
    }

    pub fn bases(&self) -> &Roster {
        &self.world.sides[self.side].bases
    }

    pub fn idle(&self) -> &[Slot] {
        &self.world.sides[self.side].idle
    }

    pub fn stock(&self) -> i32 {
        self.world.sides[self.side].stock
    }

    pub fn count(&self, kind: Kind) -> i32 {
        self.world.sides[self.side].counts[kind as usize]
    }

    pub fn cost(&self, kind: Kind) -> i32 {
        self.world.stats(kind).cost
    }

    pub fn range(&self, slot: Slot) -> i32 {
        self.world.stats(self.piece(slot).kind).range
    }

    pub fn cell_claimed(&self, order: Order) -> Option<Cell> {
        let from = self.piece(order.slot).cell;
        match order.action {
            UnitAction::Move(direction) => Some(from.step(direction)),
            UnitAction::Produce(direction, _) => self.world.grid.wrapped(from.step(direction)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn give(&mut self, order: Order) {
        if let Some(cell) = self.cell_claimed(order) {
            self.world.grid.choose(cell);
        }
        self.world.pieces[order.slot as usize].free = 0;
        self.world.orders.push(order);
    }

    /// A step towards `goal`, even when the engine allows no moves.
    pub fn step_regardless(&mut self, slot: Slot, goal: Goal) -> Option<UnitAction> {
        let from = self.piece(slot).cell;
        self.world.grid.first_step(from, goal).map(UnitAction::Move)
    }

    pub fn step(&mut self, slot: Slot, goal: Goal) -> Option<UnitAction> {
        if self.frozen { None } else { self.step_regardless(slot, goal) }
    }

    /// Strikes the target if it is in range, and otherwise approaches it.
    pub fn attack(&mut self, slot: Slot, target: Slot) -> Option<UnitAction> {
        let goal = Goal::around(self.piece(target).cell, self.range(slot));
        if goal.contains(self.piece(slot).cell) {
            Some(UnitAction::Attack { x: goal.x as u8, y: goal.y as u8 })
        } else {
            self.step(slot, goal)
        }
    }

    /// Goes to `place`, a pile or a base, and there takes a load or delivers it.
    pub fn haul(&mut self, worker: Slot, place: Slot) -> Option<UnitAction> {
        let (Piece { cell, resources, .. }, place) = (*self.piece(worker), self.piece(place).cell);
        match cell.direction_of(place) {
            Some(direction) if resources == 0 => Some(UnitAction::Harvest(direction)),
            Some(direction) => Some(UnitAction::Return(direction)),
            None => self.step(worker, Goal::around(place, 1)),
        }
    }

    /// Whether the pending productions leave room for one of `kind`. This cycle's do not count.
    pub fn may_produce(&self, kind: Kind) -> bool {
        let committed = self.world.sides[self.side].committed;
        !self.frozen && (committed == 0 || committed + self.cost(kind) <= self.stock())
    }

    /// Produces in the free neighbour that is nearest to a pile (workers) or to an enemy.
    pub fn train_anywhere(&self, producer: Slot, kind: Kind) -> Option<UnitAction> {
        if !self.may_produce(kind) {
            return None;
        }
        let from = self.piece(producer).cell;
        let lures = if kind == Kind::Worker { self.world.piles() } else { self.enemies() };
        let distance = |direction: &Direction| {
            lures.cells.iter().map(|lure| lure.manhattan(from.step(*direction))).min()
        };
        let free = DIRECTIONS.into_iter().filter(|&it| self.world.grid.is_free(from.step(it)));
        Some(UnitAction::Produce(free.min_by_key(distance)?, kind))
    }
}
