//! Positions with the move played and, once scored, what every other move is worth.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Baselines, Evaluation, Figures, RuleFigures};
use crate::budget::{Budget, StopReason};
use crate::chess::engine::{Engine, EngineError, Score, until_stopped};
use crate::chess::input::Example;
use crate::chess::rules::{MoveSet, Position, RuleSet};
use crate::stats::Sample;

/// The examples on which rules are measured.
#[derive(Debug, Clone)]
pub struct TestSet {
    pub(super) cases: Vec<Case>,
    engine: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Case {
    pub position: Position,
    pub played: usize,
    pub scores: Option<Scores>,
}

#[derive(Debug, Clone)]
pub(super) struct Scores {
    /// For each legal move, how far its clamped score is from the played move's.
    gaps: Box<[u32]>,
    pub best: MoveSet,
    random_divergence: f64,
}

impl Scores {
    fn new(scores: &[Score], played: usize, clamp: i32) -> Self {
        let gap = |score: &Score| score.clamped(clamp).abs_diff(scores[played].clamped(clamp));
        let gaps: Box<[u32]> = scores.iter().map(gap).collect();
        let best = (0..scores.len()).max_set_by_key(|&index| scores[index].rank());
        let random_divergence = f64::from(gaps.iter().sum::<u32>()) / gaps.len() as f64;
        Self { gaps, best: best.into_iter().collect(), random_divergence }
    }

    /// The expected gap of a move drawn from `suggested`, which is not empty.
    pub fn divergence(&self, suggested: MoveSet) -> f64 {
        f64::from(suggested.iter().map(|index| self.gaps[index]).sum::<u32>())
            / suggested.len() as f64
    }
}

impl Case {
    fn move_match(&self, suggested: MoveSet) -> f64 {
        f64::from(suggested.contains(self.played)) / suggested.len() as f64
    }

    /// What a playbook plays: its first applying rule's moves, or else any move.
    pub fn playbook_moves(&self, rules: &RuleSet) -> MoveSet {
        rules.suggest(&self.position).map_or_else(|| self.position.all_moves(), |(_, moves)| moves)
    }
}

impl TestSet {
    /// # Panics
    /// If an example's move is not legal in its position.
    pub fn new(examples: Vec<Example>) -> Self {
        let case = |Example { position, played, .. }| {
            let played = position.index_of(played).expect("an example's move is legal");
            Case { position, played, scores: None }
        };
        Self { cases: examples.into_par_iter().map(case).collect(), engine: None }
    }

    /// Has `engine` score every move of the first `limit` positions, within `±clamp` centipawns, in
    /// place of any earlier scores. If the budget stops it sooner, says why.
    pub fn score(
        &mut self,
        engine: &Engine,
        clamp: i32,
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<StopReason>, EngineError> {
        let (scores, stopped) =
            until_stopped(&self.cases[..limit.min(self.cases.len())], |case| {
                let scores = engine.scores(case.position.chess(), case.position.moves(), budget)?;
                Ok(Scores::new(&scores, case.played, clamp))
            })?;
        let mut scores = scores.into_iter();
        self.cases.iter_mut().for_each(|case| case.scores = scores.next());
        self.engine = Some(engine.describe());
        Ok(stopped)
    }

    /// The figures of each rule and of the playbook.
    pub fn evaluate(&self, rules: &RuleSet) -> Evaluation {
        let suggestions: Vec<_> =
            self.cases.par_iter().map(|case| rules.suggest(&case.position)).collect();
        let deciders =
            suggestions.iter().flatten().counts_by(|(index, _)| rules.playbook()[*index].name());
        let in_playbook: std::collections::HashSet<_> =
            rules.playbook().iter().map(|rule| rule.name()).collect();
        let by_rule = rules.rules().par_iter().map(|rule| RuleFigures {
            name: rule.name().to_owned(),
            literals: rule.size(),
            decides: (in_playbook.contains(rule.name()))
                .then(|| self.share(deciders.get(rule.name()).copied().unwrap_or(0))),
            figures: self.figures(|position| rule.moves(position)),
        });
        let covered = suggestions.iter().flatten().count();
        let playbook = self.tally(|case| case.playbook_moves(rules));
        let scored_positions = self.cases.iter().filter(|case| case.scores.is_some()).count();
        let best = |case: &Case| case.scores.as_ref().map_or(MoveSet::EMPTY, |scores| scores.best);
        Evaluation {
            positions: self.cases.len(),
            scored_positions,
            engine: self.engine.clone(),
            literals: rules.size(),
            rules: by_rule.collect(),
            playbook: Figures { positions: covered, coverage: self.share(covered), ..playbook },
            baselines: Baselines {
                random: self.figures(Position::all_moves),
                engine_best: (scored_positions > 0).then(|| self.tally(best)),
                played: self.tally(|case| MoveSet::single(case.played)),
            },
        }
    }

    /// The figures of any way of suggesting moves.
    pub fn figures(&self, suggest: impl Fn(&Position) -> MoveSet + Sync) -> Figures {
        self.tally(|case| suggest(&case.position))
    }

    fn tally(&self, suggest: impl Fn(&Case) -> MoveSet + Sync) -> Figures {
        let suggestions = self.cases.par_iter().with_min_len(512).map(|case| (case, suggest(case)));
        let applying: Vec<_> = suggestions.filter(|(_, moves)| !moves.is_empty()).collect();
        let hits = applying.iter().filter(|(case, moves)| moves.contains(case.played)).count();
        let suggested: usize = applying.iter().map(|(_, moves)| moves.len()).sum();
        let scored = || {
            applying.iter().filter_map(|(case, moves)| Some((*case, case.scores.as_ref()?, *moves)))
        };
        let divergence = Sample::of(scored().map(|(_, scores, moves)| scores.divergence(moves)));
        let hit_rate = |total: usize| (total > 0).then(|| hits as f64 / total as f64);
        Figures {
            positions: applying.len(),
            coverage: self.share(applying.len()),
            accuracy: hit_rate(applying.len()),
            move_match: mean(applying.iter().map(|(case, moves)| case.move_match(*moves))),
            precision: hit_rate(suggested),
            recall: self.share(hits),
            divergence: divergence.map(|sample| sample.mean),
            divergence_error: (divergence.filter(|sample| sample.count > 1))
                .map(|sample| (sample.variance / sample.count as f64).sqrt()),
            random_divergence: mean(scored().map(|(_, scores, _)| scores.random_divergence)),
            random_move_match: mean(
                applying.iter().map(|(case, _)| case.move_match(case.position.all_moves())),
            ),
            engine_best_divergence: mean(
                scored().map(|(_, scores, _)| scores.divergence(scores.best)),
            ),
            engine_best_move_match: mean(
                scored().map(|(case, scores, _)| case.move_match(scores.best)),
            ),
        }
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.cases.len().max(1) as f64
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    Sample::of(values).map(|sample| sample.mean)
}
