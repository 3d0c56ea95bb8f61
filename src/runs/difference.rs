//! How two sets of settings differ.

use std::fmt;

use itertools::Itertools;
use serde_json::Value;

/// The settings that changed, one to a line when printed.
#[derive(Debug, Default)]
pub struct Differences(Vec<(String, Value, Value)>);

impl Differences {
    /// A missing key equals `null`, so that a folder outlives the arrival of an optional setting.
    pub(super) fn between(saved: &Value, wanted: &Value) -> Self {
        let mut differences = Self::default();
        differences.compare("", saved, wanted);
        differences
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn compare(&mut self, name: &str, saved: &Value, wanted: &Value) {
        if let (Some(before), Some(now)) = (saved.as_object(), wanted.as_object()) {
            for key in before.keys().chain(now.keys()).unique() {
                let inner = if name.is_empty() { key.clone() } else { format!("{name}.{key}") };
                self.compare(&inner, &saved[key], &wanted[key]);
            }
        } else if saved != wanted {
            self.0.push((name.to_owned(), saved.clone(), wanted.clone()));
        }
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: &Value| match value {
            Value::Null => "not set".to_owned(),
            _ => value.to_string(),
        };
        for (name, saved, wanted) in &self.0 {
            writeln!(f, "  {name}: was {:.300}, now {:.300}", show(saved), show(wanted))?;
        }
        Ok(())
    }
}
