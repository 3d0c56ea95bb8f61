//! The units that one command has taken on.

use crate::microrts::sim::engine::{Slot, World};

/// A set that lists its members as Java's `HashSet` lists their IDs: by bucket, then by age.
/// The order decides who gets a contested cell.
#[derive(Default)]
pub struct Crew {
    members: Vec<Member>,
    doublings: u32,
    /// The side's losses when the dead were last dropped.
    losses: u64,
    /// For `moveOnceToCoord`: a member has arrived, so the command is spent.
    pub arrived: bool,
}

#[derive(Clone, Copy)]
struct Member {
    slot: Slot,
    hash: u32,
}

impl Crew {
    pub fn reset(&mut self) {
        self.members.clear();
        (self.doublings, self.arrived) = (0, false);
    }

    pub fn disband(&mut self) {
        self.members.clear();
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn has_room(&self, limit: i32) -> bool {
        (self.len() as i32) < limit
    }

    pub fn member(&self, at: usize) -> Slot {
        self.members[at].slot
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.members.iter().any(|member| member.slot == slot)
    }

    pub fn drop_dead(&mut self, world: &World, side: usize) {
        let losses = world.sides[side].losses;
        if std::mem::replace(&mut self.losses, losses) != losses {
            self.members.retain(|member| world.piece(member.slot).alive);
        }
    }

    /// Returns whether the unit is new.
    pub fn add(&mut self, world: &World, slot: Slot) -> bool {
        if self.contains(slot) {
            return false;
        }
        let id = world.piece(slot).id;
        let hash = id ^ id >> 16;
        let buckets = self.buckets();
        let bucket = hash % buckets;
        let start = self.members.partition_point(|member| member.hash % buckets < bucket);
        let end = self.members.partition_point(|member| member.hash % buckets <= bucket);
        self.members.insert(end, Member { slot, hash });
        // Java grows a small table rather than let a ninth entry into a bucket.
        if end - start >= 8 && buckets < 64 {
            self.double();
        }
        if self.len() as u32 > self.buckets() / 4 * 3 {
            self.double();
        }
        true
    }

    fn buckets(&self) -> u32 {
        16 << self.doublings
    }

    fn double(&mut self) {
        self.doublings += 1;
        let buckets = self.buckets();
        self.members.sort_by_key(|member| member.hash % buckets);
    }
}
