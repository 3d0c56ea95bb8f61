//! The state of a game in progress.

use super::agenda::Agenda;
use super::grid::{Grid, Terrain, table};
use super::{Cell, Order, is_within};
use crate::microrts::sim::{Kind, Pending, State, Stats, Tally, Unit, UnitAction, UnitTable};

/// A unit's place in [`World::pieces`]. Slots are never reused, so their order is the order of
/// the engine's unit list.
pub type Slot = u32;

/// The side of resource piles.
const NEUTRAL: u8 = 2;

/// A set of classes of unit: a bit for each [`Kind`], and two for units that carry a load, which
/// most script commands pass over.
pub type Classes = u8;

pub const LOADED_WORKER: Classes = bit(Kind::Resource);
pub const LOADED_FIGHTER: Classes = 1 << Kind::COUNT;
pub const ANY_WORKER: Classes = bit(Kind::Worker) | LOADED_WORKER;
pub const BUILDINGS: Classes = bit(Kind::Base) | bit(Kind::Barracks);

pub const fn bit(kind: Kind) -> Classes {
    1 << kind as u8
}

fn class(kind: Kind, load: i32) -> Classes {
    match kind {
        Kind::Worker if load != 0 => LOADED_WORKER,
        Kind::Light | Kind::Heavy | Kind::Ranged if load != 0 => LOADED_FIGHTER,
        _ => bit(kind),
    }
}

/// The kind of script command that last gave a unit an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Attack,
    Harvest,
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub id: u32,
    pub hit_points: i32,
    pub resources: i32,
    /// When `action` ends. The unit is idle from then on.
    pub due: u32,
    pub action: UnitAction,
    pub cell: Cell,
    /// Its place in its side's [`Roster`].
    pub rank: u16,
    pub kind: Kind,
    pub side: u8,
    pub alive: bool,
    pub class: Classes,
    /// Its class while it is idle and has no order yet in this cycle, and otherwise 0.
    pub free: Classes,
    pub label: Label,
}

/// Units in list order, with their cells and kinds side by side for quick scans.
#[derive(Default)]
pub struct Roster {
    pub slots: Vec<Slot>,
    pub cells: Vec<Cell>,
    pub kinds: Vec<Kind>,
}

impl Roster {
    /// The first of the units with the least `key`, which must fit 15 bits and a sign.
    fn least(&self, key: impl Fn(Cell) -> i32) -> Option<Slot> {
        let ranked = self.cells.iter().zip(0..).map(|(&cell, rank)| key(cell) << 16 | rank);
        Some(self.slots[(ranked.min()? & 0xffff) as usize])
    }

    /// The same, but for the unit of rank `except`.
    pub fn least_but(&self, except: Option<u16>, key: impl Fn(Cell, Kind) -> i32) -> Option<Slot> {
        let except = except.map_or(-1, i32::from);
        let ranked = self.iter().zip(0..).map(|((cell, kind), rank)| {
            if rank == except { i32::MAX } else { key(cell, kind) << 16 | rank }
        });
        self.slots.get((ranked.min()? & 0xffff) as usize).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, Kind)> {
        self.cells.iter().copied().zip(self.kinds.iter().copied())
    }

    /// Whether a unit is within Euclidean `distance` of `from`.
    pub fn has_within(&self, from: Cell, distance: i32) -> bool {
        self.cells.iter().any(|&cell| is_within(cell, from, distance))
    }

    pub fn nearest(&self, from: Cell) -> Option<Slot> {
        self.least(|cell| from.manhattan(cell))
    }

    pub fn farthest(&self, from: Cell) -> Option<Slot> {
        self.least(|cell| -from.manhattan(cell))
    }

    fn push(&mut self, slot: Slot, cell: Cell, kind: Kind) {
        self.slots.push(slot);
        self.kinds.push(kind);
        self.cells.push(cell);
    }

    fn remove(&mut self, rank: usize) {
        self.slots.remove(rank);
        self.cells.remove(rank);
        self.kinds.remove(rank);
    }

