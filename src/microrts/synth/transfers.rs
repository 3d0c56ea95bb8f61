//! Changing the league between two seasons.

use std::time::Instant;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::SynthError;
use super::card::Card;
use super::court::Court;
use super::league::{League, Visitor};
use super::state::State;
use super::weighing::weigh;
use crate::microrts::arena::{ArenaError, Player};
use crate::microrts::space::ScriptSpace;
use crate::search::best_of_each_niche_first;
use crate::seed::{self, Random};

/// The regulars' places for each that may be taken anew after a season.
const TURNOVER: usize = 4;
/// The seasons that a visitor stays.
const VISIT: usize = 3;
/// The reserve's places for each of the league's.
const RESERVE_FACTOR: usize = 12;
/// The best parents, by whom visitors are rated, and how many of them meet each new variant.
const JUDGES: usize = 8;
const SCOUTS: usize = 2;
/// The parents that meet the Java opponents again after each season, how often, and how often in all.
const REPLAYED: usize = 4;
const REPLAYS: u64 = 2;
const MAX_JAVA_ROUNDS: u64 = 24;
/// The part of the time by which the parents should have met the Java opponents.
const JOINED_BY: f64 = 0.35;

impl State {
    /// Whether the budget has room for the most that [`grow_league`](Self::grow_league) can play.
    pub fn can_afford_to_grow(&self, court: &Court) -> bool {
        let entrants = self.entrants(court).len();
        let (kept, members) = (self.kept_count(), self.league.members().len() + entrants);
        let meetings = (kept + self.hall.panel.len() + 2 * members) * entrants
            + kept * self.arrivals(court)
            + SCOUTS * self.variant_count(court);
        let games = (meetings * 2 * court.settings.maps.len()) as u64;
        let replays = REPLAYS * REPLAYED as u64 * self.league.java_fixtures();
        court.budget.allows(self.search.spent() + games + replays)
    }

    pub fn can_afford_to_join(&self, court: &Court) -> bool {
        let settings = court.settings;
        let games = self.kept_count() * settings.opponents.len() * 2 * settings.maps.len();
        court.budget.allows(self.search.spent() + games as u64)
    }

    /// At least the number of cards that a change of the league brings up to date.
    fn kept_count(&self) -> usize {
        self.search.parents().count() + 1 + self.hall.by_size.len()
    }

    /// Has the parents meet the Java opponents, the best of each niche first. Those that there is
    /// no time for are dropped.
    pub fn join_java(&mut self, court: &Court) -> Result<(), ArenaError> {
        self.league.join_java(court.settings);
        let (league, joining) = (&self.league, court.budget.until_share(JOINED_BY));
        self.search.rescore(|mut kept| {
            kept.sort_by(|a, b| b.score.total_cmp(&a.score));
            for scored in best_of_each_niche_first(kept, |scored| &scored.candidate) {
                court.fill(league, vec![&mut scored.detail], 1)?;
                if joining.expired().is_some() {
                    break;
                }
            }
            Ok::<_, ArenaError>(())
        })?;
        self.search.retain(|scored| scored.detail.java_rounds() > 0);
        self.hall.champions.clear();
        if court.is_java_scarce() {
            self.hall.by_size.clear();
        }
        self.rescore(court)?;
        self.search.parents().for_each(|parent| self.hall.note_java_games(&parent.detail));
        Ok(())
    }

    /// Renews the regulars and the visitors, and scores anew.
    pub fn grow_league(&mut self, court: &Court, space: &ScriptSpace) -> Result<(), SynthError> {
        let random =
            &mut seed::stream(court.settings.tuning.search.seed, &[u64::MAX, self.seasons]);
        self.hall.crown(court, &self.league);
        if let Some(leader) = self.search.best() {
            self.league.press(&leader.detail);
        }
        self.renew_regulars(court)?;
        self.scout(court, space, random)?;

        let arriving = self.reserve.draw(&self.league, random).into_iter();
        let league = self.league.clone().visited_by(arriving.take(self.arrivals(court)));
        let surplus = league.visitors().count().saturating_sub(VISIT * self.arrivals(court));
        self.league = league.left_by(surplus);
        self.rescore(court)?;
        self.reserve.rate(&self.league, &self.judges());
        self.reserve.trim(RESERVE_FACTOR * court.settings.league_size());
        Ok(())
    }

