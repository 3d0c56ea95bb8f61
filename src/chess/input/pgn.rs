//! PGN, streamed one game at a time.
//!
//! Moves are parsed and checked by shakmaty. The tokens are cut here, because pgn-reader drops a
//! word it does not know (so `2. Sf3 Sc6` vanishes), ends a game at an empty line, and gives no
//! line numbers.

use std::collections::VecDeque;
use std::io::BufRead;
use std::mem;

use memchr::{memchr, memchr2};
use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::epd::{CHESS960, is_chess960};
use super::game::Notes;
use super::words::{RESULTS, ends_word, is_en_passant, parse_san, plain};
use super::{Game, InputError, MAX_RECORD_BYTES, Reading, Skipped, parse_fen, ply, read_line};

const STANDARD_VARIANTS: [&str; 6] = ["", "?", "standard", "chess", "normal", "from position"];

/// The games of a PGN file: each is read whole and legal, or [`Skipped`].
pub struct Games<R> {
    input: R,
    buffer: Vec<u8>,
    scanner: Scanner,
    ended: bool,
}

impl<R: BufRead> Games<R> {
    /// Reads `input`; errors will call it `file`.
    pub fn new(file: impl Into<String>, input: R) -> Self {
        let scanner = Scanner { file: file.into(), ..Scanner::default() };
        Self { input, buffer: Vec::new(), scanner, ended: false }
    }

    /// Keeps each game's comments, variations and glyphs, for [`Game::notes_after`].
    pub fn keeping_notes(mut self) -> Self {
        self.scanner.keeps_notes = true;
        self
    }

