//! Native predicates about a move's main line, and about what confines a piece.

use shakmaty::{Bitboard, Board, Move, Role, Square, attacks};

use super::Native::{Relation, Successor};
use super::{Native, function, maybe, number, way};
use crate::chess::rules::main_line::MainLine;
use crate::chess::rules::run::Call;
use crate::chess::rules::{Position, endpoints};

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("reply_from", &Relation(&[function(2, |call| maybe(squares(call, |line| line.reply).map(|it| it.0)))])),
    ("reply_to", &Relation(&[function(2, |call| maybe(squares(call, |line| line.reply).map(|it| it.1)))])),
    ("follow_up_from", &Relation(&[function(2, |call| maybe(squares(call, |line| line.follow_up).map(|it| it.0)))])),
    ("follow_up_to", &Relation(&[function(2, |call| maybe(squares(call, |line| line.follow_up).map(|it| it.1)))])),
    ("after_reply", &Successor(2, |call| after(call, |line| Some([line.reply?])))),
    ("after_follow_up", &Successor(2, |call| after(call, |line| Some([line.reply?, line.follow_up?])))),

    ("king_square", &Relation(&[function(1, |call| maybe(call.board().king_of(call.position().turn())))])),
    ("barred_from", &Relation(&[
        way(2, 2, |call| barred(call.board(), call.square(1)).0),
        way(1, 1, |call| call.filter(shields(call.board()), |from| barred(call.board(), from).contains(call.square(2)))),
        way(1, 1, |call| shields(call.board()).0).ignoring(2),
    ])),
    ("sheltered", &Relation(&[way(1, 4, |call| call.filter(call.board().occupied(), |at| is_sheltered(call.board(), at))).costly()])),
    ("attacked_in_front", &Relation(&[way(1, 12, |call| call.filter(call.board().occupied(), |at| is_attacked_in_front(call.board(), at))).costly()])),
    ("open_beside", &Relation(&[
        function(2, open_beside),
        way(1, 24, |call| call.board().occupied().0).ignoring(2),
    ])),
    ("same_square", &Relation(&[function(1, |call| 1 << call.code(0)), function(0, |call| 1 << call.code(1))])),
];

fn squares(call: &Call, which: fn(MainLine) -> Option<Move>) -> Option<(Square, Square)> {
    which(call.position().main_line(call.move_index()?)).map(endpoints)
}

fn after<const N: usize>(
    call: &Call,
    moves: fn(MainLine) -> Option<[Move; N]>,
) -> Option<Position> {
    let (position, index) = (call.position(), call.move_index()?);
    let moves = moves(position.main_line(index))?;
    let mut reached = position.after(position.moves()[index]);
    moves.into_iter().for_each(|legal| reached.play(legal));
    Some(reached)
}

/// The pieces that alone stand between their king and an enemy piece that aims at it.
fn shields(board: &Board) -> Bitboard {
    let mut found = Bitboard::EMPTY;
    for king in board.kings() {
        let own = if board.white().contains(king) { board.white() } else { board.black() };
        let straight = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens();
        let slanted = attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens();
        for slider in (straight | slanted) & !own {
            let in_the_way = attacks::between(king, slider) & board.occupied();
            found |= if in_the_way.more_than_one() { Bitboard::EMPTY } else { in_the_way & own };
        }
    }
    found
}

/// The squares, empty or the enemy's, that the piece on `from` attacks off the line that it shields.
fn barred(board: &Board, from: Square) -> Bitboard {
    let side = board.color_at(from).filter(|_| shields(board).contains(from));
    let Some((side, king)) = side.zip(side.and_then(|side| board.king_of(side))) else {
        return Bitboard::EMPTY;
    };
    let is_pawn = board.role_at(from) == Some(Role::Pawn);
    let open = if is_pawn { board.by_color(!side) } else { !board.by_color(side) };
    board.attacks_from(from) & open & !attacks::ray(king, from)
}

/// The two or three squares next to the piece on `square`, on the rank ahead of it.
fn in_front(board: &Board, square: Square) -> Bitboard {
    let ahead = board.color_at(square).and_then(|side| square.rank().offset(side.fold_wb(1, -1)));
    ahead.map_or(Bitboard::EMPTY, |rank| attacks::king_attacks(square) & Bitboard::from(rank))
}

fn is_sheltered(board: &Board, square: Square) -> bool {
    let front = in_front(board, square);
    front.any() && board.color_at(square).is_some_and(|side| front.is_subset(board.by_color(side)))
}

fn is_attacked_in_front(board: &Board, square: Square) -> bool {
    board.color_at(square).is_some_and(|side| {
        let is_attacked = |at| board.attacks_to(at, !side, board.occupied()).any();
        in_front(board, square).into_iter().any(is_attacked)
    })
}

fn open_beside(call: &Call) -> u64 {
    let (board, square) = (call.board(), call.square(1));
    let open = |side| (attacks::king_attacks(square) & !board.by_color(side)).count() as i32;
    board.color_at(square).map_or(0, |side| number(open(side)))
}
