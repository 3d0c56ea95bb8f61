//! The pending actions, by the cycle in which they end.

use super::Slot;

/// More cycles than any action takes.
const HORIZON: usize = 256;

/// A ring of queues, one for each coming cycle, each in the order of issue.
pub struct Agenda {
    queues: Box<[Vec<Slot>; HORIZON]>,
    /// A bit for each queue that is not empty.
    filled: [u64; HORIZON / 64],
}

impl Agenda {
    pub fn new() -> Self {
        Self { queues: Box::new([const { Vec::new() }; HORIZON]), filled: [0; _] }
    }

    pub fn clear(&mut self) {
        while let Some(time) = self.next_after(0) {
            let queue = self.take(time);
            self.give_back(time, queue);
        }
    }

    pub fn add(&mut self, time: u32, slot: Slot) {
        let at = time as usize % HORIZON;
        self.queues[at].push(slot);
        self.filled[at / 64] |= 1 << (at % 64);
    }

    /// The cycle may still be visited, to no effect.
    pub fn remove(&mut self, time: u32, slot: Slot) {
        self.queues[time as usize % HORIZON].retain(|&queued| queued != slot);
    }

    /// The first cycle after `now` in which an action ends.
    pub fn next_after(&self, now: u32) -> Option<u32> {
        let mut time = now + 1;
        while time <= now + HORIZON as u32 {
            let ahead = self.filled[time as usize % HORIZON / 64] >> (time % 64);
            if ahead != 0 {
                return Some(time + ahead.trailing_zeros());
            }
            time = (time | 63) + 1;
        }
        None
    }

    /// Lends out a cycle's queue.
    pub fn take(&mut self, time: u32) -> Vec<Slot> {
        std::mem::take(&mut self.queues[time as usize % HORIZON])
    }

    /// Takes the queue back as an empty one, for the sake of its memory.
    pub fn give_back(&mut self, time: u32, mut queue: Vec<Slot>) {
        let at = time as usize % HORIZON;
        queue.clear();
        self.queues[at] = queue;
        self.filled[at / 64] &= !(1 << (at % 64));
    }
}