    fn read_line(&mut self) -> Result<(), InputError> {
        let scanner = &mut self.scanner;
        read_line(&mut self.input, &mut self.buffer, (&scanner.file, scanner.line + 1))?;
        let length = self.buffer.len();
        scanner.line += 1;
        scanner.draft.bytes += length as u64;
        if scanner.draft.bytes >= MAX_RECORD_BYTES {
            return Err(InputError::TooLong { file: scanner.file.clone(), line: scanner.line });
        }
        scanner.scan_line(&self.buffer);
        if length == 0 {
            self.ended = true;
            scanner.finish_game();
            if !scanner.found_game {
                let cause = match scanner.line {
                    1 => "it is empty",
                    _ => "it has no tags or moves; give PGN or EPD, or --puzzles for a puzzle CSV",
                };
                let file = scanner.file.clone();
                return Err(InputError::Nothing { file, what: "games", cause: cause.to_owned() });
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Games<R> {
    type Item = Reading<Game>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.scanner.finished.is_empty() && !self.ended {
            if let Err(error) = self.read_line() {
                self.ended = true;
                return Some(Err(error));
            }
        }
        self.scanner.finished.pop_front().map(Ok)
    }
}

#[derive(Default)]
struct Scanner {
    file: String,
    line: usize,
    draft: Draft,
    finished: VecDeque<Result<Game, Skipped>>,
    found_game: bool,
    keeps_notes: bool,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    game: Game,
    /// The line of its first tag or move; until then we are between games.
    first_line: Option<usize>,
    bytes: u64,
    moves: Vec<(San, usize)>,
    fault: Option<(usize, String)>,
    in_moves: bool,
    open_comment: Option<usize>,
    open_variations: Vec<usize>,
    /// How many moves came before a comment that held a `{`, in case its writer nests comments.
    before_nested_comment: Option<usize>,
    /// The last move repeats the Result tag, as the `0-0` of a double forfeit does.
    may_end_in_result: bool,
    notes: Notes,
}

impl Scanner {
    fn scan_line(&mut self, line: &[u8]) {
        let mut rest = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if self.draft.open_comment.is_some() && rest.starts_with(b"[Event \"") {
            self.finish_game();
        }
        if self.draft.open_comment.is_some() {
            let after = self.skip_comment(rest);
            self.keep(rest, after);
            rest = after;
        } else if rest.starts_with(b"%") {
            return;
        }
        while let [first, after @ ..] = rest {
            let in_variation = !self.draft.open_variations.is_empty();
            let (after, is_note) = match first {
                b'[' => (self.read_tag(after), false),
                b'{' => (self.skip_comment(after), true),
                b';' => (&after[memchr2(b'\r', b'\n', after).unwrap_or(after.len())..], true),
                b'(' | b')' | b'}' => {
                    self.read_bracket(*first);
                    (after, true)
                }
                b'$' => (&after[after.iter().take_while(|it| it.is_ascii_digit()).count()..], true),
                _ if ends_word(*first) => (after, in_variation || *first != b'.'),
                _ => {
                    let length = after.iter().position(|byte| ends_word(*byte));
                    let (word, after) = rest.split_at(1 + length.unwrap_or(after.len()));
                    (after, in_variation || !self.read_word(word, after.starts_with(b".")))
                }
            };
            if is_note {
                self.keep(rest, after);
            }
            rest = after;
        }
    }

    /// Adds to the notes what `before` has more than `after`.
    #[inline]
    fn keep(&mut self, before: &[u8], after: &[u8]) {
        if self.keeps_notes {
            self.draft.notes.text.extend(&before[..before.len() - after.len()]);
        }
    }

    fn skip_comment<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let end = memchr(b'}', text);
        if memchr(b'{', &text[..end.unwrap_or(text.len())]).is_some() && self.draft.fault.is_none()
        {
            self.draft.before_nested_comment = Some(self.draft.moves.len());
        }
        let opened = self.draft.open_comment.unwrap_or(self.line);
        self.draft.open_comment = end.is_none().then_some(opened);
        end.map_or(&[], |end| &text[end + 1..])
    }

    fn read_bracket(&mut self, bracket: u8) {
        let draft = &mut self.draft;
        match (bracket, draft.before_nested_comment) {
            (b'(', _) => draft.open_variations.push(self.line),
            (b')', _) if draft.open_variations.pop().is_some() => {}
            (b'}', Some(moves)) => {
                draft.moves.truncate(moves);
                draft.notes.moves.truncate(moves);
                draft.fault = None;
            }
            _ => self.fail(format!("`{}` closes nothing", char::from(bracket))),
        }
    }

    /// Reads from after `[`. Quotes inside a value need not be escaped, and the closing one may be missing.
    fn read_tag<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let closes = |&at: &usize| text[..at].trim_ascii_end().ends_with(b"\"");
        let end =
            memchr::memchr_iter(b']', text).find(closes).or_else(|| memchr::memrchr(b']', text));
        let Some((end, quote)) = end.zip(memchr(b'"', text)).filter(|(end, quote)| quote < end)
        else {
            self.start();
            self.fail("a tag is not of the form [Name \"value\"]".to_owned());
            return &[];
        };
        let name = String::from_utf8_lossy(text[..quote].trim_ascii());
        let starts_another = name == "Event" && self.draft.game.tag("Event").is_some();
        if self.draft.in_moves || starts_another {
            self.finish_game();
        }
        self.start();
        let value = text[quote + 1..end].trim_ascii_end();
        let value = value.strip_suffix(b"\"").unwrap_or(value);
        match memchr(b'\\', value) {
            Some(_) => self.draft.game.add_tag(&name, &unescaped(value)),
            None => self.draft.game.add_tag(&name, value),
        }
        &text[end + 1..]
    }

    /// Says whether the word is part of the main line, and so no note.
    fn read_word(&mut self, word: &[u8], before_dot: bool) -> bool {
        if word.iter().all(u8::is_ascii_digit) {
            if before_dot {
                self.start_moves();
            }
        } else if let Some(san) = parse_san(word) {
            // A headerless game may begin with a bare move, but a title's words are not moves.
            if self.draft.first_line.is_some() || (self.draft.fault.is_none() && san != San::Null) {
                self.start_moves();
                let draft = &mut self.draft;
                draft.may_end_in_result =
                    !matches!(san, San::Normal { .. }) && draft.is_result_tag(word);
                draft.moves.push((san, self.line));
                draft.notes.moves.extend(self.keeps_notes.then_some(draft.notes.text.len()));
            }
        } else if !is_en_passant(word) {
            let text = plain(word);
            // `N` marks a novelty.
            let is_glyph = text == "N" || !text.contains(char::is_alphanumeric);
            if RESULTS.contains(&text.as_str()) || (!is_glyph && self.draft.is_result_tag(word)) {
                self.draft.may_end_in_result = false;
                self.finish_game();
            } else {
                if !is_glyph {
                    self.fail(format!("`{text:.20}` is not a move in English SAN"));
                }
                return false;
            }
        }
        true
    }

    #[inline]
    fn start_moves(&mut self) {
        if self.draft.first_line.is_none() {
            // A game without tags may open with a comment, but a title is none.
            let opening = self.draft.fault.is_none().then(|| mem::take(&mut self.draft.notes));
            self.start();
            self.draft.notes = opening.unwrap_or_default();
        }
        self.draft.in_moves = true;
    }

    /// Notes that a game has begun. Whatever stood before it was not part of it.
    #[inline]
    fn start(&mut self) {
        if self.draft.first_line.is_none() {
            self.draft = Draft::starting(self.line, self.draft.bytes);
        }
    }

    fn fail(&mut self, reason: String) {
        self.draft.fault.get_or_insert((self.line, reason));
    }

    fn finish_game(&mut self) {
        let draft = mem::take(&mut self.draft);
        if let Some(first_line) = draft.first_line {
            self.found_game = true;
            let skipped = |(line, reason)| Skipped { file: self.file.clone(), line, reason };
            self.finished.push_back(draft.replay(first_line).map_err(skipped));
        }
    }
}

impl Draft {
    #[cold]
    fn starting(line: usize, bytes: u64) -> Self {
        let (game, moves) = (Game::with_room_for_tags(), Vec::with_capacity(192));
        Self { game, first_line: Some(line), bytes, moves, ..Self::default() }
    }

