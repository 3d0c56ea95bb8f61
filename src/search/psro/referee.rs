//! Playing games within a budget, and judging scorecards by them.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::scorecard::Cell;
use super::{Fixture, Game, Panel, Payoff, Scorecard, Settings};
use crate::budget::{Budget, StopReason};
use crate::search::Evaluation;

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

    /// Plays side by side the fixtures that are due. Returns what the finished ones cost.
    pub(super) fn fill(
        &self,
        panel: &Panel<G::Player>,
        card: &mut Scorecard<G::Player>,
        is_due: impl Fn(usize, &Cell) -> bool + Sync,
    ) -> Result<u64, G::Error> {
        let Scorecard { player, cells } = card;
        let games = cells.par_iter_mut().zip(panel.fixtures()).enumerate();
        let costs =
            games.filter(|(at, (cell, _))| is_due(*at, cell)).map(|(_, (cell, fixture))| {
                let payoff = self.play(player, fixture, cell.games)?;
                Ok(payoff.map(|payoff| cell.add(payoff)).map_or(0, |()| fixture.opponent.cost))
            });
        costs.sum()
    }

    /// Has `cards` play each fixture that is due, given its games so far. If the budget does not allow
    /// that, it says why.
    pub(super) fn complete(
        &self,
        panel: &Panel<G::Player>,
        cards: Vec<&mut Scorecard<G::Player>>,
        is_due: impl Fn(&Fixture<G::Player>, u32) -> bool + Sync,
    ) -> Result<Option<StopReason>, G::Error> {
        let is_due = |at: usize, cell: &Cell| is_due(&panel.fixtures()[at], cell.games);
        let cells = cards.iter().flat_map(|card| card.cells.iter().enumerate());
        let due = cells.filter(|(at, cell)| is_due(*at, cell)).map(|(at, _)| at).collect_vec();
        if let Some(reason) = self.refusal(due.len()).filter(|_| !due.is_empty()) {
            return Ok(Some(reason));
        }
        let each = cards.into_par_iter().with_max_len(1).map(|card| self.fill(panel, card, is_due));
        let wanted: u64 = due.iter().map(|at| panel.fixtures()[*at].opponent.cost).sum();
        let is_done = each.sum::<Result<u64, _>>()? == wanted;
        Ok(self.budget.expired().filter(|_| !is_done))
    }

    /// The evaluation of a card that has played all that it could.
    pub(super) fn finished(
        &self,
        panel: &Panel<G::Player>,
        card: Scorecard<G::Player>,
    ) -> Evaluation<Scorecard<G::Player>> {
        let score = self.fitness(&card.player, card.mean_reward(panel));
        Evaluation { cost: panel.cost(), ..Evaluation::new(score, card) }
    }

    /// The results of `player`, if they rank above `holder`'s. It gives up when two wins behind.
    pub fn challenge(
        &self,
        panel: &Panel<G::Player>,
        holder: &Scorecard<G::Player>,
        player: G::Player,
    ) -> Result<Option<Scorecard<G::Player>>, G::Error> {
        let (mut card, mut lead) = (Scorecard::new(player, panel), 0.0);
        let factors = [&card, holder].map(|it| self.game.interpretability(&it.player));
        for group in (0..card.cells.len()).collect_vec().chunks(8) {
            if self.refusal(group.len()).is_some() {
                return Ok(None);
            }
            self.fill(panel, &mut card, |at, _| group.contains(&at))?;
            let points = |card: &Scorecard<_>| {
                group.iter().map(|at| f64::from(card.cells[*at].total.points)).sum::<f64>()
            };
            lead += factors[0] * points(&card) - factors[1] * points(holder);
            if lead < -2.0 {
                return Ok(None);
            }
        }
        Ok((card.is_complete() && self.rank(panel, &card) > self.rank(panel, holder))
            .then_some(card))
    }

    /// What the search climbs, for a player whose mean reward is `reward`.
    pub(super) fn fitness(&self, player: &G::Player, reward: f64) -> f64 {
        let penalty = self.settings.parsimony * self.game.size(player) as f64;
        self.game.interpretability(player) * (reward - penalty)
    }

    /// Orders results: by what the user wants, then by shortness, then by reward.
    pub(super) fn order(
        &self,
        player: &G::Player,
        win_rate: f64,
        reward: f64,
    ) -> impl Ord + use<G> {
        let fixed = |value: f64| (value * 1e9).round() as i64;
        let score = self.game.interpretability(player) * win_rate;
        (fixed(score), Reverse(self.game.size(player)), fixed(reward))
    }

    pub(super) fn rank(
        &self,
        panel: &Panel<G::Player>,
        card: &Scorecard<G::Player>,
    ) -> impl Ord + use<G> {
        self.order(&card.player, card.all_round_win_rate(panel), card.mean_reward(panel))
    }
}
