//! Which parts of a script can do anything in this cycle.
//!
//! Few units are idle at a time, and most productions are unaffordable or at their limit. So each
//! node of a program has a [`Reach`], and one `and` with the cycle's own tells whether to run it.

use crate::microrts::script::Team;
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::{ANY_WORKER, BUILDINGS, Classes, World, bit};
use crate::microrts::synpros::{Action, Behaviour, Building, Units};

/// A byte of [`Classes`] for each purpose: harvesting, producing each kind, and all the rest.
pub type Reach = u64;

const HARVESTING: usize = Kind::Resource as usize;
const PLAIN: usize = Kind::COUNT;

/// For the one command that also looks at busy units. No base harvests, so the bit is spare.
pub const ALWAYS: Reach = bit(Kind::Base) as Reach;

/// The classes for all purposes.
pub fn spread(classes: Classes) -> Reach {
    Reach::from_le_bytes([classes; _]) & !ALWAYS
}

/// The types, in the order in which `train` tries them.
pub fn kinds(units: Units) -> &'static [Kind] {
    match units {
        Units::Worker => &[Kind::Worker],
        Units::Light => &[Kind::Light],
        Units::Heavy => &[Kind::Heavy],
        Units::Ranged => &[Kind::Ranged],
        Units::All => &[Kind::Heavy, Kind::Light, Kind::Ranged, Kind::Worker],
    }
}

pub fn bits(units: Units) -> Classes {
    match units {
        Units::Worker => bit(Kind::Worker),
        Units::Light => bit(Kind::Light),
        Units::Heavy => bit(Kind::Heavy),
        Units::Ranged => bit(Kind::Ranged),
        Units::All => bit(Kind::Worker) | bit(Kind::Light) | bit(Kind::Heavy) | bit(Kind::Ranged),
    }
}

pub fn building_kind(building: Building) -> Kind {
    match building {
        Building::Base => Kind::Base,
        Building::Barrack => Kind::Barracks,
    }
}

/// The purposes that a script can pursue at present.
#[derive(Default)]
pub struct Purposes {
    /// The script's highest limit for each kind.
    limits: [i32; Kind::COUNT],
    open: Reach,
    /// The world's progress when `open` was worked out.
    checked: Option<u64>,
}

impl Purposes {
    /// Notes a command. Returns the classes that it can order, and its reach.
    pub fn add(&mut self, action: Action, per_unit: bool) -> (Classes, Reach) {
        let mut producing = |kind: Kind, limit: i32| {
            self.limits[kind as usize] = limit.max(self.limits[kind as usize]);
            kind as usize
        };
        let (classes, purpose) = match action {
            // The closest ally of a unit is that unit.
            Action::MoveToUnit { team: Team::Ally, target: Behaviour::Closest, .. } => (0, PLAIN),
            Action::Attack { units, .. }
            | Action::MoveToUnit { units, .. }
            | Action::MoveAway { units }
            | Action::Cluster { units }
            | Action::MoveToCoord { units, .. } => (bits(units), PLAIN),
            Action::Harvest { .. } => (ANY_WORKER, HARVESTING),
            Action::Build { building, limit, .. } => {
                let workers = if per_unit { bit(Kind::Worker) } else { ANY_WORKER };
                (workers, producing(building_kind(building), limit))
            }
            Action::Train { units, limit, .. } => match *kinds(units) {
                [kind] => (kind.producer().map_or(0, bit), producing(kind, limit)),
                _ => (BUILDINGS, PLAIN),
            },
            Action::MoveOnceToCoord { units, .. } => return (bits(units), ALWAYS),
        };
        (classes, Reach::from(classes) << (8 * purpose))
    }

    pub fn open(&mut self, world: &World, side: usize) -> Reach {
        if self.checked.replace(world.progress) != Some(world.progress) {
            let side = &world.sides[side];
            let is_open = |purpose: usize| match purpose {
                HARVESTING => !world.piles().slots.is_empty(),
                PLAIN => true,
                kind => {
                    (side.stock >= world.table.all()[kind].cost)
                        & (side.counts[kind] < self.limits[kind])
                }
            };
            self.open =
                Reach::from_le_bytes(std::array::from_fn(|it| u8::from(is_open(it)) * 0xff));
        }
        self.open
    }
}
