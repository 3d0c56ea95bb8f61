//! More games for the leading strategies, so that none leads by luck.

use std::hash::Hash;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::{Fixture, Game, Group, MAIN, Referee, Training};
use crate::budget::StopReason;

/// How many of the fittest members play the costly games in each iteration.
const REPLAYED: usize = 3;
/// A member plays a random opponent's game at most this often.
const MOST_REPEATS: u32 = 8;
/// Until a leader wins every game, its variations get at most one game in this many.
const VARIATIONS_ONE_IN: u64 = 20;

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// The leader, if it wins every game against a fixed set of opponents, in every variation.
    pub fn perfect<G: Game<Player = P>>(&self, referee: &Referee<G>) -> Option<&P> {
        let (verified, _) = self.verified.as_ref()?;
        let ranked = self.ranked(referee);
        let card = &ranked.first()?.member.card;
        (card.player == *verified && card.cells.iter().all(|cell| cell.is_won()))
            .then_some(verified)
    }

    /// Returns why the budget forbids the games, if so.
    pub(super) fn confirm_leaders<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
    ) -> Result<Option<StopReason>, G::Error> {
        if !self.population.is_self_play() {
            self.seek_failing_variation(referee)?;
        }
        let rated = self.population.rated(referee, &self.fixed, |oracle| oracle == MAIN);
        let newcomer = rated.iter().find(|it| !it.member.card.is_complete());
        let fittest = rated.iter().take(REPLAYED).chain(newcomer).map(|it| it.index).collect_vec();
        let (mut leading, mut others) = (Vec::new(), Vec::new());
        let members = self.population.members.iter_mut().enumerate();
        for (index, member) in members.filter(|(_, member)| member.oracle.is_some()) {
            if fittest.contains(&index) { &mut leading } else { &mut others }
                .push(&mut member.card);
        }
        let is_missing = |it: &Fixture<P>, games| games == 0 && it.group == Group::Fixed;
        let is_unsure =
            |it: &Fixture<P>, games| games == 0 || (it.opponent.is_random && games < MOST_REPEATS);
        let is_affordable = referee.game.affords_costly_games();
        let refused = referee.complete(&self.fixed, leading, |it, games| {
            is_missing(it, games) || (is_affordable && is_unsure(it, games))
        })?;
        Ok(refused.or(referee.complete(&self.fixed, others, is_missing)?))
    }

    /// Plays the leader's won games against repeatable opponents in their other variations. The
    /// first that it does not win becomes a fixed game.
    fn seek_failing_variation<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
    ) -> Result<(), G::Error> {
        let Some(card) = self.ranked(referee).first().map(|it| it.member.card.clone()) else {
            return Ok(());
        };
        let fixed = self.fixed.fixtures();
        let won =
            fixed.iter().zip(&card.cells).filter(|(it, cell)| it.variation == 0 && cell.is_won());
        let others = won.filter(|(it, _)| !it.opponent.is_random).flat_map(|(it, _)| {
            let variations = 1..referee.game.variations([&card.player, &it.opponent.player]);
            iproduct!([it], variations).map(|(it, variation)| Fixture { variation, ..it.clone() })
        });
        let others = others.filter(|fixture| !fixed.contains(fixture)).collect_vec();
        let (last, then) = self.verified.as_ref().map_or((None, 0), |it| (Some(&it.0), it.1));
        let is_due = card.cells.iter().all(|cell| cell.is_won())
            || self.games >= then + VARIATIONS_ONE_IN * others.len() as u64;
        if last == Some(&card.player) || !is_due || referee.refusal(others.len()).is_some() {
            return Ok(());
        }
        let payoffs = others.par_iter().map(|fixture| referee.play(&card.player, fixture, 0));
        if let Some(payoffs) = payoffs.collect::<Result<Option<Vec<_>>, _>>()? {
            self.verified = Some((card.player, self.games));
            let failed = others.into_iter().zip(payoffs).find(|(_, payoff)| payoff.points < 1.0);
            self.add_fixed(referee, failed.map(|(fixture, _)| fixture));
        }
        Ok(())
    }
}
