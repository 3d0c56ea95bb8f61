//! The candidates tried lately, in bounded memory.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// Once this many are remembered, the older half is forgotten.
const CAPACITY: usize = 60_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Seen(IndexSet<u64, FxBuildHasher>);

impl Seen {
    pub fn contains(&self, key: u64) -> bool {
        self.0.contains(&key)
    }

    /// Whether `key` is new.
    pub fn insert(&mut self, key: u64) -> bool {
        if self.0.len() == CAPACITY {
            self.0.drain(..CAPACITY / 2);
        }
        self.0.insert(key)
    }
}
