//! A legal move in its position, as the predicates about what a coach notices see it.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Role, Square};

use super::pieces::targets;
use crate::chess::rules::material::played;
use crate::chess::rules::run::Call;
use crate::chess::rules::{Position, endpoints};

pub(super) struct Step<'a> {
    pub position: &'a Position,
    pub board: &'a Board,
    pub side: Color,
    pub index: usize,
    pub legal: Move,
    pub from: Square,
    pub to: Square,
}

pub(super) fn holds(call: &Call, test: fn(&Step) -> bool) -> bool {
    call.move_index().is_some_and(|index| test(&Step::new(call.position(), index)))
}

/// The set of one number that is measured on the move.
pub(super) fn measure(call: &Call, of: fn(&Step) -> Option<i32>) -> u64 {
    let value = call.move_index().and_then(|index| of(&Step::new(call.position(), index)));
    value.map_or(0, super::number)
}

impl<'a> Step<'a> {
    fn new(position: &'a Position, index: usize) -> Self {
        let (legal, board, side) = (position.moves()[index], position.board(), position.turn());
        let (from, to) = endpoints(legal);
        Self { position, board, side, index, legal, from, to }
    }

    pub fn after(&self) -> Chess {
        played(self.position.chess(), self.legal)
    }

    pub fn own(&self) -> Bitboard {
        self.board.by_color(self.side)
    }

    pub fn enemy_king(&self) -> Option<Square> {
        self.board.king_of(!self.side)
    }

    pub fn is_by(&self, role: Role) -> bool {
        self.legal.role() == role
    }

    /// Whether a knight, bishop, rook or queen moves.
    pub fn is_by_officer(&self) -> bool {
        !self.is_by(Role::Pawn) && !self.is_by(Role::King)
    }

    /// Whether it loses nothing in the exchange on its square.
    pub fn is_safe(&self) -> bool {
        self.position.exchanges()[self.index] >= 0
    }

    /// From 1 to 8, as the mover sees the board.
    pub fn rank(&self, square: Square) -> i32 {
        self.side.relative_rank(square.rank()) as i32 + 1
    }

    /// Where the opponent's last move ended.
    pub fn last_moved(&self) -> Option<Square> {
        self.position.last_move().map(|it| endpoints(it).1)
    }

    /// The squares that the moved piece attacks on the board `after`, and did not before.
    pub fn new_reach(&self, after: &Board) -> Bitboard {
        after.attacks_from(self.to) & !self.board.attacks_from(self.from)
    }

    /// The enemy pieces on those.
    pub fn new_targets(&self, after: &Board) -> Bitboard {
        targets(after, self.to) & !targets(self.board, self.from)
    }

    /// The safe moves of the same piece, which may include this one.
    pub fn alternatives(&self) -> impl Iterator<Item = Self> {
        let moves = self.position.moves().iter().enumerate();
        let of_piece = moves.filter(|(_, other)| other.from() == Some(self.from));
        of_piece.map(|(index, _)| Self::new(self.position, index)).filter(Self::is_safe)
    }

    /// Whether it is safe, and no safe move of the same piece has more `merit`. A pawn has no choice.
    pub fn is_best_by(&self, merit: impl Fn(&Self) -> i32) -> bool {
        !self.is_by(Role::Pawn) && self.is_safe() && {
            let own = merit(self);
            self.alternatives().all(|other| other.index == self.index || merit(&other) <= own)
        }
    }
}
