//! A synthesis from start to finish: seasons of search, then the play-off, pruning and referee.

use std::time::Duration;

use super::card::Card;
use super::closing::Closing;
use super::court::Court;
use super::league::League;
use super::log::Log;
use super::race::Season;
use super::record::{self, Ending, SizeBest, SynthResult};
use super::state::{Hall, State, Timing};
use super::{Event, SynthError, SynthSettings, referee};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Arena, ArenaError, Backend, Player, Rules};
use crate::microrts::sim::Bot;
use crate::microrts::space::{Membership, ScriptSpace};
use crate::runs::RunFolder;
use crate::search::{Proposer, Search};

/// The part of the budget that self-play has to itself before Java opponents join.
const WARM_UP: f64 = 0.12;
/// Once a script wins every game, the seasons spent looking for a shorter one.
const SEASONS_TO_SHORTEN: u64 = 2;

/// A checked request, ready to run.
pub struct Synthesis<'a> {
    settings: &'a SynthSettings,
    court: Court<'a>,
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
        Ok(Self { settings, court: Court::new(settings, arena), space })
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
        let stop_reason =
            self.search(&mut state, &self.leaving_room_to_close(&budget), folder, &mut log)?;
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
        let share = if self.settings.has_java_opponent() { 0.08 } else { 0.03 };
        let for_referee = Duration::from_millis(if self.settings.referee { 1_500 } else { 0 });
        let time = (time.mul_f64(share) + for_referee).min(time / 4).min(Duration::from_secs(120));
        let games = budget.count().map_or(0, |games| (games / 20).min(4_000));
        budget.reserving(time, if games < 20 { 0 } else { games })
    }

    fn begin(&self, folder: &RunFolder, log: &mut Log) -> Result<State, SynthError> {
        let settings = self.settings;
        record::save_maps(folder, &settings.maps)?;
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
        let (hall, timing) = (Hall::default(), Timing::default());
        Ok(State {
            search,
            league,
            hall,
            seasons: 0,
            model_error: None,
            perfect_seasons: 0,
            elapsed: Duration::ZERO,
            timing,
        })
    }

    fn search(
        &self,
        state: &mut State,
        budget: &Budget,
        folder: &RunFolder,
        log: &mut Log,
    ) -> Result<StopReason, SynthError> {
        let mut is_repeatable = true;
        while state.perfect_seasons < SEASONS_TO_SHORTEN {
            let stop = match self.season(state, budget, log) {
                Err(SynthError::Arena(error)) if error.is_interrupt() => {
                    Some(StopReason::Interrupted)
                }
                other => other?,
            };
            let best =
                state.hall.best(&self.court, &state.league).ok_or(SynthError::NothingScored)?;
            let progress =
                log.best((&self.court, &state.league, best), (state.search.spent(), budget), true)?;
            state.model_error = progress.model_error.map(|error| error.model).or(state.model_error);
            folder.write(record::MODEL, state.search.model().to_weak_constraints()?)?;
            if let Some(reason) = stop {
                return Ok(reason);
            }
            // A larger budget must be able to go on from any checkpoint as if given at the start.
            // Java games do not repeat anyway.
            is_repeatable &= !state.search.is_cramped()
                && (!self.settings.is_self_play() || state.can_afford_to_grow(&self.court, budget));
            let mut next = state.clone();
            match self.between_seasons(&mut next, budget) {
                Err(error) if error.is_interrupt() => return Ok(StopReason::Interrupted),
                other => other?,
            }
            *state = State { elapsed: budget.elapsed(), ..next };
            if is_repeatable || self.settings.has_java_opponent() {
                folder.checkpoint(state, &log.journals())?;
            }
        }
        Ok(StopReason::PerfectScore)
    }

    fn season(
        &self,
        state: &mut State,
        budget: &Budget,
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        let State { search, league, hall, timing, seasons, perfect_seasons, .. } = state;
        let (court, space, league) = (&self.court, &self.space, &*league);
        let perfect_size = |hall: &Hall| {
            let best =
                hall.best(court, league).filter(|best| court.score(league, best) > 1.0 - 1e-9);
            best.filter(|_| !self.settings.is_self_play()).map(|best| best.script.instructions())
        };
        let size_before = perfect_size(hall);
        let leader = search.best().map(|best| best.detail.clone());
        let season = Season { court, space, league, leader, budget };
        let stop =
            search.run_rounds(&season, budget, self.settings.season_rounds(*seasons), |round| {
                timing.playing += court.take_playing_time();
                timing.proposing += round.proposing_time;
                for card in
                    round.outcomes.iter().filter_map(|outcome| outcome.evaluation.detail.as_ref())
                {
                    hall.offer(court, league, card);
                    hall.note_java_games(card);
                }
                log.round(round, space, league)?;
                if let Some(best) = hall.best(court, league) {
                    log.best((court, league, best), (round.spent, budget), false)?;
                }
                Ok(())
            })?;
        *seasons += 1;
        let stayed_perfect = size_before.is_some() && perfect_size(hall) == size_before;
        *perfect_seasons = if stayed_perfect { *perfect_seasons + 1 } else { 0 };
        Ok(stop)
    }

    fn between_seasons(&self, state: &mut State, budget: &Budget) -> Result<(), ArenaError> {
        let court = &self.court;
        if self.settings.is_self_play() && state.can_afford_to_grow(court, budget) {
            state.grow_league(court)?;
            // Java games are too dear to repeat.
            if state.league.java_fixtures() == 0 {
                state.search.forget_tried(self.space.space());
            }
        }
        let is_due = self.settings.has_java_opponent()
            && state.league.java_fixtures() == 0
            && budget.until_share(WARM_UP).exceeded(state.search.spent()).is_some();
        if is_due && state.can_afford_to_join(court, budget) {
            state.join_java(court)?;
        }
        Ok(())
    }

    fn close(
        &self,
        state: &mut State,
        budget: &Budget,
        stop_reason: StopReason,
        folder: &RunFolder,
        log: &mut Log,
    ) -> Result<SynthResult, SynthError> {
        let (court, settings) = (&self.court, self.settings);
        let mut closing = Closing { court, budget, spent: state.search.spent() };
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
            && (self.court.arena.check(&Player::Bot(Bot::PassiveAI), on_java))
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
