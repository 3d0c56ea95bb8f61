//! Where and how games are played, as users give it.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Arena, ArenaError, Backend, NamedMap, Rules};
use crate::budget::Interrupt;
use crate::microrts::bridge::{Bridge, Clock};
use crate::microrts::sim::UnitTable;

/// The options of every command that plays. The default is the competition's way, with no map.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameOptions {
    /// Each as for [`NamedMap::find`].
    pub map: Vec<String>,
    /// Where to look for maps, in place of the engine's `maps/`.
    pub maps: Option<PathBuf>,
    pub utt: UnitTable,
    pub max_cycles: Option<NonZeroU32>,
    /// A Java bot's time for each cycle, and how far it may go over in one game.
    #[serde(with = "crate::budget::optional_time")]
    pub bot_time: Option<Duration>,
    #[serde(with = "crate::budget::optional_time")]
    pub overtime: Option<Duration>,
    /// The classpath of a user's own build of the engine; by default `STRATAGEM_MICRORTS`.
    pub microrts: Option<String>,
    pub backend: Option<Backend>,
}

impl GameOptions {
    pub fn rules(&self) -> Result<Rules, ArenaError> {
        let max_cycles = self.max_cycles.map(NonZeroU32::get);
        if max_cycles > Some(Rules::MAX_CYCLES) {
            return Err(ArenaError::OverLimit {
                what: "cycles in a game",
                most: Rules::MAX_CYCLES,
            });
        }
        let millis = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        let clock = Clock {
            budget_ms: self.bot_time.map_or(Clock::default().budget_ms, millis),
            overtime_ms: self.overtime.map_or(Clock::default().overtime_ms, millis),
        };
        Ok(Rules { table: self.utt, max_cycles, backend: self.backend, clock, id_offset: 0 })
    }

    /// The maps, of which there must be at least one.
    pub fn find_maps(&self) -> Result<Vec<NamedMap>, ArenaError> {
        if self.map.is_empty() {
            return Err(ArenaError::NoMap);
        }
        self.map.iter().map(|map| NamedMap::find(map, self.maps.as_deref())).collect()
    }

    /// The map of a single game.
    pub fn find_map(&self) -> Result<NamedMap, ArenaError> {
        if self.map.len() > 1 {
            return Err(ArenaError::SeveralMaps);
        }
        Ok(self.find_maps()?.remove(0))
    }

    /// An arena whose games stop when `interrupt` is raised.
    pub fn arena(&self, interrupt: Interrupt) -> Arena {
        let given = self.microrts.clone().or_else(|| std::env::var("STRATAGEM_MICRORTS").ok());
        let classpath = given.filter(|classpath| !classpath.is_empty());
        Arena::new(Bridge::new(classpath).interrupted_by(interrupt))
    }
}
