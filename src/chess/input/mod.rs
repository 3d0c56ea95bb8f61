//! Games, positions and puzzles, and the examples taken from them.
//!
//! ```
//! use stratagem::chess::input::{Games, Selection};
//!
//! let pgn = "[WhiteElo \"900\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
//! let game = Games::new("mate.pgn", pgn.as_bytes()).next().unwrap()?.unwrap();
//! let beginners = Selection { max_elo: Some(1399), min_ply: 0, per_game: None, ..Selection::default() };
//! assert_eq!(beginners.examples_of(&game, 0).len(), 4);
//! # Ok::<(), stratagem::chess::input::InputError>(())
//! ```

mod epd;
mod game;
mod pgn;
mod puzzles;
mod selection;

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::Serialize;

pub use self::epd::{PositionError, parse_fen, read_positions};
pub use self::game::{Game, ply};
pub use self::pgn::Games;
pub use self::puzzles::{Puzzle, read_puzzles};
pub use self::selection::{Counts, Example, Sampler, Selection, Split};
use crate::source::{Diagnostic, FileError};

/// The longest line of a streamed file, and the longest game.
const MAX_RECORD_BYTES: u64 = 16 << 20;

/// A file of games or puzzles cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Syntax(#[from] Diagnostic),
    #[error("{file}:{line}: a game or line is over the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLong { file: String, line: usize },
    #[error("{file} holds no games; give PGN text in UTF-8 or Latin-1, plain or compressed")]
    NoGames { file: String },
    #[error("{file} holds no puzzles; give a Lichess puzzle CSV with FEN and Moves columns")]
    NoPuzzles { file: String },
}

/// One record of a stream: read, skipped, or the end of all reading.
pub type Reading<T> = Result<Result<T, Skipped>, InputError>;

/// A game or puzzle that was left out, where and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub file: String,
    pub line: usize,
    pub reason: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.reason)
    }
}

/// Opens a plain or compressed file; `-` is stdin.
fn open(path: &Path) -> Result<Box<dyn BufRead>, FileError> {
    let raw: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(FileError::reading(path))?),
    };
    // niffler needs five bytes to tell the format.
    let mut raw = BufReader::new(raw);
    let mut start = Vec::new();
    raw.by_ref().take(5).read_to_end(&mut start).map_err(FileError::reading(path))?;
    if start.len() < 5 {
        return Ok(Box::new(io::Cursor::new(start)));
    }
    let (plain, _) = niffler::get_reader(Box::new(io::Cursor::new(start).chain(raw)))
        .map_err(|error| FileError::reading(path)(io::Error::other(error)))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, plain)))
}
