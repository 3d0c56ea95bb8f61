//! What a sweep tries.

use std::iter::successors;
use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Measure;
use super::names::only;
use super::slurm::SlurmOptions;
use crate::runs::fingerprint;

/// Values by the name of the option that takes them.
pub type Settings = serde_json::Map<String, Value>;

/// The setting that tells the repeats of one configuration apart.
pub(super) const SEED: &str = "seed";

/// The setting that is a command line.
pub(super) const OPTIMISER: &str = "optimiser";

/// A checked sweep file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Design {
    pub command: String,
    pub fixed: Settings,
    pub measure: Measure,
    /// Whether the file leaves the metric to us.
    #[serde(default)]
    pub(super) metric_is_default: bool,
    /// Whether the trials' scripts play each other at the end.
    #[serde(default)]
    pub(super) cross_play: bool,
    /// A trial takes one entry from each axis.
    pub(super) axes: Vec<Vec<Settings>>,
    pub(super) halving: Option<Halving>,
    pub(super) slurm: SlurmOptions,
    /// Where trials run, and so what relative paths start from.
    pub(super) directory: PathBuf,
}

/// Successive halving: each round keeps one configuration in `factor`, and gives it more budget.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Halving {
    pub option: String,
    /// One for each round.
    pub budgets: Vec<u64>,
    pub factor: usize,
    /// Whether each problem, such as a map, keeps its own best. Plans of version 0.1.0 did not.
    #[serde(default)]
    pub by_problem: bool,
}

/// One run of the command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Made from all the settings, whatever their order in the file.
    pub id: String,
    /// The settings that are not fixed.
    pub varied: Settings,
    /// The round of successive halving, from 0.
    pub round: usize,
}

impl Design {
    /// Every trial, or with successive halving those of the first round.
    pub fn first_trials(&self) -> Vec<Trial> {
        let choices = self.axes.iter().multi_cartesian_product();
        let merged = choices.map(|parts| parts.into_iter().flat_map(Settings::clone).collect());
        merged.map(|varied| self.trial(varied, 0)).unique_by(|trial| trial.id.clone()).collect()
    }

    /// The budget and the number of trials of each round of successive halving; none without it.
    pub fn rounds(&self) -> Vec<(u64, usize)> {
        let Some(halving) = &self.halving else { return Vec::new() };
        let trials = self.first_trials();
        let problem_of = self.halving_problems(&trials);
        let mut counts = vec![0; halving.budgets.len()];
        for rivals in trials.iter().into_group_map_by(|trial| problem_of(trial)).values() {
            let configurations = rivals.iter().map(|it| it.configuration_key()).unique().count();
            let kept = successors(Some(configurations), |kept| Some(kept.div_ceil(halving.factor)));
            for (count, kept) in counts.iter_mut().zip(kept) {
                *count += kept * rivals.len() / configurations;
            }
        }
        halving.budgets.iter().copied().zip(counts).collect()
    }

    /// Gives the problem within which a trial competes for promotion, in a sweep that starts with
    /// the trials `first`.
    pub(super) fn halving_problems(&self, first: &[Trial]) -> impl Fn(&Trial) -> String + use<> {
        let distinct = first.iter().unique_by(|trial| trial.configuration_key());
        let configurations = distinct.map(Trial::configuration).collect_vec();
        let mut options = self.problem_options(&self.measure, &configurations);
        let applies = |it: &Halving, option: &str| it.by_problem && it.option != option;
        options.retain(|option| self.halving.as_ref().is_some_and(|it| applies(it, option)));
        move |trial| label(&only(&trial.varied, &options))
    }

    /// The file's measure, or if it leaves that to us, the one that suits `results`.
    pub fn measure_for(&self, results: &[&Settings]) -> Measure {
        let stand_in = self.measure.stand_in(results).filter(|_| self.metric_is_default);
        stand_in.unwrap_or_else(|| self.measure.clone())
    }

    /// All the settings of `trial`.
    pub fn settings_of(&self, trial: &Trial) -> Settings {
        self.fixed.clone().into_iter().chain(trial.varied.clone()).collect()
    }

    pub(super) fn trial(&self, mut varied: Settings, round: usize) -> Trial {
        if let Some(halving) = &self.halving {
            varied.insert(halving.option.clone(), halving.budgets[round].into());
        }
        Trial { id: fingerprint(canonical(self.fixed.iter().chain(&varied))), varied, round }
    }

    /// Every setting that some trial has, once for each place in the file that gives it.
    pub(super) fn all_settings(&self) -> impl Iterator<Item = (&String, &Value)> + Clone {
        self.fixed.iter().chain(self.axes.iter().flatten().flatten())
    }
}

impl Trial {
    /// The varied settings, as in `method=asp seed=1`.
    pub fn label(&self) -> String {
        label(&self.varied)
    }

    /// The varied settings without the seed.
    pub(super) fn configuration(&self) -> Settings {
        self.varied.clone().into_iter().filter(|(name, _)| name != SEED).collect()
    }

    /// Equal for trials that differ only in their seed.
    pub(super) fn configuration_key(&self) -> String {
        canonical(self.varied.iter().filter(|(name, _)| *name != SEED))
    }
}

pub(super) fn label(settings: &Settings) -> String {
    if settings.is_empty() {
        return "fixed settings".to_owned();
    }
    settings.iter().map(|(name, value)| format!("{name}={}", setting_text(value))).join(" ")
}

/// A value as it is typed after its option, so that `2`, `2.0` and `"2"` are one setting.
pub fn setting_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(setting_text).join(","),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// The items of a list, or a single value by itself.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Stored trials are found by a hash of this text, so it must never change.
fn canonical<'a>(settings: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    settings.map(|(name, value)| format!("{name}\0{}\0", setting_text(value))).sorted().collect()
}
