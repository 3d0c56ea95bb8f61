//! What is reported about a rule. A figure is `None` where it has no positions to stand on.
//! The counts of games, and most errors, are also `None` in a record from before they were kept.

use serde::{Deserialize, Serialize};

use super::{Forecast, Provenance};
use crate::stats::enough;

/// The measures of one way of suggesting moves. Divergences are in centipawns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The positions in which it suggests a move.
    pub positions: usize,
    /// The games that those are from, which are the independent observations.
    pub games: Option<usize>,
    /// The positions' share of all positions.
    pub coverage: f64,
    /// The share of them in which the played move is among the suggestions.
    pub accuracy: Option<f64>,
    /// The chance, in them, that a suggestion drawn at random is the played move.
    pub move_match: Option<f64>,
    /// The share of all suggested moves that were played.
    pub precision: Option<f64>,
    /// The share of all played moves that were suggested.
    pub recall: f64,
    /// That of a random move, on the same positions.
    pub random_move_match: Option<f64>,
    /// Those of its positions that the engine scored. The figures below stand on these.
    pub scored_positions: Option<usize>,
    pub scored_games: Option<usize>,
    /// The mean of the expected gap between the scores of the played and the suggested move.
    pub divergence: Option<f64>,
    /// Its standard error, clustered by game.
    pub divergence_error: Option<f64>,
    pub scored_move_match: Option<f64>,
    /// The baselines, on the same positions.
    pub random_divergence: Option<f64>,
    pub engine_best_divergence: Option<f64>,
    pub engine_best_move_match: Option<f64>,
    #[serde(default)]
    pub errors: Errors,
}

/// The standard errors of the [`Figures`] with these names, clustered by game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    pub coverage: Option<f64>,
    pub accuracy: Option<f64>,
    pub move_match: Option<f64>,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub scored_move_match: Option<f64>,
    pub random_divergence: Option<f64>,
    pub engine_best_divergence: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleFigures {
    pub name: String,
    pub literals: usize,
    /// The share of positions in which it is the playbook's first rule to apply; `None` for a helper,
    /// and in a scorecard.
    pub decides: Option<f64>,
    pub decides_error: Option<f64>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// Players to compare with, on all positions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Baselines {
    pub random: Figures,
    /// The move with the highest score. All its figures stand on the scored positions alone.
    pub engine_best: Option<Figures>,
    pub played: Figures,
    /// The move that another engine plays, on the positions that it had time for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine_move: Option<EngineMove>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EngineMove {
    pub engine: String,
    #[serde(flatten)]
    pub figures: Figures,
}

/// A file of rules, measured on one set of positions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub positions: usize,
    /// Repeats of a game count as one.
    pub games: Option<usize>,
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The positions whose moves the engine scored. Divergences stand on these.
    pub scored_positions: usize,
    pub engine: Option<String>,
    pub literals: usize,
    pub rules: Vec<RuleFigures>,
    /// Where one of its rules applies. A record without `with_fallback` has those figures here.
    pub playbook: Figures,
    /// The playbook on all positions, with a random move where no rule applies.
    pub with_fallback: Option<Figures>,
    pub baselines: Baselines,
    /// Only a scorecard gives probabilities. Its other figures are under `playbook`.
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
}

impl Evaluation {
    /// Takes out the engine's figures that stand on too few games.
    pub fn withhold_unreliable_scores(&mut self) {
        let Baselines { random, engine_best, played, engine_move } = &mut self.baselines;
        let rules = self.rules.iter_mut().map(|rule| &mut rule.figures);
        let others =
            [&mut self.playbook, random, played].into_iter().chain(&mut self.with_fallback);
        let others = others.chain(engine_move.iter_mut().map(|it| &mut it.figures));
        let is_unreliable = |it: &Figures| it.scored_games.is_some_and(|games| !enough(games));
        engine_best.take_if(|figures| is_unreliable(figures));
        for figures in rules.chain(others).filter(|figures| is_unreliable(figures)) {
            for figure in [
                &mut figures.divergence,
                &mut figures.divergence_error,
                &mut figures.scored_move_match,
                &mut figures.random_divergence,
                &mut figures.engine_best_divergence,
                &mut figures.engine_best_move_match,
                &mut figures.errors.scored_move_match,
                &mut figures.errors.random_divergence,
                &mut figures.errors.engine_best_divergence,
            ] {
                *figure = None;
            }
        }
    }
}
