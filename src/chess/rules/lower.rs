//! A clause to goals over registers: definitions are inlined, so only native predicates remain.

use super::native::{self, Native};
use super::predicate::Body;
use super::{Argument, Atom, Clause, Literal, MoveSet, Term, Type};

/// Why a clause cannot be evaluated.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    #[error("a definition needs at least one clause")]
    NoClauses,
    #[error("nothing shows the type of argument {argument} of the head")]
    Untyped { argument: usize },
    #[error("{expected} arguments are needed where {found} are given")]
    Arity { expected: usize, found: usize },
    #[error("{} stands where {} is needed", found.described(), expected.described())]
    Mistyped { expected: Type, found: Type },
    #[error("nothing gives a value to {}", kind.described())]
    Unbound { kind: Type },
    #[error("with the rules that it calls written out, it is too large to evaluate")]
    TooLarge,
}

/// A place for a value. The first 64 hold their own number, which is how constants are passed.
pub(super) type Register = u8;
pub(super) const FIRST_VARIABLE: Register = 64;
/// The position that the clause is asked about.
pub(super) const ROOT: Register = FIRST_VARIABLE;
/// The arguments of a native predicate; the unused ones are 0.
pub(super) type Operands = [Register; 4];
/// There are as many registers as a move set has bits.
pub(super) type Registers = MoveSet;

const MAX_GOALS: usize = 2000;

