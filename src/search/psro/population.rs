//! The population, its payoff table, and the ratings that follow from them.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::meta::against_others;
use super::scorecard::Measure;
use super::{
    Fixture, Game, Group, MAIN, MetaStrategy, Opponent, Panel, Referee, Scorecard, Settings,
};
use crate::budget::StopReason;
use crate::search::Candidate;

/// The games behind an entry of the payoff table: a pair of starts, such as both sides of a map.
pub(super) const GAMES_PER_ENTRY: usize = 2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Member<P> {
    /// Its results against the fixed opponents.
    pub card: Scorecard<P>,
    /// Shared by the members that descend from one start by small steps.
    pub lineage: u64,
    /// The cost of the games that led from that start to it.
    pub spent: u64,
    /// The oracle that found it; `None` for a founder.
    pub oracle: Option<usize>,
    /// How the oracle can go on from it.
    pub candidate: Option<Candidate>,
}

/// A best response, with its estimated results against the mixture and the fixed opponents.
pub(super) struct Rated<'a, P> {
    pub index: usize,
    pub member: &'a Member<P>,
    pub win_rate: f64,
    /// What the search climbs.
    pub fitness: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Population<P> {
    pub members: Vec<Member<P>>,
    /// The win rate of each member against each; `None` against fixed opponents alone.
    table: Option<Vec<Vec<f32>>>,
}

impl<P: Clone + PartialEq + Send + Sync> Population<P> {
    pub fn new(is_self_play: bool) -> Self {
        Self { members: Vec::new(), table: is_self_play.then(Vec::new) }
    }

    pub fn is_self_play(&self) -> bool {
        self.table.is_some()
    }

