//! A synthesis from start to finish.

use std::time::Duration;

use rand::RngExt;

use super::contest::Contest;
use super::log::Log;
use super::outside::Harness;
use super::record::{self, Ending, Progress, SynthResult};
use super::state::{State, Timing};
use super::upgrade::{INHERITED, Inherited};
use super::{Event, Optimiser, SynthError, SynthSettings};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Arena, Player, save_maps};
use crate::microrts::space::{Grammar, ScriptSpace, SpaceSettings};
use crate::runs::RunFolder;
use crate::search::psro::{Referee, Response, Training};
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
        let sparring = Grammar::named("extended").expect("it is built in");
        let spars = settings.is_self_play()
            && settings.optimiser.is_none()
            && settings.tuning.self_play.sparring_share > 0.0
            && settings.space.grammar.facts() != sparring.facts();
        let sparring = SpaceSettings::new(sparring);
        let (space, sparring) =
            rayon::join(|| ground(&settings.space), || spars.then(|| ground(&sparring)));
        let (space, sparring) = (space?, sparring.transpose()?);
        for opponent in settings.opponents.iter().chain(&settings.test_opponents) {
            arena.check(&opponent.player, settings.rules)?;
        }
        Ok(Self { settings, arena, space, sparring })
    }

    /// The space that only the grammar and the user's own constraints bound.
    pub(super) fn users_space(&self, budget: &Budget) -> Result<ScriptSpace, SynthError> {
        let settings = self.settings.space_on_maps(&self.settings.space);
        Ok(ScriptSpace::without_built_in_constraints(&settings, budget)?)
    }

    /// Runs in `folder`, going on from its last checkpoint if it has one. Give a folder of an
    /// earlier version to [`upgrade`](super::upgrade) first.
    pub fn run(
        &self,
        folder: &RunFolder,
        budget: &Budget,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<SynthResult, SynthError> {
        self.run_with(None, folder, budget, on_event)
    }

    /// The same, with `optimiser` proposing the scripts.
    pub(super) fn run_with(
        &self,
        optimiser: Option<&mut dyn Optimiser>,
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
        let (space, mut failure) =
            (optimiser.as_ref().map(|_| self.users_space(&budget)).transpose()?, None);
        let outside = optimiser.zip(space.as_ref());
        let harness =
            outside.map(|(it, space)| Harness::start(it, (self.settings, space), &mut failure));
        let stop_reason =
            self.search(&mut state, (folder, &budget), harness.transpose()?, &mut log)?;
        let result = match self.close(&state, (&budget, stop_reason), earlier.as_ref(), &mut log) {
            Err(error) => return Err(failure.unwrap_or(error)),
            Ok(result) => result,
        };
        let is_kept = earlier.is_some_and(|earlier| earlier.script == result.script);
        if !(is_kept && stop_reason == StopReason::Interrupted) {
            self.save(&result, &state, folder, &budget, &log)?;
        }
        failure.map_or(Ok(result), Err)
    }

    fn begin(&self, folder: &RunFolder, log: &mut Log) -> Result<State, SynthError> {
        let (settings, search) = (self.settings, &self.settings.tuning.search());
        save_maps(folder, &settings.maps)?;
        folder.write("space.lp", self.space.space().program().to_string())?;
        let inherited = folder.load::<Inherited>(INHERITED)?.unwrap_or_default();
        let starts = settings.starts.iter().chain(&inherited.scripts);

        let founders =
            settings.founders().into_iter().filter(|_| settings.is_self_play()).collect();
        let model =
            settings.model.clone().map_or_else(|| settings.prior(self.space.grammar()), Ok)?;
        let sparring = self.sparring.iter().map(|space| settings.prior(space.grammar()));
        let models = [Ok(model.clone())].into_iter().chain(sparring).collect::<Result<_, _>>()?;
        let mut training = Training::new(search, models, founders);
        for given in starts {
            let Some(nearest) =
                self.space.nearest(given, &mut Proposer::new(self.space.space())?)?
            else {
                continue;
            };
            let used = self.space.script(&nearest);
            if used != *given && settings.starts.contains(given) {
                log.tell(Event::StartChanged { given, used: &used });
            }
            training.start_from(Player::Script(used), nearest);
        }

        let response = settings
            .has_final_response()
            .then(|| Response::new(search, &settings.tuning.self_play, model.clone()));
        let held_out = settings.opponents.is_empty().then(|| {
            let seed = seed::stream(search.seed, &[u64::MAX]).random();
            Training::new(
                &search::Settings { seed, ..search.clone() },
                vec![model],
                settings.founders(),
            )
        });
        Ok(State {
            training,
            response,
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
        let contest = Contest::new(self.settings, self.arena);
        let referee = Referee::new(&contest, &self.settings.tuning.self_play, budget.clone(), 0);
        record::save_population(folder, &state.responses(&referee))?;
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