#[derive(Debug, Clone)]
pub(super) struct Goal {
    /// The variables that it shares with the goals beside it.
    pub variables: Registers,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub(super) enum Form {
    Call(&'static Native, Operands),
    Not(Vec<Goal>),
    /// Alternatives, which need the positions and sets of squares in `inputs` first.
    Any {
        branches: Vec<Vec<Goal>>,
        inputs: Registers,
    },
    /// Records the values of these registers, and fails so that the search goes on.
    Report(Vec<Register>),
}

pub(super) struct Lowered {
    pub goals: Vec<Goal>,
    pub head: Vec<Register>,
    pub types: [Type; 256],
}

/// What each variable and `square(File, Rank)` term of the clause being lowered stands in.
type Scope = Vec<(Term, Register)>;

pub(super) fn lower(clause: &Clause, arguments: &[Argument]) -> Result<Lowered, CompileError> {
    let mut lowering =
        Lowering { types: [Type::Position; 256], next: usize::from(ROOT) + 1, goal_count: 0 };
    let register = |(index, argument): (usize, &Argument)| match (index, argument.kind) {
        (0, Type::Position) => Ok(ROOT),
        (_, kind) => lowering.fresh(kind),
    };
    let head: Vec<_> = arguments.iter().enumerate().map(register).collect::<Result<_, _>>()?;
    let mut goals = Vec::new();
    lowering.clause(clause, &head, arguments, &mut goals)?;
    Ok(Lowered { goals, head, types: lowering.types })
}

struct Lowering {
    types: [Type; 256],
    next: usize,
    goal_count: usize,
}

impl Lowering {
    fn fresh(&mut self, kind: Type) -> Result<Register, CompileError> {
        let register = Register::try_from(self.next).map_err(|_| CompileError::TooLarge)?;
        self.types[self.next] = kind;
        self.next += 1;
        Ok(register)
    }

    fn call(&mut self, native: &'static Native, registers: &[Register]) -> Goal {
        self.goal_count += 1;
        let mut operands = Operands::default();
        operands[..registers.len()].copy_from_slice(registers);
        let variables = registers.iter().filter(|it| **it >= FIRST_VARIABLE);
        Goal {
            variables: variables.map(|it| usize::from(*it)).collect(),
            form: Form::Call(native, operands),
        }
    }

    fn clause(
        &mut self,
        clause: &Clause,
        given: &[Register],
        arguments: &[Argument],
        goals: &mut Vec<Goal>,
    ) -> Result<(), CompileError> {
        same_arity(arguments.len(), clause.head.len())?;
        self.goal_count += 1;
        let mut scope = Scope::new();
        for ((term, &register), argument) in clause.head.iter().zip(given).zip(arguments) {
            if matches!(term, Term::Variable(_)) && scope.iter().all(|(seen, _)| seen != term) {
                scope.push((*term, register));
            } else {
                let written = self.term(*term, argument.kind, &mut scope, goals)?;
                goals.push(self.call(native::equality(argument.kind), &[written, register]));
            }
        }
        self.conjunction(&clause.body, scope, goals)
    }

    fn conjunction(
        &mut self,
        literals: &[Literal],
        mut scope: Scope,
        goals: &mut Vec<Goal>,
    ) -> Result<(), CompileError> {
        for literal in literals {
            if let Literal::Is(atom) = literal {
                self.atom(atom, &mut scope, goals)?;
            }
        }
        for literal in literals {
            if let Literal::Not(inner) = literal {
                let (outer, mut negated) = (Registers::all(self.next), Vec::new());
                self.conjunction(inner, scope.clone(), &mut negated)?;
                goals.push(Goal {
                    variables: variables(&negated) & outer,
                    form: Form::Not(negated),
                });
            }
        }
        Ok(())
    }

    fn atom(
        &mut self,
        atom: &Atom,
        scope: &mut Scope,
        goals: &mut Vec<Goal>,
    ) -> Result<(), CompileError> {
        let arguments = atom.predicate.arguments();
        same_arity(arguments.len(), atom.arguments.len())?;
        if self.goal_count > MAX_GOALS {
            return Err(CompileError::TooLarge);
        }
        let given = (atom.arguments.iter().zip(arguments))
            .map(|(term, argument)| self.term(*term, argument.kind, scope, goals))
            .collect::<Result<Vec<_>, _>>()?;
        match &atom.predicate.0.body {
            Body::Native(native) => goals.push(self.call(native, &given)),
            Body::Clauses(clauses) if clauses.len() == 1 => {
                self.clause(&clauses[0], &given, arguments, goals)?;
            }
            Body::Clauses(clauses) => {
                let outer = Registers::all(self.next);
                let mut branches = vec![Vec::new(); clauses.len()];
                for (clause, branch) in clauses.iter().zip(&mut branches) {
                    self.clause(clause, &given, arguments, branch)?;
                }
                let shared = branches.iter().fold(Registers::EMPTY, |all, it| all | variables(it));
                let inputs = (given.iter().zip(arguments))
                    .filter(|(_, it)| it.mode == super::Mode::Input && !it.kind.is_finite())
                    .map(|(register, _)| usize::from(*register))
                    .collect();
                goals
                    .push(Goal { variables: shared & outer, form: Form::Any { branches, inputs } });
            }
        }
        Ok(())
    }

    fn term(
        &mut self,
        term: Term,
        expected: Type,
        scope: &mut Scope,
        goals: &mut Vec<Goal>,
    ) -> Result<Register, CompileError> {
        let seen = scope.iter().find(|(seen, _)| *seen == term).map(|(_, register)| *register);
        let (register, found) = match (term, seen) {
            (Term::Constant(constant), _) => (constant.code, constant.kind),
            (_, Some(constant @ ..FIRST_VARIABLE)) => (constant, expected),
            (_, Some(register)) => (register, self.types[usize::from(register)]),
            (Term::Variable(_), None) => (self.fresh(expected)?, expected),
            (Term::Square(file, rank), None) => {
                let square = self.fresh(Type::Square)?;
                for (native, coordinate) in [(&native::FILE, file), (&native::RANK, rank)] {
                    let coordinate = self.term(coordinate.into(), Type::Number, scope, goals)?;
                    goals.push(self.call(native, &[square, coordinate]));
                }
                (square, Type::Square)
            }
        };
        if seen.is_none() {
            scope.push((term, register));
        }
        if found == expected {
            Ok(register)
        } else {
            Err(CompileError::Mistyped { expected, found })
        }
    }
}

fn same_arity(expected: usize, found: usize) -> Result<(), CompileError> {
    if expected == found { Ok(()) } else { Err(CompileError::Arity { expected, found }) }
}

fn variables(goals: &[Goal]) -> Registers {
    goals.iter().fold(Registers::EMPTY, |all, goal| all | goal.variables)
}
