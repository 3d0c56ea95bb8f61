//! An evaluation, position by position.

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::CastlingMode;

use super::test_set::Case;
use super::{EvalFigures, EvalOutcome, TestSet, label_puzzles};
use crate::chess::input::Puzzle;
use crate::chess::rules::{MoveSet, RuleSet};

#[derive(Debug)]
pub(super) enum Examples {
    Moves(TestSet),
    Puzzles(Vec<Puzzle>),
}

/// What the rules made of one example. Moves are in UCI notation.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum PositionRow<'a> {
    Move {
        /// From 0; positions of one game are not independent.
        game: usize,
        fen: String,
        played: String,
        legal_moves: usize,
        /// The rule of a playbook that decides.
        rule: Option<&'a str>,
        /// Empty where no rule applies; the figures are then those of a random move.
        suggested: Vec<String>,
        move_match: f64,
        divergence: Option<f64>,
        random_divergence: Option<f64>,
    },
    Puzzle {
        fen: String,
        solution: String,
        positive: bool,
        /// Whether each rule holds for the solution.
        rules: IndexMap<&'a str, bool>,
    },
}

impl EvalOutcome {
    /// A row for each example that the figures stand on.
    pub fn by_position(&self) -> impl ParallelIterator<Item = PositionRow<'_>> {
        let (mut cases, mut puzzles) = (Vec::new(), Vec::new());
        match (&self.figures, &self.examples) {
            (EvalFigures::Moves(figures), Examples::Moves(test_set)) => {
                let games = test_set.games.values().enumerate();
                let all = games.flat_map(|(game, it)| it.iter().map(move |at| (game, *at)));
                let reached = all.take(figures.evaluation.positions);
                cases.extend(reached.map(|(game, at)| (game, &test_set.cases[at])));
            }
            (EvalFigures::Theme(figures), Examples::Puzzles(all)) => {
                let labels = label_puzzles(all, &figures.theme).unwrap_or_default();
                puzzles = all.iter().zip(labels).take(figures.puzzles).collect_vec();
            }
            _ => unreachable!("figures are made of their own kind of example"),
        }
        let moves = cases.into_par_iter().map(|(game, case)| move_row(&self.rules, game, case));
        moves.chain(puzzles.into_par_iter().map(|(it, label)| puzzle_row(&self.rules, it, label)))
    }
}

fn move_row<'a>(rules: &'a RuleSet, game: usize, case: &Case) -> PositionRow<'a> {
    let position = case.position.bare_copy();
    let suggestion = rules.suggest(&position);
    let moves = suggestion.map_or_else(|| position.all_moves(), |(_, moves)| moves);
    let is_hit = position.index_of(case.played).is_some_and(|played| moves.contains(played));
    PositionRow::Move {
        game,
        fen: position.fen(),
        played: case.played.to_uci(CastlingMode::Standard).to_string(),
        legal_moves: position.moves().len(),
        rule: suggestion
            .filter(|_| rules.points().is_none())
            .map(|(at, _)| rules.playbook()[at].name()),
        suggested: suggestion.map(|(_, moves)| position.uci(moves)).unwrap_or_default(),
        move_match: f64::from(is_hit) / moves.len() as f64,
        divergence: case.scores.as_ref().map(|scores| scores.divergence(moves)),
        random_divergence: case.scores.as_ref().map(|scores| scores.random_divergence),
    }
}

fn puzzle_row<'a>(rules: &'a RuleSet, puzzle: &Puzzle, positive: bool) -> PositionRow<'a> {
    let position = puzzle.position.bare_copy();
    let solution = position.index_of(puzzle.solution).map_or(MoveSet::EMPTY, MoveSet::single);
    let playbook = rules.playbook().iter();
    let holding = playbook.map(|it| (it.name(), !it.moves_among(&position, solution).is_empty()));
    PositionRow::Puzzle {
        fen: position.fen(),
        solution: puzzle.solution.to_uci(CastlingMode::Standard).to_string(),
        positive,
        rules: holding.collect(),
    }
}
