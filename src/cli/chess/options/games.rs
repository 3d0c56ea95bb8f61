//! Where examples come from, and which are taken.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use stratagem::chess::input::{InputOptions, Selection, Split};

use super::one_of;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Examples")]
pub struct GameOptions {
    /// PGN files, or EPD files whose records have `sm` or `bm`; plain, compressed or zipped; - is stdin
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pub games: Vec<PathBuf>,
    /// Lichess puzzle CSV files; each puzzle's first solving move is an example
    #[arg(
        long,
        num_args = 1..,
        value_name = "FILE",
        conflicts_with_all = ["games", "min_elo", "max_elo", "player", "min_ply", "max_ply", "per_game"]
    )]
    pub puzzles: Vec<PathBuf>,
    /// Take only moves by players rated at least this
    #[arg(long, value_name = "ELO")]
    min_elo: Option<u32>,
    /// Take only moves by players rated at most this
    #[arg(long, value_name = "ELO")]
    max_elo: Option<u32>,
    /// Take only this player's moves (the whole name, in any letter case)
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// The first ply to take, counting from 0 [default: 14; for EPD, 0]
    #[arg(long, value_name = "PLY")]
    min_ply: Option<u32>,
    /// The last ply to take
    #[arg(long, value_name = "PLY")]
    max_ply: Option<u32>,
    /// Random positions to take from each game, or `all` [default: 1, or more if --split leaves few games; to learn, 20]
    #[arg(long, value_name = "N", value_parser = parse_per_game)]
    per_game: Option<NonZeroUsize>,
    /// Keep at most this many examples, drawn from all that is read [default: all; to score, 500000; to learn, 100000]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
    /// Use one side of a fixed split by game: 70% of them, or the other 30%
    #[arg(long, value_parser = one_of::<Split>())]
    split: Option<Split>,
    /// Stop at the first game or puzzle that cannot be read, instead of skipping it
    #[arg(long)]
    pub strict: bool,
    /// Seeds every random choice
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

fn parse_per_game(text: &str) -> Result<NonZeroUsize, &'static str> {
    match text {
        "all" => Ok(NonZeroUsize::MAX),
        _ => text.parse().map_err(|_| "give a number above 0, or `all`"),
    }
}

impl GameOptions {
    pub fn is_given(&self) -> bool {
        !self.games.is_empty() || !self.puzzles.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.games.iter().chain(&self.puzzles)
    }

    pub fn test_selection(&self) -> Result<Selection> {
        Ok(InputOptions::from(self).test_selection()?)
    }

    pub fn selection(&self, defaults: Selection) -> Result<Selection> {
        Ok(InputOptions::from(self).selection(defaults)?)
    }
}

impl From<&GameOptions> for InputOptions {
    fn from(given: &GameOptions) -> Self {
        Self {
            games: given.games.clone(),
            puzzles: given.puzzles.clone(),
            examples: Vec::new(),
            min_elo: given.min_elo,
            max_elo: given.max_elo,
            player: given.player.clone(),
            min_ply: given.min_ply,
            max_ply: given.max_ply,
            per_game: given.per_game,
            positions: given.positions,
            split: given.split,
            strict: given.strict,
            seed: given.seed,
        }
    }
}
