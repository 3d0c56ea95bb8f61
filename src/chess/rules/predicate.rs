//! Predicates: those of the vocabulary and those defined by clauses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::native::Native;
use super::plan::plan_clause;
use super::{Clause, CompileError, Literal, Term, Type};

/// What a literal needs of an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
pub enum Mode {
    /// The head or another literal must give it a value.
    #[strum(serialize = "+")]
    Input,
    /// It may be unbound, and then takes each value that fits.
    #[strum(serialize = "?")]
    Any,
    /// It may be unbound, and the other arguments leave it at most one value.
    #[strum(serialize = "-")]
    Output,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Argument {
    pub name: String,
    pub kind: Type,
    pub mode: Mode,
}

/// A cheap handle on a predicate. Two handles are equal if they share one definition, and since a
/// clause holds the predicates that it calls, no definition can be recursive.
#[derive(Clone)]
pub struct Predicate(pub(super) Arc<Definition>);

pub(super) struct Definition {
    pub name: String,
    pub arguments: Vec<Argument>,
    /// The English of a vocabulary predicate.
    pub phrase: Option<&'static str>,
    /// The first argument is a position that is usually left unwritten.
    pub implicit: bool,
    pub body: Body,
}

pub(super) enum Body {
    Native(&'static Native),
    Clauses(Vec<Clause>),
}

impl Predicate {
    /// Defines `name` by `clauses`. The types of its arguments follow from their use.
    pub fn define(name: impl Into<String>, clauses: Vec<Clause>) -> Result<Self, CompileError> {
        Self::from_clauses(name.into(), clauses, false)
    }

    /// Like [`define`](Self::define), for a concept whose position is left unwritten.
    pub(crate) fn from_clauses(
        name: String,
        clauses: Vec<Clause>,
        implicit: bool,
    ) -> Result<Self, CompileError> {
        let arguments = infer_arguments(&clauses)?;
        for clause in &clauses {
            plan_clause(clause, &arguments)?;
        }
        let body = Body::Clauses(clauses);
        Ok(Self(Arc::new(Definition { name, arguments, phrase: None, implicit, body })))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn arguments(&self) -> &[Argument] {
        &self.0.arguments
    }

    pub fn arity(&self) -> usize {
        self.0.arguments.len()
    }

    /// The clauses that define it; none if it is written in Rust.
    pub fn clauses(&self) -> &[Clause] {
        match &self.0.body {
            Body::Native(_) => &[],
            Body::Clauses(clauses) => clauses,
        }
    }

    /// Whether it belongs to the vocabulary, and so adds nothing to the size of a rule.
    pub fn is_built_in(&self) -> bool {
        self.0.phrase.is_some()
    }

    /// Whether its arguments are (Position, Move).
    pub fn is_rule(&self) -> bool {
        self.arguments().iter().map(|argument| argument.kind).eq([Type::Position, Type::Move])
    }

    /// Whether its last two arguments can be swapped.
    pub fn is_symmetric(&self) -> bool {
        self.is_built_in() && super::vocabulary::SYMMETRIC.contains(&self.name())
    }

    pub(crate) fn phrase(&self) -> Option<&'static str> {
        self.0.phrase
    }

    pub(crate) fn is_implicit(&self) -> bool {
        self.0.implicit
    }

    pub(crate) fn takes_position(&self) -> bool {
        self.arguments().first().is_some_and(|first| first.kind == Type::Position)
    }

    /// The name and the arguments with their modes: `captures(+Position, ?Move, -Kind)`.
    pub fn signature(&self) -> String {
        let arguments: Vec<_> =
            self.arguments().iter().map(|each| format!("{}{}", each.mode, each.name)).collect();
        format!("{}({})", self.name(), arguments.join(", "))
    }
}

/// The type of the head's argument `index`, if the clause shows it.
pub(super) fn head_type(clause: &Clause, index: usize) -> Option<Type> {
    match *clause.head.get(index)? {
        Term::Constant(constant) => Some(constant.kind()),
        Term::Square(..) => Some(Type::Square),
        Term::Variable(variable) => clause.variable_type(variable),
    }
}

/// The types of a head. Two arguments that may be (Position, Move) are.
pub(super) fn head_types(clauses: &[Clause]) -> Vec<Option<Type>> {
    let arity = clauses.first().map_or(0, |clause| clause.head.len());
    let shown = |index| clauses.iter().find_map(|clause| head_type(clause, index));
    match (0..arity).map(shown).collect::<Vec<_>>()[..] {
        [None | Some(Type::Position), None | Some(Type::Move)] => {
            vec![Some(Type::Position), Some(Type::Move)]
        }
        ref types => types.to_vec(),
    }
}

fn infer_arguments(clauses: &[Clause]) -> Result<Vec<Argument>, CompileError> {
    let first = clauses.first().ok_or(CompileError::NoClauses)?;
    let names = first.variable_names();
    let argument = |(index, kind): (usize, Option<Type>)| {
        let kind = kind.ok_or(CompileError::Untyped { argument: index + 1 })?;
        let produced = |clause: &Clause| clause.head.get(index).is_some_and(|it| clause.makes(*it));
        let needed =
            matches!(kind, Type::Position | Type::Squares) && !clauses.iter().all(produced);
        let name = match first.head[index] {
            Term::Variable(variable) => names[usize::from(variable)].clone(),
            _ => format!("Argument{}", index + 1),
        };
        Ok(Argument { name, kind, mode: if needed { Mode::Input } else { Mode::Any } })
    };
    head_types(clauses).into_iter().enumerate().map(argument).collect()
}

impl Clause {
    /// The type of `variable`, from its first use in the body.
    pub(crate) fn variable_type(&self, variable: u8) -> Option<Type> {
        let mut uses =
            self.atoms().flat_map(|atom| atom.arguments.iter().zip(atom.predicate.arguments()));
        let (term, argument) = uses.find(|(term, _)| term.variables().any(|it| it == variable))?;
        Some(if matches!(term, Term::Square(..)) { Type::Number } else { argument.kind })
    }

    /// Whether a positive literal gives `term` its value.
    fn makes(&self, term: Term) -> bool {
        self.body.iter().any(|literal| match literal {
            Literal::Is(atom) => (atom.arguments.iter().zip(atom.predicate.arguments()))
                .any(|(written, argument)| *written == term && argument.mode != Mode::Input),
            Literal::Not(_) => false,
        })
    }
}

impl PartialEq for Predicate {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Predicate {}

impl Hash for Predicate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.name(), self.arity())
    }
}
