//! The conditional logit model: a move's odds are the exponential of its rules' weights.
//!
//! It is fitted by iteratively reweighted least squares, and linfa solves each round's problem.

use itertools::Itertools;
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::{Array1, Array2};
use rayon::prelude::*;

use super::columns::Columns;
use super::draws::Draws;
use super::entry::Entry;
use crate::chess::learn::table::{MAX_MOVES, Moves, indices};
use crate::search::SearchError;
use crate::seed::{self, Random};

/// Beyond this change in a weight, the quadratic picture of the loss is no guide.
pub(super) const LONGEST_STEP: f64 = 2.0;
/// Fitting ends when a round promises to save less than this, in nats over all positions.
const TOLERANCE: f64 = 0.5;
const MAX_ROUNDS: usize = 10;

type Chances = [f32; MAX_MOVES];

pub(super) struct Logit {
    pub entries: Vec<Entry>,
    pub weights: Vec<f64>,
    /// Minus the log-likelihood, with the priors' penalty.
    pub loss: f64,
    chances: Vec<Chances>,
}

#[inline(always)]
fn mass(chances: &Chances, mut moves: Moves) -> f32 {
    let mut sum = 0.0;
    while moves != 0 {
        sum += chances[moves.trailing_zeros() as usize % MAX_MOVES];
        moves &= moves - 1;
    }
    sum
}

/// The Fisher information of the weights of `entries`, with their priors'.
pub(super) fn information(draws: &Draws, entries: &[Entry]) -> Array2<f64> {
    let marks: Vec<_> = entries.par_iter().map(|entry| draws.marks(&entry.words)).collect();
    let line = |one| marks[..=one].iter().map(|it| draws.covariance(&marks[one], it)).collect_vec();
    let lower: Vec<_> = (0..marks.len()).into_par_iter().map(line).collect();
    Array2::from_shape_fn((marks.len(), marks.len()), |(one, other)| {
        let prior = if one == other { entries[one].prior.precision } else { 0.0 };
        lower[one.max(other)][one.min(other)] + prior
    })
}

impl Logit {
    /// The most likely weights, sought from `start`.
    pub fn fit(
        columns: &Columns,
        entries: Vec<Entry>,
        start: Vec<f64>,
    ) -> Result<Self, SearchError> {
        let (mut model, mut damping) = (Self::at(columns, entries, start), 1.0);
        let (random, mut curvature) = (&mut seed::stream(0, &[]), None);
        for _ in 0..if model.entries.is_empty() { 0 } else { MAX_ROUNDS } {
            let gradient = model.gradient(columns, &model.entries);
            let matrix = curvature
                .take()
                .unwrap_or_else(|| information(&model.draws(columns, random), &model.entries));
            let problem = Dataset::new(matrix, gradient);
            let step =
                LinearRegression::new().with_intercept(false).fit(&problem)?.params().clone();
            if step.dot(&problem.targets) / 2.0 < TOLERANCE {
                break;
            }
            let moved = |(weight, step): (&f64, &f64)| {
                weight + damping * step.clamp(-LONGEST_STEP, LONGEST_STEP)
            };
            let weights = model.weights.iter().zip(&step).map(moved).collect();
            match Self::at(columns, model.entries.clone(), weights) {
                next if next.loss < model.loss => (model, damping) = (next, 1.0),
                _ => damping /= 3.0,
            }
            // A short step leaves the curvature much as it was.
            curvature = step.iter().all(|it| it.abs() < 0.3).then_some(problem.records);
        }
        Ok(model)
    }

    fn at(columns: &Columns, entries: Vec<Entry>, weights: Vec<f64>) -> Self {
        let rules =
            entries.iter().zip(&weights).map(|(it, weight)| (&*it.words, weight.exp() as f32));
        let rules = rules.collect_vec();
        let of_row = |(row, &legal): (usize, &Moves)| {
            let mut chances = [1.0; MAX_MOVES];
            for &(words, factor) in &rules {
                // Raising most moves comes to the same as lowering the others.
                let is_most = 2 * words[row].count_ones() > legal.count_ones();
                let (mut moves, factor) = if is_most {
                    (legal ^ words[row], factor.recip())
                } else {
                    (words[row], factor)
                };
                while moves != 0 {
                    chances[moves.trailing_zeros() as usize % MAX_MOVES] *= factor;
                    moves &= moves - 1;
                }
            }
            let total = mass(&chances, legal);
            indices(legal).for_each(|index| chances[index] /= total);
            chances
        };
        let chances: Vec<Chances> = columns.legal.par_iter().enumerate().map(of_row).collect();
        let misfits =
            chances.iter().zip(&columns.played).map(|(it, played)| -mass(it, *played).ln());
        let penalties = entries.iter().zip(&weights).map(|(it, weight)| it.prior.penalty(*weight));
        let loss = misfits.map(f64::from).chain(penalties).sum();
        Self { entries, weights, loss, chances }
    }

    pub fn draws(&self, columns: &Columns, random: &mut Random) -> Draws {
        Draws::new(&self.chances, (&columns.legal, &columns.played), random)
    }

    /// How fast the loss falls along the weight of each of `pool`, which starts with its own rules.
    pub fn gradient(&self, columns: &Columns, pool: &[Entry]) -> Array1<f64> {
        // Few rows at a time, whose chances stay in the processor's cache.
        const ROWS: usize = 256;
        let of_rows = |(number, chances): (usize, &[Chances])| {
            let first = number * ROWS;
            let (legal, played) = (&columns.legal[first..], &columns.played[first..]);
            let surplus = |entry: &Entry| {
                let mut sum = 0.0;
                for (row, &moves) in entry.words[first..first + chances.len()].iter().enumerate() {
                    let rest = legal[row] ^ moves;
                    let is_most = moves.count_ones() > rest.count_ones();
                    let (moves, sign) = if is_most { (rest, -1.0) } else { (moves, 1.0) };
                    sum +=
                        sign * (f32::from(moves & played[row] != 0) - mass(&chances[row], moves));
                }
                f64::from(sum)
            };
            pool.iter().map(surplus).collect::<Array1<_>>()
        };
        let parts: Vec<_> = self.chances.par_chunks(ROWS).enumerate().map(of_rows).collect();
        let weights = self.weights.iter().copied().chain(std::iter::repeat(0.0));
        let priors: Array1<_> =
            pool.iter().zip(weights).map(|(it, at)| it.prior.slope(at)).collect();
        parts.iter().fold(priors, |sum, part| sum + part)
    }
}
