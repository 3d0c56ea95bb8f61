//! Which engines score moves or play games.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use stratagem::budget::Budget;
use stratagem::chess::engine::{self, Engine, EngineSettings};

use crate::cli::context::parse_time;

type UciOption = (String, String);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineOptions {
    /// The UCI engine that scores moves, with any arguments
    #[arg(long, value_name = "CMD", default_value = "stockfish", env = "STRATAGEM_ENGINE")]
    engine: String,
    /// A UCI option for it; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    engine_option: Vec<UciOption>,
    /// How deep it searches after each move [default: 8]
    #[arg(long, value_name = "D")]
    depth: Option<NonZeroU32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    nodes: Option<NonZeroU64>,
    /// Scores are clamped to this many centipawns either way; a mate is worth as much
    #[arg(long, value_name = "CP", default_value_t = 1000, value_parser = value_parser!(i32).range(1..=30_000))]
    pub clamp: i32,
    /// How long one search may take before the engine is restarted
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    engine_timeout: Duration,
    /// Where scores are kept between runs [default: stratagem/scores in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "STRATAGEM_SCORE_CACHE")]
    cache: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Weak engine")]
pub struct WeakEngineOptions {
    /// The weak engine [default: the command of --engine]
    #[arg(long, value_name = "CMD")]
    weak_engine: Option<String>,
    /// A UCI option for it; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    weak_engine_option: Vec<UciOption>,
    /// How deep it searches [default: 1]
    #[arg(long, value_name = "D")]
    weak_depth: Option<NonZeroU32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", conflicts_with = "weak_depth")]
    weak_nodes: Option<NonZeroU64>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Learning from an engine")]
pub struct BotOptions {
    /// Have this UCI engine play games, and learn from its moves
    #[arg(long, value_name = "CMD", conflicts_with_all = ["games", "puzzles", "player", "min_elo", "max_elo"])]
    bot: Option<String>,
    /// A UCI option for it; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "bot", value_parser = parse_option)]
    bot_option: Vec<UciOption>,
    /// How deep it searches [default: 4]
    #[arg(long, value_name = "D", requires = "bot")]
    bot_depth: Option<NonZeroU32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", requires = "bot", conflicts_with = "bot_depth")]
    bot_nodes: Option<NonZeroU64>,
    /// How many games it plays
    #[arg(long, value_name = "N", default_value_t = 200, requires = "bot", value_parser = value_parser!(u64).range(1..=1_000_000))]
    bot_games: u64,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "An engine as a baseline")]
pub struct BaselineOptions {
    /// Add a row for the moves that this UCI engine plays
    #[arg(long, value_name = "CMD", conflicts_with = "theme")]
    baseline: Option<String>,
    /// A UCI option for it; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "baseline", value_parser = parse_option)]
    baseline_option: Vec<UciOption>,
    /// How deep it searches [default: 1]
    #[arg(long, value_name = "D", requires = "baseline")]
    baseline_depth: Option<NonZeroU32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", requires = "baseline", conflicts_with = "baseline_depth")]
    baseline_nodes: Option<NonZeroU64>,
}

fn parse_option(text: &str) -> Result<UciOption, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl EngineOptions {
    pub fn plain(&self) -> engine::EngineOptions {
        engine::EngineOptions {
            engine: self.engine.clone(),
            engine_option: self.engine_option.iter().cloned().collect(),
            depth: self.depth,
            nodes: self.nodes,
            clamp: self.clamp,
            engine_timeout: self.engine_timeout,
            cache: self.cache.clone(),
        }
    }

    pub fn settings(&self) -> EngineSettings {
        self.plain().settings()
    }

    pub fn start(&self, settings: EngineSettings, budget: &Budget) -> Result<Engine> {
        Ok(self.plain().start(settings, budget)?)
    }
}

impl WeakEngineOptions {
    pub fn plain(&self) -> engine::WeakEngineOptions {
        engine::WeakEngineOptions {
            weak_engine: self.weak_engine.clone(),
            weak_engine_option: self.weak_engine_option.iter().cloned().collect(),
            weak_depth: self.weak_depth,
            weak_nodes: self.weak_nodes,
        }
    }
}

impl BaselineOptions {
    pub fn plain(&self) -> engine::BaselineOptions {
        engine::BaselineOptions {
            baseline: self.baseline.clone(),
            baseline_option: self.baseline_option.iter().cloned().collect(),
            baseline_depth: self.baseline_depth,
            baseline_nodes: self.baseline_nodes,
        }
    }
}

impl BotOptions {
    pub fn plain(&self) -> engine::BotOptions {
        engine::BotOptions {
            bot: self.bot.clone(),
            bot_option: self.bot_option.iter().cloned().collect(),
            bot_depth: self.bot_depth,
            bot_nodes: self.bot_nodes,
            bot_games: NonZeroU64::new(self.bot_games),
        }
    }
}
