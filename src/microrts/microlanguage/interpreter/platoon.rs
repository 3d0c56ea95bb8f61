//! A player's units in groups of 64, so that a set of them is one word.

use super::code::Kinds;
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::{Roster, Slot};

/// A bit for each unit of a [`Platoon`], in list order from the lowest.
pub type Members = u64;

pub const SIZE: usize = Members::BITS as usize;

#[derive(Clone)]
pub struct Platoon {
    pub slots: [Slot; SIZE],
    pub kinds: [Kind; SIZE],
    pub all: Members,
    by_kind: [Members; Kind::COUNT],
    /// Those that need an action in this cycle.
    pub idle: Members,
    /// Those that have no assignment yet, and whose assignment could make a difference.
    pub wanted: Members,
}

impl Platoon {
    const EMPTY: Self = Self {
        slots: [0; _],
        kinds: [Kind::Resource; _],
        all: 0,
        by_kind: [0; _],
        idle: 0,
        wanted: 0,
    };

    /// Divides `units` among `platoons`.
    pub fn muster(platoons: &mut Vec<Self>, units: &Roster) {
        platoons.resize(units.slots.len().div_ceil(SIZE), Self::EMPTY);
        let groups = units.slots.chunks(SIZE).zip(units.kinds.chunks(SIZE));
        for (platoon, (slots, kinds)) in platoons.iter_mut().zip(groups) {
            (platoon.all, platoon.by_kind) = (Members::MAX >> (SIZE - slots.len()), [0; _]);
            platoon.slots[..slots.len()].copy_from_slice(slots);
            platoon.kinds[..kinds.len()].copy_from_slice(kinds);
            for (place, &kind) in kinds.iter().enumerate() {
                platoon.by_kind[kind as usize] |= 1 << place;
            }
        }
    }

    pub fn of_kind(&self, kind: Kind) -> Members {
        self.by_kind[kind as usize]
    }

    #[inline]
    pub fn of(&self, kinds: Kinds) -> Members {
        let chosen = |kind: usize| self.by_kind[kind] * Members::from(kinds >> kind & 1);
        (Kind::Base as usize..Kind::COUNT).fold(0, |all, kind| all | chosen(kind))
    }
}
