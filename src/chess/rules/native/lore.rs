//! Native predicates for what a coach notices about a move: attention, activity and king safety.

use shakmaty::{Bitboard, Board, Chess, File, Move, Position as _, Rank, Role, Square, attacks};

use super::Native;
use super::Native::Test;
use super::pieces::{beyond, capturers, is_worth_taking, targets};
use super::step::{Step, holds};
use crate::chess::rules::endpoints;
use crate::chess::rules::lookahead::can_mate;
use crate::chess::rules::material::value;

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("newly_possible", &Test(|call| holds(call, newly_possible))),
    ("near_last_move", &Test(|call| holds(call, |it| lands_near(it, it.position.last_move())))),
    ("near_own_last_move", &Test(|call| holds(call, |it| lands_near(it, it.position.own_last_move())))),
    ("goes_back", &Test(|call| holds(call, |it| it.position.own_last_move().map(endpoints) == Some((it.to, it.from))))),
    ("gains_mobility", &Test(|call| holds(call, gains_mobility))),
    ("frees_bishop", &Test(|call| holds(call, frees_bishop))),
    ("weakens_king", &Test(|call| holds(call, weakens_king))),
    ("forfeits_castling", &Test(|call| holds(call, forfeits_castling))),
    ("eyes_king", &Test(|call| holds(call, eyes_king))),
    ("threatens_mate", &Test(|call| holds(call, threatens_mate))),
    ("makes_new_threat", &Test(|call| holds(call, makes_new_threat))),
    ("makes_fork", &Test(|call| holds(call, makes_fork))),
    ("makes_pin", &Test(|call| holds(call, makes_pin))),
    ("uncovers_attack", &Test(|call| holds(call, uncovers_attack))),
    ("attacks_queen", &Test(|call| holds(call, |it| (it.new_targets(it.after().board()) & it.board.queens()).any()))),
    ("adds_attacker", &Test(|call| holds(call, adds_attacker))),
    ("adds_defender", &Test(|call| holds(call, adds_defender))),
    ("captures_attacker", &Test(|call| holds(call, captures_attacker))),
    ("offers_trade", &Test(|call| holds(call, offers_trade))),
    ("lands_under_cheaper", &Test(|call| holds(call, lands_under_cheaper))),
    ("flees_cheaper", &Test(|call| holds(call, |it| has_cheaper_attacker(it.board, it.from)))),
    ("approaches_pawns", &Test(|call| holds(call, approaches_pawns))),
];

fn lands_near(step: &Step, earlier: Option<Move>) -> bool {
    earlier.is_some_and(|it| endpoints(it).1.distance(step.to) <= 2)
}

fn newly_possible(step: &Step) -> bool {
    let path = attacks::between(step.from, step.to).with(step.to);
    let earlier = [step.position.last_move(), step.position.own_last_move()];
    let opened = |(left, reached)| path.contains(left) || [step.from, step.to].contains(&reached);
    earlier.into_iter().flatten().map(endpoints).any(opened)
}

fn gains_mobility(step: &Step) -> bool {
    let reach =
        |board: &Board, from| (board.attacks_from(from) & !board.by_color(step.side)).count();
    step.legal.role() != Role::Pawn
        && reach(step.after().board(), step.to) > reach(step.board, step.from)
}

fn frees_bishop(step: &Step) -> bool {
    let at_home = step.board.bishops() & step.own() & Bitboard::from(step.side.backrank());
    step.legal.role() == Role::Pawn
        && (attacks::pawn_attacks(!step.side, step.from) & at_home).any()
}

pub(super) fn weakens_king(step: &Step) -> bool {
    let is_sheltered = |king: Square| {
        king.rank() == step.side.backrank()
            && ![File::D, File::E].contains(&king.file())
            && king.file().distance(step.from.file()) <= 1
            && step.side.relative_rank(step.from.rank()) <= Rank::Third
    };
    step.legal.role() == Role::Pawn && step.board.king_of(step.side).is_some_and(is_sheltered)
}

pub(super) fn forfeits_castling(step: &Step) -> bool {
    let rights = |chess: &Chess| (chess.castles().castling_rights() & step.own()).count();
    !step.legal.is_castle() && rights(&step.after()) < rights(step.position.chess())
}

fn eyes_king(step: &Step) -> bool {
    let zone = step.board.king_of(!step.side).map_or(Bitboard::EMPTY, attacks::king_attacks);
    let pressure = |board: &Board, from| (board.attacks_from(from) & zone).count();
    pressure(step.after().board(), step.to) > pressure(step.board, step.from)
}

fn threatens_mate(step: &Step) -> bool {
    step.after().swap_turn().is_ok_and(|next| can_mate(&next))
}

fn makes_new_threat(step: &Step) -> bool {
    let after = step.after();
    let mut attacked = (step.new_targets(after.board()) & !step.board.kings()).into_iter();
    attacked.any(|target| is_worth_taking(after.board(), step.to, target))
}

fn makes_fork(step: &Step) -> bool {
    let after = step.after();
    let pieces = (targets(after.board(), step.to) & !step.board.pawns()).into_iter();
    pieces.filter(|target| is_worth_taking(after.board(), step.to, *target)).count() > 1
}

fn makes_pin(step: &Step) -> bool {
    let after = step.after();
    let board = after.board();
    let royal = (board.kings() | board.queens()) & board.by_color(!step.side);
    let mut fronts = (step.new_targets(board) & !board.pawns() & !board.kings()).into_iter();
    fronts.any(|front| beyond(board, step.to, front).is_some_and(|back| royal.contains(back)))
}

fn uncovers_attack(step: &Step) -> bool {
    let after = step.after();
    let uncovered = |from| targets(after.board(), from) & !targets(step.board, from);
    let mut sliders = (step.board.sliders() & step.own()).without(step.from).into_iter();
    sliders.any(|from| (uncovered(from) & !step.board.pawns()).any())
}

fn adds_attacker(step: &Step) -> bool {
    let after = step.after();
    let mut attacked = step.new_targets(after.board()).into_iter();
    attacked.any(|target| capturers(after.board(), target).more_than_one())
}

fn adds_defender(step: &Step) -> bool {
    let after = step.after();
    let reached = after.board().attacks_from(step.to) & !step.board.attacks_from(step.from);
    let mut defended = (reached & step.own() & !step.board.kings()).into_iter();
    defended.any(|square| capturers(after.board(), square).any())
}

fn captures_attacker(step: &Step) -> bool {
    let mut attacked = targets(step.board, step.to).into_iter();
    attacked.any(|target| is_worth_taking(step.board, step.to, target))
}

fn offers_trade(step: &Step) -> bool {
    let after = step.after();
    let alike = after.board().by_role(step.legal.role());
    !step.legal.is_capture() && (capturers(after.board(), step.to) & alike).any()
}

fn has_cheaper_attacker(board: &Board, square: Square) -> bool {
    let worth = |square| board.role_at(square).map(value);
    !board.kings().contains(square)
        && capturers(board, square).into_iter().any(|from| worth(from) < worth(square))
}

fn lands_under_cheaper(step: &Step) -> bool {
    has_cheaper_attacker(step.after().board(), step.to)
}

fn approaches_pawns(step: &Step) -> bool {
    let pawns = step.board.pawns() & !step.own();
    let nearest = |from: Square| pawns.into_iter().map(|pawn| pawn.distance(from)).min();
    nearest(step.to) < nearest(step.from)
}
