//! What a wrong suggestion costs, which is all that tells a playbook from a theme.

use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::table::{MAX_MOVES, Moves, Row};
use crate::budget::Budget;
use crate::chess::engine::Score;
use crate::chess::input::{Example, Puzzle};
use crate::chess::rules::{Clause, Literal, Matcher, Term, lookup, material};
use crate::seed;

/// The mean gap between two moves that keep the same material, in centipawns.
const POSITIONAL_GAP: u16 = 90;
/// What a pawn of material is worth to an engine, in centipawns.
const PAWN: i32 = 130;

/// The examples that are costed between two looks at the clock.
const BATCH: usize = 5_000;

/// The costs of a missed and of a wrongly recognised puzzle. F1 is highest where a rule accepts
/// puzzles whose chance of having the theme is above half of F1, and we aim at an F1 of 0.9.
const MISSED_PUZZLE: u16 = 55;
const WRONG_PUZZLE: u16 = 45;

/// The cost of suggesting a move that was not played: its divergence, and `miss` on top.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveCosts {
    pub clamp: i32,
    pub miss: u16,
}

impl MoveCosts {
    /// Rows whose divergences are estimated from material and mates in one, without an engine.
    /// `negatives` limits how many of the moves not played are examples. Once `budget` has expired,
    /// the remaining examples are left out.
    pub fn rows(
        self,
        examples: &[Example],
        negatives: Option<usize>,
        (seed, budget): (u64, &Budget),
    ) -> Vec<Row> {
        let [mates, allows_mate] = ["gives_mate", "allows_mate"].map(|name| {
            let predicate = lookup(name, 2).expect("it is in the vocabulary");
            let literal = Literal::new(&predicate, vec![Term::POSITION, Term::MOVE], false);
            Matcher::compile(&Clause::rule(vec![literal])).expect("it takes a position and a move")
        });
        let row = |(number, example): (usize, &Example)| {
            let position = example.position.clone();
            let count = position.moves().len();
            let played = position.index_of(example.played).filter(|_| count <= MAX_MOVES)?;
            let (mating, mated) = (mates.moves(&position), allows_mate.moves(&position));
            let material = |side| material::total(position.board(), side);
            let lead = material(position.turn()) - material(!position.turn());
            let estimate = |index| match index {
                _ if mating.contains(index) => Score::Mate(1),
                _ if mated.contains(index) => Score::Mate(-1),
                _ => Score::Centipawns(
                    PAWN * (lead + i32::from(position.outcomes()[index].net_gain)),
                ),
            };
            let mut costs = [0; MAX_MOVES];
            let others = (0..count).filter(|index| *index != played);
            for index in others.clone() {
                costs[index] =
                    self.of(estimate(index), estimate(played)).saturating_add(POSITIONAL_GAP);
            }
            let others = others.sample(
                &mut seed::stream(seed, &[number as u64]),
                negatives.unwrap_or(count).min(count),
            );
            let positives: Moves = 1 << played;
            let examples = others.into_iter().fold(positives, |moves, index| moves | 1 << index);
            let row = Row { position, examples, positives, costs, fallback: 0.0 };
            Some(Row { fallback: row.cost(examples), ..row })
        };
        let mut rows = Vec::new();
        for start in (0..examples.len()).step_by(BATCH) {
            let batch = examples.par_iter().enumerate().skip(start).take(BATCH);
            rows.par_extend(batch.filter_map(row));
            if budget.expired().is_some() {
                break;
            }
        }
        rows
    }

    /// The cost of a move that was not played.
    pub fn of(self, suggested: Score, played: Score) -> u16 {
        let gap = suggested.clamped(self.clamp).abs_diff(played.clamped(self.clamp));
        u16::try_from(gap).unwrap_or(u16::MAX).saturating_add(self.miss)
    }
}

/// One row for each puzzle, whose only example is the solving move.
pub(super) fn theme_rows(puzzles: &[Puzzle], theme: &str) -> Vec<Row> {
    let row = |puzzle: &Puzzle| {
        let (position, has_theme) = (puzzle.position.clone(), puzzle.has_theme(theme));
        let solution = position.index_of(puzzle.solution).filter(|index| *index < MAX_MOVES)?;
        let (cost, fallback) = if has_theme { (0, MISSED_PUZZLE) } else { (WRONG_PUZZLE, 0) };
        let (examples, positives) = (1 << solution, Moves::from(has_theme) << solution);
        Some(Row {
            position,
            examples,
            positives,
            costs: [cost; MAX_MOVES],
            fallback: fallback.into(),
        })
    };
    puzzles.par_iter().filter_map(row).collect()
}
