//! Native predicates for where pieces and pawns belong.

use shakmaty::{Bitboard, Board, Position as _, Role, Square, attacks};

use super::Native::{Relation, Test};
use super::lore::{forfeits_castling, weakens_king};
use super::pieces::{capturers, is_passed_pawn};
use super::step::{Step, holds, measure};
use super::tactics::is_forcing;
use super::{Native, function};

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("improves_piece", &Test(|call| holds(call, improves_piece))),
    ("most_active_square", &Test(|call| holds(call, |it| activity(it) > 0 && it.is_by_officer() && it.is_best_by(activity)))),
    ("nearest_to_king", &Test(|call| holds(call, |it| it.is_best_by(|it| -it.enemy_king().map_or(0, |king| rook_steps(it.to, king)))))),
    ("safe_squares", &Relation(&[function(2, |call| measure(call, |it| Some(it.alternatives().count() as i32))).costly()])),
    ("shuffles", &Test(|call| holds(call, shuffles))),
    ("aimless", &Test(|call| holds(call, is_aimless))),
    ("helps_development", &Test(|call| holds(call, helps_development))),
    ("prepares_castling", &Test(|call| holds(call, prepares_castling))),
    ("frees_piece", &Test(|call| holds(call, |it| opens_line(it, it.board.sliders(), |before, after| after >= before + 2)))),
    ("takes_pawnless_file", &Test(|call| holds(call, |it| takes_file_without(it, it.board.pawns())))),
    ("exposes_king", &Test(|call| holds(call, exposes_king))),
    ("runs_pawn", &Test(|call| holds(call, runs_pawn))),
    ("builds_chain", &Test(|call| holds(call, builds_chain))),
    ("gains_space", &Test(|call| holds(call, gains_space))),
    ("supported_by_pawn", &Test(|call| holds(call, |it| (attacks::pawn_attacks(!it.side, it.to) & other_pawns(it)).any()))),
    ("approaches_weak_pawn", &Test(|call| holds(call, approaches_weak_pawn))),
];

/// Files from the nearer edge: 0 to 3.
fn from_edge(square: Square) -> i32 {
    (square.file() as i32).min(7 - square.file() as i32)
}

/// Steps along files and ranks.
fn rook_steps(one: Square, other: Square) -> i32 {
    (one.file().distance(other.file()) + one.rank().distance(other.rank())) as i32
}

fn approaches(step: &Step, squares: Bitboard) -> bool {
    let nearest = |from| squares.into_iter().map(|it| rook_steps(from, it)).min();
    nearest(step.to) < nearest(step.from)
}

fn other_pawns(step: &Step) -> Bitboard {
    (step.board.pawns() & step.own()).without(step.from)
}

/// Whether the enemy has too little left to attack the king.
fn king_may_walk(step: &Step) -> bool {
    let officers = step.board.by_color(!step.side) & !step.board.pawns() & !step.board.kings();
    officers.count() <= 2 && (officers & step.board.queens()).is_empty()
}

fn takes_file_without(step: &Step, pawns: Bitboard) -> bool {
    step.is_by(Role::Rook)
        && step.from.file() != step.to.file()
        && (Bitboard::from_file(step.to.file()) & pawns).without(step.to).is_empty()
}

fn improves_piece(step: &Step) -> bool {
    let (from, to) = (step.from, step.to);
    let develops = step.rank(from) == 1 && from_edge(to) > 0;
    step.is_safe()
        && match step.legal.role() {
            Role::Knight => develops || from_edge(to) > 0 && approaches(step, Bitboard::CENTER),
            Role::Bishop => develops,
            Role::Rook => {
                let pawns = other_pawns(step);
                let was_shut_in = (Bitboard::from_file(from.file()) & pawns).any();
                was_shut_in && takes_file_without(step, pawns)
                    || step.rank(to) == 1 && from_edge(to) == 3 && from_edge(from) < 3
                    || step.rank(to) == 7 && step.rank(from) < 7
            }
            Role::King => {
                let enemy_pawns = step.board.pawns() & !step.own();
                king_may_walk(step)
                    && (approaches(step, Bitboard::CENTER) || approaches(step, enemy_pawns))
            }
            Role::Pawn | Role::Queen => false,
        }
}

