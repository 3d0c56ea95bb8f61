//! Native predicates that need no position: geometry, kinds of piece, numbers and equality.

use shakmaty::{Bitboard, File, Rank, Role, Square, attacks};

use super::Native::{Relation, Set, Test};
use super::{Native, Way, function, number, way};
use crate::chess::rules::material::value;
use crate::chess::rules::run::{Call, MoveCode};

pub static EQUAL: Native =
    Relation(&[function(1, |call| 1 << call.code(0)), function(0, |call| 1 << call.code(1))]);
pub static SAME_SQUARES: Native = Test(|call| call.code(0) == call.code(1));
pub static SAME_POSITION: Native = Test(|call| call.position().is_same(call.position_at(1)));
pub static SAME_MOVE: Native =
    Test(|call| MoveCode(call.code(0)).identity() == MoveCode(call.code(1)).identity());

pub static FILE: Native = Relation(&[
    function(1, |call| number(call.square(0).file() as i32 + 1)).total(),
    way(0, 8, |call| File::try_from(call.number(1) - 1).map_or(0, |it| Bitboard::from(it).0)),
]);
pub static RANK: Native = Relation(&[
    function(1, |call| number(call.square(0).rank() as i32 + 1)).total(),
    way(0, 8, |call| Rank::try_from(call.number(1) - 1).map_or(0, |it| Bitboard::from(it).0)),
]);

const DIFFERENT: &[Way] =
    &[way(1, 120, |call| !(1 << call.code(0))), way(0, 120, |call| !(1 << call.code(1)))];

#[rustfmt::skip]
pub static PREDICATES: &[(&str, &Native)] = &[
    ("different", &Relation(DIFFERENT)),
    ("file", &FILE),
    ("rank", &RANK),
    ("distance", &Relation(&[function(2, |call| number(call.square(0).distance(call.square(1)) as i32)).total()])),
    ("centre_distance", &Relation(&[function(1, |call| number(centre_distance(call.square(0)))).total()])),
    ("light_square", &Relation(&[way(0, 32, |_| Bitboard::LIGHT_SQUARES.0)])),
    ("between", &Relation(&[way(1, 3, |call| attacks::between(call.square(0), call.square(2)).0)])),
    ("sq_between_non_incl", &Set(2, |call| attacks::between(call.square(0), call.square(1)))),
    ("attack_squares", &Set(3, attack_squares)),

    ("color", &Relation(&[way(0, 25, |_| u64::MAX)])),
    ("other_color", &Relation(&[
        function(1, |call| 2 >> call.code(0)),
        function(0, |call| 2 >> call.code(1)),
    ])),
    ("piece_type", &Relation(&[way(0, 25, |_| u64::MAX)])),
    ("straight_slide", &Relation(&[way(0, 25, |_| kinds(&[Role::Rook, Role::Queen]))])),
    ("diagonal_slide", &Relation(&[way(0, 25, |_| kinds(&[Role::Bishop, Role::Queen]))])),
    ("sliding", &Relation(&[way(0, 25, |_| kinds(&[Role::Bishop, Role::Rook, Role::Queen]))])),
    ("all_but_K", &Relation(&[way(0, 25, |_| !kinds(&[Role::King]))])),
    ("piece_value", &Relation(&[function(1, |call| number(value(call.role(0)))).total()])),

    ("less", &Relation(&[
        way(1, 120, |call| u64::MAX << call.code(0) << 1),
        way(0, 120, |call| !(u64::MAX << call.code(1))),
    ])),
    ("at_most", &Relation(&[
        way(1, 120, |call| u64::MAX << call.code(0)),
        way(0, 120, |call| !(u64::MAX << call.code(1) << 1)),
    ])),
];

#[inline]
fn kinds(roles: &[Role]) -> u64 {
    roles.iter().map(|role| 1 << *role as u64).sum()
}

/// King steps to the nearest of d4, d5, e4 and e5.
fn centre_distance(square: Square) -> i32 {
    let from_middle = |line: i32| (3 - line).max(line - 4);
    from_middle(square.file() as i32).max(from_middle(square.rank() as i32))
}

fn attack_squares(call: &Call) -> Bitboard {
    attacks::attacks(call.square(0), call.role(1).of(call.side(2)), Bitboard::EMPTY)
}
