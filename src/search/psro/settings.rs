//! The choices that shape self-play.

use serde::{Deserialize, Serialize};

use super::MetaStrategy;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub meta_strategy: MetaStrategy,
    /// The most turns in one iteration, which run side by side. It does not follow the number of
    /// cores, so that results do not. Default 16.
    pub lanes: usize,
    /// A turn may play as many games as this many panels have. Default 35.
    pub turn_panels: u64,
    /// The games of a new lineage's panel. It grows with the root of the games spent on the lineage,
    /// so that a longer run tells smaller differences apart. Default 12.
    pub panel_size: usize,
    /// The part of the turns that starts a lineage, and of the final response's sketches that is blank.
    /// Default 0.25.
    pub new_share: f64,
    /// The part of those that forks from a member, and does not start from nothing. Default 0.7.
    pub fork_share: f64,
    /// The lineage of rank r gets turns in proportion to r to the power of minus this. Default 1.
    pub selection: f64,
    /// The part of the turns, and of the mixture, that goes to the second oracle, if there is one.
    /// Default 0.25.
    pub sparring_share: f64,
    /// The part of the drawn opponents that is perturbed. Default 0.7.
    pub perturbed_share: f64,
    /// The part of a strategy's fitness that the cheap fixed opponents decide, beside a population.
    /// Default 0.15.
    pub fixed_share: f64,
    /// The part that the costly ones decide. Default 0.45.
    pub costly_share: f64,
    /// How many games a candidate may fall behind in a race. Default 0.8.
    pub patience: f64,
    /// What each unit of a strategy's size costs in fitness. Default 0.001.
    pub parsimony: f64,
    /// The part of the games that goes to the final response. Default 0.62.
    pub response_share: f64,
    /// How many niches the final response keeps. Default 28.
    pub niches: usize,
    /// The part of the final response's opponents that are its own strategies. Default 0.3.
    pub own_share: f64,
    /// A niche's strategy plays this many games for each in the root of those spent on the niche.
    /// Default 0.8.
    pub precision: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            meta_strategy: MetaStrategy::default(),
            lanes: 16,
            turn_panels: 35,
            panel_size: 12,
            new_share: 0.25,
            fork_share: 0.7,
            selection: 1.0,
            sparring_share: 0.25,
            perturbed_share: 0.7,
            fixed_share: 0.15,
            costly_share: 0.45,
            patience: 0.8,
            parsimony: 0.001,
            response_share: 0.62,
            niches: 28,
            own_share: 0.3,
            precision: 0.8,
        }
    }
}

impl Settings {
    /// The games of the final response's strategy in a niche on which `spent` have been played.
    pub(super) fn response_games(&self, spent: u64) -> usize {
        self.panel_size + (self.precision * (spent as f64).sqrt()) as usize
    }

    /// The games of a panel for a lineage on which `spent` have been played.
    pub(super) fn panel_games(&self, spent: u64) -> usize {
        /// The games after which a panel has grown by the root of 2.
        const SCALE: f64 = 2_000.0;
        (self.panel_size as f64 * (1.0 + spent as f64 / SCALE).sqrt()) as usize
    }
}
