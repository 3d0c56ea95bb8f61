//! Adds up how one way of suggesting moves does, game by game.

use strum::EnumCount;

use super::test_set::Scores;
use super::{Errors, Figures};
use crate::chess::rules::MoveSet;
use crate::stats::{Cluster, Clusters, Estimate};

#[derive(Clone, Copy, EnumCount)]
enum Measure {
    Coverage,
    Decides,
    Accuracy,
    MoveMatch,
    Precision,
    Recall,
    RandomMoveMatch,
    Divergence,
    ScoredMoveMatch,
    RandomDivergence,
    BestDivergence,
    BestMoveMatch,
}

/// What the measures need of one position.
#[derive(Clone, Copy)]
pub(super) struct Answer<'a> {
    pub legal: MoveSet,
    pub played: usize,
    pub scores: Option<&'a Scores>,
}

/// The positions of one game.
#[derive(Clone, Default)]
pub(super) struct GameTally([Cluster; Measure::COUNT]);

impl GameTally {
    pub fn add(&mut self, Answer { legal, played, scores }: Answer, suggested: MoveSet) {
        let mut add = |measure, value, weight| self.0[measure as usize].add(value, weight);
        let move_match = |moves: MoveSet| f64::from(moves.contains(played)) / moves.len() as f64;
        let hit = f64::from(suggested.contains(played));
        add(Measure::Coverage, f64::from(!suggested.is_empty()), 1.0);
        add(Measure::Recall, hit, 1.0);
        if suggested.is_empty() {
            return;
        }
        add(Measure::Accuracy, hit, 1.0);
        add(Measure::MoveMatch, move_match(suggested), 1.0);
        add(Measure::Precision, hit, suggested.len() as f64);
        add(Measure::RandomMoveMatch, move_match(legal), 1.0);
        if let Some(scores) = scores {
            add(Measure::Divergence, scores.divergence(suggested), 1.0);
            add(Measure::ScoredMoveMatch, move_match(suggested), 1.0);
            add(Measure::RandomDivergence, scores.random_divergence, 1.0);
            add(Measure::BestDivergence, scores.divergence(scores.best), 1.0);
            add(Measure::BestMoveMatch, move_match(scores.best), 1.0);
        }
    }

    pub fn add_decision(&mut self, decides: bool) {
        self.0[Measure::Decides as usize].add(decides.into(), 1.0);
    }
}

/// Any number of games.
#[derive(Clone, Default)]
pub(super) struct Tally([Clusters; Measure::COUNT]);

impl Tally {
    pub fn add(&mut self, game: &GameTally) {
        self.0.iter_mut().zip(&game.0).for_each(|(clusters, cluster)| clusters.add(cluster));
    }

    pub fn decides(&self) -> Option<Estimate> {
        self.estimate(Measure::Decides)
    }

    pub fn figures(&self) -> Figures {
        let value = |measure| self.estimate(measure).map(|it| it.value);
        let error = |measure| self.estimate(measure)?.standard_error;
        let share_error = |measure| self.estimate(measure)?.share_error();
        let count = |measure| self.estimate(measure).map_or(0, |it| it.count);
        let games = |measure| Some(self.estimate(measure).map_or(0, |it| it.clusters));
        Figures {
            positions: count(Measure::Accuracy),
            games: games(Measure::Accuracy),
            coverage: value(Measure::Coverage).unwrap_or(0.0),
            accuracy: value(Measure::Accuracy),
            move_match: value(Measure::MoveMatch),
            precision: value(Measure::Precision),
            recall: value(Measure::Recall).unwrap_or(0.0),
            random_move_match: value(Measure::RandomMoveMatch),
            scored_positions: Some(count(Measure::Divergence)),
            scored_games: games(Measure::Divergence),
            divergence: value(Measure::Divergence),
            divergence_error: error(Measure::Divergence),
            scored_move_match: value(Measure::ScoredMoveMatch),
            random_divergence: value(Measure::RandomDivergence),
            engine_best_divergence: value(Measure::BestDivergence),
            engine_best_move_match: value(Measure::BestMoveMatch),
            errors: Errors {
                coverage: share_error(Measure::Coverage),
                accuracy: share_error(Measure::Accuracy),
                move_match: share_error(Measure::MoveMatch),
                precision: share_error(Measure::Precision),
                recall: share_error(Measure::Recall),
                scored_move_match: share_error(Measure::ScoredMoveMatch),
                random_divergence: error(Measure::RandomDivergence),
                engine_best_divergence: error(Measure::BestDivergence),
            },
        }
    }

    fn estimate(&self, measure: Measure) -> Option<Estimate> {
        self.0[measure as usize].estimate()
    }
}
