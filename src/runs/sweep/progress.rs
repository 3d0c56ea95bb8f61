//! Where each trial stands, and which trials successive halving calls for next.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::folder::Plan;
use super::{Design, Measure, RoundRobin, Settings, SweepError, Trial};
use crate::runs::{RunError, RunView};
use crate::stats::Sample;

/// Where a trial stands.
#[derive(Debug, Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    /// Not started, or stopped part of the way.
    Waiting,
    Running,
    /// The command's result, flattened into one row.
    Done(Settings),
    /// The command's error. The next run of the sweep tries again.
    Failed(String),
}

impl State {
    /// The number called `name` in the result.
    pub fn figure(&self, name: &str) -> Option<f64> {
        self.result()?.get(name).and_then(Value::as_f64)
    }

    /// A line about `trial`, which is called `name`, with its `metric` or its error.
    pub fn line(&self, trial: &Trial, name: &str, metric: Option<&str>) -> String {
        let figure = metric.and_then(|name| Some(format!(", {name} {:.4}", self.figure(name)?)));
        let error = self.error().map(|error| format!(": {}", error.replace('\n', "\n    ")));
        let detail = figure.or(error).unwrap_or_default();
        format!("{} {name}: {}{detail}", trial.id, <&str>::from(self))
    }

    pub fn result(&self) -> Option<&Settings> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }

    pub fn error(&self) -> Option<&str> {
        if let Self::Failed(message) = self { Some(message) } else { None }
    }
}

/// How many trials there are in each state. Later rounds of halving count as waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub trials: usize,
    pub done: usize,
    pub failed: usize,
    pub running: usize,
    pub waiting: usize,
}

/// A sweep at one moment.
#[derive(Debug, Clone)]
pub struct Progress {
    pub folder: PathBuf,
    pub design: Design,
    /// The trials known so far, round by round.
    pub trials: Vec<(Trial, State)>,
    in_later_rounds: usize,
    /// Of the finished trials' scripts, if they have played each other.
    pub(super) round_robins: Vec<RoundRobin>,
}

impl Progress {
    /// Reads a sweep's folder, which may be in use.
    pub fn read(folder: &Path) -> Result<Self, SweepError> {
        Self::of(folder, Plan::load(&RunView::open(folder)?)?.design)
    }

    /// What `folder`, which need not exist, holds of the trials of `design`.
    pub fn of(folder: &Path, mut design: Design) -> Result<Self, SweepError> {
        let with_states = |trials: Vec<Trial>| {
            let with_state = |trial: Trial| trial.state(folder).map(|state| (trial, state));
            trials.into_par_iter().map(with_state).collect::<Result<Vec<_>, RunError>>()
        };
        let first = design.first_trials();
        let mut trials = with_states(first.clone())?;
        let results = trials.iter().filter_map(|(_, state)| state.result()).collect_vec();
        design.measure = design.measure_for(&results);
        let problem_of = design.halving_problems(&first);
        let (mut round_start, mut in_later_rounds) = (0, 0);
        for (round, (_, planned)) in design.rounds().into_iter().enumerate().skip(1) {
            let next = promote(&design, &trials[round_start..], round, &problem_of);
            in_later_rounds += if next.is_empty() { planned } else { 0 };
            round_start = trials.len();
            trials.extend(with_states(next)?);
        }
        let folder = folder.to_owned();
        let mut progress =
            Self { folder, design, trials, in_later_rounds, round_robins: Vec::new() };
        progress.load_cross_play()?;
        Ok(progress)
    }

    pub fn counts(&self) -> Counts {
        let count = |test: fn(&State) -> bool| self.trials.iter().filter(|t| test(&t.1)).count();
        Counts {
            trials: self.trials.len() + self.in_later_rounds,
            done: count(|state| state.result().is_some()),
            failed: count(|state| state.error().is_some()),
            running: count(|state| *state == State::Running),
            waiting: count(|state| *state == State::Waiting) + self.in_later_rounds,
        }
    }

    /// The trials that have no result yet.
    pub fn unfinished(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|(_, state)| state.result().is_none()).map(|(trial, _)| trial)
    }
}

/// Trials that differ only in their seed, in the order of the sweep file.
pub(super) fn by_configuration(trials: &[(Trial, State)]) -> Vec<Vec<&(Trial, State)>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for entry in trials {
        groups.entry(entry.0.configuration_key()).or_default().push(entry);
    }
    groups.into_values().collect()
}

/// The trials of `round`: none until all of `previous` have ended. Each problem keeps its own
/// best. A configuration with a failed trial drops out, and ties go to the earlier in the file.
fn promote(
    design: &Design,
    previous: &[(Trial, State)],
    round: usize,
    problem_of: impl Fn(&Trial) -> String,
) -> Vec<Trial> {
    let unsettled = previous.iter().any(|(_, s)| matches!(s, State::Waiting | State::Running));
    let Some(halving) = design.halving.as_ref().filter(|_| !unsettled) else { return Vec::new() };
    let Measure { metric, goal, .. } = &design.measure;
    let groups = by_configuration(previous);
    let scored = groups.iter().filter_map(|group| {
        let figures: Option<Vec<_>> = group.iter().map(|(_, state)| state.figure(metric)).collect();
        Some((Sample::of(figures?)?.mean, group))
    });
    let best_first = scored.sorted_by(|a, b| goal.rank(a.0, b.0));
    let mut places = groups.iter().counts_by(|group| problem_of(&group[0].0));
    places.values_mut().for_each(|rivals| *rivals = rivals.div_ceil(halving.factor));
    let kept = best_first.filter(|(_, group)| {
        let left = places.entry(problem_of(&group[0].0)).or_default();
        std::mem::replace(left, left.saturating_sub(1)) > 0
    });
    let trials = kept.flat_map(|(_, group)| group);
    trials.map(|(trial, _)| design.trial(trial.varied.clone(), round)).collect()
}
