//! The unit types and their figures.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::UnitAction;

/// A unit type, in the order of the engine's table.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    Resource,
    Base,
    Barracks,
    Worker,
    Light,
    Heavy,
    Ranged,
}

impl Kind {
    pub(crate) const COUNT: usize = <Self as VariantArray>::VARIANTS.len();

    /// The type that makes this one.
    pub fn producer(self) -> Option<Self> {
        match self {
            Self::Resource => None,
            Self::Base | Self::Barracks => Some(Self::Worker),
            Self::Worker => Some(Self::Base),
            Self::Light | Self::Heavy | Self::Ranged => Some(Self::Barracks),
        }
    }
}

/// The figures of a unit type. Times are in cycles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stats {
    pub cost: i32,
    pub hit_points: i32,
    /// Buildings never attack, but scripts compare the engine's default of 1.
    pub damage: i32,
    pub range: i32,
    pub move_time: u32,
    pub produce_time: u32,
}

impl Stats {
    /// What a unit adds to its side's material.
    pub(super) fn worth(&self, hit_points: i32, load: i32) -> f64 {
        f64::from(self.cost) * f64::from(hit_points) / f64::from(self.hit_points) + f64::from(load)
    }
}

pub const ATTACK_TIME: u32 = 5;
const HARVEST_TIME: u32 = 20;

const PLAIN: Stats =
    Stats { cost: 1, hit_points: 1, damage: 1, range: 1, move_time: 10, produce_time: 10 };

static ORIGINAL: [Stats; Kind::COUNT] = [
    PLAIN,
    Stats { cost: 10, hit_points: 10, produce_time: 250, ..PLAIN },
    Stats { cost: 5, hit_points: 4, produce_time: 200, ..PLAIN },
    Stats { produce_time: 50, ..PLAIN },
    Stats { cost: 2, hit_points: 4, damage: 2, move_time: 8, produce_time: 80, ..PLAIN },
    Stats { cost: 2, hit_points: 4, damage: 4, move_time: 12, produce_time: 120, ..PLAIN },
    Stats { cost: 2, range: 3, produce_time: 100, ..PLAIN },
];

static FINETUNED: [Stats; Kind::COUNT] = {
    let mut table = ORIGINAL;
    table[Kind::Base as usize].produce_time = 200;
    table[Kind::Barracks as usize].produce_time = 100;
    let heavy = &mut table[Kind::Heavy as usize];
    *heavy = Stats { cost: 3, hit_points: 8, move_time: 10, ..*heavy };
    table
};

/// One of the engine's two deterministic unit type tables.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum UnitTable {
    Original = 1,
    /// The competition's table.
    #[default]
    Finetuned = 2,
}

impl UnitTable {
    /// The engine's number for the table.
    pub fn number(self) -> u8 {
        self as u8
    }

    pub fn stats(self, kind: Kind) -> &'static Stats {
        &self.all()[kind as usize]
    }

    pub(crate) fn all(self) -> &'static [Stats; Kind::COUNT] {
        match self {
            Self::Original => &ORIGINAL,
            Self::Finetuned => &FINETUNED,
        }
    }

    /// The cycles that a unit of type `actor` spends on `action`.
    pub fn duration(self, actor: Kind, action: UnitAction) -> u32 {
        match action {
            UnitAction::Wait(cycles) => cycles.max(1).unsigned_abs(),
            UnitAction::Move(_) | UnitAction::Return(_) => self.stats(actor).move_time,
            UnitAction::Harvest(_) => HARVEST_TIME,
            UnitAction::Produce(_, kind) => self.stats(kind).produce_time,
            UnitAction::Attack { .. } => ATTACK_TIME,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no unit table {0}: use 1 (original) or 2 (the competition's)")]
pub struct UnknownTable(u8);

impl TryFrom<u8> for UnitTable {
    type Error = UnknownTable;

    fn try_from(number: u8) -> Result<Self, UnknownTable> {
        match number {
            1 => Ok(Self::Original),
            2 => Ok(Self::Finetuned),
            _ => Err(UnknownTable(number)),
        }
    }
}

impl From<UnitTable> for u8 {
    fn from(table: UnitTable) -> Self {
        table.number()
    }
}
