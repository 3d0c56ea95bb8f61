//! What each script command does.

use super::Run;
use super::crew::Crew;
use super::reach::{bits, building_kind, kinds};
use crate::microrts::script::{Direction, Heading, Team};
use crate::microrts::sim::engine::{
    ANY_WORKER, Cell, Classes, Goal, Label, Order, Piece, Slot, bit,
};
use crate::microrts::sim::{Kind, UnitAction};
use crate::microrts::synpros::{Action, Behaviour, Building, Units};

impl Run<'_> {
    /// Runs a command on all the free units of `classes`.
    pub fn perform(&mut self, action: &Action, classes: Classes) {
        let moment = self.moment;
        match *action {
            Action::Train { units, limit, heading } => self.train(units, limit, heading, classes),
            Action::Build { building, limit, heading } => {
                if let Some(kind) = self.wanted_building(building, limit) {
                    self.each_free(classes, |run, slot| {
                        if run.moment == moment {
                            run.build(slot, kind, heading);
                        }
                    });
                }
            }
            Action::Harvest { workers } => {
                self.hire(ANY_WORKER, workers);
                for at in 0..self.crew().len() {
                    self.harvest(self.crew().member(at));
                }
            }
            Action::Cluster { .. } => self.cluster(classes),
            Action::MoveOnceToCoord { units, count, x, y } => self.escort_all(units, count, x, y),
            _ => self.each_free(classes, |run, slot| run.send(action, slot, false)),
        }
    }

    /// Runs a command with `u`.
    pub fn perform_for(&mut self, action: &Action, classes: Classes, u: Slot) {
        match *action {
            Action::Harvest { workers } => {
                self.hire(ANY_WORKER, workers);
                if self.is_free(u, ANY_WORKER) && self.crew().contains(u) {
                    self.harvest(u);
                }
            }
            Action::MoveOnceToCoord { units, count, x, y } => self.escort(u, units, count, x, y),
            _ if !self.is_free(u, classes) => {}
            Action::Build { building, limit, heading } => {
                if let Some(kind) = self.wanted_building(building, limit) {
                    self.build(u, kind, heading);
                }
            }
            _ => self.send(action, u, true),
        }
    }

    fn is_free(&self, slot: Slot, classes: Classes) -> bool {
        self.turn.piece(slot).free & classes != 0
    }

    fn each_free(&mut self, classes: Classes, mut act: impl FnMut(&mut Self, Slot)) {
        for at in 0..self.turn.idle().len() {
            let slot = self.turn.idle()[at];
            if self.is_free(slot, classes) {
                act(self, slot);
            }
        }
    }

    fn order(&mut self, slot: Slot, action: Option<UnitAction>, label: Label) {
        let Some(action) = action else { return };
        self.note_order(slot);
        self.turn.give(Order { slot, action, command: Some(self.command) });
        self.turn.world.pieces[slot as usize].label = label;
        self.memory.actions[usize::from(self.command)] += 1;
        self.moment += 1;
    }

    /// The commands that send a unit somewhere, each unit on its own.
    fn send(&mut self, action: &Action, slot: Slot, per_unit: bool) {
        let (from, side) = (self.turn.piece(slot).cell, self.turn.side);
        let (step, label) = match *action {
            Action::Attack { target, .. } => {
                let target = self.target(1 - side, target, from);
                (target.and_then(|target| self.turn.attack(slot, target)), Label::Attack)
            }
            Action::MoveToUnit { team, target, .. } => {
                let target =
                    self.target(if team == Team::Ally { side } else { 1 - side }, target, from);
                let goal =
                    target.map(|it| Goal::around(self.turn.piece(it).cell, self.turn.range(slot)));
                (goal.and_then(|goal| self.turn.step(slot, goal)), Label::Other)
            }
            Action::MoveAway { .. } => {
                let range = if per_unit { self.turn.range(slot) } else { 1 };
                let base = self.turn.bases().farthest(from);
                let goal = base.map(|base| Goal::around(self.turn.piece(base).cell, range));
                (goal.and_then(|goal| self.turn.step_regardless(slot, goal)), Label::Other)
            }
            Action::MoveToCoord { x, y, .. } => {
                let goal = self.turn.world.grid.goal_at(x, y, 1);
                (self.turn.step_regardless(slot, goal), Label::Other)
            }
            _ => unreachable!("{action:?} has its own method"),
        };
        self.order(slot, step, label);
    }

    fn target(&self, side: usize, behaviour: Behaviour, from: Cell) -> Option<Slot> {
        let world = &*self.turn.world;
        let units = &world.sides[side].units;
        let stats = |slot: &Slot| world.stats(world.piece(*slot).kind);
        let slots = units.slots.iter().copied();
        match behaviour {
            Behaviour::Closest => units.nearest(from),
            Behaviour::Farthest => units.farthest(from),
            Behaviour::LessHealthy => slots.min_by_key(|slot| stats(slot).hit_points),
            Behaviour::MostHealthy => slots.min_by_key(|slot| -stats(slot).hit_points),
            Behaviour::Weakest => slots.min_by_key(|slot| stats(slot).damage),
            Behaviour::Strongest => slots.min_by_key(|slot| -stats(slot).damage),
        }
    }

    fn cluster(&mut self, classes: Classes) {
        let (mut x, mut y, mut count) = (0, 0, 0);
        self.each_free(classes, |run, slot| {
            let cell = run.turn.piece(slot).cell;
            (x, y, count) = (x + cell.x(), y + cell.y(), count + 1);
        });
        self.each_free(classes, |run, slot| {
            let step =
                run.turn.step_regardless(slot, Goal { x: x / count, y: y / count, range: 1 });
            run.order(slot, step, Label::Other);
        });
    }

    fn train(&mut self, units: Units, limit: i32, heading: Heading, producers: Classes) {
        let kinds = kinds(units);
        let cheapest = self.turn.cost(kinds[kinds.len() - 1]);
        let mut count: i32 = kinds.iter().map(|&kind| self.turn.count(kind)).sum();
        let mut budget = self.turn.stock();
        if count >= limit || budget < cheapest {
            return;
        }
        for order in self.turn.orders() {
            if let UnitAction::Produce(_, kind) = order.action {
                budget -= self.turn.cost(kind);
                count += i32::from(kinds.contains(&kind));
            }
        }
        if count >= limit || budget < cheapest {
            return;
        }
        self.each_free(producers, |run, slot| {
            let mut affordable =
                kinds.iter().filter(|&&kind| run.turn.cost(kind) <= run.turn.stock());
            let action = affordable.find_map(|&kind| {
                run.produce(slot, kind, heading).or_else(|| run.turn.train_anywhere(slot, kind))
            });
            run.order(slot, action, Label::Other);
        });
    }

    /// The type, if there are too few and one can be paid for. A building that has an order in
    /// this cycle counts twice.
    fn wanted_building(&self, building: Building, limit: i32) -> Option<Kind> {
        let kind = building_kind(building);
        let active = self.turn.orders().iter().filter(|it| self.turn.piece(it.slot).kind == kind);
        (self.turn.cost(kind) <= self.turn.stock()
            && self.turn.count(kind) + (active.count() as i32) < limit)
            .then_some(kind)
    }

    fn build(&mut self, worker: Slot, kind: Kind, heading: Heading) {
        self.order(worker, self.produce(worker, kind, heading), Label::Other);
    }

    fn produce(&self, producer: Slot, kind: Kind, heading: Heading) -> Option<UnitAction> {
        if !self.turn.may_produce(kind) {
            return None;
        }
        let from = self.turn.piece(producer).cell;
        let directions = match heading {
            Heading::Up => [Direction::Up; 2],
            Heading::Right => [Direction::Right; 2],
            Heading::Down => [Direction::Down; 2],
            Heading::Left => [Direction::Left; 2],
            Heading::EnemyDir => {
                let enemy = self.enemy_home()?;
                [
                    if enemy.x() >= from.x() { Direction::Right } else { Direction::Left },
                    if enemy.y() >= from.y() { Direction::Down } else { Direction::Up },
                ]
            }
        };
        let direction = directions.into_iter().find(|&it| self.looks_free(from.step(it)))?;
        Some(UnitAction::Produce(direction, kind))
    }

    /// Off the side of the map, the interpreter sees the terrain and claims of the wrapped cell,
    /// but not its unit.
    fn looks_free(&self, cell: Cell) -> bool {
        let world = &*self.turn.world;
        world.grid.is_free(cell)
            || !world.grid.contains(cell)
                && (world.grid.wrapped(cell))
                    .is_some_and(|cell| world.grid.is_free(cell) || world.occupant(cell).is_some())
    }

    /// The enemy's first base, else its first barracks, else its first unit. The interpreter
    /// stops looking at the second unit that is neither of those buildings.
    fn enemy_home(&self) -> Option<Cell> {
        let [mut base, mut barracks, mut other] = [None; 3];
        for &slot in &self.turn.enemies().slots {
            let Piece { kind, cell, .. } = *self.turn.piece(slot);
            match kind {
                Kind::Base if base.is_none() => base = Some(cell),
                Kind::Barracks if barracks.is_none() => barracks = Some(cell),
                _ if other.is_none() => other = Some(cell),
                _ => break,
            }
        }
        base.or(barracks).or(other)
    }

    fn crew(&self) -> &Crew {
        &self.memory.crews[usize::from(self.command)]
    }

    /// Fills the command's crew with free units, up to `limit`.
    fn hire(&mut self, classes: Classes, limit: i32) {
        let at = usize::from(self.command);
        self.memory.crews[at].drop_dead(self.turn.world, self.turn.side);
        if self.memory.crews[at].has_room(limit) {
            self.each_free(classes, |run, slot| run.enlist(slot, limit));
        }
    }

    fn enlist(&mut self, slot: Slot, limit: i32) {
        let crew = &mut self.memory.crews[usize::from(self.command)];
        if crew.has_room(limit) && crew.add(self.turn.world, slot) {
            self.memory.changes += 1;
        }
    }

    fn harvest(&mut self, worker: Slot) {
        let Piece { cell, resources, free, .. } = *self.turn.piece(worker);
        if free == 0 || self.turn.bases().slots.is_empty() {
            return;
        }
        let action = if resources == 0 {
            self.fetch(worker)
        } else {
            // Even with a load, a worker wants to know of a pile.
            let piles = self.turn.world.piles();
            let knows_pile = piles.cells.iter().any(|&pile| is_taken_on_trust(cell, pile))
                || (0..piles.cells.len()).any(|rank| {
                    let pile = self.turn.world.piles().cells[rank];
                    self.turn.step_regardless(worker, Goal::around(pile, 1)).is_some()
                });
            let base = self.turn.bases().nearest(cell).filter(|_| knows_pile);
            base.and_then(|base| self.turn.haul(worker, base))
        };
        self.order(worker, action, Label::Harvest);
    }

    /// Heads for the nearest pile that has a path or is taken on trust.
    fn fetch(&mut self, worker: Slot) -> Option<UnitAction> {
        let from = self.turn.piece(worker).cell;
        let mut tried = -1;
        loop {
            let piles = self.turn.world.piles();
            let keys =
                piles.cells.iter().zip(0..).map(|(&pile, rank)| from.manhattan(pile) << 16 | rank);
            tried = keys.filter(|&key| key > tried).min()?;
            let pile = piles.slots[(tried & 0xffff) as usize];
            let action = self.turn.haul(worker, pile);
            if action.is_some()
                || self.turn.frozen
                || is_taken_on_trust(from, self.turn.piece(pile).cell)
            {
                return action;
            }
        }
    }

    /// Whether `moveOnceToCoord` has done its job. In cycle 0 it always starts afresh.
    fn is_spent(&mut self) -> bool {
        let crew = &mut self.memory.crews[usize::from(self.command)];
        crew.arrived &= self.turn.world.time != 0;
        crew.arrived
    }

    /// Ends `moveOnceToCoord` if the unit stands on (`x`, `y`).
    fn arrives(&mut self, slot: Slot, x: i32, y: i32) -> bool {
        let cell = self.turn.piece(slot).cell;
        let there = (cell.x(), cell.y()) == (x, y);
        if there {
            let crew = &mut self.memory.crews[usize::from(self.command)];
            crew.arrived = true;
            crew.disband();
            self.memory.changes += 1;
            self.moment += 1;
        }
        there
    }

    /// `moveOnceToCoord` without `u`. It orders its members even if they have an order already.
    fn escort_all(&mut self, units: Units, count: i32, x: i32, y: i32) {
        if self.is_spent() {
            return;
        }
        self.hire(bits(units), count);
        for at in 0..self.crew().len() {
            let slot = self.crew().member(at);
            if self.arrives(slot, x, y) {
                return;
            }
            if self.turn.piece(slot).due <= self.turn.world.time {
                let step = [0, 1].into_iter().find_map(|range| {
                    self.turn.step(slot, self.turn.world.grid.goal_at(x, y, range))
                });
                self.order(slot, step, Label::Other);
            }
        }
    }

    /// `moveOnceToCoord` with `u`, which also takes on busy units.
    fn escort(&mut self, u: Slot, units: Units, count: i32, x: i32, y: i32) {
        if self.is_spent() || bit(self.turn.piece(u).kind) & bits(units) == 0 {
            return;
        }
        self.memory.crews[usize::from(self.command)].drop_dead(self.turn.world, self.turn.side);
        self.enlist(u, count);
        if self.crew().contains(u) && !self.arrives(u, x, y) && self.is_free(u, bits(units)) {
            let step = self.turn.step_regardless(u, self.turn.world.grid.goal_at(x, y, 1));
            self.order(u, step, Label::Other);
        }
    }
}

/// The interpreter's test for a pile next to the worker, which passes a whole row or column.
fn is_taken_on_trust(worker: Cell, pile: Cell) -> bool {
    (worker.x() - pile.x()).abs() == 1 || (worker.y() - pile.y()).abs() == 1
}
