//! Remembering which parts of the board are cut off from each other.
//!
//! Units in a jam ask for the same impossible path every ten cycles. So cells carry pen numbers,
//! with one guarantee: passable neighbours are in the same pen. Blocking a cell cannot break that,
//! releasing one merges the pens around it, and a pen is split only when a search runs aground.

use super::grid::{Grid, table};
use super::{Cell, DIRECTIONS};

pub struct Pens {
    numbers: Box<[u8; Cell::COUNT]>,
    /// The pen that each number has been merged into.
    merged: [u8; 256],
    /// The highest number in use. While it is 0, the whole board is one pen.
    last: u8,
    /// How many pens there are besides the first.
    splits: u8,
    flooded: Vec<Cell>,
}

impl Pens {
    pub fn new() -> Self {
        Self { numbers: table(0), merged: [0; _], last: 0, splits: 0, flooded: Vec::new() }
    }

    pub fn is_split(&self) -> bool {
        self.splits != 0
    }

    pub fn of(&self, cell: Cell) -> u8 {
        self.merged[usize::from(self.numbers[cell.index()])]
    }

    /// Makes one pen of a board with `rows` rows.
    pub fn clear(&mut self, rows: i32) {
        if self.last != 0 {
            self.numbers[..(rows as usize + 2) * Cell::ROW].fill(0);
            (self.merged[0], self.last, self.splits) = (0, 0, 0);
        }
    }

    fn merge(&mut self, from: u8, into: u8) {
        for pen in &mut self.merged[..=usize::from(self.last)] {
            *pen = if *pen == from { into } else { *pen };
        }
        self.splits -= 1;
    }
}

impl Grid {
    /// Keeps the guarantee for a cell that has become passable.
    pub(super) fn join_pens(&mut self, cell: Cell) {
        let mut own = None;
        for neighbour in DIRECTIONS.map(|direction| cell.step(direction)) {
            if self.is_passable(neighbour) {
                let pen = self.pens.of(neighbour);
                let own = *own.get_or_insert(pen);
                if pen != own {
                    self.pens.merge(pen, own);
                }
                self.pens.numbers[cell.index()] = own;
            }
        }
    }

    /// Gives all that is connected to the passable cell `seed` a pen of its own, unless that is
    /// more than `budget` cells. Returns whether it did.
    pub(super) fn fence(&mut self, seed: Cell, budget: usize) -> bool {
        if self.pens.last == u8::MAX {
            self.pens.clear(self.height);
        }
        let (old, new) = (self.pens.of(seed), self.pens.last + 1);
        let mut flooded = std::mem::take(&mut self.pens.flooded);
        flooded.clear();
        flooded.push(seed);
        self.pens.numbers[seed.index()] = new;
        let mut done = 0;
        while done < flooded.len() && flooded.len() <= budget {
            for next in DIRECTIONS.map(|direction| flooded[done].step(direction)) {
                if self.is_passable(next) & (self.pens.numbers[next.index()] != new) {
                    self.pens.numbers[next.index()] = new;
                    flooded.push(next);
                }
            }
            done += 1;
        }
        let closed = done == flooded.len();
        if closed {
            self.pens.merged[usize::from(new)] = new;
            self.pens.last = new;
            self.pens.splits += 1;
            self.fenced = true;
        } else {
            flooded.iter().for_each(|cell| self.pens.numbers[cell.index()] = old);
        }
        self.pens.flooded = flooded;
        closed
    }
}
