//! A synthesis from start to finish.

use std::time::Duration;

use rand::Rng;

use super::log::Log;
use super::record::{self, Ending, Progress, SynthResult};
use super::state::{State, Timing};
use super::upgrade::{INHERITED, Inherited};
use super::{Event, SynthError, SynthSettings};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Arena, Player, save_maps};
use crate::microrts::script::LanguageName;
use crate::microrts::space::{Grammar, ScriptSpace, SpaceSettings};
use crate::runs::RunFolder;
use crate::search::psro::Training;
use crate::search::{self, Proposer};
use crate::seed;

/// A checked request, ready to run.
pub struct Synthesis<'a> {
    pub(super) settings: &'a SynthSettings,
    pub(super) arena: &'a Arena,
    pub(super) space: ScriptSpace,
    /// In self-play, the space of the sparring partners.
    pub(super) sparring: Option<ScriptSpace>,
}

impl<'a> Synthesis<'a> {
    /// Grounds the space and checks the opponents, without writing anything.
    pub fn prepare(
        settings: &'a SynthSettings,
        arena: &'a Arena,
        budget: &Budget,
    ) -> Result<Self, SynthError> {
        settings.check(budget)?;
        let ground = |space| ScriptSpace::within(&settings.space_on_maps(space), budget);
        let sparring = SpaceSettings::new(Grammar::standard(LanguageName::Microlanguage));
        let spars = settings.is_self_play() && settings.tuning.sparring_share > 0.0;
        let (space, sparring) =
            (ground(&settings.space)?, spars.then(|| ground(&sparring)).transpose()?);
        for opponent in settings.opponents.iter().chain(&settings.test_opponents) {
            arena.check(&opponent.player, settings.rules)?;
        }
        Ok(Self { settings, arena, space, sparring })
    }

    /// Runs in `folder`, going on from its last checkpoint if it has one. Give a folder of an
    /// earlier version to [`upgrade`](super::upgrade) first.
    pub fn run(
        &self,
        folder: &RunFolder,
        budget: &Budget,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<SynthResult, SynthError> {
        if let Some(result) = record::finished_result(folder, budget)? {
            return Ok(result);
        }
        if folder.format() == 1 {
            return Err(SynthError::NotUpgraded(folder.path().to_owned()));
        }
        let earlier = folder.result::<SynthResult>()?;
        let mut log = Log::open(self, folder, earlier.is_some(), &mut on_event)?;
        let mut state = match folder.restore(&log.journals())? {
            Some(state) => state,
            None => self.begin(folder, &mut log)?,
        };
        let budget = budget.clone().resumed_after(state.elapsed);
        let stop_reason = self.search(&mut state, folder, &budget, &mut log)?;
        let result = self.close(&state, (&budget, stop_reason), earlier.as_ref(), &mut log)?;
        let is_kept = earlier.is_some_and(|earlier| earlier.script == result.script);
        if !(is_kept && stop_reason == StopReason::Interrupted) {
            self.save(&result, &state, folder, &budget, &log)?;
        }
        Ok(result)
    }

    fn begin(&self, folder: &RunFolder, log: &mut Log) -> Result<State, SynthError> {
        let (settings, search) = (self.settings, &self.settings.tuning.search);
        save_maps(folder, &settings.maps)?;
        folder.write("space.lp", self.space.space().program().to_string())?;
        let inherited = folder.load::<Inherited>(INHERITED)?.unwrap_or_default();
        let starts = settings.starts.iter().chain(&inherited.scripts);

        let scripts = starts.clone().cloned().map(Player::Script);
        let founders = settings.founders().into_iter().chain(scripts);
        let mut training =
            Training::new(search, 2, founders.filter(|_| settings.is_self_play()).collect());
        *training.search_mut() =
            training.search().clone().with_model(settings.model.clone().unwrap_or_default());
        let mut proposer = Proposer::new(self.space.space())?;
        for given in starts {
            let Some(nearest) = self.space.nearest(given, &mut proposer)? else { continue };
            let used = self.space.script(&nearest);
            if used != *given && settings.starts.contains(given) {
                log.tell(Event::StartChanged { given, used: &used });
            }
            training.search_mut().start_from([nearest]);
        }

        let held_out = settings.opponents.is_empty().then(|| {
            let seed = seed::stream(search.seed, &[u64::MAX]).random();
            Training::new(&search::Settings { seed, ..search.clone() }, 1, settings.founders())
        });
        Ok(State {
            training,
            held_out,
            games: inherited.games,
            perfect: None,
            curve: Default::default(),
            model_error: None,
            elapsed: inherited.elapsed,
            timing: Timing::default(),
        })
    }

    fn save(
        &self,
        result: &SynthResult,
        state: &State,
        folder: &RunFolder,
        budget: &Budget,
        log: &Log,
    ) -> Result<(), SynthError> {
        let seconds = budget.elapsed().as_secs_f64();
        if !self.settings.test_opponents.is_empty() {
            let (script, win_rate) = (result.script.clone(), result.training_win_rate);
            log.append(&Progress {
                games: result.games,
                seconds,
                win_rate,
                score: win_rate * self.settings.objective.factor(&script),
                script,
                opponents: result.opponents.len(),
                test_win_rate: result.test_win_rate,
                model_error: None,
            })?;
        }
        record::save_script(folder, &result.script)?;
        folder.save_result(result)?;
        let Timing { playing, proposing } = state.timing;
        let playing_share =
            playing.div_duration_f64((playing + proposing).max(Duration::from_nanos(1)));
        let ending = Ending {
            time_limit: budget.time(),
            game_limit: budget.count(),
            seconds,
            playing_share,
        };
        Ok(folder.save(record::ENDING, &ending)?)
    }
}
