//! The decision tree that predicts a correct answer.

use std::fmt;

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_trees::DecisionTree;
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Factor;
use super::factors::{FACTORS, Values};

const MAX_DEPTH: usize = 3;
/// The least share of all answers in a leaf, and the least number.
const MIN_LEAF_SHARE: f64 = 0.05;
const MIN_LEAF: usize = 5;
/// A split must pass this chi-squared statistic, which chance alone reaches one time in twenty.
const MIN_CHI_SQUARED: f64 = 3.84;

/// One answer: its factors, and whether it was correct.
pub type Case = (Values, bool);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    answers: usize,
    /// The share of them that was correct.
    correct: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    split: Option<Box<Split>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Split {
    factor: Factor,
    threshold: f64,
    below: Tree,
    above: Tree,
}

impl Tree {
    pub fn fit(cases: &[Case]) -> linfa::error::Result<Self> {
        let min_leaf = MIN_LEAF.max((cases.len() as f64 * MIN_LEAF_SHARE) as usize);
        Self::grow(cases, MAX_DEPTH, min_leaf)
    }

    fn leaf(cases: &[Case]) -> Self {
        let correct = cases.iter().filter(|(_, correct)| *correct).count() as f64;
        Self { answers: cases.len(), correct: correct / cases.len().max(1) as f64, split: None }
    }

    fn grow(cases: &[Case], depth: usize, min_leaf: usize) -> linfa::error::Result<Self> {
        let mut tree = Self::leaf(cases);
        if depth > 0
            && tree.impurity() > 0.0
            && let Some((factor, threshold)) = best_split(cases, tree.correct, min_leaf)?
        {
            let (below, above): (Vec<_>, Vec<_>) =
                cases.iter().partition(|(values, _)| values.get(factor) < threshold);
            let decrease =
                tree.impurity() - Self::leaf(&below).impurity() - Self::leaf(&above).impurity();
            if cases.len() as f64 * decrease / tree.impurity() >= MIN_CHI_SQUARED {
                let below = Self::grow(&below, depth - 1, min_leaf)?;
                let above = Self::grow(&above, depth - 1, min_leaf)?;
                tree.split = Some(Box::new(Split { factor, threshold, below, above }));
            }
        }
        Ok(tree)
    }

    /// Gini impurity times the number of answers.
    fn impurity(&self) -> f64 {
        2.0 * self.correct * (1.0 - self.correct) * self.answers as f64
    }

    /// The share of correct answers among all that the tree was fitted on.
    pub fn base_rate(&self) -> f64 {
        self.correct
    }

    /// The chance of a correct answer.
    pub fn predict(&self, values: &Values) -> f64 {
        match self.split.as_deref() {
            Some(split) if values.get(split.factor) < split.threshold => {
                split.below.predict(values)
            }
            Some(split) => split.above.predict(values),
            None => self.correct,
        }
    }

    /// How much impurity the splits on each factor remove.
    pub fn decreases(&self) -> [f64; FACTORS] {
        let Some(Split { factor, below, above, .. }) = self.split.as_deref() else {
            return [0.0; _];
        };
        let (low, high) = (below.decreases(), above.decreases());
        let mut sums: [f64; FACTORS] = std::array::from_fn(|at| low[at] + high[at]);
        sums[*factor as usize] += self.impurity() - below.impurity() - above.impurity();
        sums
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, label: &str, depth: usize) -> fmt::Result {
        let (indent, percent) = ("  ".repeat(depth), 100.0 * self.correct);
        writeln!(f, "{indent}{label}: {percent:.0}% of {} correct", self.answers)?;
        if let Some(Split { factor, threshold, below, above }) = self.split.as_deref() {
            below.write(f, &format!("{factor} < {threshold}"), depth + 1)?;
            above.write(f, &format!("{factor} > {threshold}"), depth + 1)?;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "all answers", 0)
    }
}

/// linfa merges sibling leaves that predict the same class, which would hide a fall from 90% to
/// 60% correct. So it grows one level at a time, with the two classes weighted to be equal there.
fn best_split(
    cases: &[Case],
    correct: f64,
    min_leaf: usize,
) -> linfa::error::Result<Option<(Factor, f64)>> {
    if cases.len() < 2 * min_leaf {
        return Ok(None);
    }
    // linfa's own least leaf would count class weights. Once the `min_leaf` lowest values of a
    // factor are made equal, and the highest too, no threshold cuts off fewer answers than that.
    let mut records = Array2::from_shape_fn((cases.len(), FACTORS), |(row, at)| cases[row].0.0[at]);
    for mut factor in records.columns_mut() {
        let mut sorted = factor.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let (low, high) = (sorted[min_leaf - 1], sorted[sorted.len() - min_leaf]);
        factor.mapv_inplace(|value| value.clamp(low, high));
    }
    let labels: Array1<bool> = cases.iter().map(|(_, label)| *label).collect();
    let weights = labels.mapv(|label| (0.5 / if label { correct } else { 1.0 - correct }) as f32);
    let parameters = DecisionTree::params().max_depth(Some(1));
    let stump = parameters.fit(&Dataset::new(records, labels).with_weights(weights))?;
    let (factor, threshold, _) = stump.root_node().split();
    Ok((!stump.root_node().is_leaf()).then_some((Factor::VARIANTS[factor], threshold)))
}
