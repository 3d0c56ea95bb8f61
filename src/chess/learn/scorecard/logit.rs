//! The conditional logit model: a move's odds are the exponential of its rules' weights.
//!
//! It is fitted by iteratively reweighted least squares, and linfa solves each round's problem.

use std::sync::Arc;

use itertools::Itertools;
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::{Array1, Array2};

use super::columns::Columns;
use crate::chess::learn::table::{MAX_MOVES, Moves, indices};
use crate::chess::rules::LOG_ODDS_PER_POINT;
use crate::search::SearchError;

/// The precision of a normal prior on each weight. It keeps that of a rule that never fails finite.
const RIDGE: f64 = 0.5;
/// Beyond this change in a weight, the quadratic picture of the loss is no guide.
const LONGEST_STEP: f64 = 2.5;
/// Fitting ends when a round promises to save less than this, in nats over all positions.
const TOLERANCE: f64 = 0.3;
const MAX_ROUNDS: usize = 12;

/// The moves of one rule in each row.
pub(super) type Words = Arc<[Moves]>;

pub(super) struct Logit {
    pub rules: Vec<Words>,
    pub weights: Array1<f64>,
    /// Minus the log-likelihood, with the prior's penalty.
    pub loss: f64,
    chances: Vec<[f32; MAX_MOVES]>,
    /// For each rule and row, the chance that one of the rule's moves is played.
    masses: Vec<Vec<f32>>,
    gradient: Array1<f64>,
    information: Array2<f64>,
    covariance: Array2<f64>,
}

/// What one more rule would do, to second order.
pub(super) struct Addition {
    pub saving: f64,
    /// The weights with it, its own last.
    pub weights: Vec<f64>,
    /// What it would then cost to drop each of the others.
    pub drop_costs: Vec<f64>,
}

#[inline(always)]
fn mass(chances: &[f32; MAX_MOVES], mut moves: Moves) -> f32 {
    let mut sum = 0.0;
    while moves != 0 {
        sum += chances[moves.trailing_zeros() as usize % MAX_MOVES];
        moves &= moves - 1;
    }
    sum
}

/// The best step along one weight, and what it saves.
fn step_along(slope: f64, curvature: f64) -> (f64, f64) {
    let step = (slope / curvature).clamp(-LONGEST_STEP, LONGEST_STEP);
    (step, step * (slope - step * curvature / 2.0))
}

fn solve(matrix: &Array2<f64>, target: Array1<f64>) -> Result<Array1<f64>, SearchError> {
    let regression = LinearRegression::new().with_intercept(false);
    Ok(regression.fit(&Dataset::new(matrix.clone(), target))?.params().clone())
}

impl Logit {
    /// The most likely weights, sought from `start`.
    pub fn fit(columns: &Columns, rules: Vec<Words>, start: Vec<f64>) -> Result<Self, SearchError> {
        let mut model = Self::at(columns, rules, start.into());
        let (count, mut damping) = (model.rules.len(), 1.0);
        for _ in (0..MAX_ROUNDS).take_while(|_| count > 0) {
            let step = solve(&model.information, model.gradient.clone())?;
            if step.dot(&model.gradient) / 2.0 < TOLERANCE {
                break;
            }
            let longest = step.iter().fold(LONGEST_STEP, |most, it| most.max(it.abs()));
            let weights = &model.weights + &(step * (damping * LONGEST_STEP / longest));
            match Self::at(columns, model.rules.clone(), weights) {
                next if next.loss < model.loss => (model, damping) = (next, 1.0),
                _ => damping /= 3.0,
            }
        }
        for (rule, unit) in Array2::<f64>::eye(count).rows().into_iter().enumerate() {
            model.covariance.row_mut(rule).assign(&solve(&model.information, unit.to_owned())?);
        }
        Ok(model)
    }

