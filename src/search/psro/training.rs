//! The loop: plan turns, search side by side, extend the payoff table, refit.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::{Plan, Schedule};
use super::population::{Member, Population, Rated};
use super::turn::{Searched, Turn};
use super::{Fixture, Game, Group, Opponent, Oracle, Panel, Referee, Scorecard};
use crate::budget::StopReason;
use crate::search::{self, Candidate, Comparison, Lanes, LinearModel};
use crate::seed;

/// The oracle whose strategies are the result. Any other only supplies opponents.
pub const MAIN: usize = 0;
/// The most comparisons in one fit of a model, which no other core can help with.
const FITTED: usize = 400;
/// How many of an oracle's lineages stand for it before the final response.
const REPRESENTATIVES: usize = 12;

/// An oracle with its solvers. What they have learnt affects what they propose, so a training
/// repeats exactly only from the point where they were new.
pub struct Solvers<'a, P> {
    pub(super) oracle: &'a dyn Oracle<P>,
    /// One for each turn.
    lanes: Vec<Lanes<'a>>,
    /// For the final response.
    pub(super) side_by_side: Lanes<'a>,
}

impl<'a, P> Solvers<'a, P> {
    pub fn new(oracle: &'a dyn Oracle<P>) -> Self {
        Self { oracle, lanes: Vec::new(), side_by_side: Lanes::new(oracle.space()) }
    }
}

