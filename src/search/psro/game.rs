//! What self-play needs to know about a game.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::search::{Candidate, SearchError, Sketch, Space};
use crate::seed::Random;

/// A set of a strategy's parts, such as a script's commands, by index.
pub type Parts = u128;

/// One game, for one of its players.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Payoff {
    /// 1 for a win, a half for a draw.
    pub points: f32,
    /// From 0 to 1: a denser measure than the points, for the search to climb.
    pub reward: f32,
    /// Equal for games that went alike.
    pub ending: u32,
    /// The player's parts that acted.
    pub used: Parts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opponent<P> {
    pub player: P,
    /// What a game against it counts for, where one between two strategies counts 1.
    pub cost: u64,
    /// Whether it may play the same game differently.
    pub is_random: bool,
}

impl<P> Opponent<P> {
    /// One that is as cheap and repeatable as a strategy.
    pub fn plain(player: P) -> Self {
        Self { player, cost: 1, is_random: false }
    }
}

pub trait Game: Sync {
    type Player: Clone + Eq + Hash + Send + Sync;
    type Error: From<SearchError> + Send;

    /// The number of ways to start a game, such as maps times sides.
    fn starts(&self) -> usize;

    /// The number of forms that one start has for these players, by chance outside their control.
    fn variations(&self, _players: [&Self::Player; 2]) -> u32 {
        1
    }

    /// The payoff of the first player, or `None` if `budget` expired first. Any `variation` may be
    /// asked for: they repeat.
    fn play(
        &self,
        players: [&Self::Player; 2],
        start: usize,
        variation: u32,
        budget: &Budget,
    ) -> Result<Option<Payoff>, Self::Error>;

    /// Whether costly games have not yet had their part of the time.
    fn affords_costly_games(&self) -> bool {
        true
    }

    /// A player with the same plan and other details.
    fn perturb(&self, player: &Self::Player, _random: &mut Random) -> Self::Player {
        player.clone()
    }

    /// Equal for players of one family, of which a [`Response`](super::Response) keeps the best.
    fn niche(&self, _player: &Self::Player) -> Result<u32, Self::Error> {
        Ok(0)
    }

    /// The factor of a strategy's win rate in its score.
    fn interpretability(&self, _player: &Self::Player) -> f64 {
        1.0
    }

    /// Of two strategies with the same score, the smaller is preferred.
    fn size(&self, player: &Self::Player) -> usize;
}

/// A space in which best responses are sought.
pub trait Oracle<P>: Sync {
    fn space(&self) -> &Space;

    fn player(&self, candidate: &Candidate) -> P;

    /// A random starting point.
    fn blank(&self, random: &mut Random) -> Sketch;

    /// So many random `edits` of a strategy, of which only the given parts have ever acted.
    fn edit(
        &self,
        parent: (&Candidate, Parts),
        donor: &Candidate,
        edits: usize,
        random: &mut Random,
    ) -> Sketch;
}
