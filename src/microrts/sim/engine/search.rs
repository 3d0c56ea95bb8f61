//! The inner loop of the engine's A*.
//!
//! Which neighbours of a cell are new is hard to predict. So they are gathered into a set of
//! directions, and tables turn that set into stack entries with no branch.

use super::grid::Grid;
use super::path::Path;
use super::{Cell, DIRECTIONS, Goal};

/// Long enough to need no bounds check for the neighbours of any cell.
pub type Marks = [u8; Cell::COUNT + 2 * Cell::ROW];
/// An entry is a cell, with the first step of its path above it. Four are written at a time.
pub type Stack = [u32; Cell::COUNT + 4];

/// A bit for each of the [`DIRECTIONS`].
type Directions = usize;

const OFFSETS: [i32; 4] = [-(Cell::ROW as i32), 1, Cell::ROW as i32, -1];

/// The steps in a set of directions.
#[derive(Clone, Copy)]
struct Steps {
    offsets: [i32; 4],
    count: u16,
    last: i32,
}

static STEPS: [Steps; 16] = {
    let mut table = [Steps { offsets: [0; _], count: 0, last: 0 }; _];
    let mut at = 0;
    while at < 4 * table.len() {
        let (set, direction) = (at / 4, at % 4);
        if set >> direction & 1 == 1 {
            let steps = &mut table[set];
            steps.offsets[steps.count as usize] = OFFSETS[direction];
            (steps.count, steps.last) = (steps.count + 1, OFFSETS[direction]);
        }
        at += 1;
    }
    table
};

/// The tables of bearings go this far each way, which is beyond any map.
const SPAN: usize = 2 * Cell::ROW;

/// By how far a cell lies past the goal along one axis, from `-SPAN`: the direction towards the
/// goal, and above its four bits the squared distance, capped beyond every range.
const fn bearings(forwards: u16, backwards: u16) -> [u16; 2 * SPAN] {
    let mut table = [0; _];
    let mut at = 0;
    while at < table.len() {
        let distance = at.abs_diff(SPAN) as u16;
        let squared = if distance < 16 { distance * distance } else { 256 };
        let towards = if at < SPAN {
            forwards
        } else if at > SPAN {
            backwards
        } else {
            0
        };
        table[at] = squared << 4 | towards;
        at += 1;
    }
    table
}

static ACROSS: [u16; 2 * SPAN] = bearings(1 << 1, 1 << 3);
static ALONG: [u16; 2 * SPAN] = bearings(1 << 2, 1 << 0);

/// The bearings of each column or row byte of a [`Cell`], for a goal at `coordinate`.
fn seen_from(table: &'static [u16; 2 * SPAN], coordinate: i32) -> &'static [u16; Cell::ROW] {
    let start = (SPAN as i32 - 1 - coordinate).clamp(0, (2 * SPAN - Cell::ROW) as i32);
    table[start as usize..].first_chunk().expect("the start leaves room")
}

/// A search under way.
#[derive(Clone, Copy)]
pub struct Search {
    columns: &'static [u16; Cell::ROW],
    rows: &'static [u16; Cell::ROW],
    /// The least bearing outside the goal.
    outside: usize,
    number: u8,
    /// The heights of the stack being expanded and of the one with the next higher estimate.
    heights: [u16; 2],
}

impl Search {
    pub fn start(grid: &mut Grid, from: Cell, goal: Goal) -> Self {
        let mut search = Self {
            columns: seen_from(&ACROSS, goal.x),
            rows: seen_from(&ALONG, goal.y),
            outside: (goal.range.pow(2) as usize + 1) << 4,
            number: grid.next_search(),
            heights: [0; 2],
        };
        let (nearer, new) = (search.bearing(from), search.discover(&mut grid.marks, from));
        for (at, direction) in DIRECTIONS.into_iter().enumerate() {
            let which = !nearer >> at & 1;
            let entry = (at as u32) << 16 | u32::from(from.step(direction).0);
            grid.stacks[which][usize::from(search.heights[which])] = entry;
            search.heights[which] += (new >> at & 1) as u16;
        }
        search
    }

    /// The directions that lead nearer to the goal, and above them how far off it is.
    #[inline(always)]
    fn bearing(&self, cell: Cell) -> usize {
        let [column, row] = cell.0.to_le_bytes().map(usize::from);
        usize::from(self.columns[column] + self.rows[row])
    }

    /// Marks the neighbours of `cell` as seen, and gives those that are free and were not.
    #[inline(always)]
    fn discover(&self, marks: &mut Marks, cell: Cell) -> Directions {
        let above = usize::from(cell.0.wrapping_sub(Cell::ROW as u16));
        OFFSETS.into_iter().rev().fold(0, |new, offset| {
            let mark = &mut marks[above + (Cell::ROW as i32 + offset) as usize];
            let old = std::mem::replace(mark, self.number.max(*mark));
            2 * new + usize::from(old < self.number)
        })
    }

    /// The answer, if it takes about `budget` more expansions or fewer.
    #[inline(never)]
    pub fn run(&mut self, grid: &mut Grid, budget: usize) -> Option<Option<Path>> {
        // A copy stays in registers.
        let mut search = *self;
        let mut expansions = 0;
        while expansions < budget {
            if search.heights[0] == 0 {
                if search.heights[1] == 0 {
                    return Some(None);
                }
                search.heights = [search.heights[1], 0];
                grid.stacks.swap(0, 1);
            }
            let [now, later] = &mut grid.stacks;
            let (marks, now, later) = (&mut *grid.marks, &mut **now, &mut **later);
            search.heights[0] -= 1;
            let mut entry = now[usize::from(search.heights[0])];
            loop {
                let cell = Cell(entry as u16);
                let bearing = search.bearing(cell);
                if bearing < search.outside {
                    return Some(Some((DIRECTIONS[(entry >> 16) as usize % 4], cell)));
                }
                expansions += 1;
                let new = search.discover(marks, cell);
                let (nearer, further) = (&STEPS[new & bearing & 15], &STEPS[new & !bearing & 15]);
                let entries = further.offsets.map(|offset| entry.wrapping_add_signed(offset));
                later[usize::from(search.heights[1])..][..4].copy_from_slice(&entries);
                search.heights[1] += further.count;
                if nearer.count == 0 {
                    break;
                }
                // Of two nearer cells the first has to wait, and the last is expanded at once.
                now[usize::from(search.heights[0])] = entry.wrapping_add_signed(nearer.offsets[0]);
                search.heights[0] += nearer.count - 1;
                entry = entry.wrapping_add_signed(nearer.last);
            }
        }
        *self = search;
        None
    }
}
