//! Native predicates about the pieces on the board, whoever is to move.

use shakmaty::attacks::{self, bishop_attacks, rook_attacks};
use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::Native::{Relation, Test};
use super::{Native, function, maybe, number, way};
use crate::chess::rules::material::{at_stake, value};
use crate::chess::rules::run::Call;

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("kind_at", &Relation(&[
        function(2, |call| maybe(call.board().role_at(call.square(1)))),
        way(1, 4, |call| call.board().by_role(call.role(2)).0),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("side_at", &Relation(&[
        function(2, |call| maybe(call.board().color_at(call.square(1)))),
        way(1, 12, |call| call.board().by_color(call.side(2)).0),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("own_piece", &Relation(&[way(1, 12, |call| call.board().by_color(call.position().turn()).0)])),
    ("enemy_piece", &Relation(&[way(1, 12, |call| call.board().by_color(!call.position().turn()).0)])),
    ("is_empty", &Test(|call| call.board().occupied().0 & call.code(1) == 0)),
    ("worth_more", &Relation(&[
        way(1, 8, |call| compared(call.board(), call.square(2), |other, this| other > this).0),
        way(2, 12, |call| compared(call.board(), call.square(1), |other, this| other < this).0),
        way(1, 24, occupied).ignoring(2),
    ])),

    ("can_attack", &Relation(&[
        way(2, 6, |call| call.board().attacks_from(call.square(1)).0),
        way(1, 3, |call| attackers(call.board(), call.square(2)).0),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("can_capture", &Relation(&[
        way(2, 2, |call| targets(call.board(), call.square(1)).0),
        way(1, 2, |call| capturers(call.board(), call.square(2)).0),
        way(1, 24, occupied).ignoring(2),
        way(2, 24, occupied).ignoring(1),
    ])),
    ("defends", &Relation(&[
        way(2, 2, |call| friends(call, 1, call.board().attacks_from(call.square(1)))),
        way(1, 2, |call| friends(call, 2, attackers(call.board(), call.square(2)))),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("threatens", &Relation(&[
        way(2, 2, threatened).costly(),
        way(1, 2, threatening).costly(),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("is_attacked", &Relation(&[
        way(2, 3, attacking_pieces),
        way(1, 16, attacked_squares),
    ])),
    ("lined_up", &Relation(&[
        function(3, |call| maybe(beyond(call.board(), call.square(1), call.square(2)))),
        way(2, 3, |call| (slides(call.board(), call.square(1)) & call.board().occupied()).0).ignoring(3),
        way(1, 2, |call| (attackers(call.board(), call.square(2)) & call.board().sliders()).0).ignoring(3),
        way(1, 8, |call| call.board().sliders().0).ignoring(2).ignoring(3),
    ])),

    ("attacked", &Relation(&[way(1, 6, |call| pieces(call, |board, at| capturers(board, at).any())).costly()])),
    ("defended", &Relation(&[way(1, 20, |call| pieces(call, is_defended)).costly()])),
    ("en_prise", &Relation(&[way(1, 5, |call| pieces(call, |board, at| at_stake(board, at) > 0)).costly()])),
    ("at_stake", &Relation(&[
        function(2, stake).costly(),
        way(1, 24, occupied).ignoring(2),
    ])),
    ("safe_square", &Relation(&[way(2, 40, safe_squares).costly()])),
    ("passed_pawn", &Relation(&[way(1, 5, |call| pieces(call, is_passed_pawn)).costly()])),
    ("open_file", &Relation(&[way(1, 20, open_files)])),
    ("relative_rank", &Relation(&[function(2, relative_rank).total()])),
];

fn occupied(call: &Call) -> u64 {
    call.board().occupied().0
}

fn pieces(call: &Call, test: impl Fn(&Board, Square) -> bool) -> u64 {
    let board = call.board();
    call.filter(board.occupied(), |square| test(board, square))
}

/// The pieces of either side that attack `square`.
fn attackers(board: &Board, square: Square) -> Bitboard {
    board.attacks_to(square, Color::White, board.occupied())
        | board.attacks_to(square, Color::Black, board.occupied())
}

/// The enemy pieces that the piece on `from` attacks.
#[inline]
pub(super) fn targets(board: &Board, from: Square) -> Bitboard {
    board.piece_at(from).map_or(Bitboard::EMPTY, |piece| {
        attacks::attacks(from, piece, board.occupied()) & board.by_color(!piece.color)
    })
}

/// The enemy pieces that attack the piece on `to`.
pub(super) fn capturers(board: &Board, to: Square) -> Bitboard {
    board.color_at(to).map_or(Bitboard::EMPTY, |side| board.attacks_to(to, !side, board.occupied()))
}

/// Those of `squares` with a piece of the same side as the one on the argument `of`.
fn friends(call: &Call, of: usize, squares: Bitboard) -> u64 {
    call.board()
        .color_at(call.square(of))
        .map_or(0, |side| (squares & call.board().by_color(side)).0)
}

/// The pieces whose value stands in `relation` to that of the piece on `square`.
fn compared(board: &Board, square: Square, relation: impl Fn(i8, i8) -> bool) -> Bitboard {
    let Some(this) = board.role_at(square) else { return Bitboard::EMPTY };
    let roles = Role::ALL.into_iter().filter(|other| relation(value(*other), value(this)));
    roles.fold(Bitboard::EMPTY, |all, role| all | board.by_role(role))
}

/// A defender behind an attacker counts, since it can recapture.
fn is_defended(board: &Board, square: Square) -> bool {
    let in_the_way = capturers(board, square) & board.sliders();
    let occupied = board.occupied() & !in_the_way;
    board.color_at(square).is_some_and(|side| board.attacks_to(square, side, occupied).any())
}

pub(super) fn is_worth_taking(board: &Board, from: Square, to: Square) -> bool {
    board.role_at(to).map(value) > board.role_at(from).map(value) || !is_defended(board, to)
}

fn threatened(call: &Call) -> u64 {
    let (board, from) = (call.board(), call.square(1));
    call.filter(targets(board, from), |to| is_worth_taking(board, from, to))
}

fn threatening(call: &Call) -> u64 {
    let (board, to) = (call.board(), call.square(2));
    call.filter(capturers(board, to), |from| is_worth_taking(board, from, to))
}

fn attacking_pieces(call: &Call) -> u64 {
    let pieces = attackers(call.board(), call.square(1)).into_iter();
    pieces.fold(0, |all, from| all | maybe(call.board().piece_at(from)))
}

fn attacked_squares(call: &Call) -> u64 {
    let pieces = call.board().by_piece(call.piece(2)).into_iter();
    pieces.fold(0, |all, from| all | call.board().attacks_from(from).0)
}

/// The squares that a bishop, rook or queen on `from` attacks, with `occupied` in its way.
fn slides_past(board: &Board, from: Square, occupied: Bitboard) -> Bitboard {
    let along = |movers: Bitboard, reach: fn(Square, Bitboard) -> Bitboard| {
        if movers.contains(from) { reach(from, occupied) } else { Bitboard::EMPTY }
    };
    along(board.rooks_and_queens(), rook_attacks)
        | along(board.bishops_and_queens(), bishop_attacks)
}

fn slides(board: &Board, from: Square) -> Bitboard {
    slides_past(board, from, board.occupied())
}

/// The piece that the slider on `from` would attack, were it not for the one on `front`.
pub(super) fn beyond(board: &Board, from: Square, front: Square) -> Option<Square> {
    let uncovered =
        slides_past(board, from, board.occupied().without(front)) & !slides(board, from);
    (uncovered & board.occupied()).first()
}

fn stake(call: &Call) -> u64 {
    let (board, square) = (call.board(), call.square(1));
    if board.occupied().contains(square) { number(at_stake(board, square)) } else { 0 }
}

fn safe_squares(call: &Call) -> u64 {
    let (board, enemy) = (call.board(), !call.side(1));
    call.filter(Bitboard::FULL, |square| {
        board.attacks_to(square, enemy, board.occupied()).is_empty()
    })
}

pub(super) fn is_passed_pawn(board: &Board, square: Square) -> bool {
    let Some(pawn) = board.piece_at(square).filter(|piece| piece.role == Role::Pawn) else {
        return false;
    };
    let progress = |at: Square| pawn.color.relative_rank(at.rank());
    let stops = |enemy: Square| {
        enemy.file().distance(square.file()) <= 1 && progress(enemy) > progress(square)
    };
    !board.by_piece((!pawn.color).pawn()).into_iter().any(stops)
}

fn open_files(call: &Call) -> u64 {
    let pawns = call.board().by_piece(call.position().turn().pawn());
    pawns.into_iter().fold(u64::MAX, |open, pawn| open & !Bitboard::from_file(pawn.file()).0)
}

fn relative_rank(call: &Call) -> u64 {
    number(call.position().turn().relative_rank(call.square(1).rank()) as i32 + 1)
}
