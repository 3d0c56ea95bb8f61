//! Writing down a synthesis as it goes.

use super::card::Card;
use super::court::Court;
use super::league::League;
use super::record::{EVALUATIONS, Evaluated, ModelError, PROGRESS, Progress, save_script};
use super::{Event, SynthError};
use crate::microrts::script::Script;
use crate::microrts::space::ScriptSpace;
use crate::runs::{Journal, RunFolder};
use crate::search::Round;
use crate::stats::Sample;

/// Past this size `evaluations.jsonl` stops growing, so that a day's run fits the competition's 1 GB.
const MAX_EVALUATIONS_BYTES: u64 = 600 << 20;

pub struct Log<'a> {
    folder: &'a RunFolder,
    evaluations: Journal,
    progress: Journal,
    on_event: &'a mut (dyn FnMut(Event) + Send),
    last_saved: Option<Script>,
    /// The season's (predicted, actual) fitnesses.
    predictions: Vec<(f64, f64)>,
}

impl<'a> Log<'a> {
    pub fn open(
        folder: &'a RunFolder,
        on_event: &'a mut (dyn FnMut(Event) + Send),
    ) -> Result<Self, SynthError> {
        let (evaluations, progress) = (folder.journal(EVALUATIONS)?, folder.journal(PROGRESS)?);
        Ok(Self {
            folder,
            evaluations,
            progress,
            on_event,
            last_saved: None,
            predictions: Vec::new(),
        })
    }

    pub fn journals(&self) -> [&Journal; 2] {
        [&self.evaluations, &self.progress]
    }

    pub fn tell(&mut self, event: Event) {
        (self.on_event)(event);
    }

    pub fn round(
        &mut self,
        round: &Round<Card>,
        space: &ScriptSpace,
        league: &League,
    ) -> Result<(), SynthError> {
        let outcomes = round.outcomes.iter();
        self.predictions.extend(
            outcomes
                .clone()
                .filter_map(|outcome| Some((outcome.predicted?, outcome.evaluation.score))),
        );
        let size = self.folder.path().join(EVALUATIONS).metadata().map_or(0, |file| file.len());
        if size < MAX_EVALUATIONS_BYTES {
            self.evaluations.append_all(outcomes.map(|outcome| Evaluated {
                script: space.script(&outcome.candidate),
                fitness: outcome.evaluation.score as f32,
                predicted: outcome.predicted.map(|predicted| predicted as f32),
                games: outcome.evaluation.cost,
                win_rate:
                    outcome.evaluation.detail.as_ref().map(|card| card.win_rate(league) as f32),
            }))?;
        }
        Ok(())
    }

    /// The linear model's error since the last call.
    pub fn take_model_error(&mut self) -> Option<ModelError> {
        let pairs = std::mem::take(&mut self.predictions);
        let squares =
            Sample::of(pairs.iter().map(|(predicted, actual)| (predicted - actual).powi(2)))?;
        let actual = Sample::of(pairs.iter().map(|(_, actual)| *actual))?;
        Some(ModelError { model: squares.mean.sqrt(), mean: actual.variance.sqrt() })
    }

    /// Shows `best`, and saves it if it is new or a season has ended.
    pub fn best(
        &mut self,
        (court, league, best): (&Court, &League, &Card),
        games: u64,
        ends_season: bool,
    ) -> Result<Progress, SynthError> {
        let win_rate = best.win_rate(league);
        let progress = Progress {
            games,
            seconds: court.budget.elapsed().as_secs_f64(),
            script: best.script.clone(),
            win_rate,
            score: win_rate * court.settings.objective.factor(&best.script),
            opponents: league.members().len(),
            model_error: if ends_season { self.take_model_error() } else { None },
        };
        let is_new = self.last_saved.as_ref() != Some(&best.script);
        if is_new {
            save_script(self.folder, &best.script)?;
            self.last_saved = Some(best.script.clone());
        }
        if is_new || ends_season {
            self.progress.append(&progress)?;
        }
        self.tell(Event::Progress(&progress));
        Ok(progress)
    }
}
