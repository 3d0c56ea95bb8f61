//! All that is said of a sweep once its trials have run.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::export::export;
use super::{CROSS_PLAY_WIN_RATE, Counts, Measure, Progress, Summary, SweepError};
use crate::budget::Budget;
use crate::microrts::{cross_play, synth};
use crate::note;

/// Where a sweep stands.
#[derive(Debug, Clone, Serialize)]
pub struct Status {
    pub folder: PathBuf,
    #[serde(flatten)]
    pub counts: Counts,
    /// The `error`, `trial` and `settings` of each trial that failed.
    pub failures: Vec<Value>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Conclusion {
    #[serde(flatten)]
    pub status: Status,
    pub summary: Summary,
    /// The tables that were written.
    pub files: Vec<PathBuf>,
}

impl Status {
    /// An error if any trial failed.
    pub fn check(&self) -> Result<(), SweepError> {
        let Some(first) = self.failures.first() else { return Ok(()) };
        let first = first["error"].as_str().unwrap_or_default().to_owned();
        Err(SweepError::TrialsFailed {
            failed: self.counts.failed,
            trials: self.counts.trials,
            first,
        })
    }
}

impl Progress {
    pub fn status(&self) -> Status {
        let failures = self.trials.iter().filter_map(|(trial, state)| {
            Some(json!({"error": state.error()?, "trial": trial.id, "settings": trial.varied}))
        });
        Status { folder: self.folder.clone(), counts: self.counts(), failures: failures.collect() }
    }

    /// Summarises the finished trials by `metric`, or else the file's, and writes the tables. First
    /// their scripts play each other, if the metric needs that, or the file asks for it and no trial
    /// is still to come.
    pub fn conclude(
        mut self,
        metric: Option<&str>,
        budget: &Budget,
    ) -> Result<Conclusion, SweepError> {
        let Counts { running, waiting, .. } = self.counts();
        if metric == Some(CROSS_PLAY_WIN_RATE) || self.design.cross_play && running + waiting == 0 {
            self.cross_play(budget)?;
        }
        let planned = &self.design.measure;
        let other = metric.filter(|metric| *metric != planned.metric);
        let measure = other.map(|metric| Measure::new(metric, None, planned.size.as_deref()));
        let summary = self.summary(measure.as_ref().unwrap_or(planned))?;
        Ok(Conclusion { status: self.status(), files: export(&self, &summary)?, summary })
    }

    fn cross_play(&mut self, budget: &Budget) -> Result<(), SweepError> {
        if self.design.command != synth::COMMAND {
            return Err(SweepError::NoScripts);
        }
        if !self.round_robins.is_empty() {
            return Ok(());
        }
        match cross_play::play(self, budget).map_err(Box::new)? {
            Some(round_robins) => self.save_cross_play(round_robins)?,
            None => note!("Cross-play was stopped; `sweep summary` goes on with it."),
        }
        Ok(())
    }
}
