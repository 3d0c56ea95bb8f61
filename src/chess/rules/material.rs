//! Counting material: piece values and exchanges on one square.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position as _, Role, Square};

use super::position::endpoints;

/// In pawns. The king's value only ranks it above the rest.
pub(super) fn value(role: Role) -> i8 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 20,
    }
}

/// The value of all that `side` has on the board, but its king.
pub(crate) fn total(board: &Board, side: Color) -> i32 {
    let worth = |role: Role| board.by_piece(role.of(side)).count() as i32 * i32::from(value(role));
    Role::ALL.into_iter().filter(|role| *role != Role::King).map(worth).sum()
}

/// What the enemy of the piece on `square` wins by starting an exchange there; 0 if nothing.
pub(super) fn at_stake(board: &Board, square: Square) -> i8 {
    match board.piece_at(square) {
        Some(piece) if piece.role != Role::King => {
            best_capture(board, square, !piece.color, board.occupied(), value(piece.role))
        }
        _ => 0,
    }
}

/// Each side captures on `target` with its cheapest piece that may legally do so, or stops.
/// Pieces that have already captured are missing from `occupied`.
fn best_capture(board: &Board, target: Square, side: Color, occupied: Bitboard, prize: i8) -> i8 {
    let attackers = board.attacks_to(target, side, occupied) & occupied.without(target);
    if attackers.is_empty() {
        return 0;
    }
    for role in Role::ALL {
        for from in attackers & board.by_role(role) {
            let left = occupied.without(from);
            let king = if role == Role::King { Some(target) } else { board.king_of(side) };
            let checkers = |king| board.attacks_to(king, !side, left) & left.without(target);
            if king.is_some_and(|king| checkers(king).any()) {
                continue;
            }
            let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(target);
            let lands = value(if promotes { Role::Queen } else { role });
            let taken_back = best_capture(board, target, !side, left, lands);
            return (prize + lands - value(role) - taken_back).max(0);
        }
    }
    0
}

/// What a move captures and gains by promotion.
pub(super) fn immediate_gain(legal: Move) -> i8 {
    legal.capture().map_or(0, value) + legal.promotion().map_or(0, |role| value(role) - 1)
}

pub(super) fn played(chess: &Chess, legal: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(legal);
    next
}

/// The material that a move wins once the captures on its square are over.
pub(super) fn exchange(chess: &Chess, legal: Move) -> i8 {
    immediate_gain(legal) - at_stake(played(chess, legal).board(), endpoints(legal).1)
}

/// The most that one of the pieces on `squares` loses by an exchange.
pub(super) fn most_at_stake(board: &Board, squares: Bitboard) -> i8 {
    squares.into_iter().map(|square| at_stake(board, square)).max().unwrap_or(0)
}

/// What a move takes, less the most that is then lost on its own square or on one of `squares`.
pub(super) fn net_on(chess: &Chess, legal: Move, squares: Bitboard) -> i8 {
    let next = played(chess, legal);
    immediate_gain(legal) - most_at_stake(next.board(), squares.with(endpoints(legal).1))
}

/// What a move leaves to be captured.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outcome {
    /// What the move takes, less the most that the opponent then wins by one exchange.
    pub net_gain: i8,
    /// The most that the opponent then wins by one exchange.
    pub risk: i8,
    /// The most that the mover could then win by one exchange.
    pub threat: i8,
}

pub(super) fn outcome(chess: &Chess, legal: Move) -> Outcome {
    let next = played(chess, legal);
    let [risk, threat] = [next.them(), next.us()].map(|pieces| most_at_stake(next.board(), pieces));
    Outcome { net_gain: immediate_gain(legal) - risk, risk, threat }
}
