//! The Lichess puzzle CSV.

use std::fmt;

use shakmaty::Move;

use super::archive::Text;
use super::csv_file::{self, Cells, Line};
use super::epd::parse_move;
use super::game::fingerprint;
use super::{Game, InputError, PuzzleSampler, Reading, Selection, parse_fen};
use crate::chess::rules::Position;

/// A puzzle as its solver first sees it, or a move that a user has labelled.
#[derive(Debug, Clone)]
pub struct Puzzle {
    /// After the opponent's opening move.
    pub position: Position,
    /// The solver's first move.
    pub solution: Move,
    /// How many moves the solver makes; 0 for a labelled move.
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

    /// The same for every move of its position.
    pub(crate) fn position_fingerprint(&self) -> u64 {
        fingerprint(&self.position, [])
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

/// Takes the two-move puzzles, whose first move says most about their theme. If the theme is not
/// found among them, or nine in ten of its puzzles have one move, it takes those of any length.
pub(super) struct ThemeSampler<'a> {
    theme: &'a str,
    two_moves: PuzzleSampler<'a>,
    any_length: PuzzleSampler<'a>,
    /// The theme's puzzles of one move, of two, and of more.
    found: [usize; 3],
}

impl<'a> ThemeSampler<'a> {
    pub fn new(selection: &'a Selection, theme: &'a str) -> Self {
        let [two_moves, any_length] = [selection; 2].map(PuzzleSampler::new);
        Self { theme, two_moves, any_length, found: [0; 3] }
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        self.found[puzzle.length.clamp(1, 3) - 1] += usize::from(puzzle.has_theme(self.theme));
        if puzzle.length == 2 {
            self.two_moves.add(puzzle.clone());
        }
        self.any_length.add(puzzle);
    }

    fn takes_any_length(&self) -> bool {
        let [one, two, more] = self.found;
        two == 0 || one >= 9 * (two + more)
    }

    pub fn is_sated(&self) -> bool {
        if self.takes_any_length() { &self.any_length } else { &self.two_moves }.is_sated()
    }

    pub fn finish(self) -> Vec<Puzzle> {
        if self.takes_any_length() { self.any_length } else { self.two_moves }.finish()
    }
}

struct Columns {
    fen: usize,
    moves: usize,
    themes: Option<usize>,
}

impl Columns {
    fn of(cells: &Cells) -> Option<Line<Self>> {
        if let Some((fen, moves)) = cells.find(&["fen"]).zip(cells.find(&["moves"])) {
            return Some(Line::Header(Self { fen, moves, themes: cells.find(&["themes"]) }));
        }
        let database = Self { fen: 1, moves: 2, themes: Some(7) };
        parse_fen(&cells.get(1)).is_ok().then_some(Line::Row(database))
    }

    fn puzzle(&self, cells: &Cells) -> Result<Puzzle, String> {
        let board = parse_fen(&cells.get(self.fen)).map_err(|error| error.to_string())?;
        let mut position = Position::from(board);
        let mut line = Vec::new();
        for word in cells.get(self.moves).split_whitespace() {
            let legal = parse_move(position.chess(), word)
                .ok_or_else(|| format!("`{word:.20}` is not a legal move"))?;
            let next = position.after(legal);
            line.push((std::mem::replace(&mut position, next), legal));
        }
        let length = line.len() / 2;
        let (position, solution) = line.into_iter().nth(1).ok_or("it has no solving move")?;
        let themes = self.themes.map(|at| cells.get(at)).unwrap_or_default().into_owned();
        Ok(Puzzle { position, solution, length, themes })
    }
}

pub(super) fn stream(input: Text) -> Result<impl Iterator<Item = Reading<Puzzle>>, InputError> {
    let file = input.name.clone();
    csv_file::stream(input, Columns::of, Columns::puzzle)?.ok_or_else(|| {
        let cause = "it has no FEN and Moves columns; give a Lichess puzzle CSV".to_owned();
        InputError::Nothing { file, what: "puzzles", cause }
    })
}
