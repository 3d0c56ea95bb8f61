//! The choices that shape self-play.

use serde::{Deserialize, Serialize};

use super::MetaStrategy;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub meta_strategy: MetaStrategy,
    /// Rounds of search in one iteration. Default 12.
    pub iteration_rounds: u64,
    /// The games drawn from the mixture are this many times the root of the iteration's number, so
    /// that a longer run tells smaller differences apart. Default 12.
    pub panel_growth: f64,
    /// The most members of the population. Default 120.
    pub population: usize,
    /// The part of the drawn opponents that is perturbed. Default 0.7.
    pub perturbed_share: f64,
    /// The part of a candidate's fitness that the cheap fixed opponents decide, beside a population.
    /// Default 0.2.
    pub fixed_share: f64,
    /// The part that the costly ones decide. Default 0.45.
    pub costly_share: f64,
    /// How far below its bar a candidate may be after the cheap games and still play a costly one.
    /// Default 0.04.
    pub costly_slack: f64,
    /// How much benefit of the doubt a candidate gets in a race. Default 0.3.
    pub patience: f64,
    /// What the linear model is told that an edit costs which changes no game. Without it, harmless
    /// edits would look better than any that risk something. Default 0.15.
    pub no_change_penalty: f64,
    /// What each unit of a strategy's size costs in fitness. Default 0.001.
    pub parsimony: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            meta_strategy: MetaStrategy::default(),
            iteration_rounds: 12,
            panel_growth: 12.0,
            population: 120,
            perturbed_share: 0.7,
            fixed_share: 0.2,
            costly_share: 0.45,
            costly_slack: 0.04,
            patience: 0.3,
            no_change_penalty: 0.15,
            parsimony: 0.001,
        }
    }
}