    /// Plays the cheap games that `member` lacks and adds it, or says why the budget forbids that.
    pub fn add<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        fixed: &Panel<P>,
        mut member: Member<P>,
    ) -> Result<Option<StopReason>, G::Error> {
        let is_twin =
            |it: &Member<P>| it.oracle == member.oracle && it.card.player == member.card.player;
        if self.members.iter().any(is_twin) {
            return Ok(None);
        }
        member.card.extend_to(fixed);
        let cards = member.oracle.is_some().then_some(&mut member.card).into_iter().collect();
        let is_due = |it: &Fixture<P>, games| games == 0 && it.group == Group::Fixed;
        if let Some(reason) = referee.complete(fixed, cards, is_due)? {
            return Ok(Some(reason));
        }
        if let Some(table) = &mut self.table {
            if let Some(reason) = referee.refusal(table.len() * GAMES_PER_ENTRY) {
                return Ok(Some(reason));
            }
            let Some(row) = row(referee, &member.card.player, &self.members)? else {
                return Ok(referee.budget.expired());
            };
            table.iter_mut().zip(&row).for_each(|(other, points)| other.push(1.0 - points));
            table.push([row, vec![0.5]].concat());
        }
        self.members.push(member);
        Ok(None)
    }

    /// Drops best responses until `limit` members are left: the weak ones, and those of a lineage that
    /// has many. Each lineage's fittest goes last, and the members at `spared` never.
    pub fn trim<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        fixed: &Panel<P>,
        (limit, spared): (usize, &[usize]),
    ) {
        let weights = self.mixture(MetaStrategy::StrengthWeighted, referee.settings.sparring_share);
        let rated = self.rated(referee, fixed, |_| true);
        let worth = |it: &Rated<P>| {
            let kin = rated.iter().filter(|other| other.member.lineage == it.member.lineage);
            let fitter = kin.take_while(|other| other.index != it.index).count();
            weights.get(it.index).map_or(it.fitness / (1 + fitter) as f64, |weight| *weight)
        };
        let dispensable = rated.iter().filter(|it| !spared.contains(&it.index));
        let worst_first =
            dispensable.map(|it| (worth(it), it.index)).sorted_by(|a, b| a.0.total_cmp(&b.0));
        let dropped = worst_first.take(self.members.len().saturating_sub(limit));
        for index in dropped.map(|(_, index)| index).sorted_by_key(|index| Reverse(*index)) {
            self.members.remove(index);
            if let Some(table) = &mut self.table {
                table.remove(index);
                table.iter_mut().for_each(|row| _ = row.remove(index));
            }
        }
    }

    fn lineages(&self) -> Vec<u64> {
        self.members.iter().map(|member| member.lineage).collect()
    }

    /// Empty against fixed opponents alone. Sparring partners are mixed among themselves, and get
    /// `sparring_share` in all: they may be so strong that they would leave the others no weight.
    pub fn mixture(&self, meta_strategy: MetaStrategy, sparring_share: f64) -> Vec<f64> {
        let Some(table) = &self.table else { return Vec::new() };
        let (lineages, mut weights) = (self.lineages(), vec![0.0; table.len()]);
        let spars = |at: &usize| self.members[*at].oracle.is_some_and(|oracle| oracle != MAIN);
        let (partners, others): (Vec<_>, Vec<_>) = (0..table.len()).partition(spars);
        for (part, share) in [(partners, sparring_share), (others, 1.0 - sparring_share)] {
            if part.is_empty() {
                continue;
            }
            let row = |own: &usize| part.iter().map(|other| table[*own][*other]).collect();
            let kin = part.iter().map(|at| lineages[*at]).collect_vec();
            let within = meta_strategy.mixture(&part.iter().map(row).collect_vec(), &kin);
            let total: f64 = within.iter().sum();
            part.iter().zip(within).for_each(|(at, weight)| weights[*at] = share * weight / total);
        }
        weights
    }

    /// The best responses whose oracle is `wanted`, the fittest first. One that has played no costly
    /// game is expected to do in them as the others did on average.
    pub fn rated<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        fixed: &Panel<P>,
        wanted: impl Fn(usize) -> bool,
    ) -> Vec<Rated<'_, P>> {
        let settings = referee.settings;
        let (mixture, lineages) =
            (self.mixture(settings.meta_strategy, settings.sparring_share), self.lineages());
        let blend = |base: Option<f64>, share: f64, part: Option<f64>| match (base, part) {
            (Some(base), Some(part)) => Some((1.0 - share) * base + share * part),
            _ => base.or(part),
        };
        let [win_rate, reward] = [Measure::Points, Measure::Reward].map(|measure| {
            let mean = move |it: &Member<P>, group| it.card.mean_in(fixed, group, measure);
            let costly = self.members.iter().filter_map(|it| mean(it, Group::Costly)).collect_vec();
            let usual =
                (!costly.is_empty()).then(|| costly.iter().sum::<f64>() / costly.len() as f64);
            move |member: &Member<P>, drawn: Option<f64>| {
                let cheap = blend(drawn, settings.fixed_share, mean(member, Group::Fixed));
                blend(cheap, settings.costly_share, mean(member, Group::Costly).or(usual))
                    .unwrap_or(0.0)
            }
        });
        let found =
            self.members.iter().enumerate().filter(|(_, it)| it.oracle.is_some_and(&wanted));
        let rated = found.map(|(index, member)| {
            let drawn =
                self.table.as_ref().map(|it| against_others(it, &mixture, &lineages, index));
            let fitness = referee.fitness(&member.card.player, reward(member, drawn));
            Rated { index, member, win_rate: win_rate(member, drawn), fitness }
        });
        rated.sorted_by(|a, b| b.fitness.total_cmp(&a.fitness)).collect()
    }

    /// The members with their weights in the [mixture](Self::mixture) that `settings` ask for.
    pub fn opponents(&self, settings: &Settings) -> Vec<(&P, f64)> {
        let players = self.members.iter().map(|member| &member.card.player);
        players.zip(self.mixture(settings.meta_strategy, settings.sparring_share)).collect()
    }
}

/// The win rates of `player` against `members`, or `None` if the time ran out.
fn row<G: Game>(
    referee: &Referee<G>,
    player: &G::Player,
    members: &[Member<G::Player>],
) -> Result<Option<Vec<f32>>, G::Error> {
    let games = iproduct!(0..members.len(), 0..GAMES_PER_ENTRY).collect_vec();
    let payoffs = games.into_par_iter().map(|(index, game)| {
        let fixture = Fixture {
            start: ((index + members.len()) * GAMES_PER_ENTRY + game) % referee.game.starts(),
            variation: index as u32,
            group: Group::Drawn,
            opponent: Opponent::plain(members[index].card.player.clone()),
        };
        Ok(referee.play(player, &fixture, 0)?.map(|payoff| payoff.points))
    });
    let points: Option<Vec<_>> = payoffs.collect::<Result<_, G::Error>>()?;
    let mean = |games: &[f32]| games.iter().sum::<f32>() / GAMES_PER_ENTRY as f32;
    Ok(points.map(|points| points.chunks(GAMES_PER_ENTRY).map(mean).collect()))
}
