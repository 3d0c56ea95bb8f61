//! Learned features as clauses of the rule language.

use std::rc::Rc;

use itertools::Itertools;
use shakmaty::{Color, Role};
use strum::VariantArray;

use super::feature::{Attribute, Feature, MAX_ROLES, Test};
use super::frame::{Features, Frame};
use super::relation::{Relation, Slot};
use crate::chess::rules::{
    Clause, Constant, Coordinate, Literal, Position, Predicate, Query, Term, Type, equality, lookup,
};

/// The variables of every clause. Each role's own follow them.
const SHARED: [&str; 5] = ["Position", "Move", "Next", "To", "Mover"];
const NEXT: Term = Term::Variable(2);
const TO: Term = Term::Variable(3);
const MOVER: Term = Term::Variable(4);
const PARTS: [&str; 5] = ["Side", "Kind", "File", "Rank", "Square"];

/// One learned clause.
#[derive(Clone)]
pub(super) struct Sketch {
    frame: Rc<Frame>,
    features: Features,
}

impl Sketch {
    /// A move that none of the `features` speaks of is left out.
    pub fn new(frame: &Rc<Frame>, features: Features) -> Self {
        let is_about_move = |it: &Feature| {
            it.needs_move() || frame.mover.is_some_and(|mover| it.roles.contains(&mover))
        };
        let mover = frame.mover.filter(|_| frame.members(features).any(is_about_move));
        Self { frame: Rc::new(Frame::new(frame.features.clone(), mover)), features }
    }
}

/// A concept that spans a move is a rule. Any other has the side, kind and square of its pieces as
/// arguments, and an unwritten position.
pub(super) fn define(
    name: &str,
    sketches: &[Sketch],
    relations: &[Relation],
    negatives: &[&Position],
) -> Predicate {
    let is_rule = sketches.iter().any(|sketch| sketch.frame.mover.is_some());
    let drafts = sketches.iter().map(|sketch| Draft::new(sketch, relations)).collect_vec();
    let shared_roles = drafts.iter().map(|draft| draft.roles.len()).min().unwrap_or(0);
    let clause = |draft: Draft| {
        let pieces = draft.roles[..shared_roles].iter().flat_map(|role| draft.contents(*role));
        let head = if is_rule {
            vec![Term::POSITION, Term::MOVE]
        } else {
            [Term::POSITION].into_iter().chain(pieces).collect()
        };
        let own_names =
            (1..=MAX_ROLES).flat_map(|number| PARTS.map(|part| format!("{part}{number}")));
        Clause {
            head,
            body: draft.body(),
            names: SHARED.map(str::to_owned).into_iter().chain(own_names).collect(),
        }
    };
    let clauses =
        drafts.into_iter().map(clause).map(|clause| without_idle_differences(clause, negatives));
    Predicate::from_clauses(name.to_owned(), clauses.collect(), !is_rule)
        .expect("a learned clause is well typed and small")
}

/// Drops each `different` between pieces that no negative example calls for.
fn without_idle_differences(mut clause: Clause, negatives: &[&Position]) -> Clause {
    for index in (0..clause.body.len()).rev() {
        let atom = clause.body[index].atoms()[0];
        if atom.predicate.name() == "different" && !atom.arguments.contains(&TO) {
            let mut shorter = clause.clone();
            shorter.body.remove(index);
            let query =
                Predicate::define("", vec![shorter.clone()]).and_then(|it| Query::compile(&it));
            if query.is_ok_and(|query| !negatives.iter().any(|it| query.holds(it))) {
                clause = shorter;
            }
        }
    }
    clause
}

/// The rule "move a piece so that it becomes the first piece of `concept`", for playbooks.
pub(super) fn move_rule(concept: &Predicate) -> Option<Predicate> {
    let first = concept.arguments().iter().position(|it| it.kind == Type::Square)?;
    let term = |index| match index {
        0 => NEXT,
        _ if index == first => TO,
        _ => Term::Variable((SHARED.len() + index) as u8),
    };
    let mut body = make_move().to_vec();
    body.push(Literal::new(concept, (0..concept.arity()).map(term).collect(), false));
    Predicate::define(format!("make_{}", concept.name()), vec![Clause::rule(body)]).ok()
}

