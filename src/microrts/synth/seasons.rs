//! The search, season by season. The league changes, and the state is saved, between two seasons.

use super::court::Court;
use super::hall::Hall;
use super::log::Log;
use super::season::Season;
use super::state::State;
use super::{SynthError, record};
use crate::budget::StopReason;
use crate::microrts::space::ScriptSpace;
use crate::runs::RunFolder;
use crate::search::{Candidate, Problem, Proposer, Scored};

/// The part of the budget that self-play has to itself before Java opponents join.
const WARM_UP: f64 = 0.15;
/// Once a script wins every game, the seasons spent looking for a shorter one.
const SEASONS_TO_SHORTEN: u64 = 2;
/// How often self-play goes back to its best script.
const SEASONS_TO_RETURN: u64 = 2;

pub struct Seasons<'a> {
    pub court: Court<'a>,
    pub space: &'a ScriptSpace,
}

impl Seasons<'_> {
    pub fn run(
        &self,
        state: &mut State,
        folder: &RunFolder,
        log: &mut Log,
    ) -> Result<StopReason, SynthError> {
        let (court, settings) = (&self.court, self.court.settings);
        let mut is_repeatable = true;
        while state.perfect_seasons < SEASONS_TO_SHORTEN {
            let stop = self.or_cut_short(self.play(state, log))?;
            let best = state.hall.best(court, &state.league).ok_or(SynthError::NothingScored)?;
            let progress = log.best((court, &state.league, best), state.search.spent(), true)?;
            state.model_error = progress.model_error.map(|error| error.model).or(state.model_error);
            folder.write(record::MODEL, state.search.model().to_weak_constraints()?)?;
            if let Some(reason) = stop {
                return Ok(reason);
            }

            // A larger budget must go on from any checkpoint as if it had been given at the start.
            is_repeatable &= !state.search.is_cramped()
                && (!settings.is_self_play() || state.can_afford_to_grow(court));
            let mut next = state.clone();
            if let Some(reason) = self.or_cut_short(self.change_league(&mut next).map(|()| None))? {
                return Ok(reason);
            }
            *state = State { elapsed: court.budget.elapsed(), ..next };
            // Java games do not repeat anyway.
            if is_repeatable || settings.has_java_opponent() {
                folder.checkpoint(state, &log.journals())?;
            }
        }
        Ok(StopReason::PerfectScore)
    }

    /// A Java game that the budget refused is a reason to stop, not an error.
    fn or_cut_short(
        &self,
        step: Result<Option<StopReason>, SynthError>,
    ) -> Result<Option<StopReason>, SynthError> {
        match step {
            Err(SynthError::Arena(error)) if error.is_interrupt() => {
                Ok(self.court.budget.expired().or(Some(StopReason::Interrupted)))
            }
            other => other,
        }
    }

    fn play(&self, state: &mut State, log: &mut Log) -> Result<Option<StopReason>, SynthError> {
        let State { search, league, hall, timing, .. } = state;
        let (court, space, league) = (&self.court, self.space, &*league);
        let warm_up = court.budget.until_share(WARM_UP);
        let is_warming = court.settings.has_java_opponent()
            && !state.is_warm
            && warm_up.allows(league.fixtures().len() as u64);
        let budget = if is_warming { &warm_up } else { &court.budget };
        let perfect_size = |hall: &Hall| {
            let best =
                hall.best(court, league).filter(|best| court.score(league, best) > 1.0 - 1e-9);
            best.filter(|_| !court.settings.is_self_play()).map(|best| best.script.instructions())
        };
        let size_before = perfect_size(hall);

        let leader = search.best().map(|best| best.detail.clone());
        let rounds = court.settings.season_rounds(state.seasons);
        let stop = search.run_rounds(
            &Season { court, space, league, leader },
            budget,
            rounds,
            |round| {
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
                    log.best((court, league, best), round.spent, false)?;
                }
                Ok(())
            },
        )?;

        let stayed_perfect = size_before.is_some() && perfect_size(hall) == size_before;
        state.perfect_seasons = if stayed_perfect { state.perfect_seasons + 1 } else { 0 };
        state.seasons += 1;
        let ends_warm_up =
            is_warming && stop.is_some_and(|reason| reason != StopReason::Interrupted);
        state.is_warm |= ends_warm_up;
        Ok(stop.filter(|_| !ends_warm_up))
    }

    fn change_league(&self, state: &mut State) -> Result<(), SynthError> {
        let court = &self.court;
        if court.settings.is_self_play() && state.can_afford_to_grow(court) {
            state.grow_league(court, self.space)?;
            // Java games are too dear to repeat.
            if !state.is_warm {
                state.search.forget_tried(self.space.space());
            }
        }
        if state.is_warm && state.league.java_fixtures() == 0 && state.can_afford_to_join(court) {
            state.join_java(court)?;
        }
        if court.settings.is_self_play() && state.seasons.is_multiple_of(SEASONS_TO_RETURN) {
            self.return_to_best(state)?;
        }
        Ok(())
    }

    /// Tired parents give way to worse ones, so the search wanders off from its best script.
    fn return_to_best(&self, state: &mut State) -> Result<(), SynthError> {
        let (court, space, league) = (&self.court, self.space, &state.league);
        let Some(card) = state.hall.best(court, league) else { return Ok(()) };
        if let Some(found) = space.nearest(&card.script, &mut Proposer::new(space.space())?)? {
            let niche = Season { court, space, league, leader: None }.niche(&found, card);
            let (candidate, score) = (Candidate { niche, ..found }, court.fitness(league, card));
            state.search.revive(Scored { candidate, score, detail: card.clone() });
        }
        Ok(())
    }
}
