//! The loss to second order, in which rules join and leave at once: Goodnight's sweep operator.

use itertools::Itertools;
use ndarray::{Array1, s};

use super::columns::Columns;
use super::draws::Draws;
use super::entry::Entry;
use super::logit::{LONGEST_STEP, Logit, information};
use crate::search::SearchError;

/// A choice from a pool of rules, with the best weights for it.
#[derive(Clone)]
pub(super) struct Quadratic<'a> {
    /// The model's rules, and then the newcomers.
    pub pool: &'a [Entry],
    model: &'a Logit,
    is_chosen: Vec<bool>,
    /// The normal equations, with their right side as the last row and column, swept on the chosen.
    matrix: Vec<Vec<f64>>,
}

impl<'a> Quadratic<'a> {
    /// At first the model's own rules are chosen.
    pub fn new(columns: &Columns, (model, draws): (&'a Logit, &Draws), pool: &'a [Entry]) -> Self {
        let (information, own) = (information(draws, pool), model.entries.len());
        let weights = Array1::from(model.weights.clone());
        let side = model.gradient(columns, pool) + information.slice(s![.., ..own]).dot(&weights);
        let lines = information.rows().into_iter().zip(&side);
        let mut matrix =
            lines.map(|(line, end)| [line.to_vec(), vec![*end]].concat()).collect_vec();
        matrix.push([side.to_vec(), vec![0.0]].concat());
        let mut quadratic = Self { pool, model, is_chosen: vec![false; pool.len()], matrix };
        (0..own).for_each(|rule| quadratic.toggle(rule));
        quadratic
    }

    /// Brings a rule in, or takes it out.
    pub fn toggle(&mut self, rule: usize) {
        let (pivot, sign) =
            (self.matrix[rule].clone(), if self.is_chosen[rule] { -1.0 } else { 1.0 });
        for (line, entry) in self.matrix.iter_mut().zip(&pivot) {
            let share = entry / pivot[rule];
            line.iter_mut().zip(&pivot).for_each(|(own, other)| *own -= share * other);
            line[rule] = sign * share;
        }
        self.matrix[rule] = pivot.iter().map(|entry| sign * entry / pivot[rule]).collect();
        self.matrix[rule][rule] = -pivot[rule].recip();
        self.is_chosen[rule] ^= true;
    }

    pub fn chosen(&self) -> impl Iterator<Item = usize> + Clone {
        self.is_chosen.iter().positions(|it| *it)
    }

    pub fn is_chosen(&self, rule: usize) -> bool {
        self.is_chosen[rule]
    }

    /// Up to a constant.
    pub fn loss(&self) -> f64 {
        self.matrix[self.pool.len()][self.pool.len()] / 2.0
    }

    fn end(&self, rule: usize) -> f64 {
        self.matrix[rule][self.pool.len()]
    }

    /// What toggling a rule would add to the loss.
    pub fn cost_of(&self, rule: usize) -> f64 {
        -self.end(rule).powi(2) / self.matrix[rule][rule] / 2.0
    }

    /// The same for bringing in `new` and then taking out `old`.
    pub fn cost_of_swap(&self, new: usize, old: usize) -> f64 {
        let share = self.matrix[old][new] / self.matrix[new][new];
        let variance = share * self.matrix[old][new] - self.matrix[old][old];
        self.cost_of(new) + (self.end(old) - share * self.end(new)).powi(2) / variance / 2.0
    }

    /// What it would cost to give two chosen rules one weight.
    pub fn cost_of_tie(&self, one: usize, other: usize) -> f64 {
        let variance =
            2.0 * self.matrix[one][other] - self.matrix[one][one] - self.matrix[other][other];
        (self.end(one) - self.end(other)).powi(2) / variance / 2.0
    }

    /// The model with the chosen rules, fitted exactly.
    pub fn fit(&self, columns: &Columns) -> Result<Logit, SearchError> {
        let start = |rule: usize| {
            let old = self.model.weights.get(rule).copied().unwrap_or(0.0);
            old + (self.end(rule) - old).clamp(-LONGEST_STEP, LONGEST_STEP)
        };
        let (entries, weights) = self.chosen().map(|it| (self.pool[it].clone(), start(it))).unzip();
        Logit::fit(columns, entries, weights)
    }
}
