//! A small position with the truth of every relation in it, now and after each move.

use std::cell::OnceCell;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use shakmaty::{Board, CastlingMode, Chess, Color, FromSetup, Piece, Setup, Square};

use super::relation::{MAX_ARITY, Relation, Slot};
use crate::chess::rules::{Position, Value, endpoints};

pub(super) const MAX_PIECES: usize = 8;

/// Pieces are known by their index in `pieces`.
pub(super) struct Scene {
    pub position: Position,
    pub pieces: Vec<(Square, Piece)>,
    pub now: Facts,
    relations: Rc<[Relation]>,
    moves: OnceCell<Vec<After>>,
}

/// The scene after one legal move.
pub(super) struct After {
    pub mover: usize,
    pub captured: Option<usize>,
    pub facts: Facts,
}

pub(super) struct Facts(FixedBitSet);

impl Facts {
    /// `squares` says where each piece stands in `position`.
    fn new<'a>(
        relations: impl Iterator<Item = (usize, &'a Relation)>,
        position: &Position,
        squares: &[Square],
    ) -> Self {
        let mut facts = FixedBitSet::new();
        for (number, relation) in relations {
            for answer in relation.query.answers(position) {
                let places =
                    answer.iter().zip(&relation.slots).filter(|it| matches!(it.1, Slot::Square(_)));
                let piece = |(value, _): (&Value, _)| {
                    squares.iter().position(|it| *value == Value::Constant((*it).into()))
                };
                if let Some(pieces) = places.map(piece).collect::<Option<Vec<_>>>() {
                    facts.grow_and_insert(Self::index(number, pieces));
                }
            }
        }
        Self(facts)
    }

    fn index(relation: usize, pieces: impl IntoIterator<Item = usize>) -> usize {
        let tuple = pieces.into_iter().fold(0, |index, piece| index * MAX_PIECES + piece);
        relation * MAX_PIECES.pow(MAX_ARITY as u32) + tuple
    }

    pub fn contains(&self, relation: usize, pieces: impl IntoIterator<Item = usize>) -> bool {
        self.0.contains(Self::index(relation, pieces))
    }
}

impl Scene {
    /// `None` if there are too many pieces.
    pub fn new(position: Position, relations: &Rc<[Relation]>) -> Option<Self> {
        let pieces: Vec<_> = position.board().iter().collect();
        let squares: Vec<_> = pieces.iter().map(|piece| piece.0).collect();
        (pieces.len() <= MAX_PIECES).then(|| Self {
            now: Facts::new(relations.iter().enumerate(), &position, &squares),
            position,
            pieces,
            relations: relations.clone(),
            moves: OnceCell::new(),
        })
    }

    pub fn moves(&self) -> &[After] {
        let after = |&legal| {
            let (from, to) = endpoints(legal);
            let mut squares: Vec<_> = self.pieces.iter().map(|piece| piece.0).collect();
            let [mover, captured] =
                [from, to].map(|square| squares.iter().position(|it| *it == square));
            let mover = mover.expect("a piece moves");
            captured.inspect(|captured| squares[*captured] = from);
            squares[mover] = to;
            let used = self.relations.iter().enumerate().filter(|it| it.1.priors[2..] != [0.0; 2]);
            After {
                mover,
                captured,
                facts: Facts::new(used, &self.position.after(legal), &squares),
            }
        };
        self.moves.get_or_init(|| self.position.moves().iter().map(after).collect())
    }
}

/// The position, if it is legal.
pub(super) fn legal_position(board: Board, turn: Color) -> Option<Position> {
    let setup = Setup { board, turn, ..Setup::empty() };
    Chess::from_setup(setup, CastlingMode::Standard).ok().map(Position::from)
}