/// The squares in the enemy half that the moved piece attacks.
fn activity(step: &Step) -> i32 {
    let reach = step.after().board().attacks_from(step.to).into_iter();
    reach.filter(|square| step.rank(*square) >= 5).count() as i32
}

/// Whether the move neither forces nor flees nor improves its piece.
fn is_idle(step: &Step) -> bool {
    !step.position.threats().own.contains(step.from) && !improves_piece(step) && !is_forcing(step)
}

fn shuffles(step: &Step) -> bool {
    (step.is_by(Role::Rook) || step.is_by(Role::Queen)) && is_idle(step)
}

fn is_aimless(step: &Step) -> bool {
    let after = step.after();
    let zone = step.enemy_king().map(attacks::king_attacks).unwrap_or_default();
    let matters = |square: Square| {
        (zone | after.us()).contains(square) || capturers(after.board(), square).any()
    };
    step.is_by_officer() && !step.new_reach(after.board()).into_iter().any(matters) && is_idle(step)
}

/// Whether the squares of one of `pieces` on the back rank grow as `is_opened` asks.
fn opens_line(step: &Step, pieces: Bitboard, is_opened: fn(usize, usize) -> bool) -> bool {
    let after = step.after();
    let reach =
        |board: &Board, from| (board.attacks_from(from) & !board.by_color(step.side)).count();
    let at_home = pieces & step.own() & after.them() & Bitboard::from(step.side.backrank());
    at_home.into_iter().any(|from| is_opened(reach(step.board, from), reach(after.board(), from)))
}

fn prepares_castling(step: &Step) -> bool {
    let rooks = step.position.chess().castles().castling_rights() & step.own();
    let is_last_in_the_way = |king: Square| {
        let in_the_way = |rook| attacks::between(king, rook) & step.board.occupied();
        rooks.into_iter().any(|rook| in_the_way(rook) == step.from.into())
    };
    step.rank(step.to) > 1 && step.board.king_of(step.side).is_some_and(is_last_in_the_way)
}

fn helps_development(step: &Step) -> bool {
    step.is_safe()
        && (step.is_by(Role::Pawn) && from_edge(step.from) == 3 && step.rank(step.from) == 2
            || prepares_castling(step)
            || opens_line(step, step.board.bishops(), |before, after| {
                before <= 1 && after > before
            }))
}

fn exposes_king(step: &Step) -> bool {
    let walks = step.is_by(Role::King) && !step.legal.is_castle();
    walks && !king_may_walk(step) && !step.position.chess().is_check()
        || weakens_king(step) && !step.legal.is_capture()
        || forfeits_castling(step)
}

fn runs_pawn(step: &Step) -> bool {
    if !step.is_by(Role::Pawn) || step.legal.promotion().is_some_and(|role| role != Role::Queen) {
        return false;
    }
    let after = step.after();
    let (board, file) = (after.board(), Bitboard::from_file(step.to.file()).into_iter());
    let is_free = |at: Square| {
        !board.occupied().contains(at)
            && board.attacks_to(at, !step.side, board.occupied()).is_empty()
    };
    let has_free_path = || file.filter(|at| step.rank(*at) > step.rank(step.to)).all(is_free);
    step.is_safe()
        && (step.rank(step.to) == 8 || is_passed_pawn(board, step.to))
        && (step.rank(step.to) >= 6 || has_free_path())
}

fn is_safe_push(step: &Step) -> bool {
    step.is_by(Role::Pawn) && !step.legal.is_capture() && step.is_safe()
}

fn builds_chain(step: &Step) -> bool {
    let diagonal =
        attacks::pawn_attacks(step.side, step.to) | attacks::pawn_attacks(!step.side, step.to);
    is_safe_push(step) && (diagonal & other_pawns(step)).any()
}

fn gains_space(step: &Step) -> bool {
    let hits = attacks::pawn_attacks(step.side, step.to) & step.board.by_color(!step.side);
    is_safe_push(step) && (step.rank(step.to) >= 5 || hits.any())
}

fn approaches_weak_pawn(step: &Step) -> bool {
    let pawns = step.board.pawns() & !step.own();
    let is_weak = |pawn: &Square| (attacks::pawn_attacks(step.side, *pawn) & pawns).is_empty();
    approaches(step, pawns.into_iter().filter(is_weak).collect())
}
