//! The linear model from features to score, and its form as weak constraints.

use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::{Link, TweedieRegressor};
use ndarray::{Array1, Array2};
use rand::Rng;
use rand_distr::StandardNormal;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::SearchError;
use crate::seed::Random;
use crate::solver::{Program, Term};
use crate::source::Source;

/// Weights are multiplied by this and rounded, because clingo's costs are integers.
pub const WEIGHT_SCALE: f64 = 10_000.0;
/// Leaves room to add and subtract weights within clingo's 32 bits.
const MAX_SCALED_WEIGHT: f64 = 1e8;
const FORMAT_VERSION: i32 = 1;
/// What is left of a weight and its evidence after each fit, so that the model follows the search.
const MEMORY: f64 = 0.97;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    intercept: f64,
    weights: IndexMap<Term, Weight, FxBuildHasher>,
    /// The root mean square error of the last fit.
    residual: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Weight {
    value: f64,
    /// How many recent samples told this feature's presence from its absence.
    evidence: f64,
}

impl LinearModel {
    pub fn weight(&self, feature: Term) -> f64 {
        self.weights.get(&feature).map_or(0.0, |weight| weight.value)
    }

    /// The weights, largest in magnitude first.
    pub fn weights(&self) -> Vec<(Term, f64)> {
        let mut weights: Vec<_> = self.weights.iter().map(|(term, w)| (*term, w.value)).collect();
        weights.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        weights
    }

    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    pub fn predict(&self, features: &[Term]) -> f64 {
        self.intercept + features.iter().map(|feature| self.weight(*feature)).sum::<f64>()
    }

    /// Learns from new `(features, score)` samples. It is a ridge regression whose penalty pulls
    /// towards the present weights, so its cost does not grow with the run.
    pub fn refit(&mut self, samples: &[(Vec<Term>, f64)], ridge: f64) -> Result<(), SearchError> {
        if samples.len() < 2 {
            return Ok(());
        }
        for weight in self.weights.values_mut() {
            *weight = Weight { value: weight.value * MEMORY, evidence: weight.evidence * MEMORY };
        }
        let columns: IndexSet<Term, FxBuildHasher> =
            samples.iter().flat_map(|(features, _)| features.iter().copied()).collect();
        let mut records = Array2::zeros((samples.len(), columns.len()));
        for (mut row, (features, _)) in records.rows_mut().into_iter().zip(samples) {
            features.iter().flat_map(|f| columns.get_index_of(f)).for_each(|at| row[at] = 1.0);
        }
        let shares = records.mean_axis(ndarray::Axis(0)).expect("there are samples");
        let errors: Array1<f64> =
            samples.iter().map(|(f, score)| score - self.predict(f)).collect();
        let (mean, spread) = (errors.mean().expect("there are samples"), errors.std(0.0));

        // Centred and scaled, the optimiser needs few steps whatever the unit of the score.
        let changes = if spread > 1e-9 && shares.iter().any(|share| *share < 1.0) {
            solve_ridge(records - &shares, (errors - mean) / spread, ridge)? * spread
        } else {
            Array1::zeros(columns.len())
        };
        self.intercept += mean - changes.dot(&shares);
        for ((feature, change), share) in columns.into_iter().zip(changes).zip(shares) {
            let weight = self.weights.entry(feature).or_default();
            weight.value += change;
            weight.evidence += samples.len() as f64 * share * (1.0 - share);
        }
        let squares: f64 = samples.iter().map(|(f, score)| (score - self.predict(f)).powi(2)).sum();
        self.residual = (squares / samples.len() as f64).sqrt();
        Ok(())
    }

    /// A plausible weight for `feature`: the less evidence there is, the further it strays.
    pub(super) fn sample(&self, feature: Term, exploration: f64, random: &mut Random) -> f64 {
        let weight = self.weights.get(&feature).copied().unwrap_or_default();
        let doubt = (1.0 + weight.evidence / 10.0).powf(-0.25);
        weight.value + exploration * self.residual * doubt * random.sample::<f64, _>(StandardNormal)
    }

    pub(super) fn residual(&self) -> f64 {
        self.residual
    }

    pub(super) fn is_fitted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The model as a clingo program. An answer set's cost is minus its predicted score, less the
    /// intercept, times [`WEIGHT_SCALE`].
    pub fn to_weak_constraints(&self) -> Result<String, SearchError> {
        let intercept = scaled(Term::constant("intercept"), self.intercept)?;
        let mut text = format!(
            "% A linear model of a strategy's score, in units of 1/{WEIGHT_SCALE}.\n\
             % predicted score = intercept + the weights of the strategy's features\n\n\
             model_format({FORMAT_VERSION}).\nintercept({intercept}).\n\n\
             #defined feature/1.\n#defined weight/2.\n:~ feature(F), weight(F,W). [-W,F]\n\n"
        );
        for (feature, weight) in self.weights() {
            let weight = scaled(feature, weight)?;
            if weight != 0 {
                let _ = writeln!(text, "weight({feature}, {weight}).");
            }
        }
        Ok(text)
    }

    /// Reads what [`to_weak_constraints`](Self::to_weak_constraints) wrote.
    pub fn from_weak_constraints(source: &Source) -> Result<Self, SearchError> {
        let solver =
            Program::default().with_user_file(source.clone(), |_| None)?.ground_guarded()?;
        let only = |name| -> Result<_, SearchError> {
            Ok(solver.atoms(name, 1)?.first().and_then(|(atom, _)| atom.arguments()[0].as_number()))
        };
        let at = |text: &str| source.text().find(text).map_or(0..0, |at| at..at + text.len());
        match only("model_format")? {
            Some(..=FORMAT_VERSION) => {}
            Some(newer) => {
                let problem = format!("model format {newer} is newer than this program");
                return Err(source.error(at("model_format"), problem, "upgrade Stratagem").into());
            }
            None => {
                let remedy = "give the `model.lp` of a run folder";
                return Err(source.error(0..0, "this is not a saved model", remedy).into());
            }
        }
        let intercept = f64::from(only("intercept")?.unwrap_or(0)) / WEIGHT_SCALE;
        let mut model = Self { intercept, ..Self::default() };
        for (atom, _) in solver.atoms("weight", 2)? {
            let (feature, weight) = (atom.arguments()[0], atom.arguments()[1]);
            let weight = weight.as_number().ok_or_else(|| {
                let problem = format!("the weight of {feature} is not a number");
                source.error(at(&weight.to_string()), problem, "write a whole number")
            })?;
            let value = f64::from(weight) / WEIGHT_SCALE;
            model.weights.insert(feature, Weight { value, evidence: 0.0 });
        }
        Ok(model)
    }
}

fn solve_ridge(
    records: Array2<f64>,
    targets: Array1<f64>,
    ridge: f64,
) -> Result<Array1<f64>, SearchError> {
    // With power 0 and the identity link, this is linfa-linear's ridge regression.
    let regressor = TweedieRegressor::params().power(0.0).link(Link::Identity).alpha(ridge);
    let regressor = regressor.fit_intercept(false).max_iter(25).tol(0.05);
    Ok(regressor.fit(&Dataset::new(records, targets))?.coef)
}

/// `weight` as the integer that clingo sees. clingo would wrap a large one silently.
pub(super) fn scaled(feature: Term, weight: f64) -> Result<i32, SearchError> {
    let scaled = (weight * WEIGHT_SCALE).round();
    let fits = scaled.abs() <= MAX_SCALED_WEIGHT;
    fits.then_some(scaled as i32).ok_or(SearchError::Weight { feature, weight })
}
