//! A synthesis from start to finish: seasons of search, then the play-off, pruning and referee.

use std::time::Duration;

use super::card::Card;
use super::closing::Closing;
use super::court::Court;
use super::league::League;
use super::log::Log;
use super::record::{self, Ending, SizeBest, SynthResult};
use super::seasons::Seasons;
use super::state::{State, Timing};
use super::{Event, SynthError, SynthSettings, referee};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Arena, Backend, Player, Rules, save_maps};
use crate::microrts::sim::Bot;
use crate::microrts::space::{Membership, ScriptSpace};
use crate::runs::RunFolder;
use crate::search::{Proposer, Search};

/// A checked request, ready to run.
pub struct Synthesis<'a> {
    settings: &'a SynthSettings,
    arena: &'a Arena,
    space: ScriptSpace,
}

impl<'a> Synthesis<'a> {
    /// Grounds the space and checks the opponents, without writing anything.
    pub fn prepare(
        settings: &'a SynthSettings,
        arena: &'a Arena,
        budget: &Budget,
    ) -> Result<Self, SynthError> {
        let needed = League::found(settings).fixtures().len() as u64;
        if let Some(games) = budget.count().filter(|games| *games < needed) {
            return Err(SynthError::TooFewGames { games, needed });
        }
        let space = ScriptSpace::new(&settings.space_on_maps())?;
        for opponent in &settings.opponents {
            arena.check(&opponent.player, settings.rules)?;
        }
        Ok(Self { settings, arena, space })
    }

    /// Runs in `folder`, going on from its last checkpoint if it has one.
    pub fn run(
        &self,
        folder: &RunFolder,
        budget: &Budget,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<SynthResult, SynthError> {
        if let Some(result) = finished_result(folder, budget)? {
            return Ok(result);
        }
        let mut log = Log::open(folder, &mut on_event)?;
        let mut state = match folder.restore(&log.journals())? {
            Some(state) => state,
            None => self.begin(folder, &mut log)?,
        };
        let budget = budget.clone().resumed_after(state.elapsed);
        let court = Court::new(self.settings, self.arena, self.leaving_room_to_close(&budget));
        let stop_reason =
            Seasons { court, space: &self.space }.run(&mut state, folder, &mut log)?;
        let result = self.close(&mut state, &budget, stop_reason, folder, &mut log)?;
        folder.save_result(&result)?;
        let Timing { playing, proposing } = state.timing;
        let ending = Ending {
            time_limit: budget.time(),
            game_limit: budget.count(),
            seconds: budget.elapsed().as_secs_f64(),
            playing_share: playing
                .div_duration_f64((playing + proposing).max(Duration::from_nanos(1))),
        };
        folder.save(record::ENDING, &ending)?;
        Ok(result)
    }

    fn leaving_room_to_close(&self, budget: &Budget) -> Budget {
        let time = budget.time().unwrap_or_default();
        let share = if self.settings.has_java_opponent() { 0.08 } else { 0.05 };
        let for_referee = Duration::from_millis(if self.settings.referee { 1_500 } else { 0 });
        let time = (time.mul_f64(share) + for_referee).min(time / 4).min(Duration::from_secs(120));
        let games = budget.count().map_or(0, |games| {
            (games / 20).min(if self.settings.is_self_play() { 100_000 } else { 4_000 })
        });
        budget.reserving(time, if games < 20 { 0 } else { games })
    }

    fn begin(&self, folder: &RunFolder, log: &mut Log) -> Result<State, SynthError> {
        let settings = self.settings;
        save_maps(folder, &settings.maps)?;
        folder.write("space.lp", self.space.space().program().to_string())?;
        let search = Search::new(settings.search());
        let mut search = search.with_model(settings.model.clone().unwrap_or_default());
        let mut league = League::found(settings);
        for given in &settings.starts {
            let Some(nearest) =
                self.space.nearest(given, &mut Proposer::new(self.space.space())?)?
            else {
                continue;
            };
            let used = self.space.script(&nearest);
            if used != *given {
                log.tell(Event::StartChanged { given, used: &used });
            }
            search.start_from([nearest]);
            if settings.is_self_play() {
                league.admit(Card::new(given.clone(), &league));
            }
        }
        Ok(State::new(search, league))
    }

    fn close(
        &self,
        state: &mut State,
        budget: &Budget,
        stop_reason: StopReason,
        folder: &RunFolder,
        log: &mut Log,
    ) -> Result<SynthResult, SynthError> {
        let (court, settings) =
            (&Court::new(self.settings, self.arena, budget.clone()), self.settings);
        let mut closing = Closing { court, spent: state.search.spent() };
        let (card, league) = closing.play_off(state)?.ok_or(SynthError::NothingScored)?;
        let relaxed = ScriptSpace::without_built_in_constraints(&settings.space_on_maps())?;
        let mut card = closing.prune(card, &league, &mut Membership::new(&relaxed)?)?;
        record::save_script(folder, &card.script)?;
        let training_win_rate = card.win_rate(&league);
        card.align(&state.league);
        state.hall.offer(court, &state.league, &card);

        let on_java = settings.referee && self.has_referee(budget, log);
        let measure = |on_java| {
            referee::measure((settings, court.arena, budget), &card.script, on_java)
                .map(|results| (results, on_java))
        };
        let (opponents, refereed) = match measure(
            on_java || (settings.has_java_opponent() && !budget.interrupt().is_raised()),
        ) {
            Err(SynthError::Arena(error)) if error.is_interrupt() => measure(false)?,
            other => other?,
        };
        let win_rate = opponents.iter().map(|against| against.record.win_rate()).sum::<f64>()
            / opponents.len() as f64;
        let sizes = state.hall.by_size.iter().map(|(size, card)| SizeBest {
            instructions: *size,
            script: card.script.clone(),
            training_win_rate: card.win_rate(&state.league),
        });
        Ok(SynthResult {
            instructions: card.script.instructions(),
            win_rate,
            score: win_rate * settings.objective.factor(&card.script),
            games: closing.spent,
            stop_reason,
            refereed,
            opponents,
            training_win_rate,
            sizes: sizes.collect(),
            model_error: state.model_error,
            script: card.script,
        })
    }

    fn has_referee(&self, budget: &Budget, log: &mut Log) -> bool {
        let on_java = Rules { backend: Some(Backend::Java), ..self.settings.rules };
        !budget.interrupt().is_raised()
            && (self.arena.check(&Player::Bot(Bot::PassiveAI), on_java))
                .inspect_err(|error| log.tell(Event::NoReferee(error)))
                .is_ok()
    }
}

/// The result of a run that has already used this very budget.
fn finished_result(folder: &RunFolder, budget: &Budget) -> Result<Option<SynthResult>, SynthError> {
    let ending = folder.load::<Ending>(record::ENDING)?;
    let same_budget = ending.is_some_and(|ending| {
        (ending.time_limit, ending.game_limit) == (budget.time(), budget.count())
    });
    let result = folder.result::<SynthResult>()?;
    Ok(result.filter(|result| same_budget && result.stop_reason != StopReason::Interrupted))
}
