//! Choosing the final script, pruning it, and measuring it.

use std::time::Duration;

use itertools::Itertools;

use super::contest::{Contest, has_part};
use super::log::Log;
use super::record::{Measured, SizeBest, SynthResult, Test};
use super::state::State;
use super::{Event, SynthError, Synthesis};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Backend, Entrant, Player, Rules};
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;
use crate::microrts::space::Membership;
use crate::search::psro::{Panel, Referee, Scorecard};

/// How long the simulator may go on after the deadline or Ctrl-C, for a result to have a win rate.
const GRACE: Duration = Duration::from_millis(500);
/// How many of the held-out population's strongest scripts the result is tested on.
const HELD_OUT_OPPONENTS: usize = 16;

fn script_of(player: &Player) -> Script {
    player.script().cloned().unwrap_or_default()
}

fn or_grace(budget: Budget) -> Budget {
    let rest = budget.time().map(|time| time.saturating_sub(budget.elapsed()));
    let is_short = budget.interrupt().is_raised() || rest.is_some_and(|rest| rest < GRACE);
    if is_short { Budget::new(Some(GRACE), budget.count()) } else { budget }
}

impl Synthesis<'_> {
    /// A search that was cut short gives `earlier`, the folder's result, unless it has a better one.
    pub(super) fn close(
        &self,
        state: &State,
        (budget, stop_reason): (&Budget, StopReason),
        earlier: Option<&SynthResult>,
        log: &mut Log,
    ) -> Result<SynthResult, SynthError> {
        let (contest, settings) = (Contest::new(self.settings, self.arena), self.settings);
        let referee =
            |budget, games| Referee::new(&contest, &settings.tuning.self_play, budget, games);
        let rival = earlier.filter(|_| stop_reason == StopReason::Interrupted);
        let outsiders = rival.map(|result| Player::Script(result.script.clone()));

        let choosing = referee(or_grace(budget.for_share_of_rest(0.5)), state.games);
        let selection =
            state.training.select(&choosing, state.response.as_ref(), outsiders.as_slice())?;
        let selection = match (selection, rival) {
            (Some(it), None) => it,
            (Some(it), Some(rival))
                if it.has_compared(outsiders.as_slice())
                    && script_of(&it.winner.player) != rival.script =>
            {
                it
            }
            (_, Some(rival)) => return Ok(SynthResult { stop_reason, ..rival.clone() }),
            (None, None) => return Err(SynthError::NothingScored),
        };
        let pruning = referee(budget.for_share_of_rest(0.2), choosing.games());
        let training_win_rate = selection.winner.win_rate(&selection.panel);
        let script = self.prune(selection.winner, &selection.panel, &pruning)?;

        let (grace, opponents) = (or_grace(budget.clone()), settings.measured_opponents());
        let test_opponents = self.test_opponents(state, &pruning);
        let share = if test_opponents.iter().all(|it| it.player.is_native()) { 1.0 } else { 0.4 };
        let stage = budget.for_share_of_rest(share);
        let mut training = self.measure(&script, &opponents, u32::MAX, [&grace, &stage])?;
        let rushes =
            settings.fixed_opponents().into_iter().filter(|it| it.player.is_native()).collect_vec();
        if training.opponents.is_empty() && !rushes.is_empty() {
            let instead =
                self.measure(&script, &rushes, u32::MAX, [&or_grace(budget.clone()); 2])?;
            training = Measured { left_out: training.left_out, ..instead };
        }
        let tested = (!test_opponents.is_empty())
            .then(|| {
                self.measure(
                    &script,
                    &test_opponents,
                    u32::MAX,
                    [&grace, &budget.for_share_of_rest(0.8)],
                )
            })
            .transpose()?;
        let refereed = settings.referee
            && self.has_referee(budget, log)
            && self.confirm(&script, &opponents, budget)?
            && !training.opponents.is_empty();
        let sizes =
            selection.by_size.into_iter().map(|(instructions, (player, training_win_rate))| {
                SizeBest { instructions, script: script_of(&player), training_win_rate }
            });
        Ok(SynthResult {
            instructions: script.instructions(),
            score: training.win_rate * settings.objective.factor(&script),
            script,
            win_rate: training.win_rate,
            test_win_rate: tested
                .as_ref()
                .filter(|it| !it.opponents.is_empty())
                .map(|it| it.win_rate),
            games: pruning.games(),
            stop_reason,
            refereed,
            interval: training.interval,
            independent_games: training.independent_games,
            opponents: training.opponents,
            left_out: training.left_out,
            test: tested
                .map(|measured| Test { held_out: settings.test_opponents.is_empty(), measured }),
            training_win_rate,
            sizes: sizes.collect(),
            model_error: state.model_error,
        })
    }

    fn test_opponents(&self, state: &State, referee: &Referee<Contest>) -> Vec<Entrant> {
        let settings = self.settings;
        let Some(held_out) = state.held_out.as_ref().filter(|_| settings.test_opponents.is_empty())
        else {
            return settings.test_opponents.clone();
        };
        let found = held_out.responses(referee).into_iter().map(|(player, _)| player);
        let met = state.response.iter().flat_map(|it| it.opponents(referee, &state.training));
        let met =
            met.map(|(player, _)| player).chain(state.training.population().cloned()).collect_vec();
        let unseen = found.filter(|player| !met.contains(player));
        unseen.take(HELD_OUT_OPPONENTS).cloned().map(Entrant::from).collect()
    }

    /// Removes the commands that never acted, and then any other instruction whose absence lowers no
    /// score. Games against a random opponent cannot be compared, so beside one it stops after the first.
    fn prune(
        &self,
        mut card: Scorecard<Player>,
        panel: &Panel<Player>,
        referee: &Referee<Contest>,
    ) -> Result<Script, SynthError> {
        let mut script = script_of(&card.player);
        if !card.is_complete() || referee.budget.interrupt().is_raised() {
            return Ok(script);
        }
        let Ok(space) = self.users_space(&or_grace(referee.budget.clone())) else {
            return Ok(script);
        };
        let mut allowed = Membership::new(&space)?;
        let active = space.retaining(&script, |command| has_part(card.used(), command));
        if allowed.contains(&active)? {
            script = active;
            card.player = Player::Script(script.clone());
        }
        'simplified: while !self.settings.has_costly_opponent() {
            for simpler in space.simplifications(&script) {
                if allowed.contains(&simpler)?
                    && let Some(better) =
                        referee.challenge(panel, &card, Player::Script(simpler.clone()))?
                {
                    (script, card) = (simpler, better);
                    continue 'simplified;
                }
            }
            break;
        }
        Ok(script)
    }

    fn has_referee(&self, budget: &Budget, log: &mut Log) -> bool {
        let on_java = Rules { backend: Some(Backend::Java), ..self.settings.rules };
        budget.expired().is_none()
            && (self.arena.check(&Player::Bot(Bot::PassiveAI), on_java))
                .inspect_err(|error| log.tell(Event::NoReferee(error)))
                .is_ok()
    }
}
