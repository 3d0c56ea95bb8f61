//! The choices that shape a search.

use serde::{Deserialize, Serialize};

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
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Method {
    /// A linear model's weak constraints steer edits of the best strategies
    #[default]
    Asp,
    /// Simulated annealing over the same edits, completed at random
    Anneal,
    /// Independent random strategies
    Random,
}

/// What the linear model learns of a candidate, beside its parent or else the best so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// The difference in score.
    #[default]
    Difference,
    /// 1 if it is better, and otherwise -1. Where most edits do harm, an edit that changes nothing
    /// has the best difference, but no better a verdict.
    Verdict,
}

/// The defaults suit scores between 0 and 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub method: Method,
    pub seed: u64,
    /// `false` leaves the linear model out of [`Method::Asp`], as an ablation. Default `true`.
    pub use_model: bool,
    pub target: Target,
    /// Solvers that propose side by side. It does not follow the number of cores, so that results
    /// do not. Default 8.
    pub lanes: usize,
    /// Sketches that each lane completes in a round. Default 1.
    pub solves_per_lane: usize,
    /// The most candidates taken from one solve. Default 4.
    pub models_per_solve: usize,
    /// Conflicts that a solve may spend on finding and improving its models. Default 60.
    pub conflicts: u32,
    /// How far below its parent a child may be predicted, on average, as a share of the model's
    /// residual error. Default 0.6.
    pub slack: f64,
    /// Evaluations between two fits of the model. Default 100.
    pub refit_after: usize,
    /// The ridge penalty on a change of weights. Default 8.
    pub ridge: f64,
    /// The noise on sampled weights, as a share of the model's residual error. Default 0.4.
    pub exploration: f64,
    /// The share of sketches that start from nothing. Default 0.1.
    pub blank_share: f64,
    /// Parents kept for each niche. Default 2.
    pub elites_per_niche: usize,
    /// Parents kept in all. Default 32.
    pub parents: usize,
    /// How much worse than its parent a child may be if it enters another niche. Default 0.25.
    pub leap: f64,
    /// How much each child lowers its parent's standing, so that a dead end is left. Default 0.0004.
    pub aging: f64,
    /// How much worse than an aged parent its child may be. Default 0.1.
    pub drift: f64,
    /// The parent of rank r is edited in proportion to r to the power of minus this. Default 0.8.
    pub selection: f64,
    /// Annealing: the temperature at the start of each cycle. Default 0.05.
    pub temperature: f64,
    /// Annealing: rounds in which the temperature falls tenfold, before it is raised again.
    /// Default 100.
    pub cooling_rounds: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Asp,
            seed: 0,
            use_model: true,
            target: Target::default(),
            lanes: 8,
            solves_per_lane: 1,
            models_per_solve: 4,
            conflicts: 60,
            slack: 0.6,
            refit_after: 100,
            ridge: 8.0,
            exploration: 0.4,
            blank_share: 0.1,
            elites_per_niche: 2,
            parents: 32,
            leap: 0.25,
            aging: 0.0004,
            drift: 0.1,
            selection: 0.8,
            temperature: 0.05,
            cooling_rounds: 100,
        }
    }
}

impl Settings {
    /// Whether the linear model steers the solver.
    pub(crate) fn is_steered(&self) -> bool {
        self.use_model && self.method == Method::Asp
    }
}
