//! Checks, mates, and the material that a move wins a turn later.

use itertools::Itertools;
use shakmaty::{Chess, Move, Position as _, Square, attacks};

use super::material::{exchange, immediate_gain, played};
use super::position::endpoints;

/// What a mate counts as, in pawns.
pub(super) const MATE: i8 = 40;
/// A reply within this many pawns of the best is good: looking so little ahead cannot rank them.
const TOLERANCE: i8 = 2;

/// The position after `legal`, if that is a check. Most moves are ruled out without being played.
pub(super) fn after_check(chess: &Chess, legal: Move) -> Option<Chess> {
    if let Move::Normal { role, from, to, promotion: None, .. } = legal {
        let (board, side) = (chess.board(), chess.turn());
        let king = board.king_of(!side)?;
        let reach = attacks::attacks(to, role.of(side), board.occupied().without(from));
        if !reach.contains(king) && (attacks::ray(from, king) & board.sliders()).is_empty() {
            return None;
        }
    }
    Some(played(chess, legal)).filter(Chess::is_check)
}

pub(super) fn gives_mate(chess: &Chess, legal: Move) -> bool {
    after_check(chess, legal).is_some_and(|next| next.legal_moves().is_empty())
}

pub(super) fn can_mate(chess: &Chess) -> bool {
    chess.legal_moves().iter().any(|legal| gives_mate(chess, *legal))
}

/// What a mate or a capture wins, the latter in the exchange that it starts.
fn prize(chess: &Chess, legal: Move) -> Option<i8> {
    match immediate_gain(legal) {
        _ if gives_mate(chess, legal) => Some(MATE),
        0 => None,
        _ => Some(exchange(chess, legal)).filter(|gain| *gain >= 0),
    }
}

/// How a move goes on when both sides look one move ahead.
#[derive(Debug, Clone)]
pub(super) struct Sequel {
    /// What a best reply takes, less what the follow-up wins.
    pub conceded: i8,
    /// The squares of the moves that win most after any good reply.
    pub follow_ups: Box<[(Square, Square)]>,
}

pub(super) fn sequel(chess: &Chess, legal: Move) -> Sequel {
    let next = played(chess, legal);
    let lines = next.legal_moves().into_iter().map(|reply| {
        let after = played(&next, reply);
        let moves = after.legal_moves().into_iter();
        let prizes = moves.filter_map(|own| Some((prize(&after, own)?, endpoints(own))));
        let best = prizes.max_set_by_key(|(prize, _)| *prize);
        (immediate_gain(reply) - best.first().map_or(0, |(prize, _)| *prize), best)
    });
    let lines = lines.collect_vec();
    let conceded = lines.iter().map(|(conceded, _)| *conceded).max().unwrap_or(0);
    let good_lines = lines.iter().filter(|line| line.0 >= conceded - TOLERANCE);
    let follow_ups = good_lines.flat_map(|(_, moves)| moves).map(|(_, squares)| *squares);
    Sequel { conceded, follow_ups: follow_ups.unique().collect() }
}
