//! Which cells can be entered.

use super::region::Region;
use super::{Cell, Goal};

/// A wall, a unit, or the target of a pending move or production.
pub(super) const BLOCKED: u8 = u8::MAX;
/// The target of an action that the deciding player has chosen but not yet issued.
pub(super) const CHOSEN: u8 = BLOCKED - 1;

/// The 64-cell words of a row, and of the whole board.
pub(super) const ROW_WORDS: usize = Cell::ROW / 64;
pub(super) const WORDS: usize = Cell::COUNT / 64;

/// A table on the heap, built without passing through the stack.
pub(super) fn table<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!())
}

/// The walls of a map and of its border, laid out as a [`Grid`] needs them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Terrain {
    pub width: usize,
    pub height: usize,
    marks: Vec<u8>,
    open: Vec<u64>,
}

impl Terrain {
    /// `walls` lists the cells row by row.
    pub fn new(width: usize, height: usize, walls: &[bool]) -> Self {
        let mut marks = vec![BLOCKED; (height + 2) * Cell::ROW];
        let mut open = vec![0; (height + 2) * ROW_WORDS];
        for at in (0..walls.len()).filter(|&at| !walls[at]) {
            let cell = Cell::at((at % width) as i32, (at / width) as i32).index();
            marks[cell] = 0;
            open[cell / 64] |= 1 << (cell % 64);
        }
        Self { width, height, marks, open }
    }

    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        x >= self.width
            || y >= self.height
            || self.marks[Cell::at(x as i32, y as i32).index()] == BLOCKED
    }
}

pub struct Grid {
    pub width: i32,
    pub height: i32,
    /// [`BLOCKED`], [`CHOSEN`], or the number of the last search that saw the cell. One
    /// comparison thus tells a search whether a cell is both free and new.
    pub(super) marks: Box<[u8; Cell::COUNT]>,
    pub(super) search: u8,
    /// A bit for each cell that is not blocked.
    pub(super) open: Box<[u64; WORDS]>,
    pub(super) region: Region,
    pub(super) stacks: [Box<[u32; Cell::COUNT]>; 2],
    ground: Box<[u64; WORDS]>,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            width: 0,
            height: 0,
            marks: table(0),
            search: 0,
            open: table(0),
            region: Region::new(),
            stacks: [table(0), table(0)],
            ground: table(0),
        }
    }

    pub fn reset(&mut self, terrain: &Terrain) {
        (self.width, self.height) = (terrain.width as i32, terrain.height as i32);
        self.marks[..terrain.marks.len()].copy_from_slice(&terrain.marks);
        self.open[..terrain.open.len()].copy_from_slice(&terrain.open);
        self.ground[..terrain.open.len()].copy_from_slice(&terrain.open);
        self.search = 0;
        self.region.forget();
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x()) && (0..self.height).contains(&cell.y())
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.ground[cell.index() / 64] >> (cell.index() % 64) & 1 == 0
    }

    /// Whether the cell is free of walls, units and pending actions. It may be chosen.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.marks[cell.index()] != BLOCKED
    }

    /// Whether a path may lead through the cell.
    pub(super) fn is_passable(&self, cell: Cell) -> bool {
        self.marks[cell.index()] < CHOSEN
    }

    pub fn block(&mut self, cell: Cell) {
        self.marks[cell.index()] = BLOCKED;
        self.open[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub fn release(&mut self, cell: Cell) {
        self.marks[cell.index()] = 0;
        self.open[cell.index() / 64] |= 1 << (cell.index() % 64);
        self.region.forget();
    }

    /// Keeps paths out of the cell until [`unchoose`](Self::unchoose).
    pub fn choose(&mut self, cell: Cell) {
        let mark = &mut self.marks[cell.index()];
        *mark = CHOSEN.max(*mark);
    }

    pub fn unchoose(&mut self, cell: Cell) {
        let mark = &mut self.marks[cell.index()];
        *mark = if *mark == BLOCKED { BLOCKED } else { 0 };
    }

    /// The engine numbers cells row by row, so the cell past the end of a row is the first of the
    /// next. `None` is a number outside the map.
    pub fn wrapped(&self, cell: Cell) -> Option<Cell> {
        let number = cell.x() + cell.y() * self.width;
        (0..self.width * self.height)
            .contains(&number)
            .then(|| Cell::at(number % self.width, number / self.width))
    }

    /// The goal that the engine makes of coordinates in a script, which wrap in the same way.
    pub fn goal_at(&self, x: i32, y: i32, range: i32) -> Goal {
        // Further off than this, a point is out of reach wherever it is.
        const FAR: i32 = 1 << 10;
        let number = x.wrapping_add(y.wrapping_mul(self.width));
        Goal { x: number % self.width, y: (number / self.width).clamp(-FAR, FAR), range }
    }

    /// A number above every mark that earlier searches left.
    pub(super) fn next_search(&mut self) -> u8 {
        if self.search == CHOSEN - 1 {
            for row in self.marks.chunks_mut(Cell::ROW).skip(1).take(self.height as usize) {
                for mark in &mut row[..(self.width as usize + 1).next_multiple_of(16)] {
                    *mark = if *mark < CHOSEN { 0 } else { *mark };
                }
            }
            self.search = 0;
        }
        self.search += 1;
        self.search
    }
}
