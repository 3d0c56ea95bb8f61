//! Compiled clauses, and the questions that can be put to them.

use std::sync::LazyLock;

use itertools::Itertools;
use shakmaty::uci::UciMove;

use super::lower::{Form, Goal, Lowered, ROOT, Register, Registers, lower};
use super::native;
use super::plan::{Planner, components, given, with};
use super::run::{Machine, MoveCode, Positions, Step};
use super::{Argument, Clause, CompileError, Constant, Mode, MoveSet, Position, Predicate, Type};

/// The register of a rule's move.
pub(super) const MOVE: Register = ROOT + 1;

pub(super) static RULE_HEAD: LazyLock<[Argument; 2]> = LazyLock::new(|| {
    [Type::Position, Type::Move].map(|kind| Argument {
        name: String::new(),
        kind,
        mode: Mode::Input,
    })
});

/// One clause with the head (Position, Move), ready to be tested.
#[derive(Debug, Clone)]
pub struct Matcher {
    /// The conditions that do not depend on the move.
    position: Step,
    each_move: Step,
}

impl Matcher {
    pub fn compile(clause: &Clause) -> Result<Self, CompileError> {
        let lowered = lower(clause, &*RULE_HEAD)?;
        let is_implied = |goal: &&Goal| matches!(goal.form, Form::Call(called, [ROOT, MOVE, ..]) if std::ptr::eq(called, &native::LEGAL_MOVE));
        let goals = lowered.goals.iter().filter(|goal| !is_implied(goal)).collect();
        let (mut of_position, mut of_move) = (Vec::new(), Vec::new());
        for (open, goals) in components(goals, given()) {
            if open.contains(MOVE.into()) { &mut of_move } else { &mut of_position }.extend(goals);
        }
        let mut planner = Planner::new(&lowered);
        let position = planner.plan(of_position, given())?;
        Ok(Self { position, each_move: planner.plan(of_move, with(given(), MOVE))? })
    }

    /// Whether the clause suggests the legal move at `index`.
    pub fn holds(&self, position: &Position, index: usize) -> bool {
        let positions = Positions::root(position);
        Machine::with(|machine| {
            machine.values[usize::from(MOVE)] =
                MoveCode::new(position.moves()[index], index, ROOT).0;
            machine.run(&self.position, &positions) && machine.run(&self.each_move, &positions)
        })
    }

    /// The legal moves that the clause suggests.
    pub fn moves(&self, position: &Position) -> MoveSet {
        self.moves_among(position, position.all_moves())
    }

    /// Those of `candidates` that the clause suggests. No other move is tried.
    pub fn moves_among(&self, position: &Position, candidates: MoveSet) -> MoveSet {
        let (positions, moves) = (Positions::root(position), position.moves());
        Machine::with(|machine| {
            if candidates.is_empty() || !machine.run(&self.position, &positions) {
                return MoveSet::EMPTY;
            }
            let holds = |index: &usize| {
                machine.values[usize::from(MOVE)] = MoveCode::new(moves[*index], *index, ROOT).0;
                machine.run(&self.each_move, &positions)
            };
            candidates.iter().filter(holds).collect()
        })
    }
}

/// What an argument stands for in one answer to a [`Query`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Value {
    #[strum(to_string = "{0}")]
    Constant(Constant),
    #[strum(to_string = "{0}")]
    Move(UciMove),
}

/// A predicate with any arguments, ready to be asked about a position.
#[derive(Debug, Clone)]
pub struct Query {
    /// The types of the arguments that an answer lists.
    types: Vec<Type>,
    any: Vec<Step>,
    all: Vec<Step>,
}

impl Query {
    pub fn compile(predicate: &Predicate) -> Result<Self, CompileError> {
        let arguments = predicate.arguments();
        let head = (0..arguments.len() as u8).map(super::Term::Variable).collect_vec();
        let body = vec![super::Literal::new(predicate, head.clone(), false)];
        let call = [Clause { head, body, names: Vec::new() }];
        let clauses = if predicate.clauses().is_empty() { &call } else { predicate.clauses() };
        let is_listed = |kind: Type| kind.is_finite() || kind == Type::Move;
        let types = arguments.iter().map(|it| it.kind).filter(|kind| is_listed(*kind)).collect();
        let mut query = Self { types, any: Vec::new(), all: Vec::new() };
        for clause in clauses {
            let mut lowered = lower(clause, arguments)?;
            if predicate.is_rule() {
                let variables = with(Registers::single(ROOT.into()), MOVE);
                let form = Form::Call(&native::LEGAL_MOVE, [ROOT, MOVE, 0, 0]);
                lowered.goals.insert(0, Goal { variables, form });
            }
            let plan = |lowered: &Lowered| {
                Planner::new(lowered).plan(lowered.goals.iter().collect(), given())
            };
            query.any.push(plan(&lowered)?);
            let listed = lowered
                .head
                .iter()
                .copied()
                .filter(|it| is_listed(lowered.types[usize::from(*it)]))
                .collect_vec();
            let variables = listed.iter().copied().fold(Registers::EMPTY, with);
            lowered.goals.push(Goal { variables, form: Form::Report(listed) });
            query.all.push(plan(&lowered)?);
        }
        Ok(query)
    }

    /// Whether the predicate holds for any values of its arguments.
    pub fn holds(&self, position: &Position) -> bool {
        let positions = Positions::root(position);
        Machine::with(|machine| self.any.iter().any(|plan| machine.run(plan, &positions)))
    }

    /// Every way in which it holds. Positions and sets of squares are left out of each answer.
    pub fn answers(&self, position: &Position) -> Vec<Vec<Value>> {
        let reported = Machine::with(|machine| {
            for plan in &self.all {
                machine.run(plan, &Positions::root(position));
            }
            std::mem::take(&mut machine.reported)
        });
        let value = |(code, kind): (u64, &Type)| match kind {
            Type::Move => {
                let code = MoveCode(code);
                Value::Move(UciMove::Normal {
                    from: code.from(),
                    to: code.to(),
                    promotion: code.promotion(),
                })
            }
            _ => Value::Constant(Constant { kind: *kind, code: code as u8 }),
        };
        let answer = |codes: Vec<u64>| codes.into_iter().zip(&self.types).map(value).collect_vec();
        reported.into_iter().map(answer).unique().collect()
    }
}
