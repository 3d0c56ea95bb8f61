//! A tournament's ratings and its Nash mixture.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::Tournament;
use super::standings::Counts;
use crate::stats::{Interval, Meeting, bradley_terry, nash_mixture};

/// The work grows with the cube of their number.
const MAX_RATED_PLAYERS: usize = 1000;

/// A player's strength, from the results of all.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Rating {
    /// Bradley–Terry, on the Elo scale, with the mean at 0.
    pub rating: f64,
    /// At 95%, from the independent games.
    pub rating_interval: Interval,
    /// Its share of the Nash mixture; in a gauntlet, of its own side's. `None` until all have met.
    pub nash: Option<f64>,
}

impl Tournament {
    /// In the order of the lineup; none for too many players.
    pub(super) fn ratings(&self, counts: &[Counts]) -> Vec<Rating> {
        if counts.len() > MAX_RATED_PLAYERS {
            return Vec::new();
        }
        let meeting = |(first, second): (usize, usize)| {
            let (record, games) = counts[first].against(second);
            Meeting { players: [first, second], win_rate: record.win_rate(), games: games as f64 }
        };
        let meetings = self.lineup.pairs().into_iter().map(meeting).collect_vec();
        let shares = meetings.iter().all(|it| it.games > 0.0).then(|| self.nash(counts));
        let rated = bradley_terry(counts.len(), &meetings).into_iter().enumerate();
        let rating = |(at, (rating, rating_interval)): (usize, _)| Rating {
            rating,
            rating_interval,
            nash: shares.as_ref().map(|shares| shares[at]),
        };
        rated.map(rating).collect()
    }

    fn nash(&self, counts: &[Counts]) -> Vec<f64> {
        let mixture = |own: Range<usize>, others: Range<usize>| {
            let win_rate = |own: usize, other| match own == other {
                true => 0.5,
                false => counts[own].against(other).0.win_rate(),
            };
            let row = |own| others.clone().map(|other| win_rate(own, other)).collect();
            let shares = nash_mixture(&own.map(row).collect_vec()).into_iter();
            // The solver is exact to about this many digits.
            shares.map(|share| (share * 1e6).round() / 1e6)
        };
        let players = 0..self.lineup.players.len();
        match players.end..counts.len() {
            none if none.is_empty() => mixture(players.clone(), players).collect(),
            opponents => mixture(players.clone(), opponents.clone())
                .chain(mixture(opponents, players))
                .collect(),
        }
    }
}

/// As in `-120 ± 45`.
impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Adding zero turns -0 into 0.
        write!(f, "{} ± {:.0}", self.rating.round() + 0.0, self.rating_interval.margin())
    }
}
