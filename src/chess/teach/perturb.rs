//! The paper's method: change a few arguments of the example, in classes of growing size.

use std::collections::{BTreeSet, VecDeque};

use itertools::{Itertools, iproduct};
use rand::seq::index;
use shakmaty::{Board, Piece, Role, Square};

use super::feature::{Attribute, Feature, Test};
use super::frame::Features;
use super::scene::{Scene, legal_position};
use super::space::Space;
use super::study::Study;
use crate::chess::rules::Position;
use crate::seed::Random;

/// A class with more examples than this is sampled, so many times.
const MAX_EXHAUSTIVE: usize = 400;
const SAMPLED: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Side,
    Kind,
    Place,
}

/// Arguments that change together: a part of each of some roles.
type Class = BTreeSet<(usize, Part)>;

impl Part {
    /// How many other values it has.
    fn alternatives(self) -> usize {
        match self {
            Self::Side => 1,
            Self::Kind => 5,
            Self::Place => 63,
        }
    }

    fn change(self, (square, piece): &mut (Square, Piece), alternative: usize) {
        match self {
            Self::Side => piece.color = !piece.color,
            Self::Kind => piece.role = Role::ALL[(piece.role as usize + alternative) % 6],
            Self::Place => *square = Square::ALL[(*square as usize + 1 + alternative) % 64],
        }
    }
}

/// The classes still to be explored. It starts with the empty one, whose supersets are level 1.
pub(super) struct Classes {
    waiting: VecDeque<Class>,
    made: BTreeSet<Class>,
    /// The sets of literals about kinds that questions have falsified, each with the number of
    /// knights, since a knight and a pawn falsify the same ones.
    kinds_tried: Vec<(Features, usize)>,
}

impl Default for Classes {
    fn default() -> Self {
        Self {
            waiting: VecDeque::from([Class::new()]),
            made: BTreeSet::new(),
            kinds_tried: Vec::new(),
        }
    }
}

impl Classes {
    /// The next example that falsifies a literal, or `None` when no class is left.
    pub fn question(
        &mut self,
        study: &Study,
        open: impl Fn(Position) -> Option<Scene>,
        random: &mut Random,
    ) -> Option<Position> {
        let space = study.best()?;
        let roles = space.frame.roles(space.specific);
        while let Some(class) = self.waiting.front().cloned() {
            // An argument that has left the head takes its classes with it.
            if class.iter().all(|(role, _)| roles.contains(role)) {
                let size = class
                    .iter()
                    .map(|(_, part)| part.alternatives())
                    .fold(1, usize::saturating_mul);
                let trials =
                    index::sample(random, size, if size > MAX_EXHAUSTIVE { SAMPLED } else { size })
                        .into_iter();
                let examples =
                    trials.filter_map(|trial| perturbed(&study.seed.scene, &roles, &class, trial));
                if let Some(scene) = examples
                    .filter_map(&open)
                    .find(|it| is_telling(space, it, &mut self.kinds_tried))
                {
                    return Some(scene.position);
                }
                for argument in
                    iproduct!([Part::Place, Part::Kind, Part::Side], roles.iter().copied())
                {
                    let larger: Class =
                        class.iter().copied().chain([(argument.1, argument.0)]).collect();
                    if larger != class && self.made.insert(larger.clone()) {
                        self.waiting.push_back(larger);
                    }
                }
            }
            self.waiting.pop_front();
        }
        None
    }
}

/// After a "no", an example must satisfy one of the literals that failed. Or else it must show the
/// same links between other kinds of piece, which is how a second clause comes to light.
fn is_telling(space: &Space, scene: &Scene, kinds_tried: &mut Vec<(Features, usize)>) -> bool {
    let losses = space.frame.losses(space.specific, scene, &|_| false);
    let is_about_kind =
        |it: &Feature| matches!(it.test, Test::Class(..) | Test::Is(Attribute::Kind, _));
    let keeps_links = |lost: &&Features| !space.frame.members(**lost).any(Feature::is_link);
    let kinds =
        losses.iter().find(keeps_links).map(|lost| space.frame.select(*lost, is_about_kind));
    let knights = scene.position.board().knights().count();
    let new_kinds = kinds
        .map(|kinds| (kinds, knights))
        .filter(|it| !it.0.is_empty() && !kinds_tried.contains(it));
    kinds_tried.extend(new_kinds);
    new_kinds.is_some() || space.is_undecided(&losses)
}

/// The `roles` of the example with the class's arguments changed in the way that `trial` numbers.
fn perturbed(
    example: &Scene,
    roles: &[usize],
    class: &Class,
    mut trial: usize,
) -> Option<Position> {
    let mut pieces = example.pieces.clone();
    for &(role, part) in class {
        part.change(&mut pieces[role], trial % part.alternatives());
        trial /= part.alternatives();
    }
    let board: Board = roles.iter().map(|role| pieces[*role]).collect();
    let is_sound = board.occupied().count() == roles.len()
        && (board.kings() & board.white()).count() < 2
        && (board.kings() & board.black()).count() < 2;
    // A king outside the clause stays where it was if it can, and else goes to a corner.
    let homes = |side| match board.king_of(side) {
        Some(square) => vec![square],
        None => {
            let squares = example
                .position
                .board()
                .king_of(side)
                .into_iter()
                .chain(shakmaty::Bitboard::CORNERS);
            squares.filter(|square| board.piece_at(*square).is_none()).collect_vec()
        }
    };
    let turn = example.position.turn();
    iproduct!(homes(turn), homes(!turn), [turn, !turn]).filter(|_| is_sound).find_map(
        |(ours, theirs, mover)| {
            let mut board = board.clone();
            board.set_piece_at(ours, turn.king());
            board.set_piece_at(theirs, (!turn).king());
            legal_position(board, mover)
        },
    )
}
