//! Positions, one to a line: EPD, or `FEN [moves …]`.

use std::fmt;

use shakmaty::fen::{Epd, Fen, ParseFenError};
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position as _};

use super::{Example, Game};
use crate::chess::rules::Position;
use crate::source::{Diagnostic, Source};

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

/// The legal move that `word` names, in UCI notation or SAN.
pub(super) fn parse_move(board: &Chess, word: &str) -> Option<Move> {
    let as_uci = word.parse::<UciMove>().ok().and_then(|uci| uci.to_move(board).ok());
    as_uci.or_else(|| {
        let san: SanPlus = word.trim_end_matches(['!', '?']).replace('0', "O").parse().ok()?;
        san.san.to_move(board).ok()
    })
}

/// Reads every position. Empty lines and comments (`#`, `%`, `;`) are passed over.
pub fn read_positions(source: &Source) -> Result<Vec<Position>, Diagnostic> {
    records(source).map(|line| Ok(read_line(source, line)?.0)).collect()
}

/// Reads each EPD record as a game of one move: its `sm`, or else its first `bm`.
pub(super) fn read_as_games(source: &Source) -> Result<Vec<Game>, Diagnostic> {
    let as_game = |line| {
        let (position, operations) = read_line(source, line)?;
        let word =
            operand(operations, "sm").or_else(|| operand(operations, "bm")).ok_or_else(|| {
                source.error(source.span_of(line), "no move is given", "add one, such as `sm Nf3;`")
            })?;
        let played = legal_move(source, &position, word)?;
        Ok(Game::of_one_move(position, played))
    };
    records(source).map(as_game).collect()
}

/// One EPD record. It cannot hold the moves that led to the position.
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

fn records(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source.text().lines().map(|line| line.trim().trim_matches('"').trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%', ';']))
}

fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    operations.split(';').find_map(|operation| {
        let mut words = operation.split_whitespace();
        words.next().filter(|word| *word == opcode).and_then(|_| words.next())
    })
}

/// The position, and the EPD operations after it.
fn read_line<'a>(source: &Source, line: &'a str) -> Result<(Position, &'a str), Diagnostic> {
    let line = line.trim_start_matches("position ").trim_start_matches("fen ");
    let (board, rest) = match line.strip_prefix("startpos") {
        Some(rest) => (Chess::default(), rest),
        None => read_board(source, line)?,
    };
    let mut position = Position::from(board);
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
