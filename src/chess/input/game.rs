//! A game whose every move is known to be legal.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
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
    /// The values that are not UTF-8, each with the index of its tag.
    undecoded: Vec<(usize, Vec<u8>)>,
    pub(super) notes: Notes,
    /// For an EPD record or a puzzle, the fingerprint of the game that it stands for.
    pub(super) record_of: Option<u64>,
}

/// A game's comments, variations and glyphs, as they were written.
#[derive(Debug, Clone, Default)]
pub(super) struct Notes {
    pub text: Vec<u8>,
    /// How much of the text came before each move.
    pub moves: Vec<usize>,
}

impl Game {
    pub(super) fn of_one_move(start: Position, played: Move) -> Self {
        let record_of = Some(fingerprint(&start, [played]));
        Self { start, moves: vec![Some(played)], record_of, ..Self::default() }
    }

    pub(super) fn with_room_for_tags() -> Self {
        Self {
            tag_text: String::with_capacity(384),
            tags: Vec::with_capacity(20),
            ..Self::default()
        }
    }

    pub(super) fn add_tag(&mut self, name: &str, bytes: &[u8]) {
        let value = String::from_utf8_lossy(bytes);
        if let Cow::Owned(_) = value {
            self.undecoded.push((self.tags.len(), bytes.to_vec()));
        }
        let start = self.tag_text.len();
        let middle = start + name.len();
        self.tag_text.push_str(name);
        self.tag_text.push_str(&value);
        self.tags.push((start..middle, middle..self.tag_text.len()));
    }

    /// Names and unescaped values, in the file's order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let text = |range: &Range<usize>| &self.tag_text[range.clone()];
        self.tags.iter().map(move |(name, value)| (text(name), text(value)))
    }

    /// Like [`tags`](Self::tags), with each value in the file's own encoding.
    pub fn tag_bytes(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.tags().enumerate().map(|(index, (name, value))| {
            let undecoded = self.undecoded.iter().find(|(tag, _)| *tag == index);
            (name, undecoded.map_or(value.as_bytes(), |(_, bytes)| bytes))
        })
    }

    /// The comments, variations and glyphs that stand after the first `moves` moves, as written.
    /// There are none unless the reader was asked to keep them.
    pub fn notes_after(&self, moves: usize) -> &[u8] {
        let Notes { text, moves: starts } = &self.notes;
        let before = |index: usize| starts.get(index).copied().unwrap_or(text.len());
        text[moves.checked_sub(1).map_or(0, before)..before(moves)].trim_ascii()
    }

    /// Whether it is an EPD record or a puzzle.
    pub fn is_record(&self) -> bool {
        self.record_of.is_some()
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        self.tag(side.fold_wb("White", "Black"))
    }

    pub(super) fn player_bytes(&self, side: Color) -> Option<&[u8]> {
        let is_player =
            |(name, _): &(&str, _)| name.eq_ignore_ascii_case(side.fold_wb("White", "Black"));
        self.tag_bytes().find(is_player).map(|(_, value)| value)
    }

    /// Whether `side` is called `name`, in any letter case and in either encoding that PGN files
    /// have: the standard's Latin-1, or UTF-8.
    pub fn is_played_by(&self, side: Color, name: &str) -> bool {
        let name = name.trim().to_lowercase();
        let is_name = |text: Cow<str>| text.trim().to_lowercase() == name;
        self.player_bytes(side).is_some_and(|bytes| {
            is_name(String::from_utf8_lossy(bytes))
                || (!bytes.is_ascii() && is_name(WINDOWS_1252.decode(bytes).0))
        })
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
        self.record_of
            .unwrap_or_else(|| fingerprint(&self.start, self.moves.iter().flatten().copied()))
    }
}

pub(super) fn fingerprint(start: &Position, moves: impl IntoIterator<Item = Move>) -> u64 {
    moves.into_iter().fold(u64::from(start.board().occupied()), |hash, played| {
        let squares = played.from().map_or(0, u64::from) << 6 | u64::from(played.to());
        (hash.rotate_left(23) ^ squares).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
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
