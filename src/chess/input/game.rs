//! A game whose every move is known to be legal.

use std::ops::Range;

use shakmaty::{Chess, Color, Move, Position as _};

use crate::chess::rules::Position;

/// The tags and main line of a standard game.
#[derive(Debug, Clone, Default)]
pub struct Game {
    pub start: Position,
    /// `None` is a null move.
    pub moves: Vec<Option<Move>>,
    // One buffer for all tags, since a database has millions of them.
    tag_text: String,
    tags: Vec<(Range<usize>, Range<usize>)>,
}

impl Game {
    pub(super) fn of_one_move(start: Position, played: Move) -> Self {
        Self { start, moves: vec![Some(played)], ..Self::default() }
    }

    pub(super) fn with_room_for_tags() -> Self {
        Self {
            tag_text: String::with_capacity(384),
            tags: Vec::with_capacity(20),
            ..Self::default()
        }
    }

    pub(super) fn add_tag(&mut self, name: &str, value: &str) {
        let start = self.tag_text.len();
        let middle = start + name.len();
        self.tag_text.push_str(name);
        self.tag_text.push_str(value);
        self.tags.push((start..middle, middle..self.tag_text.len()));
    }

    /// Names and unescaped values, in the file's order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let text = |range: &Range<usize>| &self.tag_text[range.clone()];
        self.tags.iter().map(move |(name, value)| (text(name), text(value)))
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        self.tag(side.fold_wb("White", "Black"))
    }

    /// `None` where the rating is missing, unknown or zero.
    pub fn elo(&self, side: Color) -> Option<u32> {
        let elo = self.tag(side.fold_wb("WhiteElo", "BlackElo"))?;
        elo.trim().trim_end_matches('?').parse().ok().filter(|elo| *elo > 0)
    }

    /// Each position of the main line, with the move made in it.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Option<Move>)> {
        self.moves.iter().scan(self.start.clone(), |position, &played| {
            let mut next = position.bare_copy();
            advance(&mut next, played);
            Some((std::mem::replace(position, next), played))
        })
    }

    /// A hash of the moves, the same in any file that holds the game.
    pub(super) fn fingerprint(&self) -> u64 {
        let squares = self
            .moves
            .iter()
            .flatten()
            .map(|played| played.from().map_or(0, u64::from) << 6 | u64::from(played.to()));
        let start = u64::from(self.start.board().occupied());
        squares.fold(start, |hash, squares| {
            (hash.rotate_left(23) ^ squares).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

/// Half-moves since the initial position, by the board's move number.
pub fn ply(chess: &Chess) -> u32 {
    let whole_moves = chess.fullmoves().get() - 1;
    whole_moves.saturating_mul(2).saturating_add(chess.turn().fold_wb(0, 1))
}

/// Makes one of a [`Game`]'s moves on a [`bare_copy`](Position::bare_copy).
#[inline]
pub(super) fn advance(position: &mut Position, played: Option<Move>) {
    match played {
        Some(legal) => position.play(legal),
        None => {
            if let Ok(passed) = position.chess().clone().swap_turn() {
                *position = passed.into();
            }
        }
    }
}