fn built_in(name: &str, arguments: Vec<Term>) -> Literal {
    Literal::new(&lookup(name, arguments.len()).expect("it is in the vocabulary"), arguments, false)
}

fn make_move() -> [Literal; 2] {
    [
        built_in("to_square", vec![Term::MOVE, TO]),
        built_in("make_move", vec![Term::POSITION, Term::MOVE, NEXT]),
    ]
}

struct Draft<'a> {
    features: Vec<&'a Feature>,
    mover: Option<usize>,
    relations: &'a [Relation],
    roles: Vec<usize>,
    /// Each role's side, kind, file and rank. Equal values share one term, as in Plotkin's method.
    terms: [[Coordinate; 4]; MAX_ROLES],
}

impl<'a> Draft<'a> {
    fn new(Sketch { frame, features }: &'a Sketch, relations: &'a [Relation]) -> Self {
        let mut roles = frame.roles(*features);
        // The piece that does most comes first, and there is always one.
        let subject = |feature: &&Feature, role: usize| {
            let checker = matches!(feature.test, Test::Related { relation, .. } if relations[relation].encoded == Some("in_check"));
            feature.is_link() && feature.roles[usize::from(checker)] == role
        };
        roles.sort_by_key(|role| {
            (Some(*role) != frame.mover, !frame.members(*features).any(|it| subject(&it, *role)))
        });
        roles.extend(roles.is_empty().then_some(0));
        let mut draft = Self {
            features: frame.members(*features).collect(),
            mover: frame.mover,
            relations,
            roles,
            terms: [[Coordinate::Variable(0); 4]; MAX_ROLES],
        };
        for role in draft.roles.clone() {
            draft.terms[role] =
                std::array::from_fn(|part| Coordinate::Variable(draft.variable(role, part)));
        }
        frame.members(*features).for_each(|feature| draft.unify(feature));
        draft
    }

    fn variable(&self, role: usize, part: usize) -> u8 {
        let number =
            self.roles.iter().position(|it| *it == role).expect("the clause has this role");
        (SHARED.len() + number * PARTS.len() + part) as u8
    }

    fn unify(&mut self, feature: &Feature) {
        let (attribute, other) = match feature.test {
            Test::Is(attribute, value) => {
                (attribute, Coordinate::Constant(constant(attribute, value)))
            }
            Test::Same(attribute) => (attribute, self.terms[feature.roles[1]][attribute as usize]),
            _ => return,
        };
        let own = self.terms[feature.roles[0]][attribute as usize];
        let (old, new) =
            if matches!(own, Coordinate::Constant(_)) { (other, own) } else { (own, other) };
        self.terms
            .as_flattened_mut()
            .iter_mut()
            .filter(|term| **term == old)
            .for_each(|term| *term = new);
    }

    fn term(&self, role: usize, attribute: Attribute) -> Term {
        self.terms[role][attribute as usize].into()
    }

    fn square(&self, role: usize) -> Term {
        let is_about_coordinates = |feature: &&Feature| {
            let coordinates = &Attribute::VARIANTS[2..];
            feature.roles.contains(&role)
                && matches!(feature.test, Test::Is(it, _) | Test::Same(it) if coordinates.contains(&it))
        };
        let [.., file, rank] = self.terms[role];
        if self.features.iter().any(is_about_coordinates) {
            Term::Square(file, rank)
        } else {
            Term::Variable(self.variable(role, 4))
        }
    }

    fn contents(&self, role: usize) -> [Term; 3] {
        [self.term(role, Attribute::Side), self.term(role, Attribute::Kind), self.square(role)]
    }

