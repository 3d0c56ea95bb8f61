//! A script's results against the league.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::league::{League, Weighted};
use crate::microrts::arena::Record;
use crate::microrts::script::Script;

/// Taken off a mean over one game against a random opponent, and less off one over more, so that
/// luck is not chosen.
const LUCK: f64 = 0.1;

/// One side of one map against one member of the league.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fixture {
    pub opponent: u32,
    pub map: usize,
    pub side: usize,
    /// Played through the bridge, and so neither cheap nor repeatable.
    pub is_java: bool,
    /// Against a named opponent or a rush, which the final script is meant to beat.
    pub is_target: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Cell {
    pub fixture: Fixture,
    pub record: Record,
    pub signal_sum: f64,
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
    /// For each command, the games in which it has given an action.
    pub acted: Vec<u64>,
}

impl Card {
    pub fn new(script: Script, league: &League) -> Self {
        let cells =
            league.fixtures().iter().map(|weighted| Cell::unplayed(weighted.fixture)).collect();
        Self { acted: vec![0; script.command_count()], script, cells }
    }

    /// Lines the cells up with a league that has changed.
    pub fn align(&mut self, league: &League) {
        let played: FxHashMap<_, _> = self.cells.iter().map(|cell| (cell.fixture, *cell)).collect();
        let cell = |fixture| played.get(&fixture).copied().unwrap_or(Cell::unplayed(fixture));
        self.cells = league.fixtures().iter().map(|weighted| cell(weighted.fixture)).collect();
    }

    /// The mean of `measure`, with each cell counting as `weight` says of its fixture.
    pub fn mean(
        &self,
        league: &League,
        weight: impl Fn(&Weighted) -> f64,
        measure: impl Fn(&Cell) -> f64,
    ) -> f64 {
        let cells = self.cells.iter().zip(league.fixtures().iter().map(weight));
        let (sum, weights) = cells.fold((0.0, 0.0), |(sum, weights), (cell, weight)| {
            (sum + weight * measure(cell), weights + weight)
        });
        if weights > 0.0 { sum / weights } else { 0.0 }
    }

    /// The mean signal over the fixtures that `include` accepts, weighted as in fitness.
    pub fn signal(&self, league: &League, include: impl Fn(&Fixture) -> bool) -> f64 {
        let weight = |it: &Weighted| if include(&it.fixture) { it.focus } else { 0.0 };
        self.mean(league, weight, Cell::signal)
    }

    pub fn win_rate(&self, league: &League) -> f64 {
        self.mean(league, |weighted| weighted.share, |cell| cell.record.win_rate())
    }

    /// The sum of the games in the fixtures that `include` accepts.
    pub fn record(&self, include: impl Fn(&Fixture) -> bool) -> Record {
        self.cells.iter().filter(|cell| include(&cell.fixture)).map(|cell| cell.record).sum()
    }

    /// What is lacking from a perfect win rate against the native targets.
    pub fn missed_targets(&self) -> f64 {
        1.0 - self.record(|fixture| fixture.is_target && !fixture.is_java).win_rate()
    }

    /// The share of this card's Java games, or of its native ones, that ended exactly as `other`'s.
    pub fn sameness(&self, other: &Card, is_java: bool) -> f64 {
        let cells = self.cells.iter().zip(&other.cells);
        let played = cells.filter(|(own, _)| own.is_played() && own.fixture.is_java == is_java);
        let (same, all) = played.fold((0, 0), |(same, all), (own, other)| {
            (same + u32::from(own.ending == other.ending), all + 1)
        });
        f64::from(same) / f64::from(all.max(1))
    }

    /// The fewest games played in any Java fixture.
    pub fn java_rounds(&self) -> u64 {
        let java = self.cells.iter().filter(|cell| cell.fixture.is_java);
        java.map(|cell| cell.record.games()).min().unwrap_or(0)
    }
}
