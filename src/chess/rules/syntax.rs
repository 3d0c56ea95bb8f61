//! Clauses as data, which the checker produces and learners build directly.

use super::{Constant, Predicate};

/// An argument. Variables are numbered within their clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Variable(u8),
    Constant(Constant),
    /// `square(File, Rank)`, each counted from 1.
    Square(Coordinate, Coordinate),
}

/// The file or rank of a [`Term::Square`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Coordinate {
    Variable(u8),
    Constant(Constant),
}

impl From<Coordinate> for Term {
    fn from(coordinate: Coordinate) -> Self {
        match coordinate {
            Coordinate::Variable(variable) => Self::Variable(variable),
            Coordinate::Constant(constant) => Self::Constant(constant),
        }
    }
}

impl Term {
    /// The first argument of a [`Clause::rule`].
    pub const POSITION: Self = Self::Variable(0);
    /// The second argument of a [`Clause::rule`].
    pub const MOVE: Self = Self::Variable(1);

    pub fn variables(self) -> impl Iterator<Item = u8> {
        let parts = match self {
            Self::Square(file, rank) => [Some(file.into()), Some(rank.into())],
            _ => [Some(self), None],
        };
        parts.into_iter().filter_map(|part| match part {
            Some(Self::Variable(variable)) => Some(variable),
            _ => None,
        })
    }
}

/// A predicate with its arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Atom {
    pub predicate: Predicate,
    pub arguments: Vec<Term>,
}

/// One condition of a clause.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Literal {
    Is(Atom),
    /// These cannot all hold, whatever the variables that occur only here stand for.
    Not(Vec<Literal>),
}

impl Literal {
    pub fn new(predicate: &Predicate, arguments: Vec<Term>, negated: bool) -> Self {
        let positive = Self::Is(Atom { predicate: predicate.clone(), arguments });
        if negated { Self::Not(vec![positive]) } else { positive }
    }

    /// Every atom, negated or not, from left to right.
    pub fn atoms(&self) -> Vec<&Atom> {
        match self {
            Self::Is(atom) => vec![atom],
            Self::Not(inner) => inner.iter().flat_map(Self::atoms).collect(),
        }
    }

    /// Every occurrence of a variable, from left to right.
    pub fn variables(&self) -> impl Iterator<Item = u8> {
        let terms = self.atoms().into_iter().flat_map(|atom| &atom.arguments);
        terms.flat_map(|term| term.variables())
    }

    pub(super) fn replace(&mut self, old: Term, new: Term) {
        match self {
            Self::Is(atom) => {
                atom.arguments.iter_mut().filter(|term| **term == old).for_each(|term| *term = new);
            }
            Self::Not(inner) => inner.iter_mut().for_each(|literal| literal.replace(old, new)),
        }
    }
}

/// `head :- body`. The order of the body does not matter.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Clause {
    pub head: Vec<Term>,
    pub body: Vec<Literal>,
    /// What the author called each variable. Those past the end get a name when printed.
    pub names: Vec<String>,
}

impl Clause {
    /// A clause with the head ([`Term::POSITION`], [`Term::MOVE`]).
    pub fn rule(body: Vec<Literal>) -> Self {
        Self { head: vec![Term::POSITION, Term::MOVE], body, names: Vec::new() }
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.body.iter().flat_map(Literal::atoms)
    }

    /// The number of literals in the body.
    pub fn size(&self) -> usize {
        self.atoms().count()
    }

    /// Every occurrence of a variable, the head's first.
    pub(crate) fn variables(&self) -> impl Iterator<Item = u8> {
        let head = self.head.iter().flat_map(|term| term.variables());
        head.chain(self.body.iter().flat_map(Literal::variables))
    }
}
