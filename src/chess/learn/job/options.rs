//! The options of `chess learn`. The fields are the command line's, which its `--help` describes.

use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use crate::chess::engine::{BotOptions, EngineOptions};
use crate::chess::input::InputOptions;
use crate::chess::learn::{Bounds, LearnError, Method, Settings, SpaceOptions};

/// What is learned from games.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Form {
    /// An ordered list of rules: the first that applies decides.
    #[default]
    Playbook,
    /// Rules with points: the move with most is played.
    Scorecard,
}

/// What an ablation can leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Model,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LearnOptions {
    pub form: Form,
    /// The theme of the puzzles to learn, or the name for a concept of labelled moves.
    pub theme: Option<String>,
    #[serde(with = "crate::budget::optional_time")]
    pub time: Option<Duration>,
    pub rules: Option<NonZeroU64>,
    pub no_engine: bool,
    pub out: Option<PathBuf>,
    #[serde(flatten)]
    pub space: SpaceOptions,
    #[serde(flatten)]
    pub search: SearchOptions,
    #[serde(flatten)]
    pub input: InputOptions,
    #[serde(flatten)]
    pub bot: BotOptions,
    #[serde(flatten)]
    pub engine: EngineOptions,
}

/// Changes to the default [`Settings`].
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchOptions {
    pub method: Option<Method>,
    pub without: Option<Part>,
    pub no_refine: bool,
    pub max_rules: Option<NonZeroU16>,
    pub max_literals: Option<NonZeroU16>,
    pub literal_cost: Option<f32>,
    pub miss_cost: Option<u16>,
    pub min_recall: Option<f64>,
    pub min_precision: Option<f64>,
    pub negatives: Option<NonZeroU16>,
    pub patience: Option<NonZeroU64>,
    pub engine_positions: Option<usize>,
}

impl SearchOptions {
    pub(super) fn settings(&self, defaults: Settings) -> Result<Settings, LearnError> {
        for (name, value, most) in [
            ("max-rules", self.max_rules.map(|it| it.get().into()), 100.0),
            ("literal-cost", self.literal_cost.map(f64::from), 10_000.0),
            ("miss-cost", self.miss_cost.map(f64::from), 10_000.0),
            ("min-recall", self.min_recall, 1.0),
            ("min-precision", self.min_precision, 1.0),
            ("clamp", Some(defaults.clamp.into()), 30_000.0),
        ] {
            if let Some(value) = value.filter(|value| !(0.0..=most).contains(value)) {
                let problem = format!("--{name} is {value}; give a number from 0 to {most}");
                return Err(LearnError::Usage(problem));
            }
        }
        let count = |given: NonZeroU16| usize::from(given.get());
        Ok(Settings {
            method: self.method.unwrap_or(defaults.method),
            without_model: self.without == Some(Part::Model),
            refine: !self.no_refine,
            max_rules: self.max_rules.map_or(defaults.max_rules, count),
            max_literals: self.max_literals.map_or(defaults.max_literals, count),
            literal_cost: self.literal_cost.unwrap_or(defaults.literal_cost),
            miss_cost: self.miss_cost.unwrap_or(defaults.miss_cost),
            bounds: Bounds {
                min_recall: self.min_recall.unwrap_or(defaults.bounds.min_recall),
                min_precision: self.min_precision.unwrap_or(defaults.bounds.min_precision),
            },
            negatives: self.negatives.map(count),
            patience: self.patience.map_or(defaults.patience, NonZeroU64::get),
            engine_positions: self.engine_positions.unwrap_or(defaults.engine_positions),
            ..defaults
        })
    }
}
