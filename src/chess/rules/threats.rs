//! The pieces that can be won, and which of those threats the last two moves made.

use shakmaty::{Bitboard, Board, Color, Square};

use super::history::taken_back;
use super::material::at_stake;
use super::{Position, endpoints};

#[derive(Debug, Clone)]
pub(super) struct Threats {
    /// The pieces of the side to move that can be won.
    pub own: Bitboard,
    /// Those of them that stand to lose more than before the last move, or that have just moved.
    pub fresh: Bitboard,
    /// The enemy pieces that can be won.
    pub enemy: Bitboard,
    /// The enemy pieces that the mover's own last move threatened.
    pub made: Bitboard,
    /// The board at the mover's last turn.
    pub earlier: Option<Board>,
}

/// The pieces of `side` that can be won in an exchange.
pub(super) fn en_prise(board: &Board, side: Color) -> Bitboard {
    board.by_color(side).into_iter().filter(|square| at_stake(board, *square) > 0).collect()
}

impl Threats {
    pub fn new(position: &Position) -> Self {
        let (board, side, own_move) = (position.board(), position.turn(), position.own_last_move());
        let before = position.last_move().map(|last| taken_back(board, last, !side));
        let earlier = before.as_ref().zip(own_move).map(|(it, own)| taken_back(it, own, side));
        let own = en_prise(board, side);
        let is_fresh = |square: &Square| {
            before.as_ref().is_none_or(|it| at_stake(it, *square) < at_stake(board, *square))
                || own_move.is_some_and(|it| endpoints(it).1 == *square)
        };
        let made = (before.as_ref().zip(earlier.as_ref()))
            .map_or(Bitboard::EMPTY, |(then, first)| {
                en_prise(then, !side) & !en_prise(first, !side)
            });
        let fresh = own.into_iter().filter(is_fresh).collect();
        Self { own, fresh, enemy: en_prise(board, !side), made, earlier }
    }
}
