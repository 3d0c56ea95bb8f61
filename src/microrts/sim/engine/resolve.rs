//! The effects of actions when they end.

use super::{Cell, LOADED_WORKER, Piece, Slot, World, bit};
use crate::microrts::sim::{Kind, Unit, UnitAction};

impl World {
    /// The next cycle in which an action ends.
    pub fn next_event(&self) -> Option<u32> {
        self.agenda.next_after(self.time)
    }

    /// Moves on to `time`, which is not after the next event.
    pub fn advance(&mut self, time: u32) {
        self.time = time;
        self.orders.clear();
        let queue = self.agenda.take(time);
        for &slot in &queue {
            self.finish(slot);
            let piece = &mut self.pieces[slot as usize];
            if piece.alive {
                piece.free = piece.class;
                let side = &mut self.sides[usize::from(piece.side)];
                side.idle_classes |= piece.class;
                insert_sorted(&mut side.idle, slot);
            }
        }
        self.agenda.give_back(time, queue);
    }

    fn finish(&mut self, slot: Slot) {
        let Piece { cell, action, side, .. } = *self.piece(slot);
        match action {
            UnitAction::Wait(_) => {}
            UnitAction::Move(direction) => self.relocate(slot, cell.step(direction)),
            UnitAction::Harvest(direction) => self.harvest(slot, cell.step(direction)),
            UnitAction::Return(direction) => self.deliver(slot, cell.step(direction)),
            UnitAction::Produce(direction, kind) => self.produce(side, kind, cell.step(direction)),
            UnitAction::Attack { x, y } => self.strike(slot, Cell::at(x.into(), y.into())),
        }
    }

    fn relocate(&mut self, slot: Slot, to: Cell) {
        let piece = &mut self.pieces[slot as usize];
        let from = std::mem::replace(&mut piece.cell, to);
        self.sides[usize::from(piece.side)].units.cells[usize::from(piece.rank)] = to;
        self.visitors[to.index()] = slot;
        self.grid.occupy(to, piece.side);
        self.grid.release(from);
        let weight = (slot + 1).wrapping_mul(0x9e37_79b1).rotate_left(15) | 1;
        let shift = u32::from(to.0).wrapping_sub(from.0.into());
        self.layout = self.layout.wrapping_add(shift.wrapping_mul(weight));
        let step =
            (u64::from(self.time) << 16 | u64::from(to.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.trail = self.trail.wrapping_add(step ^ step >> 32);
        self.moves = self.moves.wrapping_add(1);
    }

    fn occupant_of_kind(&self, cell: Cell, kind: Kind) -> Option<Slot> {
        self.occupant(cell).filter(|&slot| self.piece(slot).kind == kind)
    }

    fn harvest(&mut self, worker: Slot, cell: Cell) {
        let Some(pile) = self.occupant_of_kind(cell, Kind::Resource) else { return };
        let worker = &mut self.pieces[worker as usize];
        (worker.resources, worker.class) = (1, LOADED_WORKER);
        self.pieces[pile as usize].resources -= 1;
        if self.piece(pile).resources <= 0 {
            self.remove(pile);
        }
        self.progress += 1;
    }

    fn deliver(&mut self, worker: Slot, cell: Cell) {
        if self.occupant_of_kind(cell, Kind::Base).is_some() {
            let worker = &mut self.pieces[worker as usize];
            worker.class = bit(Kind::Worker);
            let load = std::mem::take(&mut worker.resources);
            let side = &mut self.sides[usize::from(worker.side)];
            side.stock = side.stock.saturating_add(load);
            side.harvested = side.harvested.saturating_add(load.unsigned_abs());
            self.progress += 1;
        }
    }

    /// A production that cannot be paid for yields nothing, but uses up an ID.
    fn produce(&mut self, side: u8, kind: Kind, cell: Cell) {
        let (id, stats) = (self.next_id, self.stats(kind));
        self.next_id = id.wrapping_add(1);
        self.progress += 1;
        let payer = &mut self.sides[usize::from(side)];
        payer.committed -= stats.cost;
        if payer.stock < stats.cost {
            return self.grid.release(cell);
        }
        payer.stock -= stats.cost;
        let (x, y, hit_points) = (cell.x() as u8, cell.y() as u8, stats.hit_points);
        let owner = Some(side.into());
        let unit = Unit { id, kind, owner, x, y, hit_points, resources: 0, pending: None };
        self.place(self.pieces.len() as Slot, &unit);
    }

    fn strike(&mut self, attacker: Slot, cell: Cell) {
        let Some(victim) = self.occupant(cell) else { return };
        let Piece { kind, side, .. } = *self.piece(attacker);
        let damage = self.stats(kind).damage;
        let target = &mut self.pieces[victim as usize];
        target.hit_points -= damage;
        self.progress += 1;
        let target = *target;
        if target.hit_points > 0 {
            return;
        }
        if target.side != side {
            self.sides[usize::from(side)].destroyed += self.stats(target.kind).cost.unsigned_abs();
        }
        self.remove(victim);
        // An action that is due in this cycle still happens. It can only be an attack: all
        // other actions take longer, so they were issued and have ended before this one.
        if target.due > self.time {
            self.cancel(victim);
        }
    }
}

fn insert_sorted(slots: &mut Vec<Slot>, slot: Slot) {
    let mut at = slots.len();
    slots.push(slot);
    while at > 0 && slots[at - 1] > slot {
        slots[at] = slots[at - 1];
        at -= 1;
    }
    slots[at] = slot;
}
