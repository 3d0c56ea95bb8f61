//! The search itself: whose turn each iteration is, and when the state is saved.

use std::time::Duration;

use itertools::Itertools;

use super::contest::{Contest, opponent};
use super::log::Log;
use super::record::{MODEL, Progress};
use super::state::State;
use super::{SynthError, Synthesis};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::runs::RunFolder;
use crate::search::psro::{Game, Panel, Referee};
use crate::search::{Lanes, ROUNDS_PER_SOLVER};

/// One iteration in this many goes to the held-out population.
const HELD_OUT_ONE_IN: u64 = 10;
/// Costly opponents join after this part of the budget, when there are scripts worth their games.
const WARM_UP: f64 = 0.15;
/// How long a shorter script is sought once one wins every game.
const PERFECT_ITERATIONS: u64 = 8;

/// Notes whether the leader wins every game, and says whether it has long enough at its size.
fn has_stayed_perfect(State { training, perfect, .. }: &mut State) -> bool {
    let leader = training.leader().filter(|_| training.is_perfect());
    let (size, now) =
        (leader.and_then(|it| it.0.script()).map(Script::instructions), training.iterations());
    *perfect = size.map(|size| perfect.filter(|it| it.0 <= size).unwrap_or((size, now)));
    perfect.is_some_and(|(_, since)| now >= since + PERFECT_ITERATIONS)
}

impl Synthesis<'_> {
    /// Iterates until the budget is nearly spent, or nothing is left to find.
    pub(super) fn search(
        &self,
        state: &mut State,
        folder: &RunFolder,
        budget: &Budget,
        log: &mut Log,
    ) -> Result<StopReason, SynthError> {
        let (contest, tuning) = (Contest::new(self.settings, self.arena), &self.settings.tuning);
        let cells = self.settings.maps.iter().map(|it| it.map.width() * it.map.height()).max();
        let most_games = tuning.checkpoint_thousands * 1_000 * 64 / cells.unwrap_or(64) as u64;
        loop {
            let sparring = self.sparring.as_ref().unwrap_or(&self.space);
            let mut lanes = [&self.space, sparring, &self.space].map(|it| Lanes::new(it.space()));
            let (first_game, mut stopped) = (state.games, None);
            for _ in 0..ROUNDS_PER_SOLVER.div_ceil(tuning.self_play.iteration_rounds) {
                stopped = self.iterate(state, &contest, &mut lanes, budget, log)?;
                if stopped.is_some() || state.games - first_game >= most_games {
                    break;
                }
            }
            state.elapsed = budget.elapsed();
            state.timing.playing += contest.take_playing_time();
            folder.write(MODEL, state.training.search().model().to_weak_constraints()?)?;
            // A run with a count budget is saved only where it would go on alike with a larger one.
            let is_cramped =
                [&state.training].into_iter().chain(&state.held_out).any(|it| it.is_cramped());
            if budget.count().is_none() || (stopped.is_none() && !is_cramped) {
                folder.checkpoint(state, &log.journals())?;
            }
            if let Some(reason) = stopped {
                return Ok(reason);
            }
        }
    }

    fn iterate(
        &self,
        state: &mut State,
        contest: &Contest,
        [main, sparring, held_out]: &mut [Lanes; 3],
        budget: &Budget,
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        let State { training, curve, timing, .. } = state;
        let (tuning, done) = (&self.settings.tuning, training.iterations());
        let search_budget = self.leaving_room_to_close(budget, curve.last);
        let referee = Referee::new(contest, &tuning.self_play, search_budget, state.games);
        let is_endless = budget.time().is_none() && budget.count().is_none();
        let is_warm =
            done > 0 && (is_endless || budget.until_share(WARM_UP).exceeded(state.games).is_some());
        let other = state.held_out.as_mut().filter(|it| it.iterations() * HELD_OUT_ONE_IN < done);
        let turns = |iterations: u64| (iterations as f64 * tuning.sparring_share).floor();
        let spars = self.sparring.as_ref().filter(|_| turns(done + 1) > turns(done) && done > 0);
        // Sparring partners are not worth costly games.
        let spars = spars.filter(|_| !(is_warm && self.settings.has_costly_opponent()));
        if spars.is_some() && (turns(done) as u64).is_multiple_of(tuning.sparring_restart) {
            training.restart(1);
        }
        let is_main = other.is_none() && spars.is_none();
        let (trained, turn) = match (other, spars) {
            (Some(other), _) => (other, (0, &self.space as _, held_out)),
            (None, Some(space)) => (&mut *training, (1, space as _, sparring)),
            (None, None) => (&mut *training, (0, &self.space as _, main)),
        };
        for entrant in self.settings.fixed_opponents() {
            let opponent = opponent(&entrant.player);
            if is_warm || !opponent.is_costly {
                trained.fix(&opponent, contest.starts());
            }
        }
        let stopped = trained.iterate(&referee, turn, |round, panel, leader| {
            timing.proposing += round.proposing_time;
            if is_main {
                log.round(round, panel)?;
            }
            match self.progress(leader, panel, &referee).filter(|_| is_main) {
                Some(now) => log.leader(now, curve, budget),
                None => Ok(()),
            }
        })?;
        state.games = referee.games();
        if let Some(now) =
            self.progress(training.leader(), training.panel(), &referee).filter(|_| is_main)
        {
            let model_error = log.take_model_error();
            state.model_error = model_error.map(|error| error.model).or(state.model_error);
            log.leader(Progress { model_error, ..now }, curve, budget)?;
        }

        // Only the main oracle's space is the user's.
        let stopped = stopped.filter(|reason| is_main || *reason != StopReason::SpaceExhausted);
        Ok(stopped.or(has_stayed_perfect(state).then_some(StopReason::PerfectScore)))
    }

    fn progress(
        &self,
        leader: Option<(&Player, f64)>,
        panel: &Panel<Player>,
        referee: &Referee<Contest>,
    ) -> Option<Progress> {
        let (player, win_rate) = leader?;
        let script = player.script()?.clone();
        Some(Progress {
            games: referee.games(),
            seconds: referee.budget.elapsed().as_secs_f64(),
            win_rate,
            score: win_rate * self.settings.objective.factor(&script),
            script,
            opponents: panel.fixtures().iter().map(|it| &it.opponent.player).dedup().count(),
            test_win_rate: None,
            model_error: None,
        })
    }

    /// `test_round` is what one round against the test opponents has taken.
    fn leaving_room_to_close(&self, budget: &Budget, test_round: Duration) -> Budget {
        let (settings, time) = (self.settings, budget.time().unwrap_or_default());
        let share = if settings.has_costly_opponent() { 0.08 } else { 0.05 };
        let for_referee = Duration::from_millis(if settings.referee { 1_500 } else { 0 });
        let time = (time.mul_f64(share) + for_referee + 3 * test_round).min(time / 4);
        let games = budget.count().map_or(0, |games| {
            (games / 20).min(if settings.is_self_play() { 100_000 } else { 4_000 })
        });
        budget.reserving(time.min(Duration::from_secs(120)), if games < 20 { 0 } else { games })
    }
}
