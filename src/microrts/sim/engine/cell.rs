//! Places on the board.

use crate::microrts::script::Direction;
use crate::microrts::sim::UnitAction;

/// In the order in which the engine tries them.
pub const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// A row byte and a column byte, both counted from a border of walls around the map. So a step
/// never leaves the board, and tables of [`Cell::COUNT`] entries need no bounds checks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    pub const COUNT: usize = 1 << 16;
    pub const ROW: usize = 1 << 8;

    /// For `x` and `y` from -1 to the map's width and height.
    pub fn at(x: i32, y: i32) -> Self {
        Self(((y + 1) << 8 | (x + 1)) as u16)
    }

    pub fn x(self) -> i32 {
        i32::from(self.0 & 0xff) - 1
    }

    pub fn y(self) -> i32 {
        i32::from(self.0 >> 8) - 1
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn step(self, direction: Direction) -> Self {
        const OFFSETS: [i16; 4] = [-256, 1, 256, -1];
        Self(self.0.wrapping_add_signed(OFFSETS[direction as usize]))
    }

    pub fn manhattan(self, other: Self) -> i32 {
        let ([x, y], [other_x, other_y]) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        i32::from(x.abs_diff(other_x)) + i32::from(y.abs_diff(other_y))
    }

    pub fn squared_distance(self, other: Self) -> i32 {
        (self.x() - other.x()).pow(2) + (self.y() - other.y()).pow(2)
    }

    /// The action that strikes this cell.
    pub fn attack(self) -> UnitAction {
        UnitAction::Attack { x: self.x() as u8, y: self.y() as u8 }
    }

    /// The direction of `other`, if it is a neighbour.
    pub fn direction_of(self, other: Self) -> Option<Direction> {
        match other.0.wrapping_sub(self.0) as i16 {
            -256 => Some(Direction::Up),
            1 => Some(Direction::Right),
            256 => Some(Direction::Down),
            -1 => Some(Direction::Left),
            _ => None,
        }
    }
}

/// Whether the Euclidean distance between two cells is at most `distance`, which may be any number.
#[inline]
pub fn is_within(first: Cell, second: Cell, distance: i32) -> bool {
    first.squared_distance(second) <= distance.saturating_mul(distance.saturating_abs())
}

/// The cells within Euclidean distance `range` of a point, which may lie off the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Goal {
    pub x: i32,
    pub y: i32,
    pub range: i32,
}

impl Goal {
    pub fn around(cell: Cell, range: i32) -> Self {
        Self { x: cell.x(), y: cell.y(), range }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.x - cell.x()).pow(2) + (self.y - cell.y()).pow(2) <= self.range.pow(2)
    }
}
