//! Which engines score moves or play games.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use stratagem::budget::Budget;
use stratagem::chess::engine::{Engine, EngineSettings, Limit};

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
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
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
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    weak_depth: Option<u32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", conflicts_with = "weak_depth", value_parser = value_parser!(u64).range(1..))]
    weak_nodes: Option<u64>,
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
    #[arg(long, value_name = "D", requires = "bot", value_parser = value_parser!(u32).range(1..))]
    bot_depth: Option<u32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", requires = "bot", conflicts_with = "bot_depth", value_parser = value_parser!(u64).range(1..))]
    bot_nodes: Option<u64>,
    /// How many games it plays
    #[arg(long, value_name = "N", default_value_t = 200, requires = "bot", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub bot_games: u64,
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
    #[arg(long, value_name = "D", requires = "baseline", value_parser = value_parser!(u32).range(1..))]
    baseline_depth: Option<u32>,
    /// Limit its searches by nodes instead
    #[arg(long, value_name = "N", requires = "baseline", conflicts_with = "baseline_depth", value_parser = value_parser!(u64).range(1..))]
    baseline_nodes: Option<u64>,
}

fn parse_option(text: &str) -> Result<UciOption, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn limit(nodes: Option<u64>, depth: Option<u32>, default: Limit) -> Limit {
    nodes.map(Limit::Nodes).or(depth.map(Limit::Depth)).unwrap_or(default)
}

impl EngineOptions {
    pub fn settings(&self) -> EngineSettings {
        let limit = limit(self.nodes, self.depth, EngineSettings::default().limit);
        self.settings_of(&self.engine, &self.engine_option, limit)
    }

    fn settings_of(&self, command: &str, options: &[UciOption], limit: Limit) -> EngineSettings {
        let options = options.iter().cloned().collect();
        EngineSettings { command: command.to_owned(), options, limit, timeout: self.engine_timeout }
    }

    /// Starts an engine that uses the cache.
    pub fn start(&self, settings: EngineSettings, budget: &Budget) -> Result<Engine> {
        let default = || Some(dirs::cache_dir()?.join("stratagem/scores"));
        let folder = self.cache.clone().or_else(default).context("give a folder with --cache")?;
        Ok(Engine::start_within(settings, budget)?.cached_in(&folder)?)
    }
}

impl WeakEngineOptions {
    pub fn is_given(&self) -> bool {
        self.weak_engine.is_some()
            || !self.weak_engine_option.is_empty()
            || self.weak_depth.is_some()
            || self.weak_nodes.is_some()
    }

    pub fn settings(&self, strong: &EngineOptions) -> EngineSettings {
        let limit = limit(self.weak_nodes, self.weak_depth, EngineSettings::weak().limit);
        let command = self.weak_engine.as_ref().unwrap_or(&strong.engine);
        strong.settings_of(command, &self.weak_engine_option, limit)
    }
}

impl BaselineOptions {
    pub fn settings(&self, scorer: &EngineOptions) -> Option<EngineSettings> {
        let limit = limit(self.baseline_nodes, self.baseline_depth, Limit::Depth(1));
        Some(scorer.settings_of(self.baseline.as_ref()?, &self.baseline_option, limit))
    }
}

impl BotOptions {
    pub fn settings(&self, scorer: &EngineOptions) -> Option<EngineSettings> {
        let limit = limit(self.bot_nodes, self.bot_depth, Limit::Depth(4));
        Some(scorer.settings_of(self.bot.as_ref()?, &self.bot_option, limit))
    }
}
