//! A sweep's results by configuration: means, intervals, tests and the front against size.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::design::{SEED, label};
use super::measure::numbers;
use super::names::{only, telling_apart};
use super::progress::by_configuration;
use super::{CrossPlay, Measure, Progress, Settings, State, SweepError, Trial, Verdict};
use crate::stats::{Interval, Sample, Welch, welch};

/// With more groups than this on a problem, each is tested against the best alone.
const MAX_GROUPS_FOR_ALL_PAIRS: usize = 50;

/// What the finished trials of a sweep show. Only figures from one problem, such as one map, are
/// compared.
#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub measure: Measure,
    #[serde(skip)]
    pub range: RangeInclusive<f64>,
    /// The names of the problems, in the order of the file. A sole problem's name is empty.
    #[serde(skip)]
    pub problems: Vec<String>,
    pub verdicts: Vec<Verdict>,
    /// The best first. With successive halving, later rounds come before earlier ones.
    pub groups: Vec<Group>,
    pub comparisons: Vec<Comparison>,
    /// For each problem, the trials that no other matches at a smaller size or beats at the same,
    /// smallest first.
    pub front: Vec<FrontPoint>,
    /// For each map, how the groups' scripts did against each other, if they have played.
    pub cross_play: Vec<CrossPlay>,
}

/// The finished trials that differ only in their seed.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    pub label: String,
    pub problem: String,
    /// Just enough of the label to tell it from the other groups of its problem.
    pub name: String,
    pub settings: Settings,
    #[serde(flatten)]
    pub sample: Sample,
    pub interval: Option<Interval>,
    pub mean_size: Option<f64>,
    /// Welch's two-sided p-value against the first group of its problem.
    pub p_against_best: Option<f64>,
    /// Why there is no such test.
    pub untested: Option<Untested>,
    #[serde(skip)]
    pub(super) against_own_league: bool,
    #[serde(skip)]
    pub trials: Vec<Trial>,
}

impl Group {
    /// Its name, with its problem if there are several.
    pub fn placed_name(&self) -> String {
        placed(&self.problem, &self.name)
    }

    pub(super) fn round(&self) -> usize {
        self.trials[0].round
    }
}

/// Why two groups cannot be tested.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Untested {
    #[strum(to_string = "it takes two seeds")]
    OneTrial,
    #[strum(to_string = "all seeds agree")]
    NoVariation,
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
    pub problem: String,
    /// The name of its group, and its seed.
    pub name: String,
}

impl FrontPoint {
    /// Its name, with its problem if there are several.
    pub fn placed_name(&self) -> String {
        placed(&self.problem, &self.name)
    }
}

fn placed(problem: &str, name: &str) -> String {
    if name.contains(problem) { name.to_owned() } else { format!("{problem} {name}") }
}

impl Summary {
    /// The groups of `problem`, the best first.
    pub fn groups_on(&self, problem: &str) -> Vec<&Group> {
        self.groups.iter().filter(|group| group.problem == problem).collect()
    }
}

impl Progress {
    /// Summarises the trials that are done.
    pub fn summary(&self, measure: &Measure) -> Result<Summary, SweepError> {
        let range =
            measure.range(self.trials.iter().filter_map(|(_, it)| it.figure(&measure.metric)));
        let groups = by_configuration(&self.trials);
        let mut groups =
            groups.iter().filter_map(|it| self.group(it, measure, &range)).collect_vec();
        let mut results = self.trials.iter().filter_map(|(_, state)| state.result());
        if let Some(result) = results.next().filter(|_| groups.is_empty()) {
            let known = numbers(result).cloned().collect();
            return Err(SweepError::UnknownMetric { metric: measure.metric.clone(), known });
        }
        self.name_problems(&mut groups, measure);
        let problems = groups.iter().map(|group| group.problem.clone()).unique().collect_vec();
        groups.sort_by(|a, b| {
            b.round().cmp(&a.round()).then(measure.goal.rank(a.sample.mean, b.sample.mean))
        });
        for mut rivals in groups.iter_mut().into_group_map_by(|it| it.problem.clone()).into_values()
        {
            self.name_and_test(&mut rivals);
        }
        let mut by_problem: IndexMap<_, _> = problems.iter().map(|it| (it, Vec::new())).collect();
        groups.iter().for_each(|group| by_problem[&group.problem].push(group));
        let comparisons = compare(by_problem.values());
        let verdicts = by_problem.values().filter_map(|it| Verdict::on(it, &comparisons, measure));
        let verdicts = verdicts.collect();
        let states: IndexMap<_, _> =
            self.trials.iter().map(|(it, state)| (&*it.id, state)).collect();
        let front = by_problem.values().flat_map(|it| front(it, &states, measure)).collect();
        Ok(Summary {
            cross_play: self.round_robins.iter().map(|it| it.by_group(&groups, self)).collect(),
            measure: measure.clone(),
            range,
            problems,
            verdicts,
            groups,
            comparisons,
            front,
        })
    }

