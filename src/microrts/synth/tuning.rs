//! The numbers that `--tune` changes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::search::{self, psro};

/// Numbers that trade one kind of work for another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    #[serde(flatten)]
    pub search: search::Settings,
    #[serde(flatten)]
    pub self_play: psro::Settings,
    /// The part of the iterations that seeks sparring partners in the Microlanguage. Default 0.33.
    pub sparring_share: f64,
    /// After this many iterations the search for sparring partners starts afresh, so that they are of
    /// many lineages. Default 3.
    pub sparring_restart: u64,
    /// The chance that each direction and number of a perturbed opponent changes. Default 0.3.
    pub perturbation: f64,
    /// The part of the perturbed Microlanguage opponents that is given close-combat commands.
    /// Default 0.5.
    pub close_combat_share: f64,
    /// The most games between two checkpoints on an 8x8 map, in thousands. Larger maps get fewer.
    /// Default 500.
    pub checkpoint_thousands: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            search: search::Settings::default(),
            self_play: psro::Settings::default(),
            sparring_share: 0.33,
            sparring_restart: 3,
            perturbation: 0.3,
            close_combat_share: 0.5,
            checkpoint_thousands: 500,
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
            _ => ("from 0.000001 to 1000", 1e-6..=1_000.0),
        };
        let number = value.trim().parse::<serde_json::Number>().ok();
        fields[&name] = number
            .filter(|number| number.as_f64().is_some_and(|value| range.contains(&value)))
            .into();
        serde_json::from_value(fields.into()).map_err(|_| TuningError::Value { given, wanted })
    }
}
