//! What is reported about a rule. A figure is `None` where it has no positions to stand on.

use serde::{Deserialize, Serialize};

/// The measures of one way of suggesting moves. Divergences are in centipawns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The positions in which it suggests a move.
    pub positions: usize,
    /// Their share of all positions.
    pub coverage: f64,
    /// The share of them in which the played move is among the suggestions.
    pub accuracy: Option<f64>,
    /// The chance, in them, that a suggestion drawn at random is the played move.
    pub move_match: Option<f64>,
    /// The share of all suggested moves that were played.
    pub precision: Option<f64>,
    /// The share of all played moves that were suggested.
    pub recall: f64,
    /// The mean of the expected gap between the scores of the played and the suggested move.
    pub divergence: Option<f64>,
    /// Its standard error.
    pub divergence_error: Option<f64>,
    /// The baselines, on the same positions.
    pub random_divergence: Option<f64>,
    pub random_move_match: Option<f64>,
    pub engine_best_divergence: Option<f64>,
    pub engine_best_move_match: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleFigures {
    pub name: String,
    pub literals: usize,
    /// The share of positions in which it is the playbook's first rule to apply; `None` for a helper.
    pub decides: Option<f64>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// Three players to compare with, on all positions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Baselines {
    pub random: Figures,
    /// The move with the highest score, on the scored positions.
    pub engine_best: Option<Figures>,
    pub played: Figures,
}

/// A file of rules, measured on one set of positions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub positions: usize,
    /// The positions whose moves the engine scored. Divergences stand on these.
    pub scored_positions: usize,
    pub engine: Option<String>,
    pub literals: usize,
    pub rules: Vec<RuleFigures>,
    /// On all positions, with a random move where no rule applies. Its `positions` and `coverage`
    /// count only those where one does.
    pub playbook: Figures,
    pub baselines: Baselines,
}
