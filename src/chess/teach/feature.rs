//! The literals that describe an example. Each piece of the example is a *role*, which any piece
//! of another position may play.

use arrayvec::ArrayVec;
use itertools::{Itertools, iproduct};
use shakmaty::{Piece, Role, Square};
use strum::VariantArray;

use super::Method;
use super::relation::{MAX_ARITY, Relation};
use super::scene::{After, Scene};

pub(super) const MAX_ROLES: usize = 6;

/// The piece that plays each role, if any does.
pub(super) type Cast = [Option<usize>; MAX_ROLES];

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Attribute {
    Side,
    Kind,
    File,
    Rank,
}

impl Attribute {
    /// Black is 0 and White 1; kinds, files and ranks count from 1.
    pub fn of(self, (square, piece): (Square, Piece)) -> u8 {
        match self {
            Self::Side => piece.color as u8,
            Self::Kind => piece.role as u8,
            Self::File => square.file() as u8 + 1,
            Self::Rank => square.rank() as u8 + 1,
        }
    }
}

/// The paper's classes of pieces, each with the chance that a concept needs it.
const CLASSES: [(&str, &[Role], f64); 4] = {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    [
        ("all_but_K", &[Pawn, Knight, Bishop, Rook, Queen], 0.15),
        ("sliding_piece", &[Bishop, Rook, Queen], 0.02),
        ("straight_slide", &[Rook, Queen], 0.012),
        ("diagonal_slide", &[Bishop, Queen], 0.012),
    ]
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Present,
    Is(Attribute, u8),
    IsNot(Role),
    Class(&'static str, &'static [Role]),
    ToMove(bool),
    Same(Attribute),
    Enemies,
    Captured,
    Related { relation: usize, after_move: bool, holds: bool },
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Feature {
    pub test: Test,
    pub roles: ArrayVec<usize, MAX_ARITY>,
    /// The chance that a concept needs it.
    pub prior: f64,
}

impl Feature {
    /// It is false if nobody plays one of its roles.
    pub fn holds(&self, scene: &Scene, after: Option<&After>, cast: &Cast) -> bool {
        let mut players = [0; MAX_ARITY];
        for (player, role) in players.iter_mut().zip(&self.roles) {
            let Some(piece) = cast[*role] else { return false };
            *player = piece;
        }
        let (first, second) = (scene.pieces[players[0]], scene.pieces[players[1]]);
        let players = players.into_iter().take(self.roles.len());
        match self.test {
            Test::Present => true,
            Test::Is(attribute, value) => attribute.of(first) == value,
            Test::IsNot(kind) => first.1.role != kind,
            Test::Class(_, kinds) => kinds.contains(&first.1.role),
            Test::ToMove(to_move) => (first.1.color == scene.position.turn()) == to_move,
            Test::Same(attribute) => attribute.of(first) == attribute.of(second),
            Test::Enemies => first.1.color != second.1.color,
            Test::Captured => after.is_some_and(|after| after.captured == cast[self.roles[0]]),
            Test::Related { relation, after_move: false, holds } => {
                scene.now.contains(relation, players) == holds
            }
            Test::Related { relation, holds, .. } => after.is_some_and(|after| {
                // As in the clause, a captured piece cannot act, and its square now holds the mover.
                if holds && after.captured == cast[self.roles[0]] {
                    return false;
                }
                let players = players
                    .map(|piece| if after.captured == Some(piece) { after.mover } else { piece });
                after.facts.contains(relation, players) == holds
            }),
        }
    }

    /// Whether it says that pieces bear on each other.
    pub fn is_link(&self) -> bool {
        matches!(self.test, Test::Captured | Test::Related { holds: true, .. }) && self.prior >= 0.2
    }

    pub fn needs_move(&self) -> bool {
        matches!(self.test, Test::Captured | Test::Related { after_move: true, .. })
    }
}

/// Every feature that is true of `scene`, with its pieces as the roles; the likeliest first.
pub(super) fn describe(
    scene: &Scene,
    after: Option<&After>,
    relations: &[Relation],
    method: Method,
) -> Vec<Feature> {
    let roles = 0..scene.pieces.len();
    let mut features = Vec::new();
    let mut add = |test, roles: &[usize], prior| {
        features.push(Feature { test, roles: roles.iter().copied().collect(), prior })
    };
    for (role, &piece) in scene.pieces.iter().enumerate() {
        add(Test::Present, &[role], 0.01);
        let kind_prior = if piece.1.role == Role::King { 0.15 } else { 0.03 };
        for (&attribute, prior) in Attribute::VARIANTS.iter().zip([0.02, kind_prior, 0.005, 0.005])
        {
            add(Test::Is(attribute, attribute.of(piece)), &[role], prior);
        }
        CLASSES
            .iter()
            .for_each(|&(name, kinds, prior)| add(Test::Class(name, kinds), &[role], prior));
        if method == Method::Solver {
            Role::ALL[..5].iter().for_each(|kind| add(Test::IsNot(*kind), &[role], 0.01));
            [true, false].into_iter().for_each(|to_move| add(Test::ToMove(to_move), &[role], 0.04));
            add(Test::Captured, &[role], 0.3);
        }
    }
    for pair in roles.clone().combinations(2) {
        add(Test::Enemies, &pair, 0.05);
        for (&attribute, prior) in Attribute::VARIANTS.iter().zip([0.05, 0.01, 0.01, 0.01]) {
            add(Test::Same(attribute), &pair, prior);
        }
    }
    for (number, relation) in relations.iter().enumerate() {
        let forms =
            iproduct!([false, true], [true, false]).zip(relation.priors).filter(|it| it.1 > 0.0);
        for (((after_move, holds), prior), tuple) in
            iproduct!(forms, roles.clone().permutations(relation.arity()))
        {
            add(Test::Related { relation: number, after_move, holds }, &tuple, prior);
        }
    }
    let own_cast = std::array::from_fn(Some);
    features.retain(|feature| feature.holds(scene, after, &own_cast));
    features.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    features
}
