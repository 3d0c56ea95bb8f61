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
use crate::search::psro::{Game, MAIN, Referee, Solvers, Training};

/// One game in this many goes to the held-out population.
const HELD_OUT_ONE_IN: u64 = 20;
/// Costly opponents join after this part of the budget, when there are scripts worth their games.
const WARM_UP: f64 = 0.15;
/// How long a shorter script is sought once one wins every game.
const PERFECT_ITERATIONS: u64 = 12;
/// The solvers are renewed and the state saved after this many iterations, or after this many games
/// times the map's cells.
const CHECKPOINT: (u64, u64) = (12, 32_000_000);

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
            folder.write(MODEL, state.training.model().to_weak_constraints()?)?;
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
        State { training, held_out, curve, timing, perfect, model_error, .. }: &mut State,
        (referee, budget): (&Referee<Contest>, &Budget),
        (solvers, outside): (&mut [Solvers<Player>], Option<&mut Harness>),
        log: &mut Log,
    ) -> Result<Option<StopReason>, SynthError> {
        let is_endless = budget.time().is_none() && budget.count().is_none();
        let is_warm = training.iterations() > 0
            && (is_endless || budget.until_share(WARM_UP).exceeded(referee.games()).is_some());
        if let Some(other) =
            held_out.as_mut().filter(|it| it.games() * HELD_OUT_ONE_IN < training.games())
        {
            self.fix_opponents(other, referee, false);
            let stopped = other.iterate(referee, &mut solvers[..1], |_, turn, _| {
                timing.proposing += turn.proposing_time;
                Ok(())
            })?;
            return Ok(stopped.filter(|reason| *reason != StopReason::SpaceExhausted));
        }
        self.fix_opponents(training, referee, is_warm);
        let stopped = match outside {
            Some(harness) => training.iterate_with(referee, |judge| harness.respond(judge, log))?,
            None => training.iterate(referee, solvers, |oracle, turn, panel| {
                timing.proposing += turn.proposing_time;
                if oracle == MAIN { log.turn(turn, panel) } else { Ok(()) }
            })?,
        };
        if let Some(now) = self.progress(training, referee) {
            let error = log.take_model_error();
            *model_error = error.map(|error| error.model).or(*model_error);
            log.leader(Progress { model_error: error, ..now }, curve, budget)?;
        }
        let (size, now) =
            (training.perfect(referee).map(|it| referee.game.size(it)), training.iterations());
        *perfect = size.map(|size| perfect.filter(|it| it.0 <= size).unwrap_or((size, now)));
        let has_stayed = perfect.is_some_and(|(_, since)| now >= since + PERFECT_ITERATIONS);
        Ok(stopped.or(has_stayed.then_some(StopReason::PerfectScore)))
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

    fn progress(
        &self,
        training: &Training<Player>,
        referee: &Referee<Contest>,
    ) -> Option<Progress> {
        let (player, win_rate) = *training.responses(referee).first()?;
        let script = player.script()?.clone();
        Some(Progress {
            games: referee.games(),
            seconds: referee.budget.elapsed().as_secs_f64(),
            win_rate,
            score: win_rate * self.settings.objective.factor(&script),
            script,
            opponents: training.opponents(),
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