/// The state of a training. Saved when the solvers are renewed and read back, it goes on exactly as
/// it would have, on any number of threads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Training<P> {
    pub(super) search: search::Settings,
    pub(super) iterations: u64,
    /// The games that it has played.
    pub(super) games: u64,
    /// Counts the turns, and so numbers the lineages.
    pub(super) turns: u64,
    /// One for each oracle.
    models: Vec<LinearModel>,
    pub(super) population: Population<P>,
    /// Those whose games for joining the population are still to be played.
    pub(super) joining: Vec<Member<P>>,
    /// The games against the fixed opponents.
    pub(super) fixed: Panel<P>,
    /// The last player whose fixed games were played in all their variations, and the games by then.
    pub(super) verified: Option<(P, u64)>,
    /// Against fixed opponents alone: the best strategy of each size, with its win rate.
    pub(super) by_size: BTreeMap<usize, (P, f64)>,
    is_cramped: bool,
}

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// There is one of `models` for each oracle. With `founders`, which start the population, it is
    /// self-play.
    pub fn new(search: &search::Settings, models: Vec<LinearModel>, founders: Vec<P>) -> Self {
        let fixed = Panel::new(Vec::new(), 0.0);
        let founder = |(player, lineage)| Member {
            card: Scorecard::new(player, &fixed),
            lineage,
            spent: 0,
            oracle: None,
            candidate: None,
        };
        Self {
            search: search.clone(),
            iterations: 0,
            games: 0,
            turns: founders.len() as u64,
            models,
            population: Population::new(!founders.is_empty()),
            joining: founders.into_iter().zip(0..).map(founder).collect(),
            fixed,
            verified: None,
            by_size: BTreeMap::new(),
            is_cramped: false,
        }
    }

    /// Another self-play from the same founders, which has nothing of this one but its models.
    pub(super) fn successor(&self) -> Self {
        let seed = seed::stream(self.search.seed, &[u64::MAX, 0]).random();
        let founders = self.population.members.iter().filter(|member| member.oracle.is_none());
        let founders = founders.map(|member| member.card.player.clone()).collect();
        Self::new(&search::Settings { seed, ..self.search.clone() }, self.models.clone(), founders)
    }

    /// Has `player`, which is the main oracle's `candidate`, join the population and start a lineage.
    pub fn start_from(&mut self, player: P, candidate: Candidate) {
        self.joining.push(Member {
            card: Scorecard::new(player, &self.fixed),
            lineage: self.turns,
            spent: 0,
            oracle: Some(MAIN),
            candidate: Some(candidate),
        });
        self.turns += 1;
    }

    /// From now on, `opponent` is met from each of the game's starts.
    pub fn fix<G: Game<Player = P>>(&mut self, referee: &Referee<G>, opponent: &Opponent<P>) {
        if self.fixed.fixtures().iter().all(|fixture| fixture.opponent != *opponent) {
            let group = if opponent.cost > 1 { Group::Costly } else { Group::Fixed };
            let fixture =
                |start| Fixture { start, variation: 0, group, opponent: opponent.clone() };
            self.add_fixed(referee, (0..referee.game.starts()).map(fixture));
        }
    }

    pub(super) fn add_fixed<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        fixtures: impl IntoIterator<Item = Fixture<P>>,
    ) {
        let all = self.fixed.fixtures().iter().cloned().chain(fixtures).collect();
        self.fixed = Panel::new(all, referee.settings.costly_share);
        let members = self.population.members.iter_mut().chain(&mut self.joining);
        members.for_each(|member| member.card.extend_to(&self.fixed));
    }

    /// The main oracle's model.
    pub fn model(&self) -> &LinearModel {
        &self.models[MAIN]
    }

    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many opponents a strategy is rated against.
    pub fn opponents(&self) -> usize {
        let members = self.population().filter(|_| self.population.is_self_play());
        members.chain(self.fixed.fixtures().iter().map(|it| &it.opponent.player)).unique().count()
    }

    /// The members of the population, the oldest first.
    pub fn population(&self) -> impl Iterator<Item = &P> {
        self.population.members.iter().map(|member| &member.card.player)
    }

    /// The main oracle's members, the best result first: by what the user wants, then by shortness.
    /// Those that have not met the costly opponents come after those that have.
    pub(super) fn ranked<G: Game<Player = P>>(&self, referee: &Referee<G>) -> Vec<Rated<'_, P>> {
        let mut rated = self.population.rated(referee, &self.fixed, |oracle| oracle == MAIN);
        rated.sort_by_cached_key(|Rated { member, win_rate, fitness, .. }| {
            let order = referee.order(&member.card.player, *win_rate, *fitness);
            Reverse((member.card.is_complete(), order))
        });
        rated
    }

    /// The main oracle's strategies with their win rates in training, the best result first.
    pub fn responses<G: Game<Player = P>>(&self, referee: &Referee<G>) -> Vec<(&P, f64)> {
        let ranked = self.ranked(referee).into_iter();
        ranked.map(|Rated { member, win_rate, .. }| (&member.card.player, win_rate)).collect()
    }

    /// The fittest members of the main oracle's `count` best lineages.
    pub(super) fn best_candidates<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        count: usize,
    ) -> Vec<Candidate> {
        let heads = self.ranked(referee).into_iter().unique_by(|it| it.member.lineage);
        heads.take(count).filter_map(|it| it.member.candidate.clone()).collect()
    }

    /// The fittest members of each oracle's best lineages, with weights that add up to 1.
    pub(super) fn representatives<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
    ) -> Vec<(&P, f64)> {
        let sparring_share = referee.settings.sparring_share;
        let mut all = Vec::new();
        for (is_main, share) in [(true, 1.0 - sparring_share), (false, sparring_share)] {
            let rated = self.population.rated(referee, &self.fixed, |it| (it == MAIN) == is_main);
            let heads = rated.iter().unique_by(|it| it.member.lineage).take(REPRESENTATIVES);
            all.extend(by_rank(heads.map(|it| &it.member.card.player), share));
        }
        shared_out(all, 1.0)
    }

    /// Whether the count budget has changed its course, so that a larger one would have led elsewhere.
    pub fn is_cramped(&self) -> bool {
        self.is_cramped
    }

    /// One iteration. `on_turn` is shown each turn of the main oracle. Returns why the training has to
    /// stop, if so.
    pub fn iterate<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        solvers: &mut [Solvers<P>],
        mut on_turn: impl FnMut(usize, &Searched<P>, &Panel<P>) -> Result<(), G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        self.around(referee, |training| {
            let Some(schedule) = Schedule::of(training, referee) else {
                return Ok((Vec::new(), Some(StopReason::CountLimit)));
            };
            let plans = schedule.plan(training, referee, solvers.len());
            let searched = training.search(referee, solvers, (&schedule, &plans))?;
            let (mut comparisons, mut found) = (vec![Vec::new(); solvers.len()], Vec::new());
            let (mut stopped, mut is_cramped) = (None, schedule.is_cramped);
            let mut sizes = Vec::new();
            for (plan, mut turn) in plans.iter().zip(searched) {
                on_turn(plan.oracle, &turn, &plan.panel)?;
                is_cramped |= turn.is_cramped;
                if plan.oracle == MAIN && turn.stopped == Some(StopReason::SpaceExhausted) {
                    stopped = turn.stopped;
                }
                for outcome in turn.outcomes {
                    comparisons[plan.oracle].extend(outcome.comparison);
                    sizes.extend(
                        outcome.evaluation.detail.filter(|_| !training.population.is_self_play()),
                    );
                }
                found.extend(turn.best.take().map(|best| Member {
                    card: best.detail.carried(&plan.panel, &training.fixed),
                    lineage: plan.lineage,
                    spent: plan.spent + turn.cost,
                    oracle: Some(plan.oracle),
                    candidate: Some(best.candidate),
                }));
            }
            training.turns += plans.len() as u64;
            training.joining.extend(found);
            training.is_cramped |= is_cramped;
            sizes.into_iter().for_each(|card| training.note_size(referee, card));
            Ok((comparisons, stopped))
        })
    }

    /// What every iteration does before and after `respond` has added to those joining. That returns
    /// each oracle's comparisons, and why to stop, if so.
    pub(super) fn around<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        respond: impl FnOnce(&mut Self) -> Result<(Vec<Vec<Comparison>>, Option<StopReason>), G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        let games_before = referee.games();
        // The first iteration has to give a result, with whatever population it can afford.
        let refused = self.admit(referee)?.filter(|_| self.iterations > 0);
        let (comparisons, stopped) = match refused {
            None => respond(self)?,
            Some(_) => (Vec::new(), refused),
        };
        let (mut models, search) = (std::mem::take(&mut self.models), self.search.clone());
        let (fitted, refused) =
            rayon::join(|| refit(&mut models, comparisons, &search), || self.admit(referee));
        self.models = models;
        fitted?;
        let refused = match refused? {
            None => self.confirm_leaders(referee)?,
            refused => refused,
        };
        self.iterations += 1;
        self.games += referee.games() - games_before;
        let spared = self.ranked(referee).iter().take(3).map(|it| it.index).collect_vec();
        let limit = Schedule::population(self, referee);
        self.population.trim(referee, &self.fixed, (limit, &spared));
        Ok(stopped.or(refused).or(referee.budget.expired()))
    }

    /// Moves those joining into the population, while the budget lasts.
    fn admit<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
    ) -> Result<Option<StopReason>, G::Error> {
        while let Some(member) = self.joining.first() {
            if let Some(reason) = self.population.add(referee, &self.fixed, member.clone())? {
                return Ok(Some(reason));
            }
            self.joining.remove(0);
        }
        Ok(None)
    }

    fn search<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        solvers: &mut [Solvers<P>],
        (schedule, plans): (&Schedule, &[Plan<P>]),
    ) -> Result<Vec<Searched<P>>, G::Error> {
        let mut work = Vec::new();
        for (index, Solvers { oracle, lanes, .. }) in solvers.iter_mut().enumerate() {
            let own =
                plans.iter().enumerate().filter(|(_, plan)| plan.oracle == index).collect_vec();
            lanes.resize_with(own.len().max(lanes.len()), || Lanes::new(oracle.space()));
            work.extend(
                own.into_iter().zip(lanes).map(|((at, plan), lane)| (at, plan, *oracle, lane)),
            );
        }
        work.sort_by_key(|(at, ..)| *at);
        let turns = work.into_par_iter().with_max_len(1).map(|(at, plan, oracle, lane)| {
            let Plan { panel, start, donors, .. } = plan;
            let settings = search::Settings { seed: plan.seed, ..self.search.clone() };
            let random = &mut seed::stream(plan.seed, &[u64::MAX]);
            let model = self.models[plan.oracle].sampled(self.search.exploration, random);
            // However short the time, the first turn gives a result.
            let is_late = referee.budget.expired().is_some() && (at > 0 || self.iterations > 0);
            let allowance = if is_late { 0 } else { plan.allowance };
            let turn = Turn { referee, oracle, panel, start, donors };
            turn.run((&settings, model), lane, (allowance, &schedule.budget))
        });
        turns.collect()
    }

    pub(super) fn note_size<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        card: Scorecard<P>,
    ) {
        let (size, win_rate) = (referee.game.size(&card.player), card.win_rate(&self.fixed));
        if self.by_size.get(&size).is_none_or(|(_, best)| win_rate > *best) {
            self.by_size.insert(size, (card.player, win_rate));
        }
    }
}

/// Weights that add up to `whole`, in inverse proportion to rank. The opponents that matter are the
/// results of other searches, and weaker ones cannot tell two good strategies apart.
pub(super) fn by_rank<T>(best_first: impl Iterator<Item = T>, whole: f64) -> Vec<(T, f64)> {
    shared_out(best_first.zip(1..).map(|(it, rank)| (it, 1.0 / f64::from(rank))).collect(), whole)
}

/// Scales weights to add up to `whole`.
pub(super) fn shared_out<T>(weighted: Vec<(T, f64)>, whole: f64) -> Vec<(T, f64)> {
    let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
    weighted.into_iter().map(|(it, weight)| (it, whole * weight / total)).collect()
}

fn refit(
    models: &mut [LinearModel],
    comparisons: Vec<Vec<Comparison>>,
    settings: &search::Settings,
) -> Result<(), search::SearchError> {
    models.iter_mut().zip(comparisons).filter(|_| settings.is_steered()).try_for_each(
        |(model, all)| {
            let step = all.len().div_ceil(FITTED).max(1);
            model.refit(&all.into_iter().step_by(step).collect_vec(), settings.ridge)
        },
    )
}
