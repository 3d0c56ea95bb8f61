//! What a program can do with the present stock and units, wherever those units stand.

use super::code::{self, ATTACKS, Code, Counters, HARVESTS, MOBILE, Reach, byte};
use super::hazards::{self, Headings};
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::{Classes, Version, World, bit};

#[derive(Default)]
pub struct Outlook {
    /// The stock, the version of the units and whether there were piles when this was worked out.
    basis: Option<(i32, Version, bool)>,
    /// The counters before any assignment.
    pub counters: Counters,
    /// The program's reach, without what cannot be paid for, is at its limit or has no unit.
    pub open: Reach,
    /// The classes in `open`.
    pub assignable: Classes,
    /// For each counter, the highest number that a condition asks for and a pass can come to.
    pub watched: Counters,
    /// Whether a pass can come to any.
    pub is_watched: bool,
    /// The number of harvests beyond which one more changes nothing for another unit.
    pub contested_harvests: i32,
    /// Whether the program may throw wherever its workers stand.
    is_fragile: bool,
    /// The fixed directions of the open builds.
    build_headings: Headings,
}

impl Outlook {
    #[inline]
    pub fn refresh(&mut self, code: &Code, world: &World, side: usize) {
        let own = &world.sides[side];
        let basis = Some((own.stock, own.version(), world.piles().slots.is_empty()));
        if self.basis != basis {
            self.basis = basis;
            self.survey(code, world, side);
        }
    }

    /// Whether some assignment in this cycle could throw.
    #[inline]
    pub fn may_throw(&self, world: &World, side: usize) -> bool {
        self.is_fragile
            || self.build_headings != 0
                && hazards::is_present(world, side, Kind::Worker, self.build_headings)
    }

    #[inline(never)]
    fn survey(&mut self, code: &Code, world: &World, side: usize) {
        let own = &world.sides[side];
        let living = |kind: Kind| own.counts[kind as usize];
        let workers = living(Kind::Worker);
        self.counters[..Kind::COUNT].copy_from_slice(&own.counts);
        self.counters[HARVESTS] = 0;
        // How far a pass can raise each counter.
        let mut room = [0; 8];
        room[ATTACKS] = own.units.slots.len() as i32 - living(Kind::Base) - living(Kind::Barracks);
        let mut open = byte(ATTACKS) & code::spread(MOBILE);
        self.contested_harvests = 0;
        if living(Kind::Base) > 0 && !world.piles().slots.is_empty() {
            open |= byte(HARVESTS);
            room[HARVESTS] = workers.min(code.limits[HARVESTS]);
            let contested = code.harvest_limits.iter().filter(|&&limit| limit < workers);
            self.contested_harvests = contested.copied().max().unwrap_or(0);
        }
        (self.is_fragile, self.build_headings) = (code.lacks_a_unit, 0);
        for production in &code.productions {
            let kind = production.kind;
            let Some(producer) = kind.producer() else { continue };
            if own.stock < world.stats(kind).cost
                || living(kind) >= production.limit
                || living(producer) == 0
            {
                continue;
            }
            open |= byte(kind as usize);
            room[kind as usize] = living(producer);
            let headings = hazards::headings(production.heading);
            if bit(producer) & MOBILE != 0 {
                self.build_headings |= headings;
            } else if headings != 0 {
                self.is_fragile |= hazards::is_present(world, side, producer, headings);
            }
        }
        self.open = open & code.reach;
        self.assignable = code::classes(code::kinds(self.open));
        (self.watched, self.is_watched) = ([0; _], false);
        for &(counter, least) in &code.thresholds {
            let start = self.counters[counter];
            if start < least && least <= start + room[counter] {
                self.watched[counter] = least.max(self.watched[counter]);
                self.is_watched = true;
            }
        }
        self.contested_harvests = self.contested_harvests.max(self.watched[HARVESTS]);
    }
}
