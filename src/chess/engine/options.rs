//! Which engines score moves or play games. The fields are the command line's options.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Engine, EngineError, EngineSettings, Limit};
use crate::budget::Budget;

type UciOptions = BTreeMap<String, String>;

/// The engine that scores moves.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct EngineOptions {
    pub engine: String,
    pub engine_option: UciOptions,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    /// In centipawns.
    pub clamp: i32,
    #[serde(with = "crate::budget::time")]
    pub engine_timeout: Duration,
    pub cache: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WeakEngineOptions {
    pub weak_engine: Option<String>,
    pub weak_engine_option: UciOptions,
    pub weak_depth: Option<NonZeroU32>,
    pub weak_nodes: Option<NonZeroU64>,
}

/// An engine whose moves are measured beside the rules'.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BaselineOptions {
    pub baseline: Option<String>,
    pub baseline_option: UciOptions,
    pub baseline_depth: Option<NonZeroU32>,
    pub baseline_nodes: Option<NonZeroU64>,
}

/// An engine that plays the games to learn from.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BotOptions {
    pub bot: Option<String>,
    pub bot_option: UciOptions,
    pub bot_depth: Option<NonZeroU32>,
    pub bot_nodes: Option<NonZeroU64>,
    pub bot_games: Option<NonZeroU64>,
}

impl Default for EngineOptions {
    /// `STRATAGEM_ENGINE` and `STRATAGEM_SCORE_CACHE` name the engine and the cache, if they are set.
    fn default() -> Self {
        let EngineSettings { command, options, timeout, .. } = EngineSettings::default();
        Self {
            engine: std::env::var("STRATAGEM_ENGINE").unwrap_or(command),
            engine_option: options,
            depth: None,
            nodes: None,
            clamp: 1000,
            engine_timeout: timeout,
            cache: std::env::var_os("STRATAGEM_SCORE_CACHE").map(PathBuf::from),
        }
    }
}

fn limit(nodes: Option<NonZeroU64>, depth: Option<NonZeroU32>, default: Limit) -> Limit {
    let depth = depth.map(|depth| Limit::Depth(depth.get()));
    nodes.map(|nodes| Limit::Nodes(nodes.get())).or(depth).unwrap_or(default)
}

impl EngineOptions {
    pub fn settings(&self) -> EngineSettings {
        let limit = limit(self.nodes, self.depth, EngineSettings::default().limit);
        self.settings_of(&self.engine, &self.engine_option, limit)
    }

    fn settings_of(&self, command: &str, options: &UciOptions, limit: Limit) -> EngineSettings {
        let (command, options) = (command.to_owned(), options.clone());
        EngineSettings { command, options, limit, timeout: self.engine_timeout }
    }

    /// Starts an engine that uses the cache.
    pub fn start(&self, settings: EngineSettings, budget: &Budget) -> Result<Engine, EngineError> {
        let default = || Some(dirs::cache_dir()?.join("stratagem/scores"));
        let folder = self.cache.clone().or_else(default).ok_or(EngineError::NoCacheFolder)?;
        Engine::start_within(settings, budget)?.cached_in(&folder)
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

    pub fn games(&self) -> u64 {
        self.bot_games.map_or(200, NonZeroU64::get)
    }
}
