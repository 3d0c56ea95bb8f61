//! Choosing the result of a training, by successive halving on games that nothing was fitted to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;

use super::{Fixture, Game, MAIN, Panel, Referee, Response, Scorecard, Training};
use crate::seed;

/// How many of the population's strongest members enter.
const STRONGEST: usize = 12;
/// The halving stops at this many, which then play on while the budget lasts.
const FINALISTS: usize = 3;
/// The most drawn games for one finalist.
const MAX_GAMES: usize = 4_000;

pub struct Selection<P> {
    pub winner: Scorecard<P>,
    /// The games that the winner was judged on.
    pub panel: Panel<P>,
    /// For each size, the best strategy and its win rate in training.
    pub by_size: BTreeMap<usize, (P, f64)>,
    /// Those that the budget let take part.
    entrants: Vec<P>,
}

impl<P: PartialEq> Selection<P> {
    pub fn has_compared(&self, players: &[P]) -> bool {
        players.iter().all(|player| self.entrants.contains(player))
    }
}

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// `None` if nothing was scored. The `outsiders` enter too. So do the strategies of `response`, whose
    /// opponents then decide.
    pub fn select<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        response: Option<&Response<P>>,
        outsiders: &[P],
    ) -> Result<Option<Selection<P>>, G::Error> {
        let ranked = self.ranked(referee);
        let responses = response.map(Response::responses).unwrap_or_default();
        let fittest = responses.iter().take(STRONGEST * 2 / 3);
        let fittest = fittest.map(|(player, _)| Scorecard::new((*player).clone(), &self.fixed));
        let strongest =
            fittest.chain(ranked.iter().map(|it| it.member.card.clone())).take(STRONGEST);
        let unrated =
            self.joining.iter().filter(|it| it.oracle == Some(MAIN)).map(|it| it.card.clone());
        let mut cards = strongest.chain(unrated);
        let Some(leader) = cards.next() else { return Ok(None) };
        let outsiders = outsiders.iter().map(|it| Scorecard::new(it.clone(), &self.fixed));
        let cards = [leader.clone()].into_iter().chain(outsiders).chain(cards);

        let (settings, random) =
            (referee.settings, &mut seed::stream(self.search.seed, &[u64::MAX]));
        let opponents =
            response.filter(|_| !responses.is_empty()).map(|it| it.opponents(referee, self));
        let mixture = match &opponents {
            Some(opponents) => opponents.iter().map(|(player, weight)| (player, *weight)).collect(),
            None => self.population.opponents(settings),
        };
        let mut grown = |panel: &Panel<P>, games| {
            let more = (!mixture.is_empty())
                .then(|| self.panel(referee, (&mixture, games), (None, false), random));
            let fixtures = [panel].into_iter().chain(&more).flat_map(Panel::fixtures);
            Panel::new(fixtures.cloned().collect(), settings.costly_share)
        };
        // The table rests on about as many games, and fewer would undo what it tells.
        let left = referee.budget.count().map_or(u64::MAX, |it| it.saturating_sub(referee.games()));
        let mut games = (2 * mixture.len()).min(left as usize / (2 * STRONGEST)).max(2);
        let (mut panel, mut finalists) = (grown(&self.fixed, games), Vec::new());
        for mut card in cards.unique_by(|card| card.player.clone()) {
            card.extend_to(&panel);
            if referee.complete(&panel, vec![&mut card], |_, played| played == 0)?.is_none() {
                finalists.push(card);
            }
        }
        let entrants = finalists.iter().map(|card| card.player.clone()).collect();
        if finalists.is_empty() {
            (panel, finalists) = (self.fixed.clone(), vec![leader]);
        }
        loop {
            finalists.sort_by_cached_key(|card| Reverse(referee.rank(&panel, card)));
            finalists.truncate(finalists.len().div_ceil(2).max(FINALISTS));
            if mixture.is_empty() || finalists.len() == 1 || games >= MAX_GAMES {
                break;
            }
            let (larger, mut cards) = (grown(&panel, games), finalists.clone());
            cards.iter_mut().for_each(|card| card.extend_to(&larger));
            let is_due = |it: &Fixture<P>, played| played == 0 || it.opponent.is_random;
            if referee.complete(&larger, cards.iter_mut().collect(), is_due)?.is_some() {
                break;
            }
            (panel, finalists, games) = (larger, cards, 2 * games);
        }
        let mut by_size = self.by_size.clone();
        let members = ranked.iter().map(|it| (&it.member.card.player, it.win_rate));
        let members = responses.iter().copied().chain(members.filter(|_| responses.is_empty()));
        let members = members.rev().map(|(player, win_rate)| (player.clone(), win_rate));
        by_size.extend(
            members.filter(|_| !mixture.is_empty()).map(|it| (referee.game.size(&it.0), it)),
        );
        Ok(Some(Selection { winner: finalists.swap_remove(0), panel, by_size, entrants }))
    }
}
