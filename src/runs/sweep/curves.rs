//! How each trial improved as it ran.

use serde_json::Value;

use super::{Progress, Settings, Trial};
use crate::runs::{RunError, RunView};

impl Progress {
    /// The records of a trial's progress. They go by key, since a sweep may hold trials of several
    /// versions. A trial whose run folder was deleted to save space has none.
    pub(crate) fn curve(&self, trial: &Trial) -> Result<Vec<Settings>, RunError> {
        let run = match RunView::open(&trial.run_folder(&self.folder)) {
            Err(RunError::NotARun(_)) => return Ok(Vec::new()),
            opened => opened?,
        };
        let records = match run.command() {
            "microrts synth" => run.records("progress.jsonl")?,
            "chess learn" => {
                let record: Option<Value> = run.load("record.json")?;
                record.and_then(|it| it["curve"].as_array().cloned()).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        let figures = |record: &Value| {
            let fields = record.as_object().into_iter().flatten();
            fields
                .filter(|(_, it)| it.is_number())
                .map(|(name, it)| (name.clone(), it.clone()))
                .collect()
        };
        Ok(records.iter().map(figures).collect())
    }
}
