//! Counting results, and the competition's score.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// The SynProS size factor: 1 up to 10 instructions, then 0.004 less for each, and 0.6 from 100.
pub fn size_factor(instructions: usize) -> f64 {
    let penalty = if instructions >= 100 { 100 } else { instructions.saturating_sub(10) };
    1.0 - 0.4 * (penalty as f64 / 100.0)
}

/// The SynProS score on one map.
pub fn synpros_score(win_rate: f64, instructions: usize) -> f64 {
    win_rate * size_factor(instructions)
}

/// One player's results.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Record {
    /// One game, for the player of `side`.
    pub fn of(winner: Option<usize>, side: usize) -> Self {
        let (wins, draws) = (u64::from(winner == Some(side)), u64::from(winner.is_none()));
        Self { wins, draws, losses: 1 - wins - draws }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw counts half. It is 0 before any game.
    pub fn win_rate(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl Add for Record {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), Self::add)
    }
}

/// Wins, draws and losses, as in `3-1-0`.
impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.draws, self.losses)
    }
}