    fn body(&self) -> Vec<Literal> {
        let contents = |role: &usize| {
            built_in("contents", [&[Term::POSITION], &self.contents(*role)[..]].concat())
        };
        let mut body = self.roles.iter().map(contents).collect_vec();
        for pair in self
            .roles
            .iter()
            .copied()
            .combinations(2)
            .filter(|pair| self.may_coincide(pair[0], pair[1]))
        {
            body.push(built_in("different", vec![self.square(pair[0]), self.square(pair[1])]));
        }
        if let Some(mover) = self.mover {
            body.push(built_in("moves_from", vec![Term::POSITION, Term::MOVE, self.square(mover)]));
            body.extend(make_move());
            // A piece that acts after the move must have survived it.
            let acting = self.features.iter().filter(|it| {
                matches!(it.test, Test::Related { after_move: true, holds: true, .. })
            });
            let others =
                acting.map(|feature| feature.roles[0]).filter(|role| *role != mover).unique();
            body.extend(others.map(|role| built_in("different", vec![TO, self.square(role)])));
        }
        if self.features.iter().any(|feature| feature.test == Test::ToMove(false)) {
            body.push(built_in("turn", vec![Term::POSITION, MOVER]));
        }
        let mut unused = (SHARED.len() + MAX_ROLES * PARTS.len()) as u8..=u8::MAX;
        body.extend(self.features.iter().filter_map(|feature| self.literal(feature, &mut unused)));
        body
    }

    /// Whether one piece could play both roles, as far as the literals show.
    fn may_coincide(&self, a: usize, b: usize) -> bool {
        let separates = |feature: &&Feature| match feature.test {
            Test::Enemies | Test::Related { holds: true, .. } => {
                feature.roles.contains(&a) && feature.roles.contains(&b)
            }
            Test::Captured => {
                [(a, b), (b, a)].contains(&(feature.roles[0], self.mover.unwrap_or(usize::MAX)))
            }
            _ => false,
        };
        !self.features.iter().any(separates)
    }

    fn literal(&self, feature: &Feature, unused: &mut impl Iterator<Item = u8>) -> Option<Literal> {
        let part = |index: usize, attribute| self.term(feature.roles[index], attribute);
        Some(match feature.test {
            Test::Present | Test::Is(..) | Test::Same(_) => return None,
            Test::IsNot(kind) => Literal::new(
                &equality(Type::Kind),
                vec![part(0, Attribute::Kind), Term::Constant(kind.into())],
                true,
            ),
            Test::Class(name, _) => built_in(name, vec![part(0, Attribute::Kind)]),
            Test::ToMove(true) => built_in("turn", vec![Term::POSITION, part(0, Attribute::Side)]),
            Test::ToMove(false) => built_in("other_side", vec![MOVER, part(0, Attribute::Side)]),
            Test::Enemies => {
                built_in("other_side", vec![part(0, Attribute::Side), part(1, Attribute::Side)])
            }
            Test::Captured => {
                built_in("to_square", vec![Term::MOVE, self.square(feature.roles[0])])
            }
            Test::Related { relation, after_move, holds } => {
                let Relation { predicate, slots, .. } = &self.relations[relation];
                let argument = |slot: &Slot| match *slot {
                    Slot::Any => Term::Variable(unused.next().expect("a clause has few literals")),
                    Slot::Side(index) => part(index, Attribute::Side),
                    Slot::Kind(index) => part(index, Attribute::Kind),
                    Slot::Square(index)
                        if after_move && self.mover == Some(feature.roles[index]) =>
                    {
                        TO
                    }
                    Slot::Square(index) => self.square(feature.roles[index]),
                };
                let position = if after_move { NEXT } else { Term::POSITION };
                Literal::new(
                    predicate,
                    [position].into_iter().chain(slots.iter().map(argument)).collect(),
                    !holds,
                )
            }
        })
    }
}

fn constant(attribute: Attribute, value: u8) -> Constant {
    match attribute {
        Attribute::Side => Color::from_white(value == 1).into(),
        Attribute::Kind => Role::ALL[usize::from(value) - 1].into(),
        Attribute::File | Attribute::Rank => {
            Constant::number(value.into()).expect("it is at most 8")
        }
    }
}
