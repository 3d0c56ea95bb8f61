//! The population and its payoff table.

use itertools::{Itertools, iproduct};
use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::meta::against;
use super::{Fixture, Game, Opponent, Referee, Scorecard, Settings};
use crate::budget::StopReason;
use crate::search::Scored;
use crate::seed::Random;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Member<P> {
    pub player: P,
    /// For a best response: the oracle that found it, and how it can go on from it.
    pub found: Option<(usize, Scored<Scorecard<P>>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Population<P> {
    members: Vec<Member<P>>,
    /// The win rate of each member against each.
    table: Vec<Vec<f32>>,
}

impl<P: Clone + PartialEq + Send + Sync> Population<P> {
    pub fn new() -> Self {
        Self { members: Vec::new(), table: Vec::new() }
    }

    pub fn members(&self) -> &[Member<P>] {
        &self.members
    }

    /// Adds a new member, unless the budget does not allow its games. Past the limit, the weakest
    /// best response leaves.
    pub fn add<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        member: Member<P>,
    ) -> Result<Option<StopReason>, G::Error> {
        let starts = referee.game.starts();
        if self.members.iter().any(|known| known.player == member.player) {
            return Ok(None);
        }
        if let Some(reason) = referee.refusal(self.members.len() * starts) {
            return Ok(Some(reason));
        }
        let games = iproduct!(self.members.iter().enumerate(), 0..starts).collect_vec();
        let payoffs = games.into_par_iter().map(|((index, other), start)| {
            let opponent = Opponent::plain(other.player.clone());
            referee.play(&member.player, &Fixture { opponent, start, variation: index as u32 }, 0)
        });
        let Some(payoffs) = payoffs.collect::<Result<Option<Vec<_>>, _>>()? else {
            return Ok(referee.budget.expired());
        };
        let row = payoffs
            .chunks(starts)
            .map(|it| it.iter().map(|it| it.points).sum::<f32>() / starts as f32);
        let row = row.chain([0.5]).collect_vec();
        self.table.iter_mut().zip(&row).for_each(|(other, points)| other.push(1.0 - points));
        self.table.push(row);
        self.members.push(member);

        let everyone = vec![1.0; self.members.len()];
        if self.members.len() > referee.settings.population
            && let Some(weakest) = self.responses_best_first(&everyone, |_| true).last()
        {
            self.members.remove(weakest);
            self.table.remove(weakest);
            self.table.iter_mut().for_each(|row| _ = row.remove(weakest));
        }
        Ok(None)
    }

    /// The indices of the best responses whose oracle is `wanted`, by win rate against `mixture`.
    fn responses_best_first(
        &self,
        mixture: &[f64],
        wanted: impl Fn(usize) -> bool,
    ) -> std::vec::IntoIter<usize> {
        let found =
            self.members.iter().positions(|it| it.found.as_ref().is_some_and(|it| wanted(it.0)));
        let rated = found.map(|at| (against(&self.table[at], mixture), at));
        rated.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, at)| at).collect_vec().into_iter()
    }

    /// What `oracle` has found, the best against the mixture first.
    pub fn found_by(&self, oracle: usize, settings: &Settings) -> Vec<&Scored<Scorecard<P>>> {
        if self.members.is_empty() {
            return Vec::new();
        }
        let mixture = settings.meta_strategy.mixture(&self.table);
        let best_first = self.responses_best_first(&mixture, |finder| finder == oracle);
        best_first.filter_map(|at| Some(&self.members[at].found.as_ref()?.1)).collect()
    }

    /// `count` games against the mixture, spread over it as evenly as they can be.
    pub fn draw<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        count: usize,
        random: &mut Random,
    ) -> Vec<Fixture<P>> {
        if self.members.is_empty() {
            return Vec::new();
        }
        let Referee { game, settings, .. } = *referee;
        let mut mixture =
            settings.meta_strategy.mixture(&self.table).into_iter().enumerate().collect_vec();
        mixture.shuffle(random);
        let step = mixture.iter().map(|(_, weight)| weight).sum::<f64>() / count as f64;
        let (mut due, mut drawn) = (random.random::<f64>(), Vec::<Fixture<P>>::new());
        for (at, weight) in mixture {
            due += weight / step;
            for turn in 0..due as usize {
                let player = &self.members[at].player;
                // The same game is of no use twice.
                let is_perturbed =
                    turn >= game.starts() || random.random_bool(settings.perturbed_share);
                let player =
                    if is_perturbed { game.perturb(player, random) } else { player.clone() };
                let (start, variation) =
                    (drawn.len() % game.starts(), random.random::<u16>().into());
                drawn.push(Fixture { opponent: Opponent::plain(player), start, variation });
            }
            due = due.fract();
        }
        drawn
    }
}
