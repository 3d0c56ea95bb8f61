//! Playing games within a budget, and judging scorecards by them.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::scorecard::Cell;
use super::{Fixture, Game, Panel, Payoff, Scorecard, Settings};
use crate::budget::{Budget, StopReason};

pub struct Referee<'a, G> {
    pub game: &'a G,
    pub settings: &'a Settings,
    pub budget: Budget,
    games: AtomicU64,
}

impl<'a, G: Game> Referee<'a, G> {
    /// `games` of the budget's count are already used.
    pub fn new(game: &'a G, settings: &'a Settings, budget: Budget, games: u64) -> Self {
        Self { game, settings, budget, games: games.into() }
    }

    pub fn games(&self) -> u64 {
        self.games.load(Ordering::Relaxed)
    }

    /// Why `games` more cannot be played, if so.
    pub fn refusal(&self, games: usize) -> Option<StopReason> {
        let is_over = !self.budget.allows(self.games() + games as u64);
        is_over.then_some(StopReason::CountLimit).or_else(|| self.budget.expired())
    }

    /// `None` if the time ran out.
    pub(super) fn play(
        &self,
        player: &G::Player,
        fixture: &Fixture<G::Player>,
        repeats: u32,
    ) -> Result<Option<Payoff>, G::Error> {
        if self.budget.expired().is_some() {
            return Ok(None);
        }
        let (players, variation) =
            ([player, &fixture.opponent.player], fixture.variation + repeats);
        let payoff = self.game.play(players, fixture.start, variation, &self.budget)?;
        self.games.fetch_add(payoff.is_some().into(), Ordering::Relaxed);
        Ok(payoff)
    }

    /// Plays the fixtures at `indices` side by side. Returns how many games were finished.
    pub(super) fn play_all(
        &self,
        panel: &Panel<G::Player>,
        card: &mut Scorecard<G::Player>,
        indices: &[usize],
    ) -> Result<usize, G::Error> {
        let play =
            |at: &usize| self.play(&card.player, &panel.fixtures()[*at], card.cells[*at].games);
        let payoffs: Vec<_> = indices.par_iter().map(play).collect::<Result<_, _>>()?;
        let finished = indices.iter().zip(payoffs).filter_map(|(at, it)| Some((*at, it?)));
        Ok(finished.map(|(at, payoff)| card.cells[at].add(payoff)).count())
    }

    /// Plays the games of `panel` that `cards` lack, and with `replays` one more against each random
    /// opponent. If the budget does not allow that, it says why and leaves the cards as they were.
    pub fn complete(
        &self,
        panel: &Panel<G::Player>,
        cards: Vec<&mut Scorecard<G::Player>>,
        replays: bool,
    ) -> Result<Option<StopReason>, G::Error> {
        let mut work = cards
            .iter()
            .map(|card| {
                let mut card = Scorecard::clone(card);
                card.align(panel);
                let is_due = |(cell, fixture): (&Cell, &Fixture<_>)| {
                    cell.games == 0 || (replays && fixture.opponent.is_random)
                };
                let due = card.cells.iter().zip(panel.fixtures()).positions(is_due).collect_vec();
                (card, due)
            })
            .collect_vec();
        if let Some(reason) = self.refusal(work.iter().map(|(_, due)| due.len()).sum()) {
            return Ok(Some(reason));
        }
        let each = work.par_iter_mut().with_max_len(1);
        each.try_for_each(|(card, due)| self.play_all(panel, card, due).map(drop))?;
        if work.iter().any(|(card, _)| !card.is_complete()) {
            return Ok(self.budget.expired());
        }
        cards.into_iter().zip(work).for_each(|(card, (done, _))| *card = done);
        Ok(None)
    }

    /// The results of `player`, if they rank above `holder`'s. It gives up when two wins behind.
    pub fn challenge(
        &self,
        panel: &Panel<G::Player>,
        holder: &Scorecard<G::Player>,
        player: G::Player,
    ) -> Result<Option<Scorecard<G::Player>>, G::Error> {
        let (mut card, mut lead) = (Scorecard::new(player), 0.0);
        card.align(panel);
        let factors = [&card, holder].map(|it| self.game.interpretability(&it.player));
        for group in (0..card.cells.len()).collect_vec().chunks(8) {
            if self.refusal(group.len()).is_some()
                || self.play_all(panel, &mut card, group)? < group.len()
            {
                return Ok(None);
            }
            let points = |card: &Scorecard<_>| {
                group.iter().map(|at| f64::from(card.cells[*at].total.points)).sum::<f64>()
            };
            lead += factors[0] * points(&card) - factors[1] * points(holder);
            if lead < -2.0 {
                return Ok(None);
            }
        }
        Ok((self.rank(panel, &card) > self.rank(panel, holder)).then_some(card))
    }

    /// What the search climbs, for a player whose mean reward is `reward`.
    pub(super) fn fitness(&self, player: &G::Player, reward: f64) -> f64 {
        let penalty = self.settings.parsimony * self.game.size(player) as f64;
        self.game.interpretability(player) * (reward - penalty)
    }

    /// Orders results: by what the user wants, then by shortness, then by reward.
    pub fn rank(&self, panel: &Panel<G::Player>, card: &Scorecard<G::Player>) -> impl Ord + use<G> {
        let fixed = |value: f64| (value * 1e9).round() as i64;
        let score = self.game.interpretability(&card.player) * card.all_round_win_rate(panel);
        (fixed(score), Reverse(self.game.size(&card.player)), fixed(card.mean_reward(panel)))
    }
}
