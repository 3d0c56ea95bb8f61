//! The first step and the end of the path that the engine's A* finds.
//!
//! That search expands the newest of the cells with the least cost plus Manhattan distance, and
//! never revisits a cell. A step changes that sum by 0 or 2, so two stacks replace its sorted
//! list, and it runs depth first for as long as it can step towards the goal.

use arrayvec::ArrayVec;

use super::grid::Grid;
use super::{Cell, DIRECTIONS, Goal};
use crate::microrts::script::Direction;

/// The first step, and the last cell.
type Path = (Direction, Cell);

/// Room for the cells within the longest attack range.
type GoalCells = ArrayVec<Cell, 29>;

/// The expansions, besides those for the distance, after which the goal may well be shut in.
const PATIENCE: usize = 8;

impl Grid {
    /// `None` if `from` is in the goal or no path leads there.
    pub fn first_step(&mut self, from: Cell, goal: Goal) -> Option<Direction> {
        self.path(from, goal).map(|(step, _)| step)
    }

    /// The cell of the goal at which that path ends.
    pub fn path_end(&mut self, from: Cell, goal: Goal) -> Option<Cell> {
        self.path(from, goal).map(|(_, end)| end)
    }

    #[inline(always)]
    fn path(&mut self, from: Cell, goal: Goal) -> Option<Path> {
        if goal.contains(from) {
            return None;
        }
        self.direct_path(from, goal).or_else(|| self.search(from, goal))
    }

    /// The answer if the search never has to back up, which takes no bookkeeping to find. Of the
    /// steps towards the goal, it prefers left to down to right to up.
    #[inline(always)]
    fn direct_path(&self, from: Cell, goal: Goal) -> Option<Path> {
        let (dx, dy) = (goal.x - from.x(), goal.y - from.y());
        let across = (if dx < 0 { Direction::Left } else { Direction::Right }, dx.abs());
        let along = (if dy < 0 { Direction::Up } else { Direction::Down }, dy.abs());
        let [(major, mut major_left), (minor, mut minor_left)] =
            if dx < 0 || dy < 0 { [across, along] } else { [along, across] };
        let first =
            if major_left > 0 && self.is_passable(from.step(major)) { major } else { minor };
        let mut at = from;
        while major_left.pow(2) + minor_left.pow(2) > goal.range.pow(2) {
            if major_left > 0 && self.is_passable(at.step(major)) {
                (at, major_left) = (at.step(major), major_left - 1);
            } else if minor_left > 0 && self.is_passable(at.step(minor)) {
                (at, minor_left) = (at.step(minor), minor_left - 1);
            } else {
                return None;
            }
        }
        Some((first, at))
    }

    /// The passable cells of the goal that share a pen with a passable neighbour of `from`.
    fn hopeful_ends(&self, from: Cell, goal: Goal, ends: &mut GoalCells) {
        let mut pens = [0u64; 4];
        for exit in DIRECTIONS.map(|direction| from.step(direction)) {
            let pen = usize::from(self.pens.of(exit));
            pens[pen / 64] |= u64::from(self.is_passable(exit)) << (pen % 64);
        }
        ends.clear();
        let mut consider = |cell: Cell| {
            let pen = usize::from(self.pens.of(cell));
            if self.is_passable(cell) & (pens[pen / 64] >> (pen % 64) & 1 == 1) {
                ends.push(cell);
            }
        };
        let inside = (0..self.width).contains(&goal.x) && (0..self.height).contains(&goal.y);
        if goal.range == 1 && inside {
            // No path comes to the centre without ending beside it.
            DIRECTIONS.into_iter().for_each(|it| consider(Cell::at(goal.x, goal.y).step(it)));
            return;
        }
        for y in (goal.y - goal.range).max(0)..(goal.y + goal.range + 1).min(self.height) {
            let reach = (goal.range.pow(2) - (y - goal.y).pow(2)).isqrt();
            for x in (goal.x - reach).max(0)..(goal.x + reach + 1).min(self.width) {
                consider(Cell::at(x, y));
            }
        }
    }

    /// Searches from the start, and now and then tries to fence in the goal instead.
    #[inline(never)]
    fn search(&mut self, from: Cell, goal: Goal) -> Option<Path> {
        let mut ends = GoalCells::new();
        self.hopeful_ends(from, goal, &mut ends);
        let mut budget = PATIENCE + 2 * from.manhattan(*ends.first()?) as usize;
        let mut search = Search::start(self, from, goal);
        loop {
            match search.run(self, budget) {
                Some(Some(path)) => return Some(path),
                Some(None) => break,
                None => {}
            }
            let mut allowance = ends.len();
            while allowance > 0 && self.fence(ends[0], budget / 4) {
                self.hopeful_ends(from, goal, &mut ends);
                allowance = (allowance - 1).min(ends.len());
            }
            ends.first()?;
            budget *= 4;
        }
        for exit in DIRECTIONS.map(|direction| from.step(direction)) {
            if self.is_passable(exit)
                && ends.iter().any(|&it| self.pens.of(it) == self.pens.of(exit))
            {
                self.fence(exit, usize::MAX);
            }
        }
        None
    }
}

/// A search under way. A stack entry is a cell, with the first step of its path above it.
#[derive(Clone, Copy)]
struct Search {
    goal: Goal,
    number: u8,
    /// The heights of the stack being expanded and of the one with the next higher estimate.
    heights: [u16; 2],
}

impl Search {
    fn start(grid: &mut Grid, from: Cell, goal: Goal) -> Self {
        let mut search = Self { goal, number: grid.next_search(), heights: [0; 2] };
        let [now, later] = &mut grid.stacks;
        let first_step = |direction| (direction as u32) << 16;
        if let Some(entry) = search.expand(&mut grid.marks, [now, later], from, first_step) {
            search.push(now, 0, entry);
        }
        search
    }

    fn push(&mut self, stack: &mut [u32; Cell::COUNT], which: usize, entry: u32) {
        stack[usize::from(self.heights[which])] = entry;
        self.heights[which] += 1;
    }

    /// Pushes the new neighbours of `cell`, except that it returns the one to be expanded next.
    #[inline(always)]
    fn expand(
        &mut self,
        marks: &mut [u8; Cell::COUNT],
        [now, later]: [&mut [u32; Cell::COUNT]; 2],
        cell: Cell,
        first_step: impl Fn(Direction) -> u32,
    ) -> Option<u32> {
        let (dx, dy) = (self.goal.x - cell.x(), self.goal.y - cell.y());
        let mut top = None;
        for (direction, nearer) in DIRECTIONS.into_iter().zip([dy < 0, dx > 0, dy > 0, dx < 0]) {
            let next = cell.step(direction);
            if marks[next.index()] < self.number {
                marks[next.index()] = self.number;
                let entry = first_step(direction) | u32::from(next.0);
                if !nearer {
                    self.push(later, 1, entry);
                } else if let Some(below) = top.replace(entry) {
                    self.push(now, 0, below);
                }
            }
        }
        top
    }

    /// The answer, if it takes about `budget` more expansions or fewer.
    #[inline(never)]
    fn run(&mut self, grid: &mut Grid, budget: usize) -> Option<Option<Path>> {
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
            let mut top = Some(now[usize::from(search.heights[0])]);
            while let Some(entry) = top {
                let cell = Cell(entry as u16);
                if search.goal.contains(cell) {
                    return Some(Some((DIRECTIONS[(entry >> 16) as usize % 4], cell)));
                }
                top = search.expand(marks, [now, later], cell, |_| entry & !0xffff);
                expansions += 1;
            }
        }
        *self = search;
        None
    }
}
