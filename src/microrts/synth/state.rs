//! Everything that a synthesis carries from one season to the next.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::card::{Card, Cell};
use super::court::Court;
use super::league::League;
use super::weighing::weigh;
use crate::microrts::arena::{ArenaError, Player};
use crate::search::Search;

/// The part of the league's places that may be taken anew after a season.
const TURNOVER: usize = 6;
/// Retired scripts that may return after a season, for beating the leader.
const COMEBACKS: usize = 3;
/// The parents that meet the Java opponents again after each season, and how often at most.
const REPLAYED: usize = 4;
const MAX_JAVA_ROUNDS: u64 = 12;
/// The part of the time by which the parents should have met the Java opponents.
const JOINED_BY: f64 = 0.35;
const PANEL_SIZE: usize = 60;

/// The best script of each size, and a sample of the scripts that have met the Java opponents.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Hall {
    pub by_size: BTreeMap<usize, Card>,
    panel: Vec<Card>,
}

impl Hall {
    pub fn offer(&mut self, court: &Court, league: &League, card: &Card) {
        let held = self.by_size.get(&card.script.instructions());
        // A replayed script's new figures replace its old ones, even if they are lower.
        if held.is_none_or(|held| {
            held.script == card.script || court.rank(league, card) > court.rank(league, held)
        }) {
            self.by_size.insert(card.script.instructions(), card.clone());
        }
    }

    pub fn note_java_games(&mut self, card: &Card) {
        if card.java_rounds() > 0 {
            self.panel.drain(..(self.panel.len() + 1).saturating_sub(PANEL_SIZE));
            self.panel.push(card.clone());
        }
    }

    pub fn best(&self, court: &Court, league: &League) -> Option<&Card> {
        self.by_size.values().max_by_key(|card| court.rank(league, card))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub search: Search<Card>,
    pub league: League,
    pub hall: Hall,
    pub seasons: u64,
    /// Whether self-play has had its time alone, so that Java opponents may join.
    pub is_warm: bool,
    /// The linear model's error in the last season.
    pub model_error: Option<f64>,
    /// Seasons in a row after which the best script won every game and was no shorter.
    pub perfect_seasons: u64,
    pub elapsed: Duration,
    pub timing: Timing,
}

/// Time summed over threads.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    pub playing: Duration,
    /// Grounding, solving and fitting.
    pub proposing: Duration,
}

impl State {
    pub fn new(search: Search<Card>, league: League) -> Self {
        Self {
            search,
            league,
            hall: Hall::default(),
            seasons: 0,
            is_warm: false,
            model_error: None,
            perfect_seasons: 0,
            elapsed: Duration::ZERO,
            timing: Timing::default(),
        }
    }

    /// Whether the budget has room for the most that [`grow_league`](Self::grow_league) can play.
    pub fn can_afford_to_grow(&self, court: &Court) -> bool {
        let entrants = self.entrants(court).len() + COMEBACKS;
        let new_fixtures = entrants * 2 * court.settings.maps.len();
        let cards = self.search.parents().count()
            + 1
            + self.hall.by_size.len()
            + self.hall.panel.len()
            + self.league.members().len();
        let fixtures = self.league.with_retired().fixtures().len() + new_fixtures;
        let replays = REPLAYED as u64 * self.league.java_fixtures();
        court.budget.allows(
            self.search.spent()
                + (cards * new_fixtures + (entrants + 1) * fixtures) as u64
                + replays,
        )
    }

    pub fn can_afford_to_join(&self, court: &Court) -> bool {
        let settings = court.settings;
        let cards = self.search.parents().count() + 1 + self.hall.by_size.len();
        let games = cards * settings.opponents.len() * 2 * settings.maps.len();
        court.budget.allows(self.search.spent() + games as u64)
    }

