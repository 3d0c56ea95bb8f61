//! The predicates that are written in Rust. The vocabulary's table says what each means.

mod line;
mod lore;
mod moves;
mod pieces;
mod plain;
mod step;
mod strategy;
mod tactics;

use shakmaty::Bitboard;

use super::run::Call;
use super::value::ZERO;
use super::{Position, Type};

pub(super) use moves::{LEGAL_MOVE, MAKE_MOVE};
pub(super) use plain::{FILE, RANK};

#[derive(Debug)]
pub(super) enum Native {
    /// Needs every argument.
    Test(fn(&Call) -> bool),
    /// Can list the values of some arguments. Exact ways come first, and there is at least one.
    Relation(&'static [Way]),
    /// Makes the position at this index, its last argument.
    Successor(usize, fn(&Call) -> Option<Position>),
    /// Makes the set of squares at this index, its last argument.
    Set(usize, fn(&Call) -> Bitboard),
}

impl Native {
    pub fn ways(&self) -> &'static [Way] {
        if let Self::Relation(ways) = self { ways } else { &[] }
    }

    pub fn output(&self) -> Option<usize> {
        match self {
            Self::Successor(output, _) | Self::Set(output, _) => Some(*output),
            _ => None,
        }
    }
}

/// A way to list the values of one argument, as a bit for each.
#[derive(Debug)]
pub(super) struct Way {
    pub output: usize,
    /// A bit for each argument that it can do without. With any, it may list too many values.
    ignored: u8,
    /// About how many values it lists.
    pub spread: u8,
    /// It always lists one value.
    pub total: bool,
    /// It works value by value, so others should narrow the choice first.
    pub costly: bool,
    pub find: fn(&Call) -> u64,
}

impl Way {
    pub fn is_exact(&self) -> bool {
        self.ignored == 0
    }

    pub fn needs(&self, argument: usize) -> bool {
        self.ignored >> argument & 1 == 0
    }

    const fn ignoring(self, argument: usize) -> Self {
        Self { ignored: self.ignored | 1 << argument, ..self }
    }

    const fn total(self) -> Self {
        Self { total: true, ..self }
    }

    const fn costly(self) -> Self {
        Self { costly: true, ..self }
    }
}

const fn way(output: usize, spread: u8, find: fn(&Call) -> u64) -> Way {
    Way { output, ignored: 0, spread, total: false, costly: false, find }
}

/// The values of `output` are at most one.
const fn function(output: usize, find: fn(&Call) -> u64) -> Way {
    way(output, 1, find)
}

/// The set of one number, which is clamped to the range of numbers.
#[inline]
fn number(value: impl Into<i32>) -> u64 {
    1 << (value.into() + ZERO).clamp(0, 63)
}

/// The set of the code, if there is one.
#[inline]
fn maybe(code: Option<impl Into<super::Constant>>) -> u64 {
    code.map_or(0, |value| 1 << value.into().code)
}

/// The predicate of this name, if it is written in Rust.
pub(super) fn find(name: &str) -> Option<&'static Native> {
    let tables = [
        lore::PREDICATES,
        moves::PREDICATES,
        pieces::PREDICATES,
        plain::PREDICATES,
        line::PREDICATES,
        strategy::PREDICATES,
        tactics::PREDICATES,
    ];
    tables.into_iter().flatten().find(|(known, _)| *known == name).map(|(_, native)| *native)
}

pub(super) fn equality(kind: Type) -> &'static Native {
    match kind {
        Type::Position => &plain::SAME_POSITION,
        Type::Move => &plain::SAME_MOVE,
        Type::Squares => &plain::SAME_SQUARES,
        _ => &plain::EQUAL,
    }
}

/// For a predicate that is drawn as an arrow from its second argument, the argument it points at.
pub(super) fn arrow_target(native: &Native) -> Option<usize> {
    let arrows = [
        ("can_attack", 2),
        ("can_capture", 2),
        ("defends", 2),
        ("threatens", 2),
        ("can_move", 2),
        ("lined_up", 3),
    ];
    let is_it = |name| find(name).is_some_and(|known| std::ptr::eq(known, native));
    arrows.into_iter().find(|(name, _)| is_it(name)).map(|(_, target)| target)
}
