//! Which positions of which games become examples.

use std::collections::BTreeMap;
use std::path::Path;

use rand::Rng;
use rand::seq::{SliceRandom, index};
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color, Move};

use super::game::advance;
use super::{Game, Games, InputError, Puzzle, Reading, Skipped, epd, ply};
use crate::chess::rules::Position;
use crate::seed::{self, Random};
use crate::source::Source;

/// A position and the move that was played in it.
#[derive(Debug, Clone)]
pub struct Example {
    pub position: Position,
    pub played: Move,
    /// The game's number, from 0, among all the games met.
    pub game: u64,
    /// The mover's rating.
    pub elo: Option<u32>,
}

/// One side of a split by game. It depends on a game's moves alone, not on its file or the seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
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
        }
    }
}

impl Selection {
    /// Whether the rating and player filters let `side` through.
    pub fn takes_side(&self, game: &Game, side: Color) -> bool {
        let same_name = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
        self.min_elo.is_none_or(|min| game.elo(side).is_some_and(|elo| elo >= min))
            && self.max_elo.is_none_or(|max| game.elo(side).is_some_and(|elo| elo <= max))
            && (self.player.as_deref())
                .is_none_or(|wanted| game.player(side).is_some_and(|name| same_name(name, wanted)))
    }

    /// The puzzles on this side of the split, in random order, as many as the limit allows.
    pub fn sample_puzzles(&self, mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let side = |puzzle: &Puzzle| Split::of(puzzle.clone().into_game().fingerprint());
        puzzles.retain(|puzzle| self.split.is_none_or(|split| split == side(puzzle)));
        puzzles.shuffle(&mut seed::stream(self.seed, &[]));
        puzzles.truncate(self.positions.unwrap_or(usize::MAX));
        puzzles
    }

    /// The examples of one game, in the order played.
    pub fn examples_of(&self, game: &Game, number: u64) -> Vec<Example> {
        let takes = ByColor::new_with(|side| self.takes_side(game, side));
        if !takes.white && !takes.black {
            return Vec::new();
        }
        let fingerprint = game.fingerprint();
        if self.split.is_some_and(|split| split != Split::of(fingerprint)) {
            return Vec::new();
        }
        let first_ply = ply(game.start.chess()) as usize;
        let plies = self.min_ply as usize..=self.max_ply.map_or(usize::MAX, |ply| ply as usize);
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
            Some(Example { position: position.clone(), played: game.moves[at]?, game: number, elo })
        };
        chosen.into_iter().filter_map(example_at).collect()
    }
}

/// What a [`Sampler`] has met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Games read whole, whether or not they passed the filters.
    pub games: u64,
    pub skipped: u64,
    pub examples: u64,
}

/// Takes examples from a stream of games, in constant memory.
///
/// With a limit on [`Selection::positions`] it keeps a reservoir, and the examples come from
/// [`finish`](Self::finish); without one they come as the games are added.
pub struct Sampler<'a> {
    selection: &'a Selection,
    counts: Counts,
    /// The examples with the lowest random keys; the second number is the order of arrival.
    reservoir: BTreeMap<(u64, u64), Example>,
    random: Random,
}

impl<'a> Sampler<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let random = seed::stream(selection.seed, &[]);
        Self { selection, counts: Counts::default(), reservoir: BTreeMap::new(), random }
    }

    pub fn is_epd(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("epd"))
    }

    /// The games of a PGN file or, by its extension, the records of an EPD file.
    pub fn games_in(path: &Path) -> Result<Box<dyn Iterator<Item = Reading<Game>>>, InputError> {
        if Self::is_epd(path) {
            let games = epd::read_as_games(&Source::read(path)?)?;
            return Ok(Box::new(games.into_iter().map(|game| Ok(Ok(game)))));
        }
        Ok(Box::new(Games::open(path)?))
    }

    /// Counts a game and returns those of its examples that are already certain.
    pub fn add(&mut self, game: Result<&Game, &Skipped>) -> Vec<Example> {
        let Ok(game) = game else {
            self.counts.skipped += 1;
            return Vec::new();
        };
        let examples = self.selection.examples_of(game, self.counts.games + self.counts.skipped);
        self.counts.games += 1;
        let Some(limit) = self.selection.positions else {
            self.counts.examples += examples.len() as u64;
            return examples;
        };
        for example in examples {
            self.counts.examples += 1;
            self.reservoir.insert((self.random.random(), self.counts.examples), example);
            if self.reservoir.len() > limit {
                self.reservoir.pop_last();
            }
        }
        Vec::new()
    }

    /// The remaining examples, in the order of the input, and the totals.
    pub fn finish(mut self) -> (Vec<Example>, Counts) {
        let mut kept: Vec<_> = self.reservoir.into_iter().collect();
        kept.sort_unstable_by_key(|((_, arrival), _)| *arrival);
        if self.selection.positions.is_some() {
            self.counts.examples = kept.len() as u64;
        }
        (kept.into_iter().map(|(_, example)| example).collect(), self.counts)
    }
}