    fn is_result_tag(&self, word: &[u8]) -> bool {
        self.game.tag("Result").is_some_and(|result| plain(result.as_bytes()) == plain(word))
    }

    fn replay(mut self, first_line: usize) -> Result<Game, (usize, String)> {
        if self.may_end_in_result {
            self.moves.pop();
            self.notes.moves.pop();
        }
        let mut game = self.game;
        game.notes = self.notes;
        let variant = game.tag("Variant").unwrap_or_default().trim();
        if !STANDARD_VARIANTS.iter().any(|standard| standard.eq_ignore_ascii_case(variant)) {
            return Err((first_line, format!("the variant {variant:.40} is not standard chess")));
        }
        let unclosed = |line, what| (line, format!("a {what} is never closed"));
        let fault = (self.fault)
            .or(self.open_comment.map(|line| unclosed(line, "comment")))
            .or(self.open_variations.first().map(|&line| unclosed(line, "variation")));
        if let Some(fault) = fault {
            return Err(fault);
        }
        if let Some(fen) = game.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
            if is_chess960(fen) {
                return Err((first_line, CHESS960.to_owned()));
            }
            let board =
                parse_fen(fen).map_err(|error| (first_line, format!("FEN tag: {error}")))?;
            game.start = board.into();
        }
        let mut chess = game.start.chess().clone();
        game.moves.reserve_exact(self.moves.len());
        for (san, line) in self.moves {
            game.moves.push(play(&mut chess, san).ok_or_else(|| {
                let (number, dots) = (chess.fullmoves(), ply(&chess) % 2);
                (
                    line,
                    format!(
                        "{number}{} {san} is illegal or ambiguous",
                        [".", "..."][dots as usize]
                    ),
                )
            })?);
        }
        Ok(game)
    }
}

/// A tag's value without the backslashes before its quotes and backslashes.
fn unescaped(mut value: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let [b'\\', byte @ (b'"' | b'\\'), rest @ ..] | [byte, rest @ ..] = value {
        bytes.push(*byte);
        value = rest;
    }
    bytes
}

fn play(chess: &mut Chess, san: San) -> Option<Option<Move>> {
    let legal = match (san.to_move(chess), san) {
        (Ok(legal), _) => legal,
        (_, San::Null) => {
            *chess = chess.clone().swap_turn().ok()?;
            return Some(None);
        }
        // `g1f3` parses as a pawn's move.
        (_, San::Normal { role: Role::Pawn, file, rank, to, promotion, .. }) => {
            let from = Square::from_coords(file?, rank?);
            UciMove::Normal { from, to, promotion }.to_move(chess).ok()?
        }
        _ => return None,
    };
    chess.play_unchecked(legal);
    Some(Some(legal))
}
