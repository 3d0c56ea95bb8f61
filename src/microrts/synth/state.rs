//! Everything that a synthesis carries from one season to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::hall::Hall;
use super::league::League;
use super::reserve::Reserve;
use crate::search::Search;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub search: Search<Card>,
    pub league: League,
    pub reserve: Reserve,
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
            reserve: Reserve::default(),
            hall: Hall::default(),
            seasons: 0,
            is_warm: false,
            model_error: None,
            perfect_seasons: 0,
            elapsed: Duration::ZERO,
            timing: Timing::default(),
        }
    }
}