    fn group(
        &self,
        trials: &[&(Trial, State)],
        measure: &Measure,
        range: &RangeInclusive<f64>,
    ) -> Option<Group> {
        let sample_of = |name: &str| Sample::of(trials.iter().filter_map(|(_, s)| s.figure(name)));
        let (sample, settings) = (sample_of(&measure.metric)?, trials[0].0.configuration());
        let done = trials.iter().filter(|(_, state)| state.result().is_some());
        Some(Group {
            label: label(&settings),
            problem: String::new(),
            name: String::new(),
            against_own_league: self.design.scores_own_league(&settings, measure),
            settings,
            sample,
            interval: sample.interval().map(|interval| interval.within(range.clone())),
            mean_size: measure.size.as_deref().and_then(sample_of).map(|sizes| sizes.mean),
            p_against_best: None,
            untested: None,
            trials: done.map(|(trial, _)| trial.clone()).collect(),
        })
    }

    fn name_problems(&self, groups: &mut [Group], measure: &Measure) {
        let configurations = groups.iter().map(|group| group.settings.clone()).collect_vec();
        let options = self.design.problem_options(measure, &configurations);
        let problems = configurations.iter().map(|it| only(it, &options)).collect_vec();
        for (group, problem) in groups.iter_mut().zip(telling_apart(&problems.iter().collect_vec()))
        {
            if !problem.is_empty() {
                group.problem = self.design.brief(&problem);
            }
        }
    }

    /// `rivals` are the groups of one problem, the best first.
    fn name_and_test(&self, rivals: &mut [&mut Group]) {
        let names = telling_apart(&rivals.iter().map(|group| &group.settings).collect_vec());
        let best = rivals[0].sample;
        for (place, (group, name)) in rivals.iter_mut().zip(names).enumerate() {
            group.name = self.design.brief(if name.is_empty() { &group.settings } else { &name });
            match welch(&best, &group.sample) {
                _ if place == 0 => {}
                Some(test) => group.p_against_best = Some(test.p_two_sided),
                None if best.count.min(group.sample.count) < 2 => {
                    group.untested = Some(Untested::OneTrial)
                }
                None => group.untested = Some(Untested::NoVariation),
            }
        }
    }
}

fn front(groups: &[&Group], states: &IndexMap<&str, &State>, measure: &Measure) -> Vec<FrontPoint> {
    let trials = groups.iter().flat_map(|group| group.trials.iter().map(move |it| (group, it)));
    let points = trials.filter_map(|(group, trial)| {
        let (place, _, state) = states.get_full(&*trial.id)?;
        let (size, value) = (state.figure(measure.size.as_ref()?)?, state.figure(&measure.metric)?);
        Some((size, value, place, group, trial))
    });
    let mut front = Vec::<FrontPoint>::new();
    let rank = |a, b| measure.goal.rank(a, b);
    for (size, value, _, group, trial) in
        points.sorted_by(|a, b| a.0.total_cmp(&b.0).then(rank(a.1, b.1)).then(a.2.cmp(&b.2)))
    {
        if front.last().is_none_or(|smaller| rank(value, smaller.value).is_lt()) {
            let seed = trial.varied.get(SEED).map(|seed| format!(" {SEED}={seed}"));
            front.push(FrontPoint {
                trial: trial.id.clone(),
                label: trial.label(),
                size,
                value,
                problem: group.problem.clone(),
                name: group.name.clone() + &seed.unwrap_or_default(),
            });
        }
    }
    front
}

/// The pairs within each problem for which the test is defined, the clearest difference first.
fn compare<'a>(problems: impl Iterator<Item = &'a Vec<&'a Group>>) -> Vec<Comparison> {
    let pairs = problems.flat_map(|groups| {
        let firsts = if groups.len() <= MAX_GROUPS_FOR_ALL_PAIRS { groups.len() } else { 1 };
        (0..firsts).flat_map(move |at| groups[at + 1..].iter().map(move |b| (groups[at], b)))
    });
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
