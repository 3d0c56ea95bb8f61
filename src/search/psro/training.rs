//! The loop: draw a panel, find a best response, extend the payoff table.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::hash::Hash;

use itertools::{Itertools, iproduct};
use rand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::population::{Member, Population};
use super::response::Response;
use super::{Fixture, Game, Opponent, Oracle, Panel, Referee, Scorecard, Settings};
use crate::budget::StopReason;
use crate::search::{self, Candidate, Lanes, Problem, Round, Scored, Search};
use crate::seed;

/// The oracle whose strategies are the result. Any others only supply opponents.
pub(super) const MAIN: usize = 0;
/// How many of the best strategies play a random opponent again in each iteration.
const REPLAYED: usize = 3;

/// The state of a training. Saved when the solvers are renewed and read back, it goes on exactly as
/// it would have, on any number of threads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Training<P> {
    pub(super) seed: u64,
    iterations: u64,
    pub(super) searches: Vec<Search<Scorecard<P>>>,
    pub(super) population: Population<P>,
    pub(super) panel: Panel<P>,
    /// The fixed games that join the next panel.
    joining: Vec<Fixture<P>>,
    /// Players that join the population in the next iteration.
    founders: Vec<P>,
    is_self_play: bool,
    /// The best result so far, and its win rate on the panel that it was chosen on.
    pub(super) leader: Option<(Scored<Scorecard<P>>, f64)>,
    /// The player whose fixed games were last played in all their variations.
    verified: Option<P>,
    /// The fittest strategy of each size, with the panel's draw in which it was.
    pub(super) by_size: BTreeMap<usize, (u64, f64, Scorecard<P>)>,
}

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// With `founders`, which start the population, it is self-play.
    pub fn new(settings: &search::Settings, oracles: usize, founders: Vec<P>) -> Self {
        let is_self_play = !founders.is_empty();
        let search = |oracle: usize| {
            let seed = seed::stream(settings.seed, &[oracle as u64]).random();
            // A new panel leaves a dead end by itself.
            let aging = if is_self_play { 0.0 } else { settings.aging };
            Search::new(search::Settings { seed, aging, ..settings.clone() })
        };
        Self {
            seed: settings.seed,
            iterations: 0,
            searches: (0..oracles).map(search).collect(),
            population: Population::new(),
            panel: Panel::empty(is_self_play),
            joining: Vec::new(),
            founders,
            is_self_play,
            leader: None,
            verified: None,
            by_size: BTreeMap::new(),
        }
    }

    /// From the next iteration on, every panel has `opponent` from each of the game's `starts`.
    pub fn fix(&mut self, opponent: &Opponent<P>, starts: usize) {
        let known = self.panel.fixed().iter().chain(&self.joining);
        if !known.map(|fixture| &fixture.opponent).contains(opponent) {
            let fixture = |start| Fixture { opponent: opponent.clone(), start, variation: 0 };
            self.joining.extend((0..starts).map(fixture));
        }
    }

    /// Has an oracle forget its strategies and start from nothing. It keeps its linear model.
    pub fn restart(&mut self, oracle: usize) {
        self.searches[oracle].retain(|_| false);
    }

    /// The main oracle's search.
    pub fn search(&self) -> &Search<Scorecard<P>> {
        &self.searches[MAIN]
    }

    pub fn search_mut(&mut self) -> &mut Search<Scorecard<P>> {
        &mut self.searches[MAIN]
    }

    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    pub fn panel(&self) -> &Panel<P> {
        &self.panel
    }

    /// The best result so far, with its win rate in training.
    pub fn leader(&self) -> Option<(&P, f64)> {
        self.leader.as_ref().map(|(scored, win_rate)| (&scored.detail.player, *win_rate))
    }

    /// Whether the leader wins every game against a fixed set of opponents, in every variation.
    pub fn is_perfect(&self) -> bool {
        let is_final = |player| self.joining.is_empty() && self.verified.as_ref() == Some(player);
        !self.is_self_play
            && self.leader().is_some_and(|(it, win_rate)| win_rate == 1.0 && is_final(it))
    }

    /// The members of the population, the oldest first.
    pub fn population(&self) -> impl Iterator<Item = &P> {
        self.population.members().iter().map(|member| &member.player)
    }

    /// The population's best responses, the strongest first.
    pub fn responses(&self, settings: &Settings) -> Vec<&P> {
        let found = self.population.found_by(MAIN, settings).into_iter();
        found.map(|scored| &scored.detail.player).collect()
    }

    /// Whether the count budget has changed its course, so that a larger one would have led elsewhere.
    pub fn is_cramped(&self) -> bool {
        self.searches.iter().any(Search::is_cramped)
    }

    /// One iteration for the oracle numbered `index`. `on_round` is also shown the leader. Returns
    /// why the training has to stop, if so.
    pub fn iterate<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        (index, oracle, lanes): (usize, &dyn Oracle<P>, &mut Lanes),
        mut on_round: impl FnMut(
            &Round<Scorecard<P>>,
            &Panel<P>,
            Option<(&P, f64)>,
        ) -> Result<(), G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        if let Some(reason) = self.renew_panel(referee, index, oracle)? {
            return Ok(Some(reason));
        }
        if index == MAIN {
            self.choose_leader(referee);
        }
        let (search, panel) = (&mut self.searches[index], &self.panel);
        search.charge(referee.games() - search.spent());
        let (response, rounds) =
            (Response { referee, oracle, panel }, referee.settings.iteration_rounds);
        // In self-play new strategies are judged on the next panel, which they were not fitted to.
        let leads_at_once = !self.is_self_play || self.leader.is_none();
        let draw = if self.is_self_play { panel.draw() } else { 0 };
        let stopped = search.run_rounds_on(lanes, &response, &referee.budget, rounds, |round| {
            for outcome in round.outcomes.iter().filter(|_| index == MAIN) {
                let (score, Some(card)) = (outcome.evaluation.score, &outcome.evaluation.detail)
                else {
                    continue;
                };
                match self.by_size.entry(referee.game.size(&card.player)) {
                    Entry::Occupied(known) if (known.get().0, known.get().1) >= (draw, score) => {}
                    entry => _ = entry.insert_entry((draw, score, card.clone())),
                }
                let is_behind = |(it, _): &(Scored<_>, _)| {
                    referee.rank(panel, &it.detail) < referee.rank(panel, card)
                };
                if leads_at_once && self.leader.as_ref().is_none_or(is_behind) {
                    let niche = response.niche(&outcome.candidate, card);
                    let candidate = Candidate { niche, ..outcome.candidate.clone() };
                    self.leader = Some((
                        Scored { candidate, score, detail: card.clone() },
                        card.win_rate(panel),
                    ));
                }
            }
            on_round(
                round,
                panel,
                self.leader.as_ref().map(|(it, rate)| (&it.detail.player, *rate)),
            )
        })?;
        if stopped.is_some_and(|reason| reason != StopReason::SpaceExhausted) {
            return Ok(stopped);
        }
        self.iterations += 1;
        match self.extend_population(referee, index)? {
            None => Ok(stopped.or(self.verify_leader(referee)?)),
            refused => Ok(stopped.or(refused)),
        }
    }

    /// Draws the iteration's games, and scores on them what the oracle goes on from.
    fn renew_panel<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        index: usize,
        oracle: &dyn Oracle<P>,
    ) -> Result<Option<StopReason>, G::Error> {
        let settings = referee.settings;
        // The first iteration has to give a result, with whatever population it can afford.
        while let Some(player) = self.founders.first().cloned()
            && self.population.add(referee, Member { player, found: None })?.is_none()
        {
            self.founders.remove(0);
        }
        let random = &mut seed::stream(self.seed, &[u64::MAX, self.iterations]);
        let count = (settings.panel_growth * (self.iterations as f64 + 1.0).sqrt()).ceil() as usize;
        let mut panel = self.panel.clone();
        if let Some((leader, _)) =
            self.leader.as_ref().filter(|_| self.is_self_play && index == MAIN)
        {
            panel.emphasise(|at| {
                leader.detail.cells.get(at).is_none_or(|it| it.total.points >= 1.0)
            });
        }
        panel.renew(self.joining.clone(), self.population.draw(referee, count, random), settings);

        let search = &mut self.searches[index];
        let leader = self.leader.iter().map(|(scored, _)| scored);
        let returning = self
            .population
            .found_by(MAIN, settings)
            .into_iter()
            .take(1)
            .chain(leader)
            .filter(|_| index == MAIN);
        let is_away =
            |it: &&Scored<_>| search.parents().all(|parent| parent.candidate != it.candidate);
        let mut returning = returning.filter(is_away).cloned().collect_vec();
        let mut stopped = None;
        search.rescore(|mut kept| {
            if self.panel.fixed().iter().any(|fixture| fixture.opponent.is_random) {
                kept.sort_by(|a, b| b.score.total_cmp(&a.score));
                let best = kept.iter_mut().take(REPLAYED).map(|it| &mut it.detail);
                // On the old panel, so that all are complete on the same one whenever this stops.
                referee.complete(&self.panel, best.collect(), true)?;
            }
            let mut kept = kept.into_iter().map(|it| &mut *it).chain(&mut returning).collect_vec();
            stopped = referee.complete(
                &panel,
                kept.iter_mut().map(|it| &mut it.detail).collect(),
                false,
            )?;
            for it in kept.into_iter().filter(|_| stopped.is_none()) {
                it.score = referee.fitness(&it.detail.player, it.detail.mean_reward(&panel));
            }
            Ok::<_, G::Error>(())
        })?;
        if stopped.is_some() && search.best().is_some() {
            return Ok(stopped);
        }
        let has_changed = self.is_self_play || !self.joining.is_empty();
        (self.panel, self.joining) = (panel, Vec::new());
        for scored in returning.into_iter().filter(|_| stopped.is_none()) {
            if let Some((leader, _)) =
                self.leader.as_mut().filter(|it| it.0.candidate == scored.candidate)
            {
                leader.clone_from(&scored);
            }
            if self.is_self_play {
                search.revive(&Response { referee, oracle, panel: &self.panel }, scored);
            }
        }
        if has_changed {
            search.forget_tried(oracle.space());
        }
        Ok(None)
    }

    fn choose_leader<G: Game<Player = P>>(&mut self, referee: &Referee<G>) {
        let search = &self.searches[MAIN];
        let kept = || search.parents().chain(search.best());
        let former = self.leader.iter().map(|(scored, _)| scored);
        let former = former.filter(|it| kept().all(|other| other.candidate != it.candidate));
        let best = kept().chain(former).max_by_key(|it| referee.rank(&self.panel, &it.detail));
        self.leader = best.map(|scored| (scored.clone(), scored.detail.win_rate(&self.panel)));
    }

    /// The best response joins the population, and so does the best of one other niche.
    fn extend_population<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        index: usize,
    ) -> Result<Option<StopReason>, G::Error> {
        let best_first =
            self.searches[index].parents().sorted_by(|a, b| b.score.total_cmp(&a.score));
        let niches = best_first.unique_by(|it| &it.candidate.niche).collect_vec();
        let other =
            niches.iter().skip(1).cycle().nth(self.iterations as usize % niches.len().max(1));
        for scored in other.into_iter().chain(niches.first()).filter(|_| self.is_self_play) {
            let mut scored = Scored::clone(scored);
            scored.detail.keep_fixed();
            let member =
                Member { player: scored.detail.player.clone(), found: Some((index, scored)) };
            if let Some(reason) = self.population.add(referee, member)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// Plays the leader's won games against repeatable fixed opponents in their other variations.
    /// The first that it does not win joins the panel.
    fn verify_leader<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
    ) -> Result<Option<StopReason>, G::Error> {
        let Some((leader, _)) = &self.leader else { return Ok(None) };
        let (card, fixed) = (&leader.detail, self.panel.fixed());
        if self.is_self_play || self.verified.as_ref() == Some(&card.player) {
            return Ok(None);
        }
        let won = fixed
            .iter()
            .zip(&card.cells)
            .filter(|(it, cell)| it.variation == 0 && cell.total.points >= 1.0);
        let others = won.filter(|(it, _)| !it.opponent.is_random).flat_map(|(it, _)| {
            let variations = 1..referee.game.variations([&card.player, &it.opponent.player]);
            iproduct!([it], variations).map(|(it, variation)| Fixture { variation, ..it.clone() })
        });
        let others = others.filter(|fixture| !fixed.contains(fixture)).collect_vec();
        if let Some(reason) = referee.refusal(others.len()) {
            return Ok(Some(reason));
        }
        let payoffs = others.par_iter().map(|fixture| referee.play(&card.player, fixture, 0));
        let Some(payoffs) = payoffs.collect::<Result<Option<Vec<_>>, _>>()? else {
            return Ok(referee.budget.expired());
        };
        self.verified = Some(card.player.clone());
        let failed = others.into_iter().zip(payoffs).find(|(_, payoff)| payoff.points < 1.0);
        self.joining.extend(failed.map(|(fixture, _)| fixture));
        Ok(None)
    }
}
