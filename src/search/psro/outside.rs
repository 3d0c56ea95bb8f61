//! Iterations whose best response is sought by someone else's optimiser.

use std::hash::Hash;

use itertools::Itertools;

use super::plan::Schedule;
use super::population::Member;
use super::{Game, MAIN, Panel, Parts, Referee, Scorecard, Training};
use crate::budget::{Budget, StopReason};
use crate::seed;

/// Its strategies play whole panels, with no race, so its turn is as long as this many lanes'.
const LANES: u64 = 4;

/// A strategy's results on a whole panel.
#[derive(Debug, Clone)]
pub struct Judged {
    pub fitness: f64,
    pub win_rate: f64,
    /// The parts that acted in any game.
    pub used: Parts,
}

/// Scores strategies on one iteration's panel, and keeps the fittest.
pub struct Judge<'a, G: Game> {
    referee: &'a Referee<'a, G>,
    panel: Panel<G::Player>,
    /// The count of games at which the turn ends, and the one that it may not pass.
    limits: (u64, u64),
    cards: Vec<Scorecard<G::Player>>,
    /// Equal for iterations with the same panel.
    pub panel_id: u64,
    /// The best result so far.
    pub leader: Option<G::Player>,
}

impl<G: Game> Judge<'_, G> {
    /// How many more strategies it can score.
    fn room(&self) -> usize {
        (self.limits.1.saturating_sub(self.referee.games()) / self.games_each().max(1)) as usize
    }

    /// The games that each strategy plays.
    pub fn games_each(&self) -> u64 {
        self.panel.fixtures().len() as u64
    }

    pub fn budget(&self) -> &Budget {
        &self.referee.budget
    }

    /// Whether the count budget allows no more strategies.
    pub fn is_spent(&self) -> bool {
        self.room() == 0
    }

    /// Whether the turn goes on.
    pub fn is_open(&self) -> bool {
        self.referee.games() < self.limits.0
            && self.room() > 0
            && self.referee.budget.expired().is_none()
    }

    /// The results of `players`, or of as many of the first as the budget allows.
    pub fn score(&mut self, players: Vec<G::Player>) -> Result<Vec<Judged>, G::Error> {
        let (referee, panel) = (self.referee, &self.panel);
        let mut cards =
            players.into_iter().take(self.room()).map(|it| Scorecard::new(it, panel)).collect_vec();
        if referee.complete(panel, cards.iter_mut().collect(), |_, _| true)?.is_some() {
            return Ok(Vec::new());
        }
        let judged = cards.iter().map(|card| Judged {
            fitness: referee.fitness(&card.player, card.mean_reward(panel)),
            win_rate: card.win_rate(panel),
            used: card.used(),
        });
        let judged = judged.collect();
        self.cards.extend(cards);
        Ok(judged)
    }
}

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// One iteration in which `respond` proposes the strategies. It returns why to stop, if so.
    pub fn iterate_with<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        respond: impl FnOnce(&mut Judge<G>) -> Result<Option<StopReason>, G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        self.around(referee, |training| {
            let Some(schedule) = Schedule::of(training, referee) else {
                return Ok((Vec::new(), Some(StopReason::CountLimit)));
            };
            let (is_self_play, lineage) = (training.population.is_self_play(), training.turns);
            let leader = training.ranked(referee).first().map(|it| it.member.card.clone());
            let mixture = training.population.opponents(referee.settings);
            let random = &mut seed::stream(training.search.seed, &[lineage]);
            let mut judge = Judge {
                referee,
                panel: training.panel(
                    referee,
                    (&mixture, schedule.panel),
                    (leader.as_ref(), true),
                    random,
                ),
                limits: (
                    referee.games() + LANES * schedule.allowance,
                    referee.budget.count().unwrap_or(u64::MAX),
                ),
                cards: Vec::new(),
                panel_id: if is_self_play {
                    lineage
                } else {
                    training.fixed.fixtures().len() as u64
                },
                leader: leader.map(|card| card.player),
            };
            let stopped = respond(&mut judge)?;
            let fitness = |card: &&Scorecard<P>| {
                referee.fitness(&card.player, card.mean_reward(&judge.panel))
            };
            let best = judge.cards.iter().max_by(|a, b| fitness(a).total_cmp(&fitness(b)));
            let card = best.map(|card| card.carried(&judge.panel, &training.fixed));
            let member =
                |card| Member { card, lineage, spent: 0, oracle: Some(MAIN), candidate: None };
            training.joining.extend(card.map(member));
            training.turns += 1;
            let cards = judge.cards.into_iter().filter(|_| !is_self_play);
            cards.for_each(|card| training.note_size(referee, card));
            Ok((Vec::new(), stopped))
        })
    }
}
