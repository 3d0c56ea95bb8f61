//! Native predicates about moves, and about the position as a whole.

use shakmaty::{Bitboard, CastlingSide, Color, Move, Position as _, Role, Square};

use super::Native::{Relation, Successor, Test};
use super::{Native, function, maybe, number, way};
use crate::chess::rules::lookahead::{after_check, gives_mate};
use crate::chess::rules::material::{self, Outcome};
use crate::chess::rules::run::{Call, MoveCode};
use crate::chess::rules::{Position, endpoints};

pub static LEGAL_MOVE: Native = Test(|call| call.move_index().is_some());
pub static MAKE_MOVE: Native =
    Successor(2, |call| call.legal_move().map(|legal| call.position().after(legal)));

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("legal_move", &LEGAL_MOVE),
    ("is_capture", &Test(|call| call.legal_move().is_some_and(Move::is_capture))),
    ("castling_move", &Test(|call| call.legal_move().is_some_and(Move::is_castle))),
    ("gives_check", &Test(|call| call.legal_move().and_then(|it| after_check(call.position().chess(), it)).is_some())),
    ("gives_mate", &Test(|call| call.legal_move().is_some_and(|it| gives_mate(call.position().chess(), it)))),
    ("from_square", &Relation(&[function(1, |call| 1 << MoveCode(call.code(0)).from() as u64).total()])),
    ("to_square", &Relation(&[function(1, |call| 1 << MoveCode(call.code(0)).to() as u64).total()])),
    ("promotion", &Relation(&[function(1, promotion).total()])),
    ("moves_piece", &Relation(&[function(2, |call| maybe(call.legal_move().map(Move::role)))])),
    ("captures", &Relation(&[function(2, |call| maybe(call.legal_move().and_then(Move::capture)))])),
    ("promotes", &Relation(&[function(2, |call| maybe(call.legal_move().and_then(Move::promotion)))])),
    ("exchange", &Relation(&[function(2, exchange)])),
    ("net_gain", &Relation(&[function(2, |call| outcome(call, |it| it.net_gain)).costly()])),
    ("risk", &Relation(&[function(2, |call| outcome(call, |it| it.risk)).costly()])),
    ("threat_size", &Relation(&[function(2, |call| outcome(call, |it| it.threat)).costly()])),
    ("concedes", &Relation(&[function(2, conceded).costly()])),
    ("follows_up", &Relation(&[
        way(3, 1, |call| follow_ups(call, |from, to| (from == call.square(2)).then_some(to))).costly(),
        way(2, 1, |call| follow_ups(call, |from, to| (to == call.square(3)).then_some(from))).costly(),
        way(2, 2, |call| follow_ups(call, |from, _| Some(from))).ignoring(3).costly(),
    ])),
    ("top_exchange", &Relation(&[function(1, top_exchange)])),
    ("top_net_gain", &Relation(&[function(1, top_net_gain).costly()])),

    ("make_move", &MAKE_MOVE),
    ("play", &Successor(3, play)),
    ("pass", &Successor(1, pass)),
    ("remove_piece_at", &Successor(2, |call| Some(call.position().without(call.square(1))))),
    ("can_move", &Relation(&[
        way(2, 6, destinations).costly(),
        way(1, 2, origins).costly(),
        way(1, 20, |call| call.board().occupied().0).ignoring(2),
    ])),

    ("turn", &Relation(&[function(1, |call| maybe(Some(call.position().turn()))).total()])),
    ("checked", &Test(|call| is_check(call.position()))),
    ("checkmate", &Test(|call| is_check(call.position()) && is_stuck(call.position()))),
    ("stalemate", &Test(|call| !is_check(call.position()) && is_stuck(call.position()))),
    ("kingside_castle", &Relation(&[way(1, 2, |call| may_castle(call, CastlingSide::KingSide))])),
    ("queenside_castle", &Relation(&[way(1, 2, |call| may_castle(call, CastlingSide::QueenSide))])),
    ("en_passant", &Relation(&[function(1, |call| maybe(call.position().chess().legal_ep_square()))])),
    ("material", &Relation(&[function(1, |call| number(lead(call))).total()])),
    ("behind_by", &Relation(&[way(1, 60, |call| u64::MAX >> number(-lead(call)).leading_zeros())])),
    ("move_number", &Relation(&[function(1, move_number).total()])),
    ("officers", &Relation(&[function(1, officers).total()])),
    ("just_left", &Relation(&[function(1, |call| maybe(last_move(call).map(|it| endpoints(it).0)))])),
    ("just_moved", &Relation(&[function(1, |call| maybe(last_move(call).map(|it| endpoints(it).1)))])),
    ("just_captured", &Relation(&[function(1, |call| maybe(last_move(call).and_then(Move::capture)))])),
    ("moved_before", &Relation(&[function(1, moved_before)])),
];

