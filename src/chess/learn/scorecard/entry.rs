//! A rule that is in a scorecard or may join it.

use std::sync::Arc;

use super::columns::Columns;
use crate::chess::learn::body::Body;
use crate::chess::learn::table::Moves;

/// A normal prior on a weight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Prior {
    pub precision: f64,
    /// The mean times the precision.
    pub pull: f64,
}

impl Prior {
    /// It keeps the weight of a rule that never fails finite.
    pub const VAGUE: Self = Self { precision: 0.5, pull: 0.0 };

    /// Minus the logarithm of its density, against that of a weight of 0.
    pub fn penalty(self, weight: f64) -> f64 {
        weight * (self.precision * weight / 2.0 - self.pull)
    }

    pub fn slope(self, weight: f64) -> f64 {
        self.pull - self.precision * weight
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub clauses: Vec<Body>,
    /// Its moves in each row.
    pub words: Arc<[Moves]>,
    pub literals: usize,
    pub prior: Prior,
}

impl Entry {
    pub fn new(columns: &Columns, clauses: Vec<Body>, prior: Prior) -> Self {
        let mut words = vec![0; columns.legal.len()];
        for body in &clauses {
            let own = columns.of(body, columns.legal.len());
            words.iter_mut().zip(own).for_each(|(word, moves)| *word |= moves);
        }
        let literals = clauses.iter().map(|body| body.size(columns.table.bias)).sum();
        Self { clauses, words: words.into(), literals, prior }
    }

    /// One rule with the clauses of both.
    pub fn joined(&self, other: &Self) -> Self {
        let (one, two) = (self.prior, other.prior);
        Self {
            clauses: [&self.clauses[..], &other.clauses].concat(),
            words: self.words.iter().zip(&*other.words).map(|(a, b)| a | b).collect(),
            literals: self.literals + other.literals,
            prior: Prior { precision: one.precision + two.precision, pull: one.pull + two.pull },
        }
    }

    /// Whether it comes from the scorecard that learning started with.
    pub fn is_inherited(&self) -> bool {
        self.prior.pull != 0.0
    }
}
