//! A script's results against the league.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::SynthSettings;
use super::league::League;
use super::signal::signal;
use crate::microrts::arena::{Arena, ArenaError, Player, Record};
use crate::microrts::script::Script;

/// Taken off a mean over one game against a random opponent, and less off one over more, so that
/// luck is not chosen.
const LUCK: f64 = 0.1;

/// One side of one map against one member of the league.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub opponent: u32,
    pub map: usize,
    pub side: usize,
    /// Played through the bridge, and so neither cheap nor repeatable.
    pub is_java: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Cell {
    pub fixture: Fixture,
    pub record: Record,
    signal_sum: f64,
    /// A hash of how the last game ended. Equal hashes almost always mean the same game.
    pub ending: u32,
}

impl Cell {
    pub fn unplayed(fixture: Fixture) -> Self {
        Self { fixture, record: Record::default(), signal_sum: 0.0, ending: 0 }
    }

    pub fn is_played(&self) -> bool {
        self.record.games() > 0
    }

    pub fn signal(&self) -> f64 {
        self.signal_sum / self.record.games().max(1) as f64
    }

    pub fn luck(&self) -> f64 {
        if self.fixture.is_java { LUCK / (self.record.games().max(1) as f64).sqrt() } else { 0.0 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Card {
    pub script: Script,
    /// In the order of the league's fixtures.
    pub cells: Vec<Cell>,
    /// For each command, whether it has given an action in any game.
    pub acted: Vec<bool>,
}

impl Card {
    pub fn new(script: Script, league: &League) -> Self {
        let cells = league.fixtures().iter().map(|(fixture, _)| Cell::unplayed(*fixture)).collect();
        Self { acted: vec![false; script.commands().count()], script, cells }
    }

    /// Lines the cells up with a league that has changed.
    pub fn align(&mut self, league: &League) {
        let cell =
            |fixture: Fixture| self.cells.iter().find(|cell| cell.fixture == fixture).copied();
        let aligned = league
            .fixtures()
            .iter()
            .map(|(fixture, _)| cell(*fixture).unwrap_or(Cell::unplayed(*fixture)));
        self.cells = aligned.collect();
    }

    /// The mean of `measure`, weighted as the league says, over the cells that `include` accepts.
    pub fn mean(
        &self,
        league: &League,
        include: impl Fn(&Fixture) -> bool,
        measure: impl Fn(&Cell) -> f64,
    ) -> f64 {
        let cells =
            self.cells.iter().zip(league.fixtures()).filter(|(cell, _)| include(&cell.fixture));
        let (sum, weights) = cells.fold((0.0, 0.0), |(sum, weights), (cell, (_, weight))| {
            (sum + weight * measure(cell), weights + weight)
        });
        if weights > 0.0 { sum / weights } else { 0.0 }
    }

    pub fn win_rate(&self, league: &League) -> f64 {
        self.mean(league, |_| true, |cell| cell.record.win_rate())
    }

    /// The fewest games played in any Java fixture.
    pub fn java_rounds(&self) -> u64 {
        let java = self.cells.iter().filter(|cell| cell.fixture.is_java);
        java.map(|cell| cell.record.games()).min().unwrap_or(0)
    }
}

/// Where the games of a synthesis are played and counted.
pub struct Court<'a> {
    pub settings: &'a SynthSettings,
    pub arena: &'a Arena,
    games: AtomicU64,
}

impl<'a> Court<'a> {
    pub fn new(settings: &'a SynthSettings, arena: &'a Arena) -> Self {
        Self { settings, arena, games: AtomicU64::new(0) }
    }

    /// The games that [`fill`](Self::fill) has played since the last call.
    pub fn take_games(&self) -> u64 {
        self.games.swap(0, Ordering::Relaxed)
    }

    /// Plays the card's fixture at `index` once. `player` is the card's script.
    pub fn play(
        &self,
        league: &League,
        player: &Player,
        card: &mut Card,
        index: usize,
    ) -> Result<(), ArenaError> {
        let cell = &mut card.cells[index];
        let Fixture { opponent, map, side, .. } = cell.fixture;
        let (map, rules) = (&self.settings.maps[map].map, self.settings.rules);
        let mut players = [league.player(opponent); 2];
        players[side] = player;
        let played = self.arena.play(map, players, rules)?;
        let outcome = played.outcome;
        cell.record = cell.record + Record::of(outcome.winner, side);
        cell.signal_sum += signal(&outcome, side, rules.max_cycles.unwrap_or(map.cycle_limit()));
        let tallies =
            outcome.sides.map(|tally| (tally.material.to_bits(), tally.harvested, tally.destroyed));
        cell.ending = FxBuildHasher.hash_one((outcome.cycles, tallies)) as u32;
        for (acted, actions) in card.acted.iter_mut().zip(&played.actions[side]) {
            *acted |= *actions > 0;
        }
        Ok(())
    }

    /// Aligns each card, and plays its missing native games and Java ones up to `java_rounds`.
    pub fn fill(
        &self,
        league: &League,
        cards: Vec<&mut Card>,
        java_rounds: u64,
    ) -> Result<(), ArenaError> {
        cards.into_par_iter().with_max_len(1).try_for_each(|card| {
            card.align(league);
            let player = Player::Script(card.script.clone());
            for index in 0..card.cells.len() {
                let Cell { fixture, record, .. } = card.cells[index];
                for _ in record.games()..if fixture.is_java { java_rounds } else { 1 } {
                    self.play(league, &player, card, index)?;
                    self.games.fetch_add(1, Ordering::Relaxed);
                }
            }
            Ok(())
        })
    }

    /// What the search maximises: the signal times the objective's factor, less a little for each
    /// instruction and more for each command that never acts.
    pub fn fitness(&self, league: &League, card: &Card) -> f64 {
        let idle = card.acted.iter().filter(|acted| !**acted).count();
        let signal = card.mean(league, |_| true, |cell| cell.signal() - cell.luck());
        self.fitness_for(&card.script, signal - 0.004 * idle as f64)
    }

    pub fn fitness_for(&self, script: &Script, signal: f64) -> f64 {
        self.settings.objective.factor(script) * (signal - 0.001 * script.instructions() as f64)
    }

    /// What the user wants: the win rate times the objective's factor.
    pub fn score(&self, league: &League, card: &Card) -> f64 {
        let win_rate = card.mean(league, |_| true, |cell| cell.record.win_rate() - cell.luck());
        self.settings.objective.factor(&card.script) * win_rate
    }

    /// Orders cards by score, then by shortness, then by fitness.
    pub fn rank(&self, league: &League, card: &Card) -> impl Ord + use<> {
        let fixed = |value: f64| (value * 1e9).round() as i64;
        let shortness = std::cmp::Reverse(card.script.instructions());
        (fixed(self.score(league, card)), shortness, fixed(self.fitness(league, card)))
    }
}
