//! The linear model of a strategy's worth, fitted on comparisons, and its form as weak constraints.

use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::{Link, TweedieRegressor};
use ndarray::{Array1, Array2};
use rand::RngExt;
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
/// What is left after each fit of what has been learnt, so that the model follows the search.
const MEMORY: f64 = 0.97;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    weights: IndexMap<Term, Weight, FxBuildHasher>,
    /// The root mean square error of the last fit.
    residual: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Weight {
    value: f64,
    /// What the value was before any fit, and returns to without new evidence.
    #[serde(default)]
    prior: f64,
    /// How many recent comparisons differed in this feature.
    evidence: f64,
}

/// How one strategy did against another, and the features that only one of them has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub gained: Vec<Term>,
    pub lost: Vec<Term>,
    pub outcome: f64,
}

impl Comparison {
    pub fn between(child: &[Term], parent: &[Term], outcome: f64) -> Self {
        let only = |own: &[Term], other: &[Term]| {
            own.iter().filter(|feature| !other.contains(feature)).copied().collect()
        };
        Self { gained: only(child, parent), lost: only(parent, child), outcome }
    }

    fn signed(&self) -> impl Iterator<Item = (Term, f64)> {
        self.gained.iter().map(|it| (*it, 1.0)).chain(self.lost.iter().map(|it| (*it, -1.0)))
    }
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

    /// The sum of the weights. Only the difference between two strategies' sums has a meaning.
    pub fn worth(&self, features: &[Term]) -> f64 {
        features.iter().map(|feature| self.weight(*feature)).sum()
    }

    /// The outcome that the model expects.
    pub fn predict(&self, comparison: &Comparison) -> f64 {
        self.worth(&comparison.gained) - self.worth(&comparison.lost)
    }

    /// Learns from new comparisons. It is a ridge regression whose penalty pulls towards the
    /// present weights, so its cost does not grow with the run.
    pub fn refit(&mut self, comparisons: &[Comparison], ridge: f64) -> Result<(), SearchError> {
        if comparisons.len() < 2 {
            return Ok(());
        }
        for weight in self.weights.values_mut() {
            weight.value = weight.prior + (weight.value - weight.prior) * MEMORY;
            weight.evidence *= MEMORY;
        }
        self.absorb(comparisons, ridge)
    }

    /// Like [`refit`](Self::refit), forgetting nothing.
    pub(crate) fn absorb(
        &mut self,
        comparisons: &[Comparison],
        ridge: f64,
    ) -> Result<(), SearchError> {
        let columns: IndexSet<Term, FxBuildHasher> =
            comparisons.iter().flat_map(Comparison::signed).map(|(feature, _)| feature).collect();
        let mut records = Array2::zeros((comparisons.len(), columns.len()));
        for (mut row, comparison) in records.rows_mut().into_iter().zip(comparisons) {
            for (feature, sign) in comparison.signed() {
                row[columns.get_index_of(&feature).expect("it is a column")] = sign;
                self.weights.entry(feature).or_default().evidence += 1.0;
            }
        }
        let errors = |model: &Self| -> (Array1<f64>, f64) {
            let all: Array1<_> =
                comparisons.iter().map(|it| it.outcome - model.predict(it)).collect();
            let typical = all.pow2().mean().unwrap_or(0.0).sqrt();
            (all, typical)
        };
        // Scaled, the optimiser needs few steps whatever the unit of the outcomes.
        let (before, scale) = errors(self);
        if scale > 1e-9 && !columns.is_empty() {
            let changes = solve_ridge(records, before / scale, ridge)? * scale;
            columns.iter().zip(changes).for_each(|(it, change)| self.weights[it].value += change);
        }
        self.residual = errors(self).1;
        Ok(())
    }

    /// A plausible weight for `feature`: the less evidence there is, the further it strays.
    pub(super) fn sample(&self, feature: Term, exploration: f64, random: &mut Random) -> f64 {
        let weight = self.weights.get(&feature).copied().unwrap_or_default();
        if exploration == 0.0 {
            return weight.value;
        }
        let doubt = (1.0 + weight.evidence / 10.0).powf(-0.25);
        weight.value + exploration * self.residual * doubt * random.sample::<f64, _>(StandardNormal)
    }

    /// One [sample](Self::sample) of each weight.
    pub(super) fn sampled(&self, exploration: f64, random: &mut Random) -> Self {
        let mut drawn = self.clone();
        for (feature, weight) in &mut drawn.weights {
            weight.value = self.sample(*feature, exploration, random);
        }
        drawn
    }

    pub(crate) fn residual(&self) -> f64 {
        self.residual
    }

    pub(super) fn is_fitted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The model as a clingo program. An answer set's cost is minus its [worth](Self::worth), times
    /// [`WEIGHT_SCALE`].
    pub fn to_weak_constraints(&self) -> Result<String, SearchError> {
        let residual = scaled(Term::constant("residual"), self.residual)?;
        let mut text = format!(
            "% A linear model, in units of 1/{WEIGHT_SCALE}. Of two strategies, it expects more of the one\n\
             % whose features weigh more. The residual is its typical error.\n\n\
             model_format({FORMAT_VERSION}).\nresidual({residual}).\n\n\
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

    /// Reads what [`to_weak_constraints`](Self::to_weak_constraints) wrote. Later fits pull towards
    /// these weights.
    pub fn from_weak_constraints(source: &Source) -> Result<Self, SearchError> {
        Self::from_program(Program::default(), source)
    }

    /// The same, for a file whose weights depend on the facts of `context`.
    pub(crate) fn from_program(context: Program, source: &Source) -> Result<Self, SearchError> {
        let solver = context.with_user_file(source.clone(), |_| None)?.ground_guarded()?;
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
        let residual = f64::from(only("residual")?.unwrap_or(0)) / WEIGHT_SCALE;
        let mut model = Self { residual, ..Self::default() };
        for (atom, _) in solver.atoms("weight", 2)? {
            let (feature, weight) = (atom.arguments()[0], atom.arguments()[1]);
            let weight = weight.as_number().ok_or_else(|| {
                let problem = format!("the weight of {feature} is not a number");
                source.error(at(&weight.to_string()), problem, "write a whole number")
            })?;
            let value = f64::from(weight) / WEIGHT_SCALE;
            model.weights.insert(feature, Weight { value, prior: value, evidence: 0.0 });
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
