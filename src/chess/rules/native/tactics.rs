//! Native predicates for the checks, captures and threats that a player sees or overlooks.

use shakmaty::{Bitboard, Board, Chess, Position as _, Role, Square, attacks};

use super::Native::{Relation, Test};
use super::pieces::{capturers, targets};
use super::step::{Step, holds, measure};
use super::{Native, function};
use crate::chess::rules::endpoints;
use crate::chess::rules::lookahead::{after_check, can_mate};
use crate::chess::rules::material::{at_stake, immediate_gain, most_at_stake, played, value};
use crate::chess::rules::threats::en_prise;

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("forcing", &Test(|call| holds(call, is_forcing))),
    ("shortfall", &Relation(&[function(2, |call| measure(call, |it| Some(it.position.shortfalls(true)[it.index].into()))).costly()])),
    ("best_after_captures", &Test(|call| holds(call, |it| it.position.shortfalls(false)[it.index] == 0))),
    ("best_at_a_glance", &Test(|call| holds(call, |it| it.position.glances()[it.index] == 0))),
    ("forces_mate", &Test(|call| holds(call, forces_mate))),
    ("replies", &Relation(&[function(2, |call| measure(call, |it| Some(it.after().legal_moves().len() as i32))).costly()])),
    ("allows_check", &Test(|call| holds(call, |it| has_safe_check(&it.after())))),
    ("prepares_check", &Test(|call| holds(call, |it| it.after().swap_turn().is_ok_and(|next| has_safe_check(&next))))),
    ("new_capture", &Test(|call| holds(call, is_new_capture))),
    ("carries_out_threat", &Test(|call| holds(call, |it| it.legal.is_capture() && it.position.threats().made.contains(it.to)))),
    ("meets_threat", &Test(|call| holds(call, meets_threat))),
    ("ignores_threat", &Test(|call| holds(call, ignores_threat))),
    ("answers_last_move", &Test(|call| holds(call, answers_last_move))),
    ("contests_last_move", &Test(|call| holds(call, contests_last_move))),
    ("plain_blunder", &Test(|call| holds(call, is_plain_blunder))),
    ("hangs_queen", &Test(|call| holds(call, hangs_queen))),
    ("overlooks_distant_piece", &Test(|call| holds(call, overlooks_distant_piece))),
    ("lands_under_pawn", &Test(|call| holds(call, |it| !it.is_by(Role::Pawn) && (capturers(it.after().board(), it.to) & it.board.pawns()).any()))),
    ("holds_square", &Test(|call| holds(call, holds_square))),
    ("abandons_piece", &Test(|call| holds(call, abandons_piece))),
    ("attacks_piece", &Test(|call| holds(call, |it| attacked_officers(it).any()))),
    ("attacks_intruder", &Test(|call| holds(call, |it| it.is_safe() && attacked_officers(it).into_iter().any(|at| it.rank(at) <= 4)))),
    ("attacks_most", &Test(|call| holds(call, |it| value_attacked(it) > 0 && it.is_best_by(value_attacked)))),
    ("lines_up", &Test(|call| holds(call, lines_up))),
    ("joins_king_attack", &Test(|call| holds(call, joins_king_attack))),
];

pub(super) fn is_forcing(step: &Step) -> bool {
    step.is_safe() && {
        let after = step.after();
        step.legal.is_capture()
            || after.is_check()
            || (en_prise(after.board(), !step.side) & !step.position.threats().enemy).any()
    }
}

fn forces_mate(step: &Step) -> bool {
    after_check(step.position.chess(), step.legal)
        .is_some_and(|next| next.legal_moves().iter().all(|reply| can_mate(&played(&next, *reply))))
}

fn has_safe_check(chess: &Chess) -> bool {
    chess.legal_moves().into_iter().any(|legal| {
        after_check(chess, legal)
            .is_some_and(|next| at_stake(next.board(), endpoints(legal).1) <= immediate_gain(legal))
    })
}

