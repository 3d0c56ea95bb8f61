//! The search itself: whose turn each iteration is, and when the state is saved.

use std::time::Duration;

use super::contest::{Contest, opponent};
use super::log::Log;
use super::outside::Harness;
use super::record::{MODEL, Progress};
use super::state::State;
use super::{SynthError, Synthesis};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::Player;
use crate::runs::RunFolder;
use crate::search::psro::{Game, MAIN, Panel, Referee, Response, Searched, Solvers, Training};

/// One game in this many goes to the held-out population.
const HELD_OUT_ONE_IN: u64 = 20;
/// Costly opponents join after this part of the budget, when there are scripts worth their games.
const WARM_UP: f64 = 0.25;
/// How long a shorter script is sought once one wins every game.
const PERFECT_ITERATIONS: u64 = 12;
/// The solvers are renewed and the state saved after this many iterations, or after this many games
/// times the map's cells.
const CHECKPOINT: (u64, u64) = (20, 32_000_000);

impl Synthesis<'_> {
    /// Iterates until the budget is nearly spent, or nothing is left to find.
    pub(super) fn search(
        &self,
        state: &mut State,
        (folder, budget): (&RunFolder, &Budget),
        mut outside: Option<Harness>,
        log: &mut Log,
    ) -> Result<StopReason, SynthError> {
        let contest = Contest::new(self.settings, self.arena);
        let (most_games, played_before) =
            (CHECKPOINT.1 / self.settings.cells() as u64, state.timing.playing);
        loop {
            let spaces = [&self.space].into_iter().chain(&self.sparring);
            let mut solvers: Vec<_> = spaces.map(|space| Solvers::new(space)).collect();
            let (first_game, mut stopped) = (state.games, None);
            for _ in 0..CHECKPOINT.0 {
                let search_budget = self.leaving_room_to_close(budget, state.curve.last);
                let referee = Referee::new(
                    &contest,
                    &self.settings.tuning.self_play,
                    search_budget,
                    state.games,
                );
                stopped =
                    self.iterate(state, (&referee, budget), (&mut solvers, outside.as_mut()), log)?;
                state.games = referee.games();
                if stopped.is_some() || state.games - first_game >= most_games {
                    break;
                }
            }
            state.elapsed = budget.elapsed();
            state.timing.playing = played_before + contest.playing_time();
            folder.write(MODEL, state.model().to_weak_constraints()?)?;
            // A run with a count budget is saved only where it would go on alike with a larger one.
            if budget.count().is_none() || (stopped.is_none() && !state.is_cramped()) {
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
        (referee, budget): (&Referee<Contest>, &Budget),
        (solvers, outside): (&mut [Solvers<Player>], Option<&mut Harness>),
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        let State { training, response, held_out, timing, .. } = state;
        let searched = training.games() + response.as_ref().map_or(0, Response::all_games);
        let is_due = |it: &&mut Training<_>| it.games() * HELD_OUT_ONE_IN < searched;
        if let Some(other) = held_out.as_mut().filter(is_due) {
            self.fix_opponents(other, referee, false);
            let stopped = other.iterate(referee, &mut solvers[..1], |_, turn, _| {
                timing.proposing += turn.proposing_time;
                Ok(())
            })?;
            return Ok(stopped.filter(|reason| *reason != StopReason::SpaceExhausted));
        }

        let is_endless = budget.time().is_none() && budget.count().is_none();
        let is_warm = searched > 0
            && (is_endless || budget.until_share(WARM_UP).exceeded(referee.games()).is_some());
        // Only a population can afford the games of costly opponents.
        if let Some(ended) = response.take_if(|_| is_warm && self.settings.has_costly_opponent()) {
            ended.found_lineages(training, usize::MAX);
        }
        if let Some(response) = response {
            response.renew(referee, training);
        }
        self.fix_opponents(training, referee, is_warm);

        let mut note = |oracle, turn: &Searched<Player>, panel: &Panel<Player>, log: &mut Log| {
            timing.proposing += turn.proposing_time;
            if oracle == MAIN { log.turn(turn, panel) } else { Ok(()) }
        };
        let stopped = match (outside, response.as_mut().filter(|it| it.is_due(referee, training))) {
            (Some(harness), _) => training.iterate_with(referee, |it| harness.respond(it, log))?,
            (None, Some(response)) => {
                let with = (&*training, &mut solvers[MAIN]);
                response.iterate(referee, with, |turn, panel| note(MAIN, turn, panel, log))?
            }
            (None, None) => {
                training.iterate(referee, solvers, |by, turn, panel| note(by, turn, panel, log))?
            }
        };
        Ok(stopped.or(self.review(state, (referee, budget), log)?))
    }

    /// Logs the leader, and says if it has been perfect for long enough.
    fn review(
        &self,
        state: &mut State,
        (referee, budget): (&Referee<Contest>, &Budget),
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        if let Some(now) = self.progress(state, referee) {
            let error = log.take_model_error();
            state.model_error = error.map(|error| error.model).or(state.model_error);
            log.leader(Progress { model_error: error, ..now }, &mut state.curve, budget)?;
        }
        let State { training, perfect, .. } = state;
        let (size, now) =
            (training.perfect(referee).map(|it| referee.game.size(it)), training.iterations());
        *perfect = size.map(|size| perfect.filter(|it| it.0 <= size).unwrap_or((size, now)));
        let has_stayed = perfect.is_some_and(|(_, since)| now >= since + PERFECT_ITERATIONS);
        Ok(has_stayed.then_some(StopReason::PerfectScore))
    }

    pub(super) fn fix_opponents(
        &self,
        training: &mut Training<Player>,
        referee: &Referee<Contest>,
        with_costly: bool,
    ) {
        let entrants = self.settings.fixed_opponents().into_iter();
        for entrant in entrants.filter(|it| with_costly || it.player.is_native()) {
            training.fix(referee, &opponent(&entrant.player));
        }
    }

    fn progress(&self, state: &State, referee: &Referee<Contest>) -> Option<Progress> {
        let (player, win_rate) = *state.responses(referee).first()?;
        let script = player.script()?.clone();
        Some(Progress {
            games: referee.games(),
            seconds: referee.budget.elapsed().as_secs_f64(),
            win_rate,
            score: win_rate * self.settings.objective.factor(&script),
            script,
            opponents: state.training.opponents(),
            test_win_rate: None,
            model_error: None,
        })
    }

    /// `test_round` is what one round against the test opponents has taken.
    fn leaving_room_to_close(&self, budget: &Budget, test_round: Duration) -> Budget {
        let (settings, time) = (self.settings, budget.time().unwrap_or_default());
        let share = if settings.has_costly_opponent() { 0.1 } else { 0.07 };
        let for_referee = Duration::from_millis(if settings.referee { 1_500 } else { 0 });
        let time = (time.mul_f64(share) + for_referee + 3 * test_round).min(time / 4);
        let games = budget.count().map_or(0, |games| {
            (games / 20).min(if settings.is_self_play() { 100_000 } else { 4_000 })
        });
        budget.reserving(time.min(Duration::from_secs(120)), if games < 20 { 0 } else { games })
    }
}
