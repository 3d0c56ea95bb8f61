//! A sweep's results by configuration: means, intervals, tests and the front against size.

use itertools::Itertools;
use serde::Serialize;

use super::design::label;
use super::measure::numbers;
use super::progress::by_configuration;
use super::{Measure, Progress, Settings, State, SweepError, Trial};
use crate::stats::{Interval, Sample, Welch, welch};

/// With more groups than this, each is tested against the best alone.
const MAX_GROUPS_FOR_ALL_PAIRS: usize = 50;

/// What the finished trials of a sweep show.
#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub measure: Measure,
    /// The best first. With successive halving, later rounds come before earlier ones.
    pub groups: Vec<Group>,
    pub comparisons: Vec<Comparison>,
    /// The trials that no other matches at a smaller size or beats at the same, smallest first.
    pub front: Vec<FrontPoint>,
}

/// The finished trials that differ only in their seed.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    pub label: String,
    pub settings: Settings,
    #[serde(flatten)]
    pub sample: Sample,
    pub interval: Option<Interval>,
    pub mean_size: Option<f64>,
    /// Welch's two-sided p-value against the first group.
    pub p_against_best: Option<f64>,
    #[serde(skip)]
    pub trials: Vec<Trial>,
}

/// Welch's test between two groups.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    pub first: String,
    pub second: String,
    /// The first mean less the second.
    pub difference: f64,
    #[serde(flatten)]
    pub test: Welch,
    /// The two-sided p-value, with Holm's correction for the number of comparisons.
    pub p_holm: f64,
}

/// A trial's place in the plane of size and performance.
#[derive(Debug, Clone, Serialize)]
pub struct FrontPoint {
    pub trial: String,
    pub label: String,
    pub size: f64,
    pub value: f64,
}

impl Progress {
    /// Summarises the trials that are done.
    pub fn summary(&self, measure: &Measure) -> Result<Summary, SweepError> {
        let groups = by_configuration(&self.trials);
        let mut groups = groups.iter().filter_map(|trials| group(trials, measure)).collect_vec();
        let mut results = self.trials.iter().filter_map(|(_, state)| state.result());
        if let Some(result) = results.next().filter(|_| groups.is_empty()) {
            let known = numbers(result).cloned().collect();
            return Err(SweepError::UnknownMetric { metric: measure.metric.clone(), known });
        }
        groups.sort_by(|a, b| {
            let later_round = b.trials[0].round.cmp(&a.trials[0].round);
            later_round.then(measure.goal.rank(a.sample.mean, b.sample.mean))
        });
        if let [best, others @ ..] = &mut groups[..] {
            for other in others {
                other.p_against_best = welch(&best.sample, &other.sample).map(|t| t.p_two_sided);
            }
        }
        let (comparisons, front) = (compare(&groups), self.front(measure));
        Ok(Summary { measure: measure.clone(), groups, comparisons, front })
    }

    fn front(&self, measure: &Measure) -> Vec<FrontPoint> {
        let points = self.trials.iter().filter_map(|(trial, state)| {
            Some((state.figure(measure.size.as_ref()?)?, state.figure(&measure.metric)?, trial))
        });
        let mut front = Vec::<FrontPoint>::new();
        let rank = |a, b| measure.goal.rank(a, b);
        for (size, value, trial) in
            points.sorted_by(|a, b| a.0.total_cmp(&b.0).then(rank(a.1, b.1)))
        {
            if front.last().is_none_or(|smaller| rank(value, smaller.value).is_lt()) {
                front.push(FrontPoint {
                    trial: trial.id.clone(),
                    label: trial.label(),
                    size,
                    value,
                });
            }
        }
        front
    }
}

fn group(trials: &[&(Trial, State)], measure: &Measure) -> Option<Group> {
    let sample_of = |name: &str| Sample::of(trials.iter().filter_map(|(_, s)| s.figure(name)));
    let (sample, settings) = (sample_of(&measure.metric)?, trials[0].0.configuration());
    let done = trials.iter().filter(|(_, state)| state.result().is_some());
    Some(Group {
        label: label(&settings),
        settings,
        sample,
        interval: sample.interval(),
        mean_size: measure.size.as_deref().and_then(sample_of).map(|sizes| sizes.mean),
        p_against_best: None,
        trials: done.map(|(trial, _)| trial.clone()).collect(),
    })
}

/// The pairs for which the test is defined, the clearest difference first.
fn compare(groups: &[Group]) -> Vec<Comparison> {
    let firsts = if groups.len() <= MAX_GROUPS_FOR_ALL_PAIRS { groups.len() } else { 1 };
    let pairs = (0..firsts).flat_map(|at| groups[at + 1..].iter().map(move |b| (&groups[at], b)));
    let tests = pairs.filter_map(|(a, b)| Some((a, b, welch(&a.sample, &b.sample)?)));
    let tests = tests.sorted_by(|a, b| a.2.p_two_sided.total_cmp(&b.2.p_two_sided));
    let mut p_holm = 0.0_f64;
    (1..=tests.len())
        .rev()
        .zip(tests)
        .map(|(remaining, (a, b, test))| {
            p_holm = p_holm.max(test.p_two_sided * remaining as f64).min(1.0);
            let (first, second) = (a.label.clone(), b.label.clone());
            Comparison { first, second, difference: a.sample.mean - b.sample.mean, test, p_holm }
        })
        .collect()
}
