//! Samples of a stream of games or puzzles, in constant memory.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};

use super::{Example, Game, Puzzle, Selection, Skipped, ply};
use crate::chess::rules::Position;
use crate::seed::{self, Random};

/// What a [`Sampler`] has met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Games read whole, whether or not they passed the filters.
    pub games: u64,
    pub skipped: u64,
    pub examples: u64,
}

/// The items with the lowest random keys. Items with one key are one item.
struct Reservoir<T> {
    limit: usize,
    /// Each with its place in the order of arrival.
    items: BTreeMap<u64, (usize, T)>,
    offered: usize,
}

impl<T> Reservoir<T> {
    fn new(limit: Option<usize>) -> Self {
        Self { limit: limit.unwrap_or(usize::MAX), items: BTreeMap::new(), offered: 0 }
    }

    fn offer(&mut self, key: u64, item: T) {
        self.offered += 1;
        let is_full = self.items.len() >= self.limit;
        if is_full && self.items.last_key_value().is_none_or(|(last, _)| key > *last) {
            return;
        }
        if let Entry::Vacant(place) = self.items.entry(key) {
            place.insert((self.offered, item));
            if is_full {
                self.items.pop_last();
            }
        }
    }

    /// Whether it is full, or most of what it was offered were repeats.
    fn is_sated(&self) -> bool {
        self.items.len() >= self.limit || self.offered > 2 * self.items.len()
    }

    /// In the order of arrival.
    fn into_items(self) -> Vec<T> {
        let mut items = self.items.into_values().collect_vec();
        items.sort_unstable_by_key(|(arrival, _)| *arrival);
        items.into_iter().map(|(_, item)| item).collect()
    }
}

/// A random key that every repeat of a position of a game shares.
fn key_of(seed: u64, fingerprint: u64, position: &Position) -> u64 {
    let Zobrist64(board) = position.chess().zobrist_hash(EnPassantMode::Legal);
    seed::stream(seed, &[fingerprint, board ^ u64::from(ply(position.chess()))]).random()
}

/// Takes examples from a stream of games.
///
/// With a limit on [`Selection::positions`] it keeps a reservoir, and the examples come from
/// [`finish`](Self::finish); without one they come as the games are added.
pub struct Sampler<'a> {
    selection: &'a Selection,
    counts: Counts,
    reservoir: Option<Reservoir<Example>>,
    random: Random,
    /// The games that have examples, with their numbers, while they are fewer than
    /// [`Selection::at_least`].
    few_games: Option<Vec<(Game, u64)>>,
}

impl<'a> Sampler<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let keeps = selection.positions.is_some() || selection.distinct;
        Self {
            selection,
            counts: Counts::default(),
            reservoir: keeps.then(|| Reservoir::new(selection.positions)),
            random: seed::stream(selection.seed, &[]),
            few_games: (selection.at_least > 0).then(Vec::new),
        }
    }

    /// Counts a game and returns the examples that are already certain.
    pub fn add(&mut self, game: Result<&Game, &Skipped>) -> Vec<Example> {
        let Ok(game) = game else {
            self.counts.skipped += 1;
            return Vec::new();
        };
        let number = self.counts.games + self.counts.skipped;
        self.counts.games += 1;
        let examples = self.selection.examples_of(game, number);
        let Some(few) = &mut self.few_games else { return self.take(examples) };
        few.extend((!examples.is_empty()).then(|| (game.clone(), number)));
        if few.len() < self.selection.at_least { Vec::new() } else { self.take_few_games() }
    }

    /// Whether more games would hardly make the sample larger.
    pub fn is_sated(&self) -> bool {
        self.reservoir.as_ref().is_some_and(Reservoir::is_sated)
    }

    /// The remaining examples, in the order of the input, and the totals.
    pub fn finish(mut self) -> (Vec<Example>, Counts) {
        let mut examples = self.take_few_games();
        if let Some(reservoir) = self.reservoir {
            examples = reservoir.into_items();
            self.counts.examples = examples.len() as u64;
        }
        if self.selection.distinct {
            let mut numbers = FxHashMap::default();
            for example in &mut examples {
                example.game = *numbers.entry(example.fingerprint).or_insert(example.game);
            }
        }
        (examples, self.counts)
    }

    fn take_few_games(&mut self) -> Vec<Example> {
        let games = self.few_games.take().unwrap_or_default();
        let needed = self.selection.at_least.div_ceil(games.len().max(1));
        let per_game = self.selection.per_game.map(|count| count.max(needed));
        let selection = Selection { per_game, ..self.selection.clone() };
        let examples = games.iter().flat_map(|(game, number)| selection.examples_of(game, *number));
        self.take(examples.collect())
    }

    fn take(&mut self, examples: Vec<Example>) -> Vec<Example> {
        let Some(reservoir) = &mut self.reservoir else {
            self.counts.examples += examples.len() as u64;
            return examples;
        };
        for example in examples {
            let key = match self.selection.distinct {
                true => key_of(self.selection.seed, example.fingerprint, &example.position),
                false => self.random.random(),
            };
            reservoir.offer(key, example);
        }
        Vec::new()
    }
}

/// Takes the puzzles on one side of the split, as many as the limit allows. Memory is constant
/// only if the selection is [`distinct`](Selection::distinct).
pub struct PuzzleSampler<'a> {
    selection: &'a Selection,
    reservoir: Reservoir<Puzzle>,
}

impl<'a> PuzzleSampler<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let limit = selection.positions.filter(|_| selection.distinct);
        Self { selection, reservoir: Reservoir::new(limit) }
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        let fingerprint = puzzle.fingerprint();
        if self.selection.takes_game(fingerprint) {
            let key = match self.selection.distinct {
                true => key_of(self.selection.seed, fingerprint, &puzzle.position),
                false => self.reservoir.offered as u64,
            };
            self.reservoir.offer(key, puzzle);
        }
    }

    /// Whether more puzzles would hardly make the sample larger.
    pub fn is_sated(&self) -> bool {
        self.reservoir.is_sated()
    }

    /// The sample, in random order.
    pub fn finish(self) -> Vec<Puzzle> {
        let mut puzzles = self.reservoir.into_items();
        puzzles.shuffle(&mut seed::stream(self.selection.seed, &[]));
        puzzles.truncate(self.selection.positions.unwrap_or(usize::MAX));
        puzzles
    }
}
