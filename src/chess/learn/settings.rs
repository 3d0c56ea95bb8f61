//! The choices that shape learning.

use serde::{Deserialize, Serialize};

use super::Bounds;

/// How the solver's rules are chosen for testing.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// Generate, test, constrain: shortest first, pruning the specialisations of failures. The list
    /// is built from these rules and from unsteered edits of them.
    Ilp,
    /// A linear model steers the solver's edits of the best rules.
    #[default]
    Model,
}

/// The defaults are for playbooks; see [`Settings::for_themes`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    /// The same search with nothing to steer the solver, as an ablation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub without_model: bool,
    pub seed: u64,
    pub bounds: Bounds,
    /// How many of a position's other moves are negative examples; `None` takes all.
    pub negatives: Option<usize>,
    /// `false` builds the list from the solver's rules as they are.
    pub refine: bool,
    /// A playbook's rules, helpers included, or a theme's clauses.
    pub max_rules: usize,
    /// In the whole file.
    pub max_literals: usize,
    /// How much each literal must lower the mean cost of an example; in a scorecard, the log-loss
    /// in thousandths of a nat.
    pub literal_cost: f32,
    /// What a move that was not played costs on top of its divergence, in centipawns.
    pub miss_cost: u16,
    /// Scores are clamped to this many centipawns either way.
    pub clamp: i32,
    /// Attempts in a row to improve the list that may fail before learning ends.
    pub patience: u64,
    /// The most held-back positions that the engine scores to choose a list, and again to measure it.
    pub engine_positions: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::default(),
            without_model: false,
            seed: 0,
            bounds: Bounds { min_recall: 0.002, min_precision: 0.0 },
            negatives: None,
            refine: true,
            max_rules: 12,
            max_literals: 60,
            literal_cost: 0.03,
            miss_cost: 100,
            clamp: 1000,
            patience: 150,
            engine_positions: 300,
        }
    }
}

impl Settings {
    pub fn for_scorecards() -> Self {
        Self {
            method: Method::Ilp,
            max_rules: 40,
            max_literals: 100,
            patience: 8,
            ..Self::default()
        }
    }

    /// At most four clauses. A theme may be rare, so a literal has no cost beyond chance.
    pub fn for_themes() -> Self {
        Self { max_rules: 4, literal_cost: 0.0, ..Self::default() }
    }
}
