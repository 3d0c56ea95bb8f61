//! The likeliest reply to a move and its follow-up, by an alpha-beta search on material.

use shakmaty::{Chess, Move, Position as _};

use super::lookahead::after_check;
use super::material::{immediate_gain, played, value};

/// Half-moves from the reply on: all that are searched, and those in which a quiet check is.
const PLIES: i32 = 6;
const CHECKING_PLIES: i32 = 4;
/// In pawns: more than any material, and a mate one half-move sooner is worth more again.
const MATE: i32 = 100;
const INFINITE: i32 = 1_000_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct MainLine {
    /// `None` after mate or stalemate.
    pub reply: Option<Move>,
    /// `None` if no capture or check gains anything.
    pub follow_up: Option<Move>,
}

pub(super) fn main_line(chess: &Chess, legal: Move) -> MainLine {
    let best = |chess: &Chess, ply| search(chess, (-INFINITE, INFINITE), ply).1;
    let next = played(chess, legal);
    let reply = best(&next, 0);
    MainLine { reply, follow_up: reply.and_then(|reply| best(&played(&next, reply), 1)) }
}

/// The material that the side to move wins from here, and its move. After the reply, a side that
/// is not in check may stop, and tries only captures, promotions and checks.
fn search(chess: &Chess, (mut alpha, beta): (i32, i32), ply: i32) -> (i32, Option<Move>) {
    let mut moves = chess.legal_moves();
    match (moves.is_empty(), chess.is_check()) {
        (true, true) => return (-MATE * (PLIES + 1 - ply), None),
        (is_stalemate, _) if is_stalemate || ply == PLIES => return (0, None),
        _ => {}
    }
    let may_stop = ply > 0 && !chess.is_check();
    let mut best = (if may_stop { 0 } else { -INFINITE }, None);
    if may_stop {
        let checks = |legal| ply < CHECKING_PLIES && after_check(chess, legal).is_some();
        moves.retain(|legal| beta > 0 && (immediate_gain(*legal) > 0 || checks(*legal)));
    }
    // Of equal moves the first is taken: the largest capture by the cheapest piece, or else a move
    // of the dearest piece.
    moves.sort_by_key(|legal| match immediate_gain(*legal) {
        0 => (0, -value(legal.role())),
        gain => (-gain, value(legal.role())),
    });
    for legal in moves {
        alpha = alpha.max(best.0);
        if alpha >= beta {
            break;
        }
        let (gain, next) = (i32::from(immediate_gain(legal)), played(chess, legal));
        if !may_stop || gain > alpha || next.is_check() {
            let worth = gain - search(&next, (gain - beta, gain - alpha), ply + 1).0;
            if worth > best.0 {
                best = (worth, Some(legal));
            }
        }
    }
    best
}
