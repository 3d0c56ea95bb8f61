//! Small changes that make a question more telling.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use shakmaty::{Board, Color, Role, Square};

use super::scene::legal_position;
use crate::chess::rules::Position;
use crate::seed::Random;

/// Changes tried on each proposal, and on one whose score needs every legal move played.
const CHANGES: usize = 500;
const COSTLY_CHANGES: usize = 80;
/// Each piece has to earn its place, since the teacher must take the position in.
const PIECE_PRICE: f64 = 0.02;

/// The best position that hill climbing on `score` reaches from any of `proposals`.
pub(super) fn polish(
    proposals: Vec<Position>,
    score: impl Fn(Position) -> Option<f64>,
    costly: bool,
    random: &mut Random,
) -> Option<Position> {
    let judged = |position: Position| {
        let price = PIECE_PRICE * position.board().occupied().count() as f64;
        Some((score(position.clone())? - price, position))
    };
    let climb = |start| {
        (0..if costly { COSTLY_CHANGES } else { CHANGES }).fold(
            start,
            |best: (f64, Position), _| {
                changed(&best.1, random)
                    .and_then(judged)
                    .filter(|next| next.0 >= best.0)
                    .unwrap_or(best)
            },
        )
    };
    let climbed = proposals.into_iter().filter_map(judged).map(climb);
    climbed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn changed(position: &Position, random: &mut Random) -> Option<Position> {
    let (mut board, mut turn) = (position.board().clone(), position.turn());
    let (square, piece) = board.iter().choose(random)?;
    let empty = (!board.occupied()).into_iter().choose(random)?;
    let kind = *Role::ALL[..5].choose(random)?;
    match random.random_range(0..10) {
        0 => turn = !turn,
        1 => (board, turn) = (board.into_mirrored(), !turn),
        2 => board = shifted(&board, random.random_range(-20..=20))?,
        3 => board.discard_piece_at(square),
        4 => board.set_piece_at(empty, kind.of(Color::from_white(random.random()))),
        5 => board.set_piece_at(square, kind.of(piece.color)),
        step => {
            board.discard_piece_at(square);
            board.set_piece_at(empty, if step < 8 { piece } else { kind.of(piece.color) });
        }
    }
    legal_position(board, turn)
}

fn shifted(board: &Board, offset: i32) -> Option<Board> {
    board.iter().map(|(square, piece): (Square, _)| Some((square.offset(offset)?, piece))).collect()
}
