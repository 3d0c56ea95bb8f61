//! An estimate as people are shown it: with its error, or not at all.

use std::fmt;

use crate::stats::{LEAST_OBSERVATIONS, enough};

/// An estimate and its standard error, as text.
#[derive(Debug, Clone, Copy)]
pub struct Shown {
    value: Option<f64>,
    error: Option<f64>,
    /// `None` in a record that does not say.
    observations: Option<usize>,
    unit: Unit,
}

#[derive(Debug, Clone, Copy)]
enum Unit {
    Percent,
    Decimals(usize),
}

impl Shown {
    pub fn percent(
        value: impl Into<Option<f64>>,
        error: Option<f64>,
        observations: Option<usize>,
    ) -> Self {
        Self { value: value.into(), error, observations, unit: Unit::Percent }
    }

    /// With no decimals.
    pub fn number(
        value: impl Into<Option<f64>>,
        error: Option<f64>,
        observations: Option<usize>,
    ) -> Self {
        Self::percent(value, error, observations).with_decimals(0)
    }

    pub fn with_decimals(self, decimals: usize) -> Self {
        Self { unit: Unit::Decimals(decimals), ..self }
    }

    /// For a value that holds by definition.
    pub fn exact(self) -> Self {
        Self { error: None, observations: None, ..self }
    }

    /// The value, unless there is none or it is withheld.
    pub fn value(&self) -> Option<f64> {
        self.value.filter(|_| !self.is_withheld())
    }

    pub fn is_withheld(&self) -> bool {
        self.observations.is_some_and(|count| count > 0 && !enough(count))
    }

    /// How to read such figures. `what` is "games" or "puzzles".
    pub fn legend(what: &str) -> String {
        format!(
            "± is a standard error, in which only the {what} count as independent. An estimate from \
             fewer than {LEAST_OBSERVATIONS} {what} is withheld."
        )
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, decimals, sign) = match self.unit {
            Unit::Percent => (100.0, 1, "%"),
            Unit::Decimals(decimals) => (1.0, decimals, ""),
        };
        let Some(value) = self.value() else {
            return f.write_str(if self.is_withheld() { "too few" } else { "-" });
        };
        write!(f, "{:.decimals$}{sign}", scale * value)?;
        // Rounding must not make an estimate look exact.
        let least = 0.1_f64.powi(decimals as i32);
        self.error.map_or(Ok(()), |error| write!(f, " ± {:.decimals$}", (scale * error).max(least)))
    }
}
