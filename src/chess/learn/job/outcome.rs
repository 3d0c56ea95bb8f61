//! What a run of learning gives back and saves.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::annotation::annotated;
use crate::budget::StopReason;
use crate::chess::learn::{Learned, Work};
use crate::chess::measure::{Evaluation, PLAYBOOK_FILE, SCORECARD_FILE, ThemeFigures};
use crate::chess::rules::ScorecardProgram;
use crate::note;
use crate::runs::{RunError, RunFolder};

const PROGRAM_FILE: &str = "scorecard.lp";

/// In seconds, and in rules.
type Limits = (Option<f64>, Option<u64>);

/// The headline figures stand at the top, where a sweep looks for them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// The text of `playbook.pl` or `scorecard.pl`.
    pub playbook: String,
    /// That file, in the run folder.
    pub path: PathBuf,
    pub rules: usize,
    pub literals: usize,
    pub divergence: Option<f64>,
    pub divergence_error: Option<f64>,
    pub move_match: Option<f64>,
    pub move_match_error: Option<f64>,
    pub log_loss: Option<f64>,
    pub f1: Option<f64>,
    #[serde(flatten)]
    pub work: Work,
    time_limit: Option<f64>,
    rule_limit: Option<u64>,
    pub evaluation: Option<Evaluation>,
    pub theme: Option<ThemeFigures>,
}

impl Outcome {
    pub(super) fn new(
        learned: &Learned,
        (time_limit, rule_limit): Limits,
        folder: &RunFolder,
    ) -> Self {
        let Learned { rules, record, work } = learned;
        let figures = record.evaluation.as_ref().map(|evaluation| evaluation.overall().figures);
        Self {
            playbook: annotated(learned),
            path: folder.path().join(file_of(learned)),
            rules: rules.playbook().len(),
            literals: rules.size(),
            divergence: figures.and_then(|figures| figures.divergence),
            divergence_error: figures.and_then(|figures| figures.divergence_error),
            move_match: figures.and_then(|figures| figures.move_match),
            move_match_error: figures.and_then(|figures| figures.errors.move_match),
            log_loss: record
                .evaluation
                .as_ref()
                .and_then(|it| Some(it.forecast.as_ref()?.log_loss)),
            f1: record.theme.as_ref().map(|theme| theme.rules[0].f1),
            work: work.clone(),
            time_limit,
            rule_limit,
            evaluation: record.evaluation.clone(),
            theme: record.theme.clone(),
        }
    }

    pub(super) fn is_finished_for(&self, limits: Limits) -> bool {
        self.work.stop_reason != StopReason::Interrupted
            && (self.time_limit, self.rule_limit) == limits
    }

    /// Writes the playbook, the record for a report, and this result, unless the folder's `earlier`
    /// one must stay. Gives the one that the folder then has, and why this run stopped.
    pub(super) fn save_over(
        self,
        earlier: Option<Self>,
        learned: &Learned,
        folder: &RunFolder,
    ) -> Result<Self, RunError> {
        if let Some(mut earlier) = earlier.filter(|earlier| !self.replaces(earlier)) {
            note!("This run has found no better rules so far, so the earlier result stays.");
            earlier.work.stop_reason = self.work.stop_reason;
            return Ok(earlier);
        }
        learned.record.save(folder)?;
        folder.write(file_of(learned), &self.playbook)?;
        if let Some(program) = ScorecardProgram::new(&learned.rules) {
            folder.write(PROGRAM_FILE, program.to_string())?;
        }
        folder.save_result(&self)?;
        Ok(self)
    }

    /// A run that was cut short may not have caught up with an earlier one, and must beat it.
    fn replaces(&self, earlier: &Self) -> bool {
        let ((score, error, count), (earlier_score, _, earlier_count)) =
            (self.score(), earlier.score());
        // On other examples, a small lead is chance.
        let margin = if count == earlier_count { 0.0 } else { error };
        match (self.work.stop_reason, earlier.work.stop_reason) {
            (StopReason::Stalled, _) => true,
            (StopReason::Interrupted, _) => score > earlier_score + margin,
            (_, StopReason::Interrupted) => true,
            _ => score >= earlier_score + margin,
        }
    }

    /// The held-back move match or F1, its error, and the number of examples that it stands on.
    fn score(&self) -> (f64, f64, usize) {
        let (score, error, count) = match &self.theme {
            Some(theme) => (self.f1, theme.rules[0].f1_error, theme.puzzles),
            None => {
                let positions = self.evaluation.as_ref().map_or(0, |it| it.positions);
                (self.move_match, self.move_match_error, positions)
            }
        };
        (score.unwrap_or(0.0), error.unwrap_or(0.0), count)
    }

    /// The same, in the folder that it was read from, which may have moved.
    pub(super) fn found_in(self, folder: &RunFolder) -> Self {
        Self { path: folder.path().join(self.path.file_name().unwrap_or_default()), ..self }
    }
}

fn file_of(learned: &Learned) -> &'static str {
    if learned.rules.points().is_some() { SCORECARD_FILE } else { PLAYBOOK_FILE }
}
