//! Which figures of a command's result a sweep compares.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Settings;

/// The commands that can be swept, each with its default metric and size.
pub(super) const COMMANDS: [(&str, &str, Option<&str>); 5] = [
    ("microrts synth", "score", Some("instructions")),
    ("microrts tournament", "win_rate", Some("instructions")),
    ("chess learn", "divergence", Some("literals")),
    ("chess eval", "divergence", Some("literals")),
    ("chess teach", "questions", Some("literals")),
];

/// What stands in for a default metric that a run does not give: for puzzles, and without an engine.
const STAND_INS: [&str; 2] = ["f1", "move_match"];

/// What replaces a default metric where every trial gives it: a result on opponents never met.
pub const TEST_WIN_RATE: &str = "test_win_rate";

/// Metrics from 0 to 1 end in one of these.
const SHARES: [&str; 11] = [
    "score",
    "win_rate",
    "coverage",
    "accuracy",
    "move_match",
    "precision",
    "recall",
    "f1",
    "share",
    "decides",
    "agreement",
];

/// Metrics that are better when low end in one of these.
const COSTS: [&str; 7] =
    ["divergence", "questions", "seconds", "error", "instructions", "literals", "losses"];

/// Whether more of a metric is better, or less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    #[serde(alias = "maximise", alias = "maximize")]
    Max,
    #[serde(alias = "minimise", alias = "minimize")]
    Min,
}

impl Goal {
    /// The order that puts the better value first.
    pub(crate) fn rank(self, a: f64, b: f64) -> Ordering {
        match self {
            Self::Max => b.total_cmp(&a),
            Self::Min => a.total_cmp(&b),
        }
    }
}

/// The figure that ranks trials, and the figure that stands for a strategy's size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub metric: String,
    pub goal: Goal,
    pub size: Option<String>,
}

impl Measure {
    /// Without a `goal`, the metric's name decides it.
    pub fn new(metric: &str, goal: Option<Goal>, size: Option<&str>) -> Self {
        let is_cost = COSTS.iter().any(|cost| metric.ends_with(cost));
        let goal = goal.unwrap_or(if is_cost { Goal::Min } else { Goal::Max });
        Self { metric: metric.to_owned(), goal, size: size.map(str::to_owned) }
    }

    /// The values that the metric can have, going by its name and by the values `seen`.
    pub fn range(&self, seen: impl Iterator<Item = f64> + Clone) -> RangeInclusive<f64> {
        let ends_in = |ends: &[&str]| ends.iter().any(|end| self.metric.ends_with(end));
        let named = [(ends_in(&SHARES), 0.0..=1.0), (ends_in(&COSTS), 0.0..=f64::INFINITY)];
        let fitting = named.into_iter().find(|(is_named, range)| {
            *is_named && seen.clone().all(|value| range.contains(&value))
        });
        fitting.map_or(f64::NEG_INFINITY..=f64::INFINITY, |(_, range)| range)
    }

    /// A measure to use in place of this default one, if `results` have a better figure or lack it.
    pub(super) fn stand_in(&self, results: &[&Settings]) -> Option<Self> {
        let first = results.first()?;
        if results.iter().all(|result| numbers(result).any(|name| name == TEST_WIN_RATE)) {
            return Some(Self::new(TEST_WIN_RATE, None, self.size.as_deref()));
        }
        if results.iter().any(|result| numbers(result).any(|name| *name == self.metric)) {
            return None;
        }
        let ending_in = |end: &&str| numbers(first).find(|name| name.ends_with(end));
        let metric = STAND_INS.iter().find_map(ending_in).or_else(|| numbers(first).next())?;
        Some(Self::new(metric, None, self.size.as_deref()))
    }
}

/// The names of the numbers in a flattened result.
pub(super) fn numbers(result: &Settings) -> impl Iterator<Item = &String> {
    result.iter().filter(|(_, value)| value.is_number()).map(|(name, _)| name)
}

/// A command's result as one row. Nested figures get dotted names, and the entries of a list go by
/// their own names, as in `rules.fork.coverage`. Other lists are left in the trial's folder.
pub(super) fn flatten(result: Settings) -> Settings {
    let mut row = Settings::new();
    for (name, value) in result {
        add_figures(&mut row, name, value);
    }
    row
}

fn add_figures(row: &mut Settings, name: String, value: Value) {
    match value {
        Value::Object(fields) => {
            for (field, value) in fields {
                add_figures(row, format!("{name}.{field}"), value);
            }
        }
        Value::Array(entries) => {
            for mut entry in entries {
                let own_name = entry.as_object_mut().and_then(|fields| fields.shift_remove("name"));
                if let Some(Value::String(own_name)) = own_name {
                    add_figures(row, format!("{name}.{own_name}"), entry);
                }
            }
        }
        figure => drop(row.insert(name, figure)),
    }
}
