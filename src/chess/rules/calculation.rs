//! The material that each move wins when captures all over the board are played out.

use shakmaty::{Chess, Position as _};

use super::material::{at_stake, immediate_gain, played, value};

const MATE: i32 = super::lookahead::MATE as i32;
/// The longest run of captures and answers to check.
const MAX_PLIES: u8 = 6;

/// For each legal move, how many pawns less it wins than the move that wins most. The opponent
/// replies with a capture or not at all, or with any move if `any_reply`.
pub(super) fn shortfalls(chess: &Chess, any_reply: bool) -> Box<[i8]> {
    let gain = |legal| {
        let reply = search(&played(chess, legal), (-3 * MATE, 3 * MATE), MAX_PLIES, any_reply);
        i32::from(immediate_gain(legal)) - reply
    };
    let gains: Vec<_> = chess.legal_moves().into_iter().map(gain).collect();
    let most = gains.iter().copied().max().unwrap_or(0);
    gains.iter().map(|gain| (most - gain).min(MATE) as i8).collect()
}

/// A quiescence search on material alone: what the side to move wins, within a window.
fn search(chess: &Chess, (mut alpha, beta): (i32, i32), plies: u8, any_move: bool) -> i32 {
    let may_stop = !any_move && !chess.is_check();
    if may_stop && (plies == 0 || beta <= 0) {
        return 0;
    }
    let mut moves = chess.legal_moves();
    if moves.is_empty() || plies == 0 {
        return if moves.is_empty() && chess.is_check() { -MATE } else { 0 };
    }
    let mut best = if may_stop { 0 } else { -3 * MATE };
    if may_stop {
        alpha = alpha.max(0);
        moves.retain(|legal| i32::from(immediate_gain(*legal)) > alpha);
    }
    moves.sort_unstable_by_key(|legal| (-immediate_gain(*legal), value(legal.role())));
    for legal in moves {
        let (gain, next) = (i32::from(immediate_gain(legal)), played(chess, legal));
        if may_stop && gain < at_stake(next.board(), legal.to()).into() {
            continue;
        }
        best = best.max(gain - search(&next, (gain - beta, gain - alpha), plies - 1, false));
        alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
    }
    best
}
