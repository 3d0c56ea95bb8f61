//! Continuing the run folders of earlier versions, from their best scripts.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::record::{self, EVALUATIONS, PROGRESS, Progress, SynthResult};
use super::{SynthError, SynthSettings, Tuning};
use crate::budget::Budget;
use crate::microrts::script::Script;
use crate::runs::RunFolder;

pub(super) const INHERITED: &str = "inherited.json";

/// What a run takes over from its part that was made in an earlier format.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Inherited {
    pub scripts: Vec<Script>,
    pub games: u64,
    pub elapsed: Duration,
}

impl SynthSettings {
    /// An [`identity`](Self::identity) of format 1 in today's shape: without the tuning numbers that
    /// are gone or have become the default.
    pub fn upgraded_identity(mut saved: Value) -> Value {
        let defaults = Tuning::default().fields();
        if let Some(Value::Object(tuning)) = saved.get_mut("tuning") {
            tuning
                .remove("java_share")
                .map(|value| tuning.insert("costly_share".to_owned(), value));
            tuning.retain(|name, value| defaults.get(name).is_some_and(|default| default != value));
        }
        saved
    }
}

/// Makes a folder of format 1 ready to be continued, unless it has already used this very budget.
/// Its search state and journals move to a subfolder.
pub fn upgrade(folder: &mut RunFolder, budget: &Budget) -> Result<(), SynthError> {
    if folder.format() > 1 || record::finished_result(folder, budget)?.is_some() {
        return Ok(());
    }
    if folder.load::<Inherited>(INHERITED)?.is_none() {
        let (result, last) =
            (folder.result::<SynthResult>()?, folder.records::<Progress>(PROGRESS)?.pop());
        let by_size = result.iter().flat_map(|it| &it.sizes).rev().map(|best| &best.script);
        let best = result.iter().map(|it| &it.script).chain(last.iter().map(|it| &it.script));
        let inherited = Inherited {
            scripts: best.chain(by_size).unique().cloned().collect(),
            games: last.as_ref().map_or(0, |last| last.games),
            elapsed: Duration::from_secs_f64(last.map_or(0.0, |last| last.seconds)),
        };
        folder.save(INHERITED, &inherited)?;
    }
    Ok(folder.finish_upgrade(&[
        "checkpoint.json",
        "checkpoint.previous.json",
        EVALUATIONS,
        PROGRESS,
    ])?)
}
