//! The first step of the path that the engine's A* finds.
//!
//! That search expands the newest of the cells with the least cost plus Manhattan distance, and
//! never revisits a cell. A step changes that sum by 0 or 2, so two stacks replace its sorted
//! list, and it runs depth first for as long as it can step towards the goal.

use arrayvec::ArrayVec;

use super::grid::Grid;
use super::{Cell, DIRECTIONS, Goal};
use crate::microrts::script::Direction;

/// Room for the cells within the longest attack range.
type GoalCells = ArrayVec<Cell, 29>;

/// The expansions after which a flood is cheaper than searching on in vain.
const PATIENCE: i32 = 16;

impl Grid {
    /// `None` if `from` is in the goal or no path leads there.
    pub fn first_step(&mut self, from: Cell, goal: Goal) -> Option<Direction> {
        if goal.contains(from) {
            return None;
        }
        self.direct_step(from, goal).or_else(|| self.search(from, goal))
    }

    /// The passable step towards the goal that the search takes first: left, down, right, up.
    fn towards(&self, from: Cell, goal: Goal) -> Option<Direction> {
        let open = |direction| self.is_passable(from.step(direction));
        if goal.x < from.x() && open(Direction::Left) {
            Some(Direction::Left)
        } else if goal.y > from.y() && open(Direction::Down) {
            Some(Direction::Down)
        } else if goal.x > from.x() && open(Direction::Right) {
            Some(Direction::Right)
        } else if goal.y < from.y() && open(Direction::Up) {
            Some(Direction::Up)
        } else {
            None
        }
    }

    /// The answer if the search never has to back up, which takes no bookkeeping to find.
    fn direct_step(&self, from: Cell, goal: Goal) -> Option<Direction> {
        let first = self.towards(from, goal)?;
        let mut at = from.step(first);
        while !goal.contains(at) {
            at = at.step(self.towards(at, goal)?);
        }
        Some(first)
    }

    fn passable_cells(&self, goal: Goal) -> GoalCells {
        let mut cells = GoalCells::new();
        for y in (goal.y - goal.range).max(0)..=(goal.y + goal.range).min(self.height - 1) {
            let reach = (goal.range.pow(2) - (y - goal.y).pow(2)).isqrt();
            for x in (goal.x - reach).max(0)..=(goal.x + reach).min(self.width - 1) {
                if self.is_passable(Cell::at(x, y)) {
                    cells.push(Cell::at(x, y));
                }
            }
        }
        cells
    }

    /// Whether the known region has all of one group inside and all of the other outside.
    fn separates(&self, exits: &[Cell], ends: &[Cell]) -> bool {
        let inside = self.region.contains(exits[0]);
        exits.iter().all(|&cell| self.region.contains(cell) == inside)
            && ends.iter().all(|&cell| self.region.contains(cell) != inside)
    }

    #[inline(never)]
    fn search(&mut self, from: Cell, goal: Goal) -> Option<Direction> {
        let neighbours = DIRECTIONS.into_iter().map(|direction| from.step(direction));
        let exits: ArrayVec<Cell, 4> = neighbours.filter(|&cell| self.is_passable(cell)).collect();
        if exits.is_empty() {
            return None;
        }
        let ends = self.passable_cells(goal);
        if ends.is_empty() || self.region.is_known() && self.separates(&exits, &ends) {
            return None;
        }
        let mut search = Search::start(self, from, goal);
        let patience = PATIENCE + 2 * from.manhattan(ends[0]);
        if let Some(answer) = search.run(self, patience) {
            return answer;
        }
        if !(self.region.is_known() && ends.iter().all(|&cell| self.region.contains(cell))) {
            self.region.flood(&self.open, &ends);
            if self.separates(&exits, &ends) {
                return None;
            }
        }
        search.run(self, i32::MAX).flatten()
    }
}

/// A search under way. A stack entry is a cell, with the first step of its path above it.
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
        search.expand(&mut grid.marks, [now, later], from, |direction| (direction as u32) << 16);
        search
    }

    /// Pushes the new neighbours of `cell`, without a branch.
    #[inline(always)]
    fn expand(
        &mut self,
        marks: &mut [u8; Cell::COUNT],
        [now, later]: [&mut [u32; Cell::COUNT]; 2],
        cell: Cell,
        first_step: impl Fn(Direction) -> u32,
    ) {
        let (dx, dy) = (self.goal.x - cell.x(), self.goal.y - cell.y());
        for (direction, nearer) in DIRECTIONS.into_iter().zip([dy < 0, dx > 0, dy > 0, dx < 0]) {
            let next = cell.step(direction);
            let mark = marks[next.index()];
            marks[next.index()] = mark.max(self.number);
            let (new, entry) = (mark < self.number, first_step(direction) | u32::from(next.0));
            now[usize::from(self.heights[0])] = entry;
            later[usize::from(self.heights[1])] = entry;
            self.heights[0] += u16::from(new & nearer);
            self.heights[1] += u16::from(new & !nearer);
        }
    }

    /// The answer, if it takes at most `expansions` more.
    #[inline(always)]
    fn run(&mut self, grid: &mut Grid, expansions: i32) -> Option<Option<Direction>> {
        for _ in 0..expansions {
            if self.heights[0] == 0 {
                if self.heights[1] == 0 {
                    return Some(None);
                }
                self.heights = [self.heights[1], 0];
                grid.stacks.swap(0, 1);
            }
            let [now, later] = &mut grid.stacks;
            self.heights[0] -= 1;
            let entry = now[usize::from(self.heights[0])];
            let cell = Cell(entry as u16);
            if self.goal.contains(cell) {
                return Some(Some(DIRECTIONS[(entry >> 16) as usize % 4]));
            }
            self.expand(&mut grid.marks, [now, later], cell, |_| entry & !0xffff);
        }
        None
    }
}
