//! The games, puzzles or positions of a file, streamed.

use std::fmt;
use std::io::BufRead;
use std::path::Path;

use indicatif::{DecimalBytes, HumanCount};
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Text, Watch, is_named};
use super::labelled::{self, Labelled};
use super::{Game, Games, InputError, Puzzle, Reading, Skipped, epd, puzzles};
use crate::budget::StopReason;
use crate::chess::rules::Position;
use crate::source::FileError;

const GAME_FILES: &[&str] = &["pgn", "epd"];

type Stream<T> = Box<dyn Iterator<Item = Reading<T>>>;

/// How much of the input was read, where that was not all of it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PartRead {
    /// Games or puzzles, the skipped ones included.
    pub records: u64,
    /// As stored, and so compressed.
    pub bytes: u64,
    /// A pipe has no size.
    pub of_bytes: Option<u64>,
    pub stop_reason: StopReason,
}

impl fmt::Display for PartRead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Only the first {}", DecimalBytes(self.bytes))?;
        if let Some(size) = self.of_bytes {
            let percent = 100.0 * self.bytes as f64 / size.max(1) as f64;
            write!(f, " of {} ({percent:.2}%)", DecimalBytes(size))?;
        }
        let (records, reason) = (HumanCount(self.records), self.stop_reason);
        write!(f, " of the input was read, {records} records, because {reason}.")
    }
}

/// The games of a PGN file, or the records of an EPD file as games of one move.
pub fn read_games(path: &Path, watch: &Watch) -> Records<Game> {
    Records::new(path, "games", GAME_FILES, watch, |text| games_in(text, Games::new))
}

/// Like [`read_games`], but each game keeps its comments, variations and glyphs.
pub fn read_annotated_games(path: &Path, watch: &Watch) -> Records<Game> {
    Records::new(path, "games", GAME_FILES, watch, |text| {
        games_in(text, |name, text| Games::new(name, text).keeping_notes())
    })
}

fn games_in(
    mut text: Text,
    read_pgn: fn(String, Text) -> Games<Text>,
) -> Result<Stream<Game>, InputError> {
    let name = text.name.clone();
    let start = text.fill_buf().map_err(FileError::reading(Path::new(&name)))?;
    if is_named(&name, &["epd"]) || (!is_named(&name, &["pgn"]) && epd::starts(start)) {
        return Ok(Box::new(epd::stream(text, epd::read_game)));
    }
    Ok(Box::new(read_pgn(name, text)))
}

/// The puzzles of a Lichess CSV file.
pub fn read_puzzles(path: &Path, watch: &Watch) -> Records<Puzzle> {
    Records::new(path, "puzzles", &["csv"], watch, |text| Ok(Box::new(puzzles::stream(text)?)))
}

/// The moves of a CSV file with their labels, or the `bm` and `am` of an EPD file.
pub(super) fn read_labelled_moves(path: &Path, watch: &Watch) -> Records<Labelled> {
    Records::new(path, "labelled moves", &["epd", "csv", "tsv"], watch, |mut text| {
        let name = text.name.clone();
        let start = text.fill_buf().map_err(FileError::reading(Path::new(&name)))?;
        let has_moves = |word| [&b"bm"[..], b"am", b"sm"].contains(&word);
        let seems_epd = epd::starts(start) && start.split(|it| *it == b' ').any(has_moves);
        Ok(if is_named(&name, &["epd"]) || (!is_named(&name, &["csv", "tsv"]) && seems_epd) {
            Box::new(epd::stream(text, epd::read_labelled))
        } else {
            Box::new(labelled::stream_csv(text)?)
        })
    })
}

/// The positions of a file of EPD records, or of one `FEN [moves …]` a line.
pub fn read_position_file(path: &Path, watch: &Watch) -> Records<Position> {
    Records::new(path, "positions", &["epd", "fen"], watch, |text| {
        Ok(Box::new(epd::stream(text, epd::read_position)))
    })
}

/// The records of a plain or packed file; `-` is stdin. They end early, and without an error, if
/// the [`Watch`] stops them. A file that gives none ends in an error that says why.
pub struct Records<T> {
    file: String,
    what: &'static str,
    extensions: &'static [&'static str],
    archive: Archive,
    watch: Watch,
    parse: fn(Text) -> Result<Stream<T>, InputError>,
    current: Option<Stream<T>>,
    found_any: bool,
    first_skipped: Option<Skipped>,
    ended: bool,
}

impl<T> Records<T> {
    fn new(
        path: &Path,
        what: &'static str,
        extensions: &'static [&'static str],
        watch: &Watch,
        parse: fn(Text) -> Result<Stream<T>, InputError>,
    ) -> Self {
        Self {
            file: path.display().to_string(),
            what,
            extensions,
            archive: Archive::open(path, extensions, watch),
            watch: watch.clone(),
            parse,
            current: None,
            found_any: false,
            first_skipped: None,
            ended: false,
        }
    }

    fn read(&mut self) -> Result<Option<Result<T, Skipped>>, InputError> {
        loop {
            if let Some(record) = self.current.as_mut().and_then(Iterator::next).transpose()? {
                match &record {
                    Ok(_) => self.found_any = true,
                    Err(skipped) => drop(self.first_skipped.get_or_insert_with(|| skipped.clone())),
                }
                return Ok((!self.watch.must_stop()).then_some(record));
            }
            match self.archive.next_text()? {
                Some(text) => self.current = Some((self.parse)(text)?),
                None if self.found_any => return Ok(None),
                None => return Err(self.why_nothing()),
            }
        }
    }

    fn why_nothing(&self) -> InputError {
        let cause = match (&self.first_skipped, &self.current) {
            (Some(first), _) => format!("all were skipped, the first at {first}"),
            (None, Some(_)) => "it is empty, but for any header or comments".to_owned(),
            (None, None) => format!("it has no .{} file inside", self.extensions.join(" or .")),
        };
        InputError::Nothing { file: self.file.clone(), what: self.what, cause }
    }
}

impl<T> Iterator for Records<T> {
    type Item = Reading<T>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = if self.ended { None } else { self.read().transpose() };
        self.ended = !matches!(record, Some(Ok(_)));
        record.filter(|_| self.watch.stopped().is_none())
    }
}
