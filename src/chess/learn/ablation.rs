//! Krishnan's ablation: two vocabularies, each with no bound, either bound or both.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde::Serialize;

use super::costs::MoveCosts;
use super::learner::split;
use super::space::Scope;
use super::table::Table;
use super::testing::Tester;
use super::{Bias, Bounds, LearnError, Settings, ilp};
use crate::budget::{Budget, StopReason};
use crate::chess::input::Example;
use crate::chess::measure::TestSet;
use crate::chess::rules::Matcher;
use crate::stats::{Sample, welch};

/// The old vocabulary and the new, by the names of their biases.
const VOCABULARIES: [&str; 2] = ["2022", "2023"];

/// One vocabulary with one choice of bounds, and the rules that it found.
#[derive(Debug, Clone, Serialize)]
pub struct System {
    pub name: String,
    pub vocabulary: &'static str,
    pub precision_bound: bool,
    pub recall_bound: bool,
    pub rules_tested: usize,
    pub stop_reason: StopReason,
    /// The rules that kept its bounds, after merging those that behave alike.
    pub rules_kept: usize,
    /// Under each engine, over those of its rules that apply in the test set.
    pub divergence: Vec<Option<Sample>>,
    /// Likewise, less the divergence of a random move on each rule's own positions.
    pub over_random: Vec<Option<Sample>>,
    #[serde(skip)]
    rules: Vec<Matcher>,
}

/// Whether one change lowers the mean divergence of the rules found.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    pub change: &'static str,
    pub without: String,
    pub with: String,
    /// Under each engine, the p-value of the one-sided Welch's t-test.
    pub p: Vec<Option<f64>>,
    /// The same test on [`System::over_random`].
    pub p_over_random: Vec<Option<f64>>,
}

/// The eight systems.
#[derive(Debug, Clone, Serialize)]
pub struct Ablation {
    pub training_positions: usize,
    pub bounds: Bounds,
    pub systems: Vec<System>,
}

impl Ablation {
    /// Splits examples by game into those to train on and those to test on.
    pub fn split(examples: Vec<Example>, seed: u64) -> (Vec<Example>, Vec<Example>) {
        split(examples, seed, |_, example| example.game)
    }

    /// Runs generate, test, constrain for each system; each has `budget`'s count to itself.
    /// Without `min_precision`, the bound is the precision of any legal move.
    pub fn learn(
        training: &[Example],
        min_recall: f64,
        min_precision: Option<f64>,
        budget: &Budget,
    ) -> Result<Self, LearnError> {
        let Settings { clamp, miss_cost: miss, seed, .. } = Settings::default();
        let mut ablation =
            Self { training_positions: 0, bounds: Bounds::default(), systems: Vec::new() };
        for vocabulary in VOCABULARIES {
            let bias = Bias::built_in(vocabulary).expect("it is built in");
            let table = Table::new(
                &bias,
                MoveCosts { clamp, miss }.rows(training, None, (seed, &Budget::unlimited())),
            );
            let base_rate = || Tester::new(&table, Bounds::default()).base_rate();
            let min_precision = min_precision.unwrap_or_else(base_rate);
            (ablation.training_positions, ablation.bounds) =
                (table.sample, Bounds { min_recall, min_precision });
            for (recall_bound, precision_bound) in iproduct!([false, true], [false, true]) {
                let bounds = Bounds {
                    min_recall: if recall_bound { min_recall } else { 0.0 },
                    min_precision: if precision_bound { min_precision } else { 0.0 },
                };
                let tester = Tester::new(&table, bounds);
                let (tested, stop_reason) =
                    ilp::search(&tester, Scope::All, budget, &mut |_| Ok(()))?;
                let rules = tester
                    .merged(&tested)
                    .iter()
                    .map(|(body, _)| body.matcher(&bias))
                    .collect_vec();
                let bounds = ["no bound", "precision", "recall", "both"]
                    [2 * usize::from(recall_bound) + usize::from(precision_bound)];
                ablation.systems.push(System {
                    name: format!("{vocabulary}, {bounds}"),
                    vocabulary,
                    precision_bound,
                    recall_bound,
                    rules_tested: tested.len(),
                    stop_reason,
                    rules_kept: rules.len(),
                    divergence: Vec::new(),
                    over_random: Vec::new(),
                    rules,
                });
            }
        }
        Ok(ablation)
    }

    /// Adds each system's divergence under the engine that has scored `test_set`.
    pub fn measure(&mut self, test_set: &TestSet) {
        for system in &mut self.systems {
            let measure = |rule: &Matcher| {
                let figures = test_set.figures(|position| rule.moves(position));
                figures.divergence.zip(figures.random_divergence)
            };
            let measured: Vec<_> = system.rules.par_iter().filter_map(measure).collect();
            system.divergence.push(Sample::of(measured.iter().map(|(own, _)| *own)));
            system.over_random.push(Sample::of(measured.iter().map(|(own, random)| own - random)));
        }
    }

    /// Each pair of systems that differ in one thing.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let p_values = |without: &[Option<Sample>], with: &[Option<Sample>]| {
            let p = |(a, b): (&Option<Sample>, &Option<Sample>)| {
                Some(welch(a.as_ref()?, b.as_ref()?)?.p_greater)
            };
            without.iter().zip(with).map(p).collect()
        };
        // A system's index has one bit for each change.
        let changes = [("new vocabulary", 4), ("precision bound", 1), ("recall bound", 2)];
        let pairs =
            iproduct!(changes, 0..self.systems.len()).filter(|((_, bit), index)| index & bit == 0);
        let compare = |((change, bit), index): ((_, usize), usize)| {
            let (without, with): (&System, &System) =
                (&self.systems[index], &self.systems[index | bit]);
            Comparison {
                change,
                without: without.name.clone(),
                with: with.name.clone(),
                p: p_values(&without.divergence, &with.divergence),
                p_over_random: p_values(&without.over_random, &with.over_random),
            }
        };
        pairs.map(compare).collect()
    }
}
