//! Options that several MicroRTS commands share.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::value_parser;
use stratagem::microrts::arena::{self, Backend, Rules};
use stratagem::microrts::bridge::Bridge;
use stratagem::microrts::sim::UnitTable;

use crate::cli::context::{one_of, parse_time};

#[derive(Debug, clap::Args)]
pub struct MapOptions {
    /// A map's file, its path or name under the engine's maps/, builtin8x8 (any size), or
    /// generated0 (any number)
    #[arg(long, value_name = "MAP")]
    pub map: Vec<String>,
    /// Where to look for maps [default: the engine's maps/]
    #[arg(long, value_name = "DIR")]
    pub maps: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct EngineOption {
    /// Your own MicroRTS build, instead of the packaged engine
    #[arg(long, value_name = "CLASSPATH", env = "STRATAGEM_MICRORTS")]
    microrts: Option<String>,
}

impl EngineOption {
    pub fn bridge(&self) -> Bridge {
        Bridge::new(self.microrts.clone().filter(|classpath| !classpath.is_empty()))
    }
}

#[derive(Debug, clap::Args)]
pub struct GameOptions {
    /// The unit type table: 1 is the original, 2 the competition's
    #[arg(long, value_name = "1|2", default_value = "2",
        value_parser = value_parser!(u8).try_map(UnitTable::try_from))]
    utt: UnitTable,
    /// Draw a game after this many cycles [default: the competition's limit for the map]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Rules::MAX_CYCLES)))]
    max_cycles: Option<u32>,
    /// A Java bot's time for each cycle
    #[arg(long, value_name = "TIME", default_value = "100ms", value_parser = parse_time)]
    bot_time: Duration,
    /// How far a Java bot may go over its time in one game before it loses
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    overtime: Duration,
    #[command(flatten)]
    engine: EngineOption,
}

impl GameOptions {
    /// The library's options for games on `maps`.
    pub fn with(&self, maps: &MapOptions) -> arena::GameOptions {
        arena::GameOptions {
            map: maps.map.clone(),
            maps: maps.maps.clone(),
            utt: self.utt,
            max_cycles: self.max_cycles.and_then(NonZeroU32::new),
            bot_time: Some(self.bot_time),
            overtime: Some(self.overtime),
            microrts: self.engine.microrts.clone(),
            backend: None,
        }
    }
}

/// [`GameOptions`] with a choice of backend.
#[derive(Debug, clap::Args)]
pub struct BackendOptions {
    /// native: our simulator; java: the Java engine; official: also its script interpreter
    /// [default: native, unless a player needs Java]
    #[arg(long, ignore_case = true,
        value_parser = one_of::<Backend>())]
    backend: Option<Backend>,
    #[command(flatten)]
    pub game: GameOptions,
}

impl BackendOptions {
    /// The library's options for games on `maps`.
    pub fn with(&self, maps: &MapOptions) -> arena::GameOptions {
        arena::GameOptions { backend: self.backend, ..self.game.with(maps) }
    }
}