    /// Has the parents meet the Java opponents, the best of each niche first. Those that there is
    /// no time for are dropped.
    pub fn join_java(&mut self, court: &Court) -> Result<(), ArenaError> {
        self.league.join_java(court.settings);
        let (league, joining) = (&self.league, court.budget.until_share(JOINED_BY));
        self.search.rescore(|mut kept| {
            kept.sort_by(|a, b| b.score.total_cmp(&a.score));
            let mut met = HashSet::new();
            let (firsts, others): (Vec<_>, Vec<_>) =
                kept.into_iter().partition(|scored| met.insert(scored.candidate.niche.clone()));
            for scored in firsts.into_iter().chain(others) {
                court.fill(league, vec![&mut scored.detail], 1)?;
                if joining.expired().is_some() {
                    break;
                }
            }
            Ok::<_, ArenaError>(())
        })?;
        self.search.retain(|scored| scored.detail.java_rounds() > 0);
        if court.is_java_scarce() {
            self.hall.by_size.clear();
        }
        self.rescore(court)?;
        self.search.parents().for_each(|parent| self.hall.note_java_games(&parent.detail));
        Ok(())
    }

    /// Admits the season's champions, retires the scripts that matter least, and scores anew.
    pub fn grow_league(&mut self, court: &Court) -> Result<(), ArenaError> {
        let entrants = self.entrants(court);
        let comebacks = match self.search.best() {
            Some(leader) => self.retired_that_beat(court, &leader.detail)?,
            None => Vec::new(),
        };
        entrants.into_iter().chain(comebacks).for_each(|card| self.league.admit(card));

        let enlarged = self.league.clone();
        let cards = self.league.grown_cards().into_iter().chain(&mut self.hall.panel);
        court.fill(&enlarged, cards.collect(), 0)?;
        let weights = weigh(&self.league, &self.hall.panel, court.settings.league_size());
        self.league.reweigh(&weights);
        self.rescore(court)
    }

    /// The best new scripts: by turns those of each niche and those of each size, for variety.
    fn entrants(&self, court: &Court) -> Vec<Card> {
        let by_score = self.search.parents().sorted_by(|a, b| b.score.total_cmp(&a.score));
        let by_niche =
            by_score.unique_by(|parent| &parent.candidate.niche).map(|parent| &parent.detail);
        let kept = by_niche.interleave(self.hall.by_size.values()).unique_by(|card| &card.script);
        let new = kept.filter(|card| !self.league.has_had(&card.script));
        new.take((court.settings.league_size() / TURNOVER).max(3)).cloned().collect()
    }

    fn retired_that_beat(&self, court: &Court, leader: &Card) -> Result<Vec<Card>, ArenaError> {
        let (whole, mut card) = (self.league.with_retired(), leader.clone());
        court.fill(&whole, vec![&mut card], 0)?;
        let retired = whole
            .grown()
            .filter(|(_, other)| !self.league.has(&Player::Script(other.script.clone())));
        let results = retired.map(|(id, other)| {
            (card.mean(&whole, |fixture| fixture.opponent == id, Cell::signal), other)
        });
        let worst =
            results.filter(|(signal, _)| *signal < 0.6).sorted_by(|a, b| a.0.total_cmp(&b.0));
        Ok(worst.take(COMEBACKS).map(|(_, other)| other.clone()).collect())
    }

    /// Brings the kept scripts up to date with the league.
    fn rescore(&mut self, court: &Court) -> Result<(), ArenaError> {
        let league = &self.league;
        court.fill(league, self.hall.by_size.values_mut().collect(), 1)?;
        self.search.rescore(|mut kept| {
            court.fill(league, kept.iter_mut().map(|scored| &mut scored.detail).collect(), 1)?;
            kept.sort_by(|a, b| {
                court.fitness(league, &b.detail).total_cmp(&court.fitness(league, &a.detail))
            });
            for scored in kept.iter_mut().take(if court.is_java_scarce() { 0 } else { REPLAYED }) {
                let rounds = (scored.detail.java_rounds() + 1).min(MAX_JAVA_ROUNDS);
                court.fill(league, vec![&mut scored.detail], rounds)?;
            }
            kept.into_iter()
                .for_each(|scored| scored.score = court.fitness(league, &scored.detail));
            Ok::<_, ArenaError>(())
        })?;
        self.search.parents().for_each(|parent| self.hall.offer(court, league, &parent.detail));
        self.search.charge(court.take_games());
        Ok(())
    }
}
