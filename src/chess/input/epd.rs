//! Positions, one to a line: EPD, or `FEN [moves …]`.

use std::{fmt, iter};

use itertools::Itertools;
use shakmaty::fen::{Epd, Fen, ParseFenError};
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Board, CastlingMode, Chess, EnPassantMode, Move, Position as _, Rank};

use super::archive::Text;
use super::labelled::Labelled;
use super::words::without_en_passant;
use super::{Example, Game, Reading, Skipped, history};
use crate::chess::rules::{Position, endpoints};
use crate::source::{Diagnostic, Source};

/// Opcodes of our own, which EPD has start with a capital: the moves before the position, the
/// fingerprint of its game, and the mover's rating.
const HISTORY: &str = "Last";
const GAME: &str = "Game";
const RATING: &str = "Elo";

/// How far down a file its first record may stand, for it to be known by its content.
const MAX_TITLE_LINES: usize = 20;

/// Text that is not a position of standard chess.
#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    #[error(transparent)]
    Syntax(#[from] ParseFenError),
    #[error(transparent)]
    Illegal(Box<shakmaty::PositionError<Chess>>),
}

/// Reads a FEN. Castling rights and en passant squares that the board rules out are dropped.
pub fn parse_fen(text: &str) -> Result<Chess, PositionError> {
    let fen: Fen = text.split_whitespace().collect::<Vec<_>>().join(" ").parse()?;
    match fen.into_position(CastlingMode::Standard) {
        Ok(board) => Ok(board),
        Err(error) => match error.ignore_invalid_castling_rights() {
            Ok(board) => Ok(board),
            Err(error) => error
                .ignore_invalid_ep_square()
                .map_err(|error| PositionError::Illegal(error.into())),
        },
    }
}

/// Whether `fen` belongs to Chess960: it has a shuffled first position, or castling rights by file
/// that standard chess cannot have. Rights that are merely stale do not count.
pub(super) fn is_chess960(fen: &str) -> bool {
    let fields = fen.split_whitespace().collect_vec();
    let Ok(parsed) = fields.join(" ").parse::<Fen>() else { return false };
    let (board, standard) = (&parsed.as_setup().board, Board::default());
    let back_rank = |rank| shakmaty::File::ALL.map(|file| board.role_at((file, rank).into()));
    let is_shuffled = *board != standard
        && (board.white(), board.black()) == (standard.white(), standard.black())
        && board.pawns() == standard.pawns()
        && board.material() == standard.material()
        && back_rank(Rank::First) == back_rank(Rank::Eighth);
    let by_file = fields.get(2).is_some_and(|rights| rights.contains(|it| !"KQkq-".contains(it)));
    let is_legal = |mode| parsed.clone().into_position::<Chess>(mode).is_ok();
    is_shuffled
        || (by_file && !is_legal(CastlingMode::Standard) && is_legal(CastlingMode::Chess960))
}

pub(super) const CHESS960: &str = "the position is of the variant Chess960, not standard chess";

/// The legal move that `word` names, in UCI notation or SAN.
pub(super) fn parse_move(board: &Chess, word: &str) -> Option<Move> {
    let as_uci = word.parse::<UciMove>().ok().and_then(|uci| uci.to_move(board).ok());
    as_uci.or_else(|| {
        let word = word.trim_end_matches(['!', '?']).replace('0', "O").replace('.', "");
        let san = SanPlus::from_ascii(without_en_passant(word.as_bytes())).ok()?;
        san.san.to_move(board).ok()
    })
}

/// Reads every position. Empty lines and comments (`#`, `%`, `;`) are passed over.
pub fn read_positions(source: &Source) -> Result<Vec<Position>, Diagnostic> {
    source.text().lines().filter_map(record).map(|line| read_position(source, line)).collect()
}

/// Whether the text that starts with `start` has positions, and no PGN above them.
pub(super) fn starts(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let lines = start.lines().filter_map(record).take(MAX_TITLE_LINES);
    let mut first_words = lines.filter_map(|line| line.split_whitespace().next());
    let is_board = |word: &str| word.parse::<Board>().is_ok();
    first_words.find(|word| word.starts_with(['[', '1']) || is_board(word)).is_some_and(is_board)
}

