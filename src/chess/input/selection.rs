//! Which positions of which games become examples.

use rand::RngExt;
use rand::seq::index;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color, Move};
use strum::{EnumString, VariantNames};

use super::game::advance;
use super::{Game, ply};
use crate::chess::rules::Position;
use crate::seed;

/// A position and the move that was played in it.
#[derive(Debug, Clone)]
pub struct Example {
    pub position: Position,
    pub played: Move,
    /// The game's number, from 0, among all the games met.
    pub game: u64,
    /// A hash of the game's moves, the same in any file that holds the game.
    pub fingerprint: u64,
    /// The mover's rating.
    pub elo: Option<u32>,
}

/// One side of a split by game. It depends on a game's moves alone, not on its file or the seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Split {
    /// 70% of the games
    Train,
    /// The other 30%
    Test,
}

impl Split {
    fn of(fingerprint: u64) -> Self {
        if seed::stream(fingerprint, &[]).random_bool(0.3) { Self::Test } else { Self::Train }
    }
}

/// Filters on the side that moves, and how to sample what passes them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub min_elo: Option<u32>,
    pub max_elo: Option<u32>,
    /// The whole name, in any letter case.
    pub player: Option<String>,
    /// Plies count from 0 at the initial position.
    pub min_ply: u32,
    pub max_ply: Option<u32>,
    /// How many random positions to take from a game; `None` takes all.
    pub per_game: Option<usize>,
    /// How many examples to keep in all, drawn evenly from the whole input.
    pub positions: Option<usize>,
    pub split: Option<Split>,
    pub seed: u64,
    /// Takes the place of `min_ply` for an EPD record or a puzzle.
    #[serde(skip)]
    pub min_record_ply: u32,
    /// A game that the input repeats gives its examples once, and they all have one number.
    #[serde(skip)]
    pub distinct: bool,
    /// Where fewer games than this have examples, each gives more, to make about this many.
    #[serde(skip)]
    pub at_least: usize,
}

impl Default for Selection {
    /// One position from each game, from ply 14 on.
    fn default() -> Self {
        Self {
            min_elo: None,
            max_elo: None,
            player: None,
            min_ply: 14,
            max_ply: None,
            per_game: Some(1),
            positions: None,
            split: None,
            seed: 0,
            min_record_ply: 0,
            distinct: false,
            at_least: 0,
        }
    }
}

impl Selection {
    /// Whether the rating and player filters let `side` through.
    pub fn takes_side(&self, game: &Game, side: Color) -> bool {
        self.min_elo.is_none_or(|min| game.elo(side).is_some_and(|elo| elo >= min))
            && self.max_elo.is_none_or(|max| game.elo(side).is_some_and(|elo| elo <= max))
            && self.player.as_deref().is_none_or(|name| game.is_played_by(side, name))
    }

    pub(super) fn takes_game(&self, fingerprint: u64) -> bool {
        self.split.is_none_or(|split| split == Split::of(fingerprint))
    }

    /// The examples of one game, in the order played.
    pub fn examples_of(&self, game: &Game, number: u64) -> Vec<Example> {
        let takes = ByColor::new_with(|side| self.takes_side(game, side));
        if !takes.white && !takes.black {
            return Vec::new();
        }
        let fingerprint = game.fingerprint();
        if !self.takes_game(fingerprint) {
            return Vec::new();
        }
        let first_ply = ply(game.start.chess()) as usize;
        let min_ply = if game.is_record() { self.min_record_ply } else { self.min_ply };
        let plies = min_ply as usize..=self.max_ply.map_or(usize::MAX, |ply| ply as usize);
        let mut chosen = Vec::with_capacity(game.moves.len());
        chosen.extend((0..game.moves.len()).filter(|&at| {
            let ply = first_ply + at;
            plies.contains(&ply)
                && takes[Color::from_white(ply.is_multiple_of(2))]
                && game.moves[at].is_some()
        }));
        if let Some(count) = self.per_game.filter(|count| *count < chosen.len()) {
            let mut random = seed::stream(self.seed, &[fingerprint]);
            chosen = index::sample(&mut random, chosen.len(), count)
                .iter()
                .map(|at| chosen[at])
                .collect();
            chosen.sort_unstable();
        }
        let mut position = game.start.bare_copy();
        let mut reached = 0;
        let example_at = |at: usize| {
            for played in &game.moves[reached..at] {
                advance(&mut position, *played);
            }
            reached = at;
            let elo = game.elo(position.turn());
            Some(Example {
                position: position.clone(),
                played: game.moves[at]?,
                game: number,
                fingerprint,
                elo,
            })
        };
        chosen.into_iter().filter_map(example_at).collect()
    }
}
