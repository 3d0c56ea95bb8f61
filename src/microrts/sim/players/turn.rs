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

    pub fn enemy_count(&self, kind: Kind) -> i32 {
        self.world.sides[1 - self.side].counts[kind as usize]
    }

    /// The stock that pending productions leave.
    pub fn uncommitted(&self) -> i32 {
        self.stock() - self.world.sides[self.side].committed
    }

    pub fn cost(&self, kind: Kind) -> i32 {
        self.world.stats(kind).cost
    }

    pub fn range(&self, slot: Slot) -> i32 {
        self.world.stats(self.piece(slot).kind).range
    }

    #[inline(always)]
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

    /// Gives an order as the engine's abstraction layer does, which leaves out a production that
    /// wants an earlier order's cell or more than the `budget` that those have left.
    #[inline(always)]
    pub fn give_unless_clashing(&mut self, order: Order, budget: &mut i32) {
        if let UnitAction::Produce(_, kind) = order.action {
            let cell = self.cell_claimed(order);
            let is_taken =
                cell.is_some() && self.orders().iter().any(|&it| self.cell_claimed(it) == cell);
            if is_taken || self.cost(kind) > *budget {
                // Paths go round its cell all the same.
                if let Some(cell) = cell {
                    self.world.grid.choose(cell);
                }
                return;
            }
            *budget -= self.cost(kind);
        }
        self.give(order);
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

    /// Goes to `site` and builds there. For a site off the side of the map, the worker heads for
    /// the other end of the neighbouring row, and asks for the impossible if it cannot.
    pub fn build(&mut self, worker: Slot, kind: Kind, site: Cell) -> Option<UnitAction> {
        let goal = self.world.grid.goal_at(site.x(), site.y(), 1);
        if let Some(step) = self.step(worker, goal) {
            return Some(step);
        }
        let direction = self.piece(worker).cell.direction_of(site)?;
        let grid = &self.world.grid;
        let is_claimed = grid.wrapped(site).is_some_and(|cell| {
            !grid.is_free(cell) && (cell == site || self.world.occupant(cell).is_none())
        });
        (!is_claimed && self.may_produce(kind)).then_some(UnitAction::Produce(direction, kind))
    }

    /// The first empty cell on ever wider squares around `centre`: top, right, bottom, left.
    /// On a full map it is the cell before the first.
    pub fn building_site(&self, centre: Cell, taken: Option<Cell>) -> Cell {
        let world = &*self.world;
        let grid = &world.grid;
        let ring = |radius: i32| {
            let along = move |edge| (-radius..=radius).map(move |at| (edge, at));
            (0..4).flat_map(along).map(move |(edge, at)| {
                let (dx, dy) = [(at, -radius), (radius, at), (at, radius), (-radius, at)][edge];
                (centre.x() + dx, centre.y() + dy)
            })
        };
        (1..grid.width.max(grid.height))
            .flat_map(ring)
            .filter(|(x, y)| (0..grid.width).contains(x) && (0..grid.height).contains(y))
            .map(|(x, y)| Cell::at(x, y))
            .find(|&cell| {
                Some(cell) != taken && !grid.is_wall(cell) && world.occupant(cell).is_none()
            })
            .unwrap_or(Cell::at(-1, 0))
    }
}
