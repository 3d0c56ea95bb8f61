//! The moves that led to a position, written so that they can be read without the board before.
//!
//! `Ng1-f3`, `Pe7xRd8=Q`, `Pe5xPd6ep`; castling is the king's move to its rook, `Ke1Oh1`.

use shakmaty::{Move, Role, Square};

pub(super) fn write(played: Move) -> String {
    let letter = |mark: char, role: Role| format!("{mark}{}", role.upper_char());
    let how = match played.capture() {
        Some(captured) => letter('x', captured),
        None => if played.is_castle() { "O" } else { "-" }.to_owned(),
    };
    let ending = match played.promotion() {
        Some(role) => letter('=', role),
        None => if played.is_en_passant() { "ep" } else { "" }.to_owned(),
    };
    let (from, to) = (played.from().unwrap_or(played.to()), played.to());
    format!("{}{from}{how}{to}{ending}", played.role().upper_char())
}

pub(super) fn parse(word: &str) -> Option<Move> {
    let role = |letter: &u8| Role::from_char(char::from(*letter));
    let square = |text: &[u8]| Square::from_ascii(text.get(..2)?).ok();
    let (mover, rest) = word.as_bytes().split_first()?;
    let from = square(rest)?;
    let (capture, rest) = match &rest[2..] {
        [b'O', rook @ ..] => return Some(Move::Castle { king: from, rook: square(rook)? }),
        [b'x', captured, rest @ ..] => (Some(role(captured)?), rest),
        [b'-', rest @ ..] => (None, rest),
        _ => return None,
    };
    let to = square(rest)?;
    let promotion = match &rest[2..] {
        b"ep" => return Some(Move::EnPassant { from, to }),
        [b'=', promoted] => Some(role(promoted)?),
        [] => None,
        _ => return None,
    };
    Some(Move::Normal { role: role(mover)?, from, capture, to, promotion })
}
