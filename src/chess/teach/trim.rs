//! Questions that take a crowded example down to the pieces that matter.

use itertools::Itertools;
use shakmaty::{Bitboard, Board, Square};

use super::scene::legal_position;
use crate::chess::rules::Position;

/// An example of this many pieces is studied as it is.
const SMALL: usize = 5;

/// `example` without some of its pieces: the first such position that `is_open` accepts. The idle
/// pieces go first, then halves, quarters and so on.
pub(super) fn question(
    example: &Position,
    is_open: impl Fn(&Position) -> bool,
) -> Option<Position> {
    let board = example.board();
    if board.occupied().count() <= SMALL {
        return None;
    }
    let pieces = (board.occupied() & !board.kings())
        .into_iter()
        .sorted_by_key(|it| is_engaged(board, *it))
        .collect_vec();
    let idle: Bitboard =
        pieces.iter().copied().filter(|square| !is_engaged(board, *square)).collect();
    let sizes = std::iter::successors(Some(pieces.len().div_ceil(2)), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    let chunks =
        sizes.flat_map(|size| pieces.chunks(size).map(|chunk| chunk.iter().copied().collect()));
    let without = |removed: Bitboard| {
        legal_position(
            board.iter().filter(|(square, _)| !removed.contains(*square)).collect(),
            example.turn(),
        )
    };
    [idle]
        .into_iter()
        .chain(chunks)
        .filter(|removed| removed.any())
        .filter_map(without)
        .find(is_open)
}

/// Whether the piece attacks an enemy piece or is attacked by one.
fn is_engaged(board: &Board, square: Square) -> bool {
    board.color_at(square).is_some_and(|side| {
        let contacts =
            board.attacks_from(square) | board.attacks_to(square, !side, board.occupied());
        (contacts & board.by_color(!side)).any()
    })
}