fn promotion(call: &Call) -> u64 {
    1 << MoveCode(call.code(0)).promotion().map_or(0, |role| role as u64)
}

fn exchange(call: &Call) -> u64 {
    call.move_index().map_or(0, |index| number(call.position().exchanges()[index]))
}

fn outcome(call: &Call, part: impl Fn(Outcome) -> i8) -> u64 {
    call.move_index().map_or(0, |index| number(part(call.position().outcomes()[index])))
}

fn conceded(call: &Call) -> u64 {
    call.move_index().map_or(0, |index| number(call.position().sequel(index).conceded))
}

fn follow_ups(call: &Call, pick: impl Fn(Square, Square) -> Option<Square>) -> u64 {
    let moves =
        call.move_index().map_or(&[][..], |index| &call.position().sequel(index).follow_ups);
    moves.iter().filter_map(|(from, to)| pick(*from, *to)).collect::<Bitboard>().0
}

fn top_exchange(call: &Call) -> u64 {
    call.position().exchanges().iter().copied().max().map_or(0, number)
}

fn top_net_gain(call: &Call) -> u64 {
    call.position().outcomes().iter().map(|outcome| outcome.net_gain).max().map_or(0, number)
}

fn play(call: &Call) -> Option<Position> {
    let squares = (call.square(1), call.square(2));
    let position = call.position().for_side(call.board().color_at(squares.0)?);
    let is_it = |legal: &&Move| {
        endpoints(**legal) == squares && legal.promotion().is_none_or(|role| role == Role::Queen)
    };
    position.moves().iter().find(is_it).map(|legal| position.after(*legal))
}

fn pass(call: &Call) -> Option<Position> {
    (!is_check(call.position())).then(|| call.position().passed().clone())
}

/// The squares that each legal move of `side` leaves and reaches, whoever is to move.
fn steps<'a>(call: &'a Call, side: Color) -> impl Iterator<Item = (Square, Square)> + 'a {
    call.position().for_side(side).moves().iter().map(|legal| endpoints(*legal))
}

fn destinations(call: &Call) -> u64 {
    let Some(side) = call.board().color_at(call.square(1)) else { return 0 };
    let reached = steps(call, side).filter(|step| step.0 == call.square(1)).map(|step| step.1);
    reached.collect::<Bitboard>().0
}

fn origins(call: &Call) -> u64 {
    let of_interest = |side: &Color| call.board().by_color(*side).0 & call.within != 0;
    let steps = Color::ALL.into_iter().filter(of_interest).flat_map(|side| steps(call, side));
    steps.filter(|step| step.1 == call.square(2)).map(|step| step.0).collect::<Bitboard>().0
}

fn is_check(position: &Position) -> bool {
    let (board, side) = (position.board(), position.turn());
    board.king_of(side).is_some_and(|king| board.attacks_to(king, !side, board.occupied()).any())
}

fn is_stuck(position: &Position) -> bool {
    position.is_possible() && position.moves().is_empty()
}

fn may_castle(call: &Call, wing: CastlingSide) -> u64 {
    let castles = call.position().chess().castles();
    Color::ALL.into_iter().map(|side| u64::from(castles.has(side, wing)) << side as u64).sum()
}

fn lead(call: &Call) -> i32 {
    let side = call.position().turn();
    material::total(call.board(), side) - material::total(call.board(), !side)
}

fn move_number(call: &Call) -> u64 {
    number(call.position().chess().fullmoves().get().min(64) as i32)
}

fn officers(call: &Call) -> u64 {
    let board = call.board();
    number((board.occupied() & !board.pawns() & !board.kings()).count() as i32)
}

fn last_move(call: &Call) -> Option<Move> {
    call.position().last_move()
}

fn moved_before(call: &Call) -> u64 {
    let reached = call.position().own_last_move().map(|earlier| endpoints(earlier).1);
    maybe(reached) & call.board().by_color(call.position().turn()).0
}