/// What `read` makes of each record. One that it refuses is skipped.
pub(super) fn stream<T>(
    mut text: Text,
    read: fn(&Source, &str) -> Result<T, Diagnostic>,
) -> impl Iterator<Item = Reading<T>> {
    let (file, mut buffer, mut line) = (text.name.clone(), Vec::new(), 0);
    let next_records = move || {
        if let Err(error) = super::read_line(&mut text, &mut buffer, (&file, line + 1)) {
            return Some(vec![Err(error)]);
        }
        // More than one line, where they end in a lone carriage return.
        let source = Source::new("", &String::from_utf8_lossy(&buffer));
        let records = source.text().lines().filter_map(|text| {
            line += 1;
            Some(Ok(read(&source, record(text)?).map_err(|fault| {
                let reason = format!("{}; {}", fault.problem(), fault.remedy());
                Skipped { file: file.clone(), line, reason }
            })))
        });
        (!buffer.is_empty()).then(|| records.collect())
    };
    iter::from_fn(next_records).flatten()
}

pub(super) fn read_position(source: &Source, line: &str) -> Result<Position, Diagnostic> {
    Ok(read_line(source, line)?.0)
}

/// Reads an EPD record as a game of one move: its `sm`, or else its first `bm`.
pub(super) fn read_game(source: &Source, line: &str) -> Result<Game, Diagnostic> {
    let (position, operations) = read_line(source, line)?;
    let refusal = |problem, remedy| source.error(source.span_of(line), problem, remedy);
    if is_chess960(&line.split_whitespace().take(4).join(" ")) {
        return Err(refusal(CHESS960, "leave it out"));
    }
    let word =
        operand(operations, "sm").or_else(|| operand(operations, "bm")).ok_or_else(|| {
            let avoids = operand(operations, "am").is_some();
            let problem = if avoids { "only a move to avoid is given" } else { "no move is given" };
            refusal(problem, "an example needs one to play, such as `sm Nf3;`")
        })?;
    let played = legal_move(source, &position, word)?;
    let mut game = Game::of_one_move(position, played);
    let origin = operand(operations, GAME).and_then(|hex| u64::from_str_radix(hex, 16).ok());
    game.record_of = origin.or(game.record_of);
    if let Some(elo) = operand(operations, RATING) {
        game.add_tag(game.start.turn().fold_wb("WhiteElo", "BlackElo"), elo.as_bytes());
    }
    Ok(game)
}

/// Reads the `bm` and `sm` of an EPD record as positive moves, and its `am` as negative ones.
pub(super) fn read_labelled(source: &Source, line: &str) -> Result<Labelled, Diagnostic> {
    let (position, operations) = read_line(source, line)?;
    let words = [("bm", true), ("sm", true), ("am", false)]
        .map(|(opcode, label)| operands(operations, opcode).zip(iter::repeat(label)));
    Labelled::new(position, words.into_iter().flatten()).map_err(|problem| {
        source.error(source.span_of(line), problem, "write legal moves as in `bm Nf3 e4; am h4;`")
    })
}

impl Example {
    /// One EPD record, from which the example can be read again whole.
    pub fn to_epd(&self) -> String {
        let mut record = format!("{self} {GAME} \"{:016x}\";", self.fingerprint);
        if let Some(last) = self.position.last_move() {
            let moves = self.position.own_last_move().into_iter().chain([last]);
            record += &format!(" {HISTORY} \"{}\";", moves.map(history::write).join(" "));
        }
        record.extend(self.elo.map(|elo| format!(" {RATING} {elo};")));
        record
    }
}

/// The part of its EPD record that any program understands. Run folders hold a hash of this text.
impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chess = self.position.chess();
        write!(
            f,
            "{} hmvc {}; fmvn {}; sm {}; id \"game {}\";",
            Epd::from_position(chess, EnPassantMode::Legal),
            chess.halfmoves(),
            chess.fullmoves(),
            SanPlus::from_move(chess.clone(), self.played),
            self.game + 1,
        )
    }
}

/// The record on `line`, unless that is empty or a comment.
fn record(line: &str) -> Option<&str> {
    let line = line.trim().trim_matches('"').trim();
    (!line.is_empty() && !line.starts_with(['#', '%', ';'])).then_some(line)
}