    fn clear(&mut self) {
        self.slots.clear();
        self.cells.clear();
        self.kinds.clear();
    }
}

#[derive(Default)]
pub struct Side {
    pub units: Roster,
    pub bases: Roster,
    /// The units that need an action in this cycle, in list order.
    pub idle: Vec<Slot>,
    /// Includes their classes.
    pub idle_classes: Classes,
    pub counts: [i32; Kind::COUNT],
    /// Goes up whenever units may have left.
    pub losses: u64,
    pub stock: i32,
    /// The cost of the pending productions, which are paid when they end.
    pub committed: i32,
    pub(super) harvested: u32,
    pub(super) destroyed: u32,
}

/// Changes whenever a side gains or loses a unit.
pub type Version = (u64, usize);

impl Side {
    pub fn version(&self) -> Version {
        (self.losses, self.units.slots.len())
    }
}

pub struct World {
    pub time: u32,
    pub table: UnitTable,
    pub grid: Grid,
    pub pieces: Vec<Piece>,
    /// The two players, then the resource piles.
    pub sides: [Side; 3],
    /// The actions chosen in this cycle, player 0's first.
    pub orders: Vec<Order>,
    /// Counts the changes that cannot be undone: hits, births, loads taken and delivered.
    pub progress: u64,
    /// A hash of the units' cells, comparable while `progress` stands still.
    pub layout: u32,
    /// Counts the moves made.
    pub moves: u32,
    /// A hash of when and where each move of the game ended.
    pub trail: u64,
    pub(super) next_id: u32,
    pub(super) agenda: Agenda,
    /// Who was last in each cell.
    pub(super) visitors: Box<[Slot; Cell::COUNT]>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            time: 0,
            table: UnitTable::default(),
            grid: Grid::new(),
            pieces: Vec::new(),
            sides: Default::default(),
            orders: Vec::new(),
            progress: 0,
            layout: 0,
            moves: 0,
            trail: 0,
            next_id: 0,
            agenda: Agenda::new(),
            visitors: table(0),
        }
    }
}

impl World {
    /// Starts a game.
    pub fn start(&mut self, terrain: &Terrain, state: &State, table: UnitTable, id_offset: u32) {
        (self.table, self.trail) = (table, 0);
        self.pieces.clear();
        self.agenda.clear();
        self.clear_board(terrain, state);
        for unit in &state.units {
            self.place(self.pieces.len() as Slot, unit);
        }
        self.next_id = state.units.iter().map(|unit| unit.id + 1).max().unwrap_or(0);
        self.next_id = self.next_id.wrapping_add(id_offset);
    }

    /// Removes all units, and takes the time and the stocks from `state`.
    pub fn clear_board(&mut self, terrain: &Terrain, state: &State) {
        self.time = state.time;
        self.progress += 1;
        self.grid.reset(terrain);
        self.orders.clear();
        self.pieces.iter_mut().for_each(|piece| piece.alive = false);
        for (side, stock) in self.sides.iter_mut().zip([state.resources[0], state.resources[1], 0])
        {
            side.units.clear();
            side.bases.clear();
            side.idle.clear();
            side.idle_classes = 0;
            side.counts = [0; _];
            side.losses += 1;
            (side.stock, side.committed, side.harvested, side.destroyed) = (stock, 0, 0, 0);
        }
    }

