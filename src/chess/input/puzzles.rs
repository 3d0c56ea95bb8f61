//! The Lichess puzzle CSV.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use shakmaty::Move;

use super::archive::Text;
use super::epd::parse_move;
use super::game::fingerprint;
use super::{Game, InputError, Reading, Skipped, parse_fen, read_line};
use crate::chess::rules::Position;
use crate::source::FileError;

/// How far down a file its header may stand.
const MAX_TITLE_LINES: usize = 20;

/// A puzzle as its solver first sees it.
#[derive(Debug, Clone)]
pub struct Puzzle {
    /// After the opponent's opening move.
    pub position: Position,
    /// The solver's first move.
    pub solution: Move,
    /// How many moves the solver makes.
    pub length: usize,
    /// Separated by spaces.
    pub themes: String,
}

impl Puzzle {
    pub fn has_theme(&self, theme: &str) -> bool {
        self.theme_names().any(|name| name.eq_ignore_ascii_case(theme))
    }

    pub fn theme_names(&self) -> impl Iterator<Item = &str> {
        self.themes.split_whitespace()
    }

    /// The same in any file that holds the puzzle, and as a game.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.position, [self.solution])
    }

    /// A game that consists of the first solving move.
    pub fn into_game(self) -> Game {
        Game::of_one_move(self.position, self.solution)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.position.fen(), self.solution, self.themes)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    delimiter: u8,
    fen: usize,
    moves: usize,
    themes: Option<usize>,
    has_header: bool,
}

impl Layout {
    /// The layout that `line` shows, if it is a header or the first row of a file without one.
    fn of(line: &str) -> Option<Self> {
        [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let cells: Vec<_> = (line.split(char::from(delimiter)))
                .map(|cell| cell.trim_matches(['"', ' ', '\r', '\n', '\u{feff}']))
                .collect();
            let column = |name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            if let Some((fen, moves)) = column("fen").zip(column("moves")) {
                return Some(Self {
                    delimiter,
                    fen,
                    moves,
                    themes: column("themes"),
                    has_header: true,
                });
            }
            let database = Self { delimiter, fen: 1, moves: 2, themes: Some(7), has_header: false };
            parse_fen(cells.get(1)?).is_ok().then_some(database)
        })
    }

    fn puzzle(&self, row: &csv::ByteRecord) -> Result<Puzzle, String> {
        let cell = |column| String::from_utf8_lossy(row.get(column).unwrap_or_default());
        let board = parse_fen(&cell(self.fen)).map_err(|error| error.to_string())?;
        let mut position = Position::from(board);
        let mut line = Vec::new();
        for word in cell(self.moves).split_whitespace() {
            let legal = parse_move(position.chess(), word)
                .ok_or_else(|| format!("`{word:.20}` is not a legal move"))?;
            let next = position.after(legal);
            line.push((std::mem::replace(&mut position, next), legal));
        }
        let length = line.len() / 2;
        let (position, solution) = line.into_iter().nth(1).ok_or("it has no solving move")?;
        let themes = self.themes.map(cell).unwrap_or_default().into_owned();
        Ok(Puzzle { position, solution, length, themes })
    }
}

pub(super) fn stream(mut input: Text) -> Result<impl Iterator<Item = Reading<Puzzle>>, InputError> {
    let file = input.name.clone();
    for title_lines in 0..MAX_TITLE_LINES {
        let mut line = Vec::new();
        read_line(&mut input, &mut line, (&file, title_lines + 1))?;
        let text = String::from_utf8_lossy(&line);
        let Some(layout) = Layout::of(text.split('\r').next().unwrap_or_default()) else {
            continue;
        };
        let rows = csv::ReaderBuilder::new()
            .delimiter(layout.delimiter)
            .has_headers(layout.has_header)
            .flexible(true)
            .from_reader(io::Cursor::new(line).chain(input))
            .into_byte_records()
            .filter(|row| !row.as_ref().is_ok_and(|row| row.as_slice().trim_ascii().is_empty()));
        return Ok(rows.map(move |row| {
            let row = row.map_err(|error| FileError::reading(Path::new(&file))(error.into()))?;
            let line = title_lines + row.position().map_or(0, |position| position.line() as usize);
            Ok(layout.puzzle(&row).map_err(|reason| Skipped { file: file.clone(), line, reason }))
        }));
    }
    let cause = "it has no FEN and Moves columns; give a Lichess puzzle CSV".to_owned();
    Err(InputError::Nothing { file, what: "puzzles", cause })
}