/// The words after `opcode`. A semicolon between quotes ends no operation.
fn operands<'a>(operations: &'a str, opcode: &str) -> impl Iterator<Item = &'a str> {
    let (mut quoted, mut escaped) = (false, false);
    let ends_operation = move |letter| {
        quoted ^= letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
        letter == ';' && !quoted
    };
    let words = operations.split(ends_operation).find_map(|operation| {
        let mut words = operation.split_whitespace();
        (words.next() == Some(opcode)).then_some(words)
    });
    words.into_iter().flatten().map(|word| word.trim_matches(['"', ',']))
}

fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    operands(operations, opcode).next()
}

/// `board`, with the moves that `operations` say led to it.
fn with_history(source: &Source, board: Chess, operations: &str) -> Result<Position, Diagnostic> {
    let words = operands(operations, HISTORY).collect_vec();
    let turn = board.turn();
    let earlier = |back: usize| {
        let Some(word) = words.iter().rev().nth(back) else { return Ok(None) };
        let has_arrived =
            |played: &Move| back > 0 || board.board().color_at(endpoints(*played).1) == Some(!turn);
        history::parse(word).filter(has_arrived).map(Some).ok_or_else(|| {
            let problem = format!("`{word}` is not a move that led here");
            source.error(source.span_of(word), problem, format!("remove `{HISTORY}` and its moves"))
        })
    };
    let (last, own_last) = (earlier(0)?, earlier(1)?);
    Ok(Position::new(board, last).with_own_last_move(own_last))
}

/// The position, and the EPD operations after it.
fn read_line<'a>(source: &Source, line: &'a str) -> Result<(Position, &'a str), Diagnostic> {
    let line = line.trim_start_matches("position ").trim_start_matches("fen ");
    let (board, rest) = match line.strip_prefix("startpos") {
        Some(rest) => (Chess::default(), rest),
        None => read_board(source, line)?,
    };
    let mut position = with_history(source, board, rest)?;
    let mut words = rest.split_whitespace();
    match words.next() {
        Some(word) if word.eq_ignore_ascii_case("moves") => {
            for word in words {
                position = position.after(legal_move(source, &position, word)?);
            }
        }
        Some(word) if parse_move(position.chess(), word).is_some() => {
            let remedy = "put `moves` between the FEN and the moves";
            return Err(source.error(source.span_of(word), "a move follows the FEN", remedy));
        }
        _ => {}
    }
    Ok((position, rest))
}

fn read_board<'a>(source: &Source, line: &'a str) -> Result<(Chess, &'a str), Diagnostic> {
    let fields: Vec<&str> = line
        .split(';')
        .next()
        .unwrap_or(line)
        .split_whitespace()
        .enumerate()
        .take_while(|&(index, word)| match index {
            0..4 => word != "moves",
            4..6 => word.parse::<u32>().is_ok(),
            _ => false,
        })
        .map(|(_, word)| word)
        .collect();
    let start = source.span_of(line).start;
    let end = fields.last().map_or(start, |last| source.span_of(last).end);
    let rest = &line[end - start..];
    let mut fen = fields.join(" ");
    if fields.len() == 4 {
        let counter = |opcode, default| operand(rest, opcode).unwrap_or(default);
        fen = format!("{fen} {} {}", counter("hmvc", "0"), counter("fmvn", "1"));
    }
    let remedy = "write one FEN or EPD record to a line, and start other lines with `#`";
    match parse_fen(&fen) {
        Ok(_) if fields.len() < 2 => {
            Err(source.error(start..end, "the side to move is missing", "add `w` or `b`"))
        }
        Ok(board) => Ok((board, rest)),
        Err(error) => Err(source.error(start..end, error.to_string(), remedy)),
    }
}

fn legal_move(source: &Source, position: &Position, word: &str) -> Result<Move, Diagnostic> {
    parse_move(position.chess(), word).ok_or_else(|| {
        let remedy = "write a legal move as in UCI (g1f3) or SAN (Nf3)";
        source.error(source.span_of(word), format!("`{word}` is not a legal move here"), remedy)
    })
}