fn is_new_capture(step: &Step) -> bool {
    let was_as_good = |earlier: &Board| {
        let is_same = |square| earlier.piece_at(square) == step.board.piece_at(square);
        is_same(step.from) && is_same(step.to) && targets(earlier, step.from).contains(step.to) && {
            let mut board = earlier.clone();
            board.discard_piece_at(step.from);
            board.set_piece_at(step.to, step.legal.role().of(step.side));
            let now = step.position.exchanges()[step.index];
            immediate_gain(step.legal) - at_stake(&board, step.to) >= now.min(1)
        }
    };
    step.legal.is_capture()
        && step.is_safe()
        && !step.position.threats().earlier.as_ref().is_some_and(was_as_good)
}

fn meets_threat(step: &Step) -> bool {
    let fresh = step.position.threats().fresh;
    fresh.any() && step.is_safe() && most_at_stake(step.after().board(), fresh) == 0
}

/// The squares that the piece that has just moved attacks.
fn reach_of_last_move(step: &Step) -> Bitboard {
    step.last_moved().map_or(Bitboard::EMPTY, |square| step.board.attacks_from(square))
}

fn ignores_threat(step: &Step) -> bool {
    let threatened = step.position.threats().own & reach_of_last_move(step);
    threatened.any() && most_at_stake(step.after().board(), threatened) >= 2
}

fn answers_last_move(step: &Step) -> bool {
    let Some(last) = step.last_moved().filter(|_| step.is_safe()) else { return false };
    let attacked = reach_of_last_move(step) & step.own();
    (step.new_reach(step.after().board()) & attacked.with(last)).any()
        || step.to == last
        || attacked.contains(step.from)
}

fn contests_last_move(step: &Step) -> bool {
    step.is_safe()
        && !step.legal.is_capture()
        && (step.new_reach(step.after().board()) & reach_of_last_move(step)).any()
}

fn is_plain_blunder(step: &Step) -> bool {
    step.position.outcomes()[step.index].net_gain < -1 && {
        let after = step.after();
        let is_lost_plainly = |square: Square| {
            let is_plain =
                |from: Square| from.distance(square) == 1 || step.last_moved() == Some(from);
            capturers(after.board(), square).into_iter().any(is_plain)
                && at_stake(after.board(), square) > immediate_gain(step.legal) + 1
        };
        after.them().into_iter().any(is_lost_plainly)
    }
}

fn hangs_queen(step: &Step) -> bool {
    let after = step.after();
    step.legal.capture() != Some(Role::Queen)
        && most_at_stake(after.board(), after.their(Role::Queen)) > 0
}

fn overlooks_distant_piece(step: &Step) -> bool {
    !step.is_safe()
        && capturers(step.after().board(), step.to).into_iter().all(|it| it.distance(step.to) >= 3)
}

fn holds_square(step: &Step) -> bool {
    let after = step.after();
    let count = |side| after.board().attacks_to(step.to, side, after.board().occupied()).count();
    (1..=count(step.side)).contains(&count(!step.side))
}

fn abandons_piece(step: &Step) -> bool {
    let after = step.after();
    let left = step.board.attacks_from(step.from) & !after.board().attacks_from(step.to);
    let mut friends = (left & step.own() & !step.board.kings()).into_iter();
    friends.any(|square| capturers(after.board(), square).any())
}

fn attacked_officers(step: &Step) -> Bitboard {
    step.new_targets(step.after().board()) & !step.board.pawns() & !step.board.kings()
}

fn value_attacked(step: &Step) -> i32 {
    let attacked = targets(step.after().board(), step.to).into_iter();
    attacked.filter_map(|at| step.board.role_at(at)).map(|role| i32::from(value(role))).sum()
}

fn lines_up(step: &Step) -> bool {
    let royal = (step.board.kings() | step.board.queens()) & !step.own();
    let aims =
        |from| attacks::attacks(from, step.legal.role().of(step.side), Bitboard::EMPTY) & royal;
    step.board.sliders().contains(step.from)
        && step.is_safe()
        && (aims(step.to) & !aims(step.from)).any()
}

fn joins_king_attack(step: &Step) -> bool {
    let after = step.after();
    let (board, zone) = (after.board(), step.enemy_king().map(attacks::king_attacks));
    let mut reached = (step.new_reach(board) & zone.unwrap_or_default()).into_iter();
    step.is_safe()
        && reached.any(|at| board.attacks_to(at, step.side, board.occupied()).more_than_one())
}
