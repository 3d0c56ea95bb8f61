//! Flood fill, 64 cells at a time: the quick proof that a goal is out of reach.

use super::Cell;
use super::grid::{ROW_WORDS, WORDS, table};

/// A set of open cells that no path leaves or enters. Blocking a cell keeps that true, so one
/// flood serves every search until a cell is released.
pub struct Region {
    cells: Box<[u64; WORDS]>,
    valid: bool,
    filled: Vec<u16>,
    frontier: Vec<(u16, u64)>,
}

impl Region {
    pub fn new() -> Self {
        Self { cells: table(0), valid: false, filled: Vec::new(), frontier: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.valid = false;
    }

    pub fn is_known(&self) -> bool {
        self.valid
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// Becomes all that is connected to `seeds`, which are open.
    pub fn flood(&mut self, open: &[u64; WORDS], seeds: &[Cell]) {
        for word in self.filled.drain(..) {
            self.cells[usize::from(word) % WORDS] = 0;
        }
        self.frontier.extend(seeds.iter().map(|seed| (seed.0 / 64, 1 << (seed.0 % 64))));
        while let Some((word, entries)) = self.frontier.pop() {
            let at = usize::from(word) % WORDS;
            if entries & !self.cells[at] == 0 {
                continue;
            }
            let added = spread(entries, open[at]);
            self.cells[at] |= added;
            self.filled.push(word);
            let neighbours = [
                (at.wrapping_sub(1), added << 63),
                (at + 1, added >> 63),
                (at.wrapping_sub(ROW_WORDS), added),
                (at + ROW_WORDS, added),
            ];
            for (next, touched) in neighbours {
                let next = next % WORDS;
                let entries = touched & open[next] & !self.cells[next];
                if entries != 0 {
                    self.frontier.push((next as u16, entries));
                }
            }
        }
        self.valid = true;
    }
}

/// The runs of `open` bits that hold one of `seeds`.
fn spread(seeds: u64, open: u64) -> u64 {
    // A carry runs from each seed to the top of its run; doubling shifts cover the way down.
    let mut filled = (open.wrapping_add(seeds) ^ open) & open | seeds;
    let mut through = open;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= through & (filled >> shift);
        through &= through >> shift;
    }
    filled
}
