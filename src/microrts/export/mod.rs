//! Scripts as Java bots, for MicroRTS's own tournaments.
//!
//! ```no_run
//! use stratagem::microrts::arena::Arena;
//! use stratagem::microrts::export::ExportedBot;
//!
//! let bot = ExportedBot::new("org.example.Rush".parse()?, "attack(Worker,closest)".parse()?);
//! stratagem::output::write("rush.jar".as_ref(), bot.jar(&Arena::default())?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod class_name;
mod jar;
mod sources;

use std::fmt::Write;
use std::io;

pub use class_name::ClassName;
use indexmap::IndexMap;
use itertools::iproduct;

use super::arena::NamedMap;
use super::bridge::BridgeError;
use super::script::Script;
use super::sim::Map;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("`{name}` cannot be the bot's class: {reason}; write a name such as org.example.MyBot")]
    ClassName { name: String, reason: String },
    #[error(
        "a bot cannot tell the map {second} from {first}, and they have different scripts; give one"
    )]
    SameMap { first: String, second: String },
    #[error("a bot holds at most {MAX_MAPS} maps")]
    TooManyMaps,
    #[error(transparent)]
    Bridge(#[from] BridgeError),
    #[error("cannot make the jar: {0}")]
    Jar(#[from] io::Error),
}

/// The most maps that one bot may have scripts for.
pub const MAX_MAPS: usize = 1000;

/// A bot that plays a script for each map that it knows, and a fallback on any other.
#[derive(Debug, Clone)]
pub struct ExportedBot {
    class: ClassName,
    fallback: Script,
    /// Each map's name and script, by [`map_key`].
    by_map: IndexMap<u32, (String, Script)>,
}

impl ExportedBot {
    pub fn new(class: ClassName, fallback: Script) -> Self {
        Self { class, fallback, by_map: IndexMap::new() }
    }

    /// Makes the bot play `script` on `map`, from either side.
    pub fn add(&mut self, map: &NamedMap, script: Script) -> Result<(), ExportError> {
        let key = map_key(&map.map);
        match self.by_map.get(&key) {
            Some((_, known)) if *known == script => {}
            Some((first, _)) => {
                return Err(ExportError::SameMap {
                    first: first.clone(),
                    second: map.name.clone(),
                });
            }
            None if self.by_map.len() == MAX_MAPS => return Err(ExportError::TooManyMaps),
            None => _ = self.by_map.insert(key, (map.name.clone(), script)),
        }
        Ok(())
    }
}

/// What `MapKey.java` makes of the map's first state.
fn map_key(map: &Map) -> u32 {
    let (start, [first, second]) = (map.start(), map.start().resources);
    let mut cells: Vec<_> = iproduct!(0..map.height(), 0..map.width())
        .map(|(y, x)| if map.is_wall(x, y) { "#" } else { "." }.to_owned())
        .collect();
    for unit in &start.units {
        let owner = unit.owner.map_or(-1, |side| side as i32);
        let cell = &mut cells[usize::from(unit.x) + usize::from(unit.y) * map.width()];
        _ = write!(cell, "{}{owner},{}", unit.kind, unit.resources);
    }
    crc32fast::hash(format!("{},{first},{second}{}", map.width(), cells.concat()).as_bytes())
}
