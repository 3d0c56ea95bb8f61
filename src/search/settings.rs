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
    clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// A linear model's weak constraints steer edits of the best strategies
    #[default]
    Asp,
    /// Simulated annealing over the same edits, completed at random
    Anneal,
    /// Independent random strategies
    Random,
}

/// The defaults suit scores between 0 and 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub method: Method,
    pub seed: u64,
    /// `false` leaves the linear model out of [`Method::Asp`], as an ablation. Default `true`.
    pub use_model: bool,
    /// Solvers that propose side by side. It does not follow the number of cores, so that results
    /// do not. Default 8.
    pub lanes: usize,
    /// Candidates that each lane proposes in a round. Default 6.
    pub proposals_per_lane: usize,
    /// The most candidates taken from one solve. Default 2.
    pub models_per_solve: usize,
    /// Conflicts that a solve may spend on finding and improving its models. Default 30.
    pub conflicts: u32,
    /// Evaluations between two fits of the model. Default 96.
    pub refit_after: usize,
    /// The ridge penalty on a change of weights. Default 8.
    pub ridge: f64,
    /// The noise on sampled weights, as a share of the model's residual error. Default 0.3.
    pub exploration: f64,
    /// The share of sketches that start from nothing. Default 0.03.
    pub blank_share: f64,
    /// Parents kept for each niche. Default 3.
    pub elites_per_niche: usize,
    /// How much each child lowers its parent's standing, so that a dead end is left. Default 0.0002.
    pub fatigue: f64,
    /// A parent that is this much worse is edited e times less often. Default 0.1.
    pub selection: f64,
    /// Annealing: independent chains. Default 4.
    pub chains: usize,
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
            lanes: 8,
            proposals_per_lane: 6,
            models_per_solve: 2,
            conflicts: 30,
            refit_after: 96,
            ridge: 8.0,
            exploration: 0.3,
            blank_share: 0.03,
            elites_per_niche: 3,
            fatigue: 0.0002,
            selection: 0.1,
            chains: 4,
            temperature: 0.05,
            cooling_rounds: 100,
        }
    }
}

impl Settings {
    pub(super) fn is_steered(&self) -> bool {
        self.method == Method::Asp && self.use_model
    }
}
