//! The final response: a long search against a succession of populations.
//!
//! Self-play alone settles on one family of strategies and its counters. This search keeps the best
//! strategy of each niche, so that a family that starts weak has time to grow, and since its opponents
//! change slowly, it can afford to tell small gains from luck.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use itertools::Itertools;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::challenge::{Challenges, Entry};
use super::training::{by_rank, shared_out};
use super::{Game, Panel, Referee, Searched, Solvers, Training};
use crate::budget::StopReason;
use crate::search::{self, LinearModel, Search, Target};
use crate::seed;

/// The games of self-play before the search begins.
const HEAD_START: u64 = 8_000;
/// A population makes way for another when it has played this part of the games of those before it,
/// and at least this many.
const LIFETIME: (f64, f64) = (0.4, 25_000.0);
/// The rounds of the search in one iteration.
const ROUNDS: usize = 16;
/// The opponents are drawn anew each time that the games have grown by one part in this many.
const REDRAW_ONE_IN: u64 = 4;
/// How many of a population's best strategies are offered to the search.
const OFFERED: usize = 4;
/// How many of the search's strategies a population of exploiters starts from.
const EXPLOITED: usize = 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Response<P> {
    search: Search<Entry<P>>,
    seed: u64,
    games: u64,
    /// The opponents from the populations that have ended. A population weighs as much as its games.
    retired: Vec<(P, f64)>,
    retired_games: u64,
    renewals: u32,
    /// A niche's strategies play its first games: the more, the more was spent on the niche.
    panel: Panel<P>,
    /// The games of the whole run at which the panel is drawn anew.
    redraw_at: u64,
    spent: BTreeMap<u32, u64>,
    is_cramped: bool,
}

impl<P: Clone + Eq + Hash + Send + Sync> Response<P> {
    pub fn new(search: &search::Settings, settings: &super::Settings, model: LinearModel) -> Self {
        let search = search::Settings {
            lanes: settings.lanes,
            parents: settings.niches,
            elites_per_niche: 1,
            selection: settings.selection,
            blank_share: settings.new_share,
            aging: 0.0,
            target: Target::Verdict,
            exploration: 0.0,
            refit_after: 400,
            ..search.clone()
        };
        Self {
            seed: search.seed,
            search: Search::new(search).with_model(model),
            games: 0,
            retired: Vec::new(),
            retired_games: 0,
            renewals: 0,
            panel: Panel::new(Vec::new(), 0.0),
            redraw_at: 0,
            spent: BTreeMap::new(),
            is_cramped: false,
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// Its own games, and those of the populations that have ended.
    pub fn all_games(&self) -> u64 {
        self.games + self.retired_games
    }

    /// Whether it has had less than its share of the games, beside the present population `training`.
    pub fn is_due<G: Game>(&self, referee: &Referee<G>, training: &Training<P>) -> bool {
        let all = self.all_games() + training.games();
        all >= HEAD_START && (self.games as f64) < referee.settings.response_share * all as f64
    }

    pub fn model(&self) -> &LinearModel {
        self.search.model()
    }

    /// As in [`Training::is_cramped`].
    pub fn is_cramped(&self) -> bool {
        self.is_cramped || self.search.is_cramped()
    }

    /// If `training` has had its time, keeps opponents from it and puts another in its place. Every
    /// other one is of exploiters: it starts from this search's strategies, and so keeps up with them.
    pub fn renew<G: Game<Player = P>>(&mut self, referee: &Referee<G>, training: &mut Training<P>) {
        if training.games() as f64 > (LIFETIME.0 * self.retired_games as f64).max(LIFETIME.1) {
            self.retired = self.populations(referee, training);
            self.retired_games += training.games();
            self.search.start_from(training.best_candidates(referee, OFFERED));
            *training = training.successor();
            self.renewals += 1;
            if self.renewals % 2 == 1 {
                self.found_lineages(training, EXPLOITED);
            }
        }
    }

    /// Those from the populations and its own strategies, with their weights.
    pub fn opponents<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        training: &Training<P>,
    ) -> Vec<(P, f64)> {
        let own = self.elites().map(|elite| elite.detail.card.player.clone());
        let own_share = referee.settings.own_share;
        let populations = shared_out(self.populations(referee, training), 1.0 - own_share);
        [populations, by_rank(own, own_share)].concat()
    }

    /// The opponents from the populations that have ended and from the present one.
    fn populations<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        training: &Training<P>,
    ) -> Vec<(P, f64)> {
        let games = training.games() as f64;
        let present = training.representatives(referee).into_iter();
        let present = present.map(|(player, share)| (player.clone(), share * games));
        self.retired.iter().cloned().chain(present).collect()
    }

    /// Each niche's strategy with its win rate in training, the fittest first.
    pub fn responses(&self) -> Vec<(&P, f64)> {
        let cards = self.elites().map(|elite| &elite.detail.card);
        cards.map(|card| (&card.player, card.win_rate(&self.panel))).collect()
    }