    /// Puts `unit` at the end of the list, in the next new slot or in the one that it had before.
    pub fn place(&mut self, slot: Slot, unit: &Unit) {
        let cell = Cell::at(unit.x.into(), unit.y.into());
        let owner = unit.owner.map_or(NEUTRAL, |side| side as u8);
        let side = &mut self.sides[usize::from(owner)];
        let class = class(unit.kind, unit.resources);
        let piece = Piece {
            id: unit.id,
            hit_points: unit.hit_points,
            resources: unit.resources,
            due: self.time,
            action: UnitAction::Wait(0),
            cell,
            rank: side.units.slots.len() as u16,
            kind: unit.kind,
            side: owner,
            alive: true,
            class,
            free: if unit.pending.is_none() && owner != NEUTRAL { class } else { 0 },
            label: Label::Other,
        };
        match self.pieces.get_mut(slot as usize) {
            Some(known) => *known = Piece { label: known.label, ..piece },
            None => self.pieces.push(piece),
        }
        side.units.push(slot, cell, unit.kind);
        side.counts[unit.kind as usize] += 1;
        if unit.kind == Kind::Base {
            side.bases.push(slot, cell, unit.kind);
        }
        if piece.free != 0 {
            side.idle.push(slot);
            side.idle_classes |= class;
        }
        self.grid.occupy(cell, owner);
        self.visitors[cell.index()] = slot;
        if let Some(pending) = unit.pending {
            self.reserve(slot, pending.action);
            let ends = pending.since.saturating_add(self.table.duration(unit.kind, pending.action));
            self.pieces[slot as usize].due = ends.max(self.time + 1);
        }
    }

    /// Takes a unit off the board.
    pub(super) fn remove(&mut self, slot: Slot) {
        let piece = &mut self.pieces[slot as usize];
        piece.alive = false;
        let Piece { cell, rank, kind, side, .. } = *piece;
        let side = &mut self.sides[usize::from(side)];
        side.units.remove(rank.into());
        for &later in &side.units.slots[rank.into()..] {
            self.pieces[later as usize].rank -= 1;
        }
        if let Some(rank) = side.bases.slots.iter().position(|&base| base == slot) {
            side.bases.remove(rank);
        }
        side.idle.retain(|&idle| idle != slot);
        side.counts[kind as usize] -= 1;
        side.losses += 1;
        self.grid.release(cell);
    }

    pub fn piece(&self, slot: Slot) -> &Piece {
        &self.pieces[slot as usize]
    }

    pub fn piles(&self) -> &Roster {
        &self.sides[usize::from(NEUTRAL)].units
    }

    pub fn stats(&self, kind: Kind) -> &'static Stats {
        self.table.stats(kind)
    }

    pub fn occupant(&self, cell: Cell) -> Option<Slot> {
        let slot = self.visitors[cell.index()];
        self.pieces.get(slot as usize).filter(|it| it.alive && it.cell == cell).map(|_| slot)
    }

    /// While either player has promised more than it has, the engine allows no move and no
    /// production to anyone.
    pub fn is_frozen(&self) -> bool {
        self.sides[..2].iter().any(|side| side.committed > side.stock.max(0))
    }

    pub fn is_over(&self) -> bool {
        self.sides[..2].iter().any(|side| side.units.slots.is_empty())
    }

    pub fn winner(&self) -> Option<usize> {
        (0..2).find(|&side| self.is_over() && !self.sides[side].units.slots.is_empty())
    }

    pub fn tally(&self, side: usize) -> Tally {
        let Side { units, stock, harvested, destroyed, .. } = &self.sides[side];
        let worth = units.slots.iter().map(|&slot| {
            let piece = self.piece(slot);
            self.stats(piece.kind).worth(piece.hit_points, piece.resources)
        });
        let material = f64::from(*stock) + worth.sum::<f64>();
        Tally { material, harvested: *harvested, destroyed: *destroyed }
    }

    /// Writes the state as plain data.
    pub fn describe(&self, state: &mut State) {
        state.time = self.time;
        state.resources = [self.sides[0].stock, self.sides[1].stock];
        state.units.clear();
        state.units.extend(self.pieces.iter().filter(|piece| piece.alive).map(|piece| Unit {
            id: piece.id,
            kind: piece.kind,
            owner: (piece.side != NEUTRAL).then_some(piece.side.into()),
            x: piece.cell.x() as u8,
            y: piece.cell.y() as u8,
            hit_points: piece.hit_points,
            resources: piece.resources,
            pending: (piece.due > self.time).then(|| Pending {
                action: piece.action,
                since: piece.due - self.table.duration(piece.kind, piece.action),
            }),
        }));
    }
}