    fn at(columns: &Columns, rules: Vec<Words>, weights: Array1<f64>) -> Self {
        let (count, rows) = (rules.len(), columns.legal.len());
        let factors = weights.iter().map(|weight| weight.exp() as f32).collect_vec();
        let mut chances = vec![[0.0; MAX_MOVES]; rows];
        let mut masses = vec![vec![0.0; rows]; count];
        let (mut gradient, mut information) = (vec![0.0; count], vec![0.0; count * count]);
        let mut loss = RIDGE * weights.dot(&weights) / 2.0;
        // The rules that tell a row's moves apart.
        let mut telling: Vec<(usize, Moves, f32)> = Vec::new();
        for (row, chances) in chances.iter_mut().enumerate() {
            let (legal, played) = (columns.legal[row], columns.played[row]);
            indices(legal).for_each(|index| chances[index] = 1.0);
            telling.clear();
            for (rule, words) in rules.iter().enumerate() {
                let moves = words[row];
                if moves == legal {
                    masses[rule][row] = 1.0;
                } else if moves != 0 {
                    indices(moves).for_each(|index| chances[index] *= factors[rule]);
                    telling.push((rule, moves, 0.0));
                }
            }
            let total = mass(chances, legal);
            indices(legal).for_each(|index| chances[index] /= total);
            loss -= f64::from(mass(chances, played)).ln();
            for place in 0..telling.len() {
                let (rule, moves, _) = telling[place];
                let own = mass(chances, moves);
                (telling[place].2, masses[rule][row]) = (own, own);
                gradient[rule] += f64::from(moves & played != 0) - f64::from(own);
                let line = &mut information[rule * count..];
                for &(other, its_moves, its_mass) in &telling[..place + 1] {
                    line[other] += f64::from(mass(chances, moves & its_moves) - own * its_mass);
                }
            }
        }
        let information = Array2::from_shape_fn((count, count), |(one, other)| {
            information[one.max(other) * count + one.min(other)] + RIDGE * f64::from(one == other)
        });
        let gradient = Array1::from(gradient) - RIDGE * &weights;
        let covariance = Array2::zeros((count, count));
        Self { rules, weights, loss, chances, masses, gradient, information, covariance }
    }

    /// What a rule with `words`, from the row `first` on, would save there if no other weight moved
    /// but that of `parent`, a rule of the model that has all its moves.
    pub fn promise(
        &self,
        columns: &Columns,
        (first, words): (usize, &[Moves]),
        parent: Option<usize>,
    ) -> f64 {
        let (mut slope, mut curvature, mut shared) = (0.0, 0.0, 0.0);
        for (row, &moves) in (first..).zip(words) {
            if moves != 0 {
                let own = mass(&self.chances[row], moves);
                slope += f32::from(moves & columns.played[row] != 0) - own;
                curvature += own * (1.0 - own);
                shared += parent.map_or(0.0, |parent| own * (1.0 - self.masses[parent][row]));
            }
        }
        let (mut slope, mut curvature) = (f64::from(slope), f64::from(curvature));
        if let Some(parent) = parent {
            let (mut its_slope, mut its_curvature) = (0.0, RIDGE);
            for row in first..first + words.len() {
                let own = f64::from(self.masses[parent][row]);
                its_slope += f64::from(self.rules[parent][row] & columns.played[row] != 0) - own;
                its_curvature += own * (1.0 - own);
            }
            let share = f64::from(shared) / its_curvature;
            (slope, curvature) = (slope - share * its_slope, curvature - share * f64::from(shared));
        }
        step_along(slope, curvature.max(0.0) + RIDGE).1
    }

    /// What a rule with `words` in all rows would do, with every other weight free to move.
    pub fn addition(&self, columns: &Columns, words: &[Moves]) -> Addition {
        let is_telling = |row: &usize| words[*row] != 0 && words[*row] != columns.legal[*row];
        let telling = columns.all_rows().filter(is_telling);
        let telling = telling.map(|row| (row, mass(&self.chances[row], words[row]))).collect_vec();
        let (mut slope, mut curvature) = (0.0, RIDGE);
        let mut shared = vec![0.0; self.rules.len()];
        for &(row, own) in &telling {
            let (moves, chances) = (words[row], &self.chances[row]);
            slope += f64::from(moves & columns.played[row] != 0) - f64::from(own);
            curvature += f64::from(own * (1.0 - own));
            for (rule, sum) in shared.iter_mut().enumerate() {
                let both = mass(chances, moves & self.rules[rule][row]);
                *sum += f64::from(both - own * self.masses[rule][row]);
            }
        }
        let shared = Array1::from(shared);
        let overlap: Array1<f64> =
            self.covariance.rows().into_iter().map(|line| line.dot(&shared)).collect();
        let curvature = (curvature - shared.dot(&overlap)).max(RIDGE);
        let (step, saving) = step_along(slope - overlap.dot(&self.gradient), curvature);
        let weights = &self.weights - &(&overlap * step);
        let drop_cost = |rule: usize| {
            let variance = self.covariance[(rule, rule)] + overlap[rule].powi(2) / curvature;
            weights[rule].powi(2) / variance / 2.0
        };
        let drop_costs = (0..self.rules.len()).map(drop_cost).collect();
        Addition { saving, drop_costs, weights: weights.into_iter().chain([step]).collect() }
    }

    /// Whole points near the weights. Where rules overlap, one makes up for another's rounding.
    pub fn points(&self) -> Vec<i32> {
        let exact = &self.weights / LOG_ODDS_PER_POINT;
        let mut points = exact.mapv(f64::round);
        for rule in (0..MAX_ROUNDS).flat_map(|_| 0..exact.len()) {
            let pull = self.information.row(rule).dot(&(&exact - &points));
            points[rule] += (pull / self.information[(rule, rule)]).round();
        }
        points.iter().map(|points| *points as i32).collect()
    }
}
