//! The numbers that `--tune` changes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::search::{self, Method, psro};

/// The method, and numbers that trade one kind of work for another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    pub method: Method,
    pub seed: u64,
    /// `false` leaves the linear model and its prior out, as an ablation.
    pub use_model: bool,
    /// These seven are as in [`search::Settings`].
    pub models_per_solve: usize,
    pub conflicts: u32,
    pub slack: f64,
    pub ridge: f64,
    pub exploration: f64,
    pub temperature: f64,
    pub cooling_rounds: u64,
    #[serde(flatten)]
    pub self_play: psro::Settings,
    /// The chance that each direction and number of a perturbed opponent changes. Default 0.3.
    pub perturbation: f64,
    /// The part of the perturbed Microlanguage opponents that is given close-combat commands.
    /// Default 0.25.
    pub close_combat_share: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        let search::Settings {
            method,
            seed,
            use_model,
            conflicts,
            temperature,
            cooling_rounds,
            ..
        } = search::Settings::default();
        Self {
            method,
            seed,
            use_model,
            models_per_solve: 4,
            conflicts,
            slack: 2.0,
            ridge: 400.0,
            exploration: 0.1,
            temperature,
            cooling_rounds,
            self_play: psro::Settings::default(),
            perturbation: 0.3,
            close_combat_share: 0.25,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TuningError {
    #[error("`{given}` changes nothing; write NAME=VALUE, with one of {}", names.join(", "))]
    UnknownName { given: String, names: Vec<String> },
    #[error("in `{given}` the value must be {wanted}")]
    Value { given: String, wanted: &'static str },
}

impl Tuning {
    pub(super) fn search(&self) -> search::Settings {
        search::Settings {
            method: self.method,
            seed: self.seed,
            use_model: self.use_model,
            models_per_solve: self.models_per_solve,
            conflicts: self.conflicts,
            slack: self.slack,
            ridge: self.ridge,
            exploration: self.exploration,
            temperature: self.temperature,
            cooling_rounds: self.cooling_rounds,
            ..search::Settings::default()
        }
    }

    pub(super) fn fields(&self) -> Map<String, Value> {
        json!(self).as_object().cloned().unwrap_or_default()
    }

    /// Applies a change written as `name=value`.
    pub fn with(&self, change: &str) -> Result<Self, TuningError> {
        let (name, value) = change.split_once('=').unwrap_or((change, ""));
        let mut fields = self.fields();
        let numbers = fields.iter().filter(|(key, old)| old.is_number() && *key != "seed");
        let names: Vec<_> = numbers.map(|(key, _)| key.clone()).collect();
        let (name, given) = (name.trim().replace('-', "_"), change.to_owned());
        if !names.contains(&name) {
            return Err(TuningError::UnknownName { given, names });
        }
        let (wanted, range) = match name.as_str() {
            share if share.ends_with("_share") || share == "perturbation" => {
                ("from 0 to 0.99", 0.0..=0.99)
            }
            _ if fields[&name].is_u64() => ("a whole number from 1 to 1000", 1.0..=1_000.0),
            "slack" => ("from -1000 to 1000", -1_000.0..=1_000.0),
            "ridge" | "temperature" => ("from 0.000001 to 1000000", 1e-6..=1e6),
            _ => ("from 0 to 1000", 0.0..=1_000.0),
        };
        let number = value.trim().parse::<serde_json::Number>().ok();
        fields[&name] = number
            .filter(|number| number.as_f64().is_some_and(|value| range.contains(&value)))
            .into();
        serde_json::from_value(fields.into()).map_err(|_| TuningError::Value { given, wanted })
    }
}
