//! Starting the actions that the players chose.

use super::{Cell, Classes, Piece, Slot, World};
use crate::microrts::sim::{Issued, UnitAction};

/// What a unit does when its player has no action for it.
const IDLE_WAIT: UnitAction = UnitAction::Wait(10);

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub slot: Slot,
    pub action: UnitAction,
    /// The index of the script command behind it.
    pub command: Option<u16>,
}

impl World {
    /// The cell that a move or production needs, and its cost.
    pub fn claim(&self, from: Cell, action: UnitAction) -> Option<(Cell, i32)> {
        match action {
            UnitAction::Move(direction) => Some((from.step(direction), 0)),
            UnitAction::Produce(direction, kind) => {
                Some((from.step(direction), self.stats(kind).cost))
            }
            _ => None,
        }
    }

    /// Makes `action` the unit's own, with what it claims.
    #[inline(always)]
    pub(super) fn reserve(&mut self, slot: Slot, action: UnitAction) {
        let piece = &mut self.pieces[slot as usize];
        piece.action = action;
        piece.due = self.time + self.table.duration(piece.kind, action);
        let Piece { cell, side, .. } = *piece;
        if let Some((target, cost)) = self.claim(cell, action) {
            self.grid.block(target);
            self.sides[usize::from(side)].committed += cost;
        }
    }

    #[inline(always)]
    fn start_action(&mut self, slot: Slot, action: UnitAction) {
        self.reserve(slot, action);
        self.agenda.add(self.piece(slot).due, slot);
    }

    fn withdraw(&mut self, slot: Slot) {
        self.agenda.remove(self.piece(slot).due, slot);
        self.cancel(slot);
    }

    /// Gives up what the unit's action claims.
    pub(super) fn cancel(&mut self, slot: Slot) {
        let Piece { cell, side, action, .. } = *self.piece(slot);
        if let Some((target, cost)) = self.claim(cell, action) {
            self.grid.release(target);
            self.sides[usize::from(side)].committed -= cost;
        }
        self.pieces[slot as usize].action = UnitAction::Wait(0);
    }

    /// Starts this cycle's orders, and lets the other idle units wait. Those outside the classes
    /// `used` by their side will never get an order, and are not woken again.
    pub fn issue(&mut self, used: [Classes; 2]) {
        for at in 0..self.orders.len() {
            let Order { slot, mut action, .. } = self.orders[at];
            let Piece { cell, due, .. } = *self.piece(slot);
            if self.claim(cell, action).is_some_and(|(to, cost)| cost > 0 || !self.grid.is_free(to))
            {
                action = self.contest(at);
            }
            if due > self.time {
                // `moveOnceToCoord` can order a unit twice, and the later order stands.
                self.withdraw(slot);
            }
            self.start_action(slot, action);
        }
        for side in &mut self.sides[..2] {
            for &slot in &side.idle {
                let piece = &mut self.pieces[slot as usize];
                if std::mem::take(&mut piece.free) != 0
                    && piece.class & used[usize::from(piece.side) % 2] != 0
                {
                    piece.action = IDLE_WAIT;
                    piece.due = self.time + self.table.duration(piece.kind, IDLE_WAIT);
                    self.agenda.add(piece.due, slot);
                }
            }
            side.idle.clear();
            side.idle_classes = 0;
        }
    }

    /// What becomes of a move or production. It is compared with each earlier order of the cycle
    /// alone; where two want one cell or cost too much together, both become waits.
    fn contest(&mut self, at: usize) -> UnitAction {
        let Order { slot, mut action, .. } = self.orders[at];
        let Piece { cell, kind, side, .. } = *self.piece(slot);
        let Some((target, cost)) = self.claim(cell, action) else { return action };
        let stock = self.sides[usize::from(side)].stock;
        let mut duration = self.table.duration(kind, action);
        if let UnitAction::Produce(_, product) = action
            && (product.producer() != Some(kind) || cost > stock || !self.grid.contains(target))
        {
            return UnitAction::Wait(duration as i32);
        }
        for earlier in 0..at {
            let rival = self.orders[earlier].slot;
            let other = *self.piece(rival);
            let Some((taken, spent)) = self.claim(other.cell, other.action) else { continue };
            if taken == target || other.side == side && cost > 0 && cost + spent > stock {
                duration = duration.min(other.due - self.time);
                action = UnitAction::Wait(duration as i32);
                self.withdraw(rival);
                self.start_action(rival, action);
            }
        }
        action
    }

    /// Lists a side's requests as plain data: its orders, then a wait for each other idle unit.
    pub fn requests(&self, side: usize) -> impl Iterator<Item = (Slot, Issued)> {
        let own = move |order: &Order| usize::from(self.piece(order.slot).side) == side;
        let unused = self.sides[side].idle.iter().filter(|&&slot| self.piece(slot).free != 0);
        let waits = unused.map(|&slot| Order { slot, action: IDLE_WAIT, command: None });
        self.orders.iter().copied().filter(own).chain(waits).map(move |order| {
            let Order { slot, action, command } = order;
            let Piece { id, cell, .. } = *self.piece(slot);
            let (x, y, command) = (cell.x() as u8, cell.y() as u8, command.map(usize::from));
            (slot, Issued { unit: id, side, x, y, requested: action, action, command })
        })
    }
}
