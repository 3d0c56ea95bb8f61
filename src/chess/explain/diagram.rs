//! A board as text.

use shakmaty::{Bitboard, Board, File, Rank, Square};

/// The board from White's side, White in capitals, with the `marked` squares in brackets.
pub fn diagram(board: &Board, marked: Bitboard) -> String {
    let cell = |square: Square| {
        let symbol = board.piece_at(square).map_or('.', |piece| piece.char());
        if marked.contains(square) { format!("[{symbol}]") } else { format!(" {symbol} ") }
    };
    let row = |rank: Rank| {
        let cells = File::ALL.map(|file| cell(Square::from_coords(file, rank))).concat();
        format!("{rank} {}\n", cells.trim_end())
    };
    Rank::ALL.into_iter().rev().map(row).collect::<String>() + "   a  b  c  d  e  f  g  h"
}
