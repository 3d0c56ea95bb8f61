//! Which cells can be entered.

use super::pens::Pens;
use super::{Cell, DIRECTIONS, Goal};

const WALL: u8 = u8::MAX;
/// A unit of side 0. The marks of the other side and of the piles follow.
const OCCUPIED: u8 = WALL - 3;
/// The target of a pending move or production.
const BLOCKED: u8 = OCCUPIED - 1;
/// The target of an action that the deciding player has chosen but not yet issued.
const CHOSEN: u8 = BLOCKED - 1;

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
}

impl Terrain {
    /// `walls` lists the cells row by row.
    pub fn new(width: usize, height: usize, walls: &[bool]) -> Self {
        let mut marks = vec![WALL; (height + 2) * Cell::ROW];

        for at in (0..walls.len()).filter(|&at| !walls[at]) {
            marks[Cell::at((at % width) as i32, (at / width) as i32).index()] = 0;
        }
        Self { width, height, marks }
    }

    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        x >= self.width
            || y >= self.height
            || self.marks[Cell::at(x as i32, y as i32).index()] == WALL
    }
}

pub struct Grid {
    pub width: i32,
    pub height: i32,
    /// [`WALL`], [`OCCUPIED`], [`BLOCKED`], [`CHOSEN`], or the number of the last search that saw the cell. One
    /// comparison thus tells a search whether a cell is both free and new.
    pub(super) marks: Box<[u8; Cell::COUNT]>,
    pub(super) search: u8,
    pub(super) stacks: [Box<[u32; Cell::COUNT]>; 2],
    pub(super) pens: Pens,
    chosen: Vec<Cell>,
    /// Whether a pen was made, perhaps with chosen cells in its fence, during this turn.
    pub(super) fenced: bool,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            width: 0,
            height: 0,
            marks: table(0),
            search: 0,
            stacks: [table(0), table(0)],
            pens: Pens::new(),
            chosen: Vec::new(),
            fenced: false,
        }
    }

    pub fn reset(&mut self, terrain: &Terrain) {
        self.pens.clear(self.height);
        (self.width, self.height) = (terrain.width as i32, terrain.height as i32);
        self.marks[..terrain.marks.len()].copy_from_slice(&terrain.marks);
        self.search = 0;
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x()) && (0..self.height).contains(&cell.y())
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.marks[cell.index()] == WALL
    }

    /// Whether the cell is free of walls, units and pending actions. It may be chosen.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.marks[cell.index()] < BLOCKED
    }

    /// Whether a path may lead through the cell.
    pub(super) fn is_passable(&self, cell: Cell) -> bool {
        self.marks[cell.index()] < CHOSEN
    }

    pub fn block(&mut self, cell: Cell) {
        self.marks[cell.index()] = BLOCKED;
    }

    pub fn occupy(&mut self, cell: Cell, side: u8) {
        self.marks[cell.index()] = OCCUPIED + side;
    }

    /// Whether a unit of `side` is in one of the four cells next to `cell`.
    #[inline]
    pub fn borders_on(&self, cell: Cell, side: usize) -> bool {
        let is_theirs = |it| self.marks[cell.step(it).index()] == OCCUPIED + side as u8;
        DIRECTIONS.into_iter().fold(false, |any, direction| any | is_theirs(direction))
    }

    pub fn release(&mut self, cell: Cell) {
        self.marks[cell.index()] = 0;
        if self.pens.is_split() {
            self.join_pens(cell);
        }
    }

    /// Keeps paths out of the cell until the turn ends.
    pub fn choose(&mut self, cell: Cell) {
        if self.is_passable(cell) {
            self.marks[cell.index()] = CHOSEN;
            self.chosen.push(cell);
        }
    }

    /// Frees the chosen cells, since the other player cannot see them.
    pub fn end_turn(&mut self) {
        while let Some(cell) = self.chosen.pop() {
            self.marks[cell.index()] = 0;
            if self.fenced {
                self.join_pens(cell);
            }
        }
        self.fenced = false;
    }

    /// The engine numbers cells row by row, so the cell past the end of a row is the first of the
    /// next. `None` is a number outside the map.
    pub fn wrapped(&self, cell: Cell) -> Option<Cell> {
        if self.contains(cell) {
            return Some(cell);
        }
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