    fn elites(&self) -> impl Iterator<Item = &search::Scored<Entry<P>>> {
        self.search.parents().sorted_by(|a, b| b.score.total_cmp(&a.score))
    }

    /// Has each of the `count` fittest strategies start a lineage of `training`.
    pub fn found_lineages(&self, training: &mut Training<P>, count: usize) {
        for elite in self.elites().take(count) {
            training.start_from(elite.detail.card.player.clone(), elite.candidate.clone());
        }
    }

    /// Some rounds of the search, each of which `on_round` is shown. Returns why to stop, if so.
    pub fn iterate<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        (training, solvers): (&Training<P>, &mut Solvers<P>),
        mut on_round: impl FnMut(&Searched<P>, &Panel<P>) -> Result<(), G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        for _ in 0..ROUNDS {
            let games_before = referee.games();
            let stopped = match self.catch_up(referee, training, solvers)? {
                None => self.round(referee, solvers, &mut on_round)?,
                refused => refused,
            };
            self.games += referee.games() - games_before;
            self.is_cramped |= stopped == Some(StopReason::CountLimit);
            if stopped.is_some() {
                return Ok(stopped);
            }
        }
        Ok(None)
    }

    /// Draws the panel anew if that is due, and has each niche's strategy play the games that it lacks.
    fn catch_up<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        training: &Training<P>,
        solvers: &Solvers<P>,
    ) -> Result<Option<StopReason>, G::Error> {
        let redrawn = (referee.games() >= self.redraw_at).then(|| self.draw(referee, training));
        let panel = redrawn.as_ref().unwrap_or(&self.panel);
        let card = |elite: &search::Scored<Entry<P>>| {
            let mut card = (*elite.detail.card).clone();
            if redrawn.is_some() {
                card.cells.clear();
            }
            let spent = self.spent.get(&elite.detail.niche).copied().unwrap_or(0);
            let games = referee.settings.response_games(spent).min(panel.fixtures().len());
            card.cells.resize(games.max(card.cells.len()), Default::default());
            card
        };
        let mut cards = self.search.parents().map(card).collect_vec();
        let refused = referee.complete(panel, cards.iter_mut().collect(), |_, games| games == 0)?;
        if refused.is_some() {
            return Ok(refused);
        }
        self.search.rescore(|elites| {
            for (elite, card) in elites.into_iter().zip(cards) {
                elite.score = Entry::score(referee, panel, &card);
                elite.detail.card = Arc::new(card);
            }
            Ok::<_, G::Error>(())
        })?;
        if let Some(panel) = redrawn {
            self.panel = panel;
            self.redraw_at = referee.games() + referee.games() / REDRAW_ONE_IN;
            self.search.forget_tried(solvers.oracle.space());
            self.search.start_from(training.best_candidates(referee, OFFERED));
        }
        Ok(None)
    }

    /// It is made of small panels, so that any number of its first games is a fair sample.
    fn draw<G: Game<Player = P>>(&self, referee: &Referee<G>, training: &Training<P>) -> Panel<P> {
        let (opponents, settings) = (self.opponents(referee, training), referee.settings);
        let mixture = opponents.iter().map(|(player, weight)| (player, *weight)).collect_vec();
        let random = &mut seed::stream(self.seed, &[u64::MAX, referee.games()]);
        let most_spent = self.spent.values().max().unwrap_or(&0) + referee.games() / REDRAW_ONE_IN;
        let (games, mut fixtures) = (settings.panel_size.max(referee.game.starts()), Vec::new());
        while fixtures.len() < settings.response_games(most_spent) {
            let first = fixtures.len();
            let part = training.panel(referee, (&mixture, games), (None, false), random);
            fixtures.extend_from_slice(part.fixtures());
            fixtures[first..].shuffle(random);
        }
        Panel::new(fixtures, 0.0)
    }

    fn round<G: Game<Player = P>>(
        &mut self,
        referee: &Referee<G>,
        solvers: &mut Solvers<P>,
        mut on_round: impl FnMut(&Searched<P>, &Panel<P>) -> Result<(), G::Error>,
    ) -> Result<Option<StopReason>, G::Error> {
        let elites = self.elites().map(|it| it.detail.clone()).collect();
        let challenges = Challenges::new(referee, solvers.oracle, &self.panel, elites);
        self.search.charge(referee.games() - self.search.spent());
        let (lanes, budget) = (&mut solvers.side_by_side, &referee.budget);
        let stopped = self.search.run_rounds_on(lanes, &challenges, budget, 1, |round| {
            let outcomes = round.outcomes.iter().cloned();
            let outcomes = outcomes.map(|it| it.map_detail(|entry| (*entry.card).clone()));
            on_round(&Searched::of(outcomes.collect(), round.proposing_time), &self.panel)
        })?;
        for (niche, games) in challenges.spent() {
            *self.spent.entry(niche).or_default() += games;
        }
        Ok(stopped)
    }
}
