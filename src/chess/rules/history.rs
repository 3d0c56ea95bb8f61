//! Takes back the moves that led to a position.

use shakmaty::{Board, Chess, Color, EnPassantMode, FromSetup, Move, Position as _, Role, Square};

use super::{Position, endpoints};

/// The board before `side` made the move `played`.
pub(super) fn taken_back(board: &Board, played: Move, side: Color) -> Board {
    let (mut board, (from, to)) = (board.clone(), endpoints(played));
    board.discard_piece_at(to);
    match played {
        Move::Castle { rook, .. } => {
            let file = played.castling_side().map_or(rook.file(), |wing| wing.rook_to_file());
            board.discard_piece_at(Square::from_coords(file, rook.rank()));
            board.set_piece_at(rook, Role::Rook.of(side));
        }
        Move::EnPassant { .. } => {
            board.set_piece_at(Square::from_coords(to.file(), from.rank()), (!side).pawn());
        }
        _ => played.capture().into_iter().for_each(|it| board.set_piece_at(to, it.of(!side))),
    }
    board.set_piece_at(from, played.role().of(side));
    board
}

/// A position in which `played` leads to `chess`. It has no more rights than that takes.
fn before(chess: &Chess, played: Move) -> Option<Chess> {
    let mut setup = chess.to_setup(EnPassantMode::Legal);
    setup.turn = !setup.turn;
    setup.board = taken_back(chess.board(), played, setup.turn);
    setup.ep_square = played.is_en_passant().then(|| played.to());
    setup.castling_rights.extend(played.is_castle().then(|| played.to()));
    setup.halfmoves = setup.halfmoves.saturating_sub(1);
    let number = setup.fullmoves.get() - u32::from(setup.turn.is_black());
    setup.fullmoves = number.try_into().ok()?;
    Chess::from_setup(setup, chess.castles().mode()).ok().filter(|earlier| earlier.is_legal(played))
}

impl Position {
    /// An earlier position, and those of the last two moves that are known to lead from it to this.
    pub fn history(&self) -> (Chess, Vec<Move>) {
        let (mut start, mut moves) = (self.chess().clone(), Vec::new());
        for played in [self.last_move(), self.own_last_move()].into_iter().map_while(|it| it) {
            let Some(earlier) = before(&start, played) else { break };
            start = earlier;
            moves.insert(0, played);
        }
        (start, moves)
    }
}
