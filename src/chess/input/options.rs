//! Where examples come from, and which are taken.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{ReadError, Selection, Split};

/// A split that leaves fewer games than this takes more from each, to make about this many positions.
const LEAST_POSITIONS_OF_A_SPLIT: usize = 200;

/// The fields are the command line's options, which `docs/chess-input.md` describes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct InputOptions {
    pub games: Vec<PathBuf>,
    pub puzzles: Vec<PathBuf>,
    /// Files of moves that are labelled as positive or negative.
    pub examples: Vec<PathBuf>,
    pub min_elo: Option<u32>,
    pub max_elo: Option<u32>,
    pub player: Option<String>,
    pub min_ply: Option<u32>,
    pub max_ply: Option<u32>,
    pub per_game: Option<NonZeroUsize>,
    pub positions: Option<NonZeroUsize>,
    pub split: Option<Split>,
    pub strict: bool,
    pub seed: u64,
}

impl InputOptions {
    pub fn is_given(&self) -> bool {
        self.files().next().is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.games.iter().chain(&self.puzzles).chain(&self.examples)
    }

    /// The selection of `chess examples` and `chess eval`.
    pub fn test_selection(&self) -> Result<Selection, ReadError> {
        let may_take_more = self.split.is_some() && self.per_game.is_none();
        let at_least = if may_take_more { LEAST_POSITIONS_OF_A_SPLIT } else { 0 };
        self.selection(Selection { at_least, ..Selection::default() })
    }

    /// The options given, with the command's `defaults` for the rest.
    pub fn selection(&self, defaults: Selection) -> Result<Selection, ReadError> {
        let kinds = [&self.games, &self.puzzles, &self.examples];
        if kinds.iter().filter(|files| !files.is_empty()).count() > 1 {
            return Err(ReadError::Usage(
                "give only one of --games, --puzzles and --examples".into(),
            ));
        }
        let selection = Selection {
            min_elo: self.min_elo,
            max_elo: self.max_elo,
            player: self.player.clone().or(defaults.player),
            min_ply: self.min_ply.unwrap_or(defaults.min_ply),
            min_record_ply: self.min_ply.unwrap_or(0),
            max_ply: self.max_ply,
            per_game: self.per_game.map(NonZeroUsize::get).or(defaults.per_game),
            positions: self.positions.map(NonZeroUsize::get).or(defaults.positions),
            split: self.split,
            seed: self.seed,
            ..defaults
        };
        for (what, min, max) in [
            ("elo", selection.min_elo.unwrap_or(0), selection.max_elo),
            ("ply", selection.min_record_ply, selection.max_ply),
        ] {
            if let Some(max) = max.filter(|max| *max < min) {
                let problem = format!("--max-{what} {max} is below --min-{what} {min}");
                return Err(ReadError::Usage(problem));
            }
        }
        Ok(selection)
    }
}