    /// The visitors that come after this season. They grow in number with the run: more opponents
    /// tell finer differences, but leave fewer games for finding large ones.
    fn arrivals(&self, court: &Court) -> usize {
        court.settings.league_size().div_ceil(VISIT).min((2 * self.seasons as usize + 1).isqrt())
    }

    fn variant_count(&self, court: &Court) -> usize {
        3 * VISIT * self.arrivals(court)
    }

    fn judges(&self) -> Vec<Card> {
        let by_score = self.search.parents().sorted_by(|a, b| b.score.total_cmp(&a.score));
        by_score.take(JUDGES).map(|parent| parent.detail.clone()).collect()
    }

    /// Admits the season's best scripts, and retires those that matter least to the reserve.
    fn renew_regulars(&mut self, court: &Court) -> Result<(), ArenaError> {
        self.entrants(court).into_iter().for_each(|card| self.league.admit(card));
        let without_visitors = |league: &League| league.clone().left_by(usize::MAX);
        let lasting = without_visitors(&self.league);
        let cards = self.league.regulars_cards().into_iter().chain(&mut self.hall.panel);
        court.fill(&lasting, cards.collect(), 0)?;
        let capacity = court.settings.regulars();
        let weights = weigh(&without_visitors(&self.league), &self.hall.panel, capacity);
        self.reserve.retire(self.league.reweigh(&weights));
        Ok(())
    }

    /// The best new scripts: by turns those of each niche and those of each size, for variety.
    fn entrants(&self, court: &Court) -> Vec<Card> {
        let by_score = self.search.parents().sorted_by(|a, b| b.score.total_cmp(&a.score));
        let by_niche =
            by_score.unique_by(|parent| &parent.candidate.niche).map(|parent| &parent.detail);
        let kept = by_niche.interleave(self.hall.by_size.values()).unique_by(|card| &card.script);
        let new = kept.filter(|card| {
            !self.reserve.has(&Visitor { script: card.script.clone(), has_reflexes: false })
                && !self.league.has(&Player::Script(card.script.clone()))
        });
        new.take((court.settings.regulars() / TURNOVER).max(3)).cloned().collect()
    }

    /// Adds to the reserve the variants of known scripts that score against some of the judges.
    fn scout(
        &mut self,
        court: &Court,
        space: &ScriptSpace,
        random: &mut Random,
    ) -> Result<(), SynthError> {
        let start = Instant::now();
        let parents = self.search.parents().map(|parent| &parent.detail);
        let known = parents.chain(self.hall.by_size.values()).map(|card| card.script.clone());
        let reserved = self.reserve.draw(&self.league, random).into_iter().take(self.kept_count());
        let known = known.chain(reserved.map(|visitor| visitor.script)).collect_vec();
        let (grammar, _) = (&court.settings.space.grammar, space);
        let mut variants = Vec::new();
        for _ in 0..self.variant_count(court) {
            let original = known.choose(random).expect("a season has scored a script");
            let has_reflexes = random.random_bool(court.settings.tuning.reflex_share);
            let variant = Some(grammar.variant(original, 0.4, random));
            variants.extend(variant.map(|script| Visitor { script, has_reflexes }));
        }
        self.timing.proposing += start.elapsed();

        let strangers = variants.into_iter().unique().filter(|visitor| !self.reserve.has(visitor));
        let trial = League::empty(court.settings).visited_by(strangers);
        let judges = self.judges();
        let scouts = judges.choose_multiple(random, SCOUTS);
        let mut cards = scouts.map(|judge| Card::new(judge.script.clone(), &trial)).collect_vec();
        court.fill(&trial, cards.iter_mut().collect(), 0)?;
        self.reserve.rate(&trial, &cards);
        Ok(())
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
                let rounds = (scored.detail.java_rounds() + REPLAYS).min(MAX_JAVA_ROUNDS);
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
