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

mod archive;
mod csv_file;
mod epd;
mod game;
mod history;
mod labelled;
mod names;
mod options;
mod pgn;
mod puzzles;
mod reader;
mod records;
mod sampler;
mod selection;
mod words;

use std::fmt;
use std::io::{BufRead, Read};
use std::path::Path;

use serde::Serialize;

pub use self::archive::Watch;
pub use self::epd::read_positions;
pub use self::options::InputOptions;
pub use self::reader::ReadError;
pub use self::records::read_position_file;
pub use self::selection::Split;
pub(crate) use self::{
    epd::PositionError, names::NearestNames, records::read_annotated_games, sampler::PuzzleSampler,
};
#[doc(hidden)]
pub use self::{
    epd::parse_fen,
    game::{Game, ply},
    pgn::Games,
    puzzles::Puzzle,
    reader::{Reader, fingerprint_of, why_none},
    records::{PartRead, read_games, read_puzzles},
    sampler::{Counts, Sampler},
    selection::{Example, Selection},
};
use crate::source::FileError;

/// The longest line of a streamed file, and the longest game.
const MAX_RECORD_BYTES: u64 = 16 << 20;

/// A file of games or puzzles cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{file}:{line}: a game or line is over the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLong { file: String, line: usize },
    #[error("{file} holds no {what}: {cause}")]
    Nothing { file: String, what: &'static str, cause: String },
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

/// Puts line number `line` of `file` in `buffer`, which is left empty at the end of the input.
fn read_line(
    input: &mut impl BufRead,
    buffer: &mut Vec<u8>,
    (file, line): (&str, usize),
) -> Result<(), InputError> {
    buffer.clear();
    let read = input.take(MAX_RECORD_BYTES).read_until(b'\n', buffer);
    match read.map_err(FileError::reading(Path::new(file)))? as u64 {
        MAX_RECORD_BYTES => Err(InputError::TooLong { file: file.to_owned(), line }),
        _ => Ok(()),
    }
}
