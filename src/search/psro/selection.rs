//! Choosing the result of a training, by successive halving on games that nothing was fitted to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;

use super::training::MAIN;
use super::{Game, Panel, Referee, Scorecard, Training};
use crate::seed;

/// How many of the population's strongest members enter.
const STRONGEST: usize = 16;
/// The halving stops at this many, which then play on while the budget lasts.
const FINALISTS: usize = 3;
/// The most drawn games for one finalist.
const MAX_GAMES: usize = 4_000;

pub struct Selection<P> {
    pub winner: Scorecard<P>,
    /// The games that the winner was judged on.
    pub panel: Panel<P>,
    /// For each size, the best strategy and its win rate on the first of those games.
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
    /// `None` if nothing was scored. The `outsiders` enter too.
    pub fn select<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        outsiders: &[P],
    ) -> Result<Option<Selection<P>>, G::Error> {
        let Some((leader, _)) = &self.leader else { return Ok(None) };
        let strongest =
            self.population.found_by(MAIN, referee.settings).into_iter().take(STRONGEST);
        let parents = self.searches[MAIN].parents().sorted_by(|a, b| b.score.total_cmp(&a.score));
        let scored =
            [leader].into_iter().chain(parents.interleave(strongest)).map(|it| it.detail.clone());
        let outsiders = outsiders.iter().cloned().map(Scorecard::new);
        let sizes = self.by_size.values().map(|(.., card)| card.clone());
        let entrants = scored.clone().take(1).chain(outsiders).chain(scored).chain(sizes);

        let (mut panel, mut finalists) = (self.panel.clone(), Vec::new());
        for mut card in entrants.unique_by(|card| card.player.clone()) {
            card.align(&panel);
            if card.is_complete() || referee.complete(&panel, vec![&mut card], false)?.is_none() {
                finalists.push(card);
            }
        }
        if finalists.is_empty() {
            let mut card = leader.detail.clone();
            card.align(&panel);
            finalists.push(card);
        }
        finalists.sort_by_cached_key(|card| Reverse(referee.rank(&panel, card)));
        let worst_first = finalists.iter().rev();
        let by_size = worst_first
            .map(|it| (referee.game.size(&it.player), (it.player.clone(), it.win_rate(&panel))));
        let by_size = by_size.collect();
        let entrants = finalists.iter().map(|card| card.player.clone()).collect();

        let random = &mut seed::stream(self.seed, &[u64::MAX, u64::MAX]);
        let mut games = panel.fixtures().len() - panel.fixed().len();
        let mut is_fresh = false;
        while (1..MAX_GAMES).contains(&games) {
            finalists.truncate(finalists.len().div_ceil(2).max(FINALISTS));
            let (mut larger, drawn) = (panel.clone(), self.population.draw(referee, games, random));
            if is_fresh {
                larger.extend(drawn, referee.settings);
                games *= 2;
            } else {
                larger.renew(Vec::new(), drawn, referee.settings);
            }
            if referee.complete(&larger, finalists.iter_mut().collect(), true)?.is_some() {
                break;
            }
            (panel, is_fresh) = (larger, true);
            finalists.sort_by_cached_key(|card| Reverse(referee.rank(&panel, card)));
        }
        Ok(Some(Selection { winner: finalists.swap_remove(0), panel, by_size, entrants }))
    }
}
