//! Someone else's optimiser, in place of the solver and the model.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contest::{Contest, has_part};
use super::log::Log;
use super::record::Evaluated;
use super::{SynthError, SynthSettings};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::Player;
use crate::microrts::script::{LanguageName, Script};
use crate::microrts::space::{Membership, ScriptSpace};
use crate::search::psro::Judge;

/// After this many scripts in a row that cannot be played, the run ends.
const MAX_REFUSED: usize = 10_000;

pub type OptimiserError = Box<dyn std::error::Error + Send + Sync>;

/// An ask-and-tell optimiser of scripts. An error of its own ends the run, which is saved first.
pub trait Optimiser: Send {
    /// What it is called in the run's settings.
    fn name(&self) -> String;

    fn start(&mut self, task: &Task) -> Result<(), OptimiserError>;

    /// The next scripts to score, as text. None ends the run. It should return once `budget` expires.
    fn ask(&mut self, budget: &Budget) -> Result<Vec<String>, OptimiserError>;

    /// The results of what was asked, in order. On each new panel it is first told the run's best script.
    fn tell(&mut self, results: &[Told]) -> Result<(), OptimiserError>;
}

/// What an optimiser is to find.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub seed: u64,
    pub language: String,
    pub max_instructions: usize,
    pub maps: Vec<String>,
}

/// One script's results.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Told {
    pub script: String,
    /// Numbers the set of games. Only results on the same panel can be compared.
    pub panel: u64,
    /// What to climb, at most 1; -1 for a script with an `error`.
    pub fitness: f64,
    pub win_rate: f64,
    /// For each command, whether it acted in any game.
    pub acted: Vec<bool>,
    /// Why it was not played.
    pub error: Option<String>,
}

/// An [`Optimiser`] with what a run keeps about it.
pub(super) struct Harness<'a> {
    optimiser: &'a mut dyn Optimiser,
    allowed: Membership<'a>,
    limits: (LanguageName, usize),
    last_panel: Option<u64>,
    refused: usize,
    /// Kept until the run is saved.
    failure: &'a mut Option<SynthError>,
}

impl<'a> Harness<'a> {
    /// `space` is bounded by the grammar and the user's constraints alone.
    pub fn start(
        optimiser: &'a mut dyn Optimiser,
        (settings, space): (&SynthSettings, &'a ScriptSpace),
        failure: &'a mut Option<SynthError>,
    ) -> Result<Self, SynthError> {
        let limits = (settings.space.grammar.language(), settings.space.max_instructions);
        let task = Task {
            seed: settings.tuning.seed,
            language: limits.0.to_string(),
            max_instructions: limits.1,
            maps: settings.maps.iter().map(|map| map.name.clone()).collect(),
        };
        optimiser.start(&task).map_err(SynthError::Optimiser)?;
        let allowed = Membership::new(space)?;
        Ok(Self { optimiser, allowed, limits, last_panel: None, refused: 0, failure })
    }

    pub fn respond(
        &mut self,
        judge: &mut Judge<Contest>,
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        match self.exchange(judge, log) {
            Err(error @ SynthError::Optimiser(_)) => {
                *self.failure = Some(error);
                Ok(Some(StopReason::Interrupted))
            }
            other => other,
        }
    }

    fn exchange(
        &mut self,
        judge: &mut Judge<Contest>,
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        let is_new = self.last_panel.replace(judge.panel_id) != Some(judge.panel_id);
        if let Some(leader) = judge.leader.clone().filter(|_| is_new) {
            self.score(judge, vec![leader.to_string()], log)?;
        }
        while judge.is_open() {
            let asked = self.optimiser.ask(judge.budget()).map_err(SynthError::Optimiser)?;
            if asked.is_empty() {
                return Ok(judge.budget().expired().or(Some(StopReason::Stalled)));
            }
            self.score(judge, asked, log)?;
        }
        Ok(judge.is_spent().then_some(StopReason::CountLimit))
    }

    fn score(
        &mut self,
        judge: &mut Judge<Contest>,
        asked: Vec<String>,
        log: &mut Log,
    ) -> Result<(), SynthError> {
        let read: Vec<_> = asked.iter().map(|text| self.read(text)).try_collect()?;
        let players = read.iter().flatten().cloned().map(Player::Script).collect();
        let (mut judged, mut results) = (judge.score(players)?.into_iter(), Vec::new());
        for (script, read) in asked.into_iter().zip(read) {
            let told = Told { script, panel: judge.panel_id, ..Told::default() };
            self.refused = if read.is_ok() { 0 } else { self.refused + 1 };
            results.push(match read {
                Err(error) if self.refused >= MAX_REFUSED => {
                    let problem =
                        format!("{MAX_REFUSED} scripts in a row were refused; the last: {error}");
                    return Err(SynthError::Optimiser(problem.into()));
                }
                Err(error) => Told { fitness: -1.0, error: Some(error), ..told },
                Ok(script) => {
                    let Some(result) = judged.next() else { break };
                    let (fitness, win_rate) = (result.fitness, result.win_rate);
                    let acted =
                        (0..script.command_count()).map(|at| has_part(result.used, at)).collect();
                    let (predicted, games) = (None, judge.games_each());
                    let line = Evaluated {
                        script,
                        fitness: fitness as f32,
                        predicted,
                        games,
                        win_rate: Some(win_rate as f32),
                    };
                    log.evaluated(&line)?;
                    Told { fitness, win_rate, acted, ..told }
                }
            });
        }
        match results.is_empty() {
            true => Ok(()),
            false => self.optimiser.tell(&results).map_err(SynthError::Optimiser),
        }
    }

    /// The script, or what to tell the optimiser about it.
    fn read(&mut self, text: &str) -> Result<Result<Script, String>, SynthError> {
        let (language, most) = self.limits;
        Ok(match text.parse::<Script>() {
            Err(error) => Err(error.to_string()),
            Ok(it) if it.language() != language => Err(format!("it is not in {language}")),
            Ok(it) if it.instructions() > most => {
                Err(format!("it has more than {most} instructions"))
            }
            Ok(it) if self.allowed.contains(&it)? => Ok(it),
            Ok(_) => Err("the grammar or the constraints do not allow it".to_owned()),
        })
    }
}
