//! Writing down a synthesis as it goes.

use std::time::Instant;

use super::record::{EVALUATIONS, Evaluated, ModelError, PROGRESS, Progress, save_script};
use super::state::Curve;
use super::{Event, SynthError, Synthesis};
use crate::budget::Budget;
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::runs::{Journal, RunFolder};
use crate::search::psro::{Panel, Searched};
use crate::stats::Sample;

/// Past this size `evaluations.jsonl` is thinned evenly.
const MAX_EVALUATIONS_BYTES: u64 = 64 << 20;
/// The most of a time limit that goes to the learning curve.
const CURVE_SHARE: f64 = 0.05;

pub struct Log<'a> {
    synthesis: &'a Synthesis<'a>,
    folder: &'a RunFolder,
    evaluations: Journal,
    progress: Journal,
    on_event: &'a mut (dyn FnMut(Event) + Send),
    /// An earlier result stays in the folder until this run ends.
    keeps_script: bool,
    last_leader: Option<Script>,
    /// The iteration's (predicted, actual) verdicts.
    predictions: Vec<(f64, f64)>,
}

impl<'a> Log<'a> {
    pub fn open(
        synthesis: &'a Synthesis,
        folder: &'a RunFolder,
        keeps_script: bool,
        on_event: &'a mut (dyn FnMut(Event) + Send),
    ) -> Result<Self, SynthError> {
        Ok(Self {
            synthesis,
            folder,
            evaluations: folder.thinned_journal(EVALUATIONS, MAX_EVALUATIONS_BYTES)?,
            progress: folder.journal(PROGRESS)?,
            on_event,
            keeps_script,
            last_leader: None,
            predictions: Vec::new(),
        })
    }

    pub fn journals(&self) -> [&Journal; 2] {
        [&self.evaluations, &self.progress]
    }

    pub fn tell(&mut self, event: Event) {
        (self.on_event)(event);
    }

    pub fn evaluated(&self, line: &Evaluated) -> Result<(), SynthError> {
        Ok(self.evaluations.append(line)?)
    }

    pub fn turn(
        &mut self,
        turn: &Searched<Player>,
        panel: &Panel<Player>,
    ) -> Result<(), SynthError> {
        let outcomes = turn.outcomes.iter();
        self.predictions.extend(
            outcomes.filter_map(|it| Some((it.predicted?, it.comparison.as_ref()?.outcome))),
        );
        Ok(self.evaluations.append_all(turn.outcomes.iter().map(|outcome| Evaluated {
            script: self.synthesis.space.script(&outcome.candidate),
            fitness: outcome.evaluation.score as f32,
            predicted: outcome.predicted.map(|predicted| predicted as f32),
            games: outcome.evaluation.cost,
            win_rate: outcome.evaluation.detail.as_ref().map(|card| card.win_rate(panel) as f32),
        }))?)
    }

    /// The linear model's error since the last call.
    pub fn take_model_error(&mut self) -> Option<ModelError> {
        let pairs = std::mem::take(&mut self.predictions);
        let squares =
            Sample::of(pairs.iter().map(|(predicted, actual)| (predicted - actual).powi(2)))?;
        let actual = Sample::of(pairs.iter().map(|(_, actual)| *actual))?;
        Some(ModelError { model: squares.mean.sqrt(), mean: actual.variance.sqrt() })
    }

    /// Shows and saves the leader.
    pub fn leader(
        &mut self,
        mut now: Progress,
        curve: &mut Curve,
        budget: &Budget,
    ) -> Result<(), SynthError> {
        now.test_win_rate = self.test(&now, curve, budget)?;
        let is_new = self.last_leader.as_ref() != Some(&now.script);
        if is_new && !self.keeps_script {
            save_script(self.folder, &now.script)?;
        }
        self.append(&now)?;
        self.tell(Event::Progress(&now));
        self.last_leader = Some(now.script);
        Ok(())
    }

    pub fn append(&self, now: &Progress) -> Result<(), SynthError> {
        Ok(self.progress.append(now)?)
    }

    /// A point of the learning curve each time that the games have doubled, time allowing.
    fn test(
        &self,
        now: &Progress,
        curve: &mut Curve,
        budget: &Budget,
    ) -> Result<Option<f64>, SynthError> {
        let opponents = &self.synthesis.settings.test_opponents;
        let allowed =
            budget.time().map(|time| time.mul_f64(CURVE_SHARE).saturating_sub(curve.total));
        if opponents.is_empty()
            || now.games < 2 * curve.games
            || allowed.is_some_and(|it| it <= curve.last)
        {
            return Ok(None);
        }
        let (start, budget) =
            (Instant::now(), Budget::new(allowed, None).interrupted_by(budget.interrupt()));
        let measured = self.synthesis.measure(&now.script, opponents, 1, [&budget; 2])?;
        *curve =
            Curve { games: now.games, last: start.elapsed(), total: curve.total + start.elapsed() };
        Ok(budget.expired().is_none().then_some(measured.win_rate))
    }
}
