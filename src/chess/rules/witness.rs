//! The pieces that make a rule hold.

use itertools::Itertools;
use shakmaty::Square;

use super::lower::{FIRST_VARIABLE, Form, ROOT, lower};
use super::matcher::{MOVE, RULE_HEAD};
use super::plan::{Planner, given, with};
use super::run::{Machine, MoveCode, Positions};
use super::{Clause, Position, Type, endpoints, native};

/// Why a rule suggests a move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Witness {
    /// Which of the rule's clauses holds.
    pub clause: usize,
    /// The squares that the clause speaks of, besides the two of the move.
    pub squares: Vec<Square>,
    /// The attacks, defences and lines that it speaks of, before or after the move.
    pub arrows: Vec<(Square, Square)>,
}

impl Witness {
    /// The witness of the first of `clauses` that suggests the legal move at `index`.
    pub(super) fn find(clauses: &[Clause], position: &Position, index: usize) -> Option<Self> {
        clauses.iter().enumerate().find_map(|(number, clause)| {
            Self::of(clause, position, index).map(|witness| Self { clause: number, ..witness })
        })
    }

    fn of(clause: &Clause, position: &Position, index: usize) -> Option<Self> {
        let legal = position.moves()[index];
        let lowered = lower(clause, &*RULE_HEAD).ok()?;
        let mut planner = Planner::new(&lowered);
        planner.binds_all = true;
        let plan = planner.plan(lowered.goals.iter().collect(), with(given(), MOVE)).ok()?;
        let values = Machine::with(|machine| {
            machine.values[usize::from(MOVE)] = MoveCode::new(legal, index, ROOT).0;
            machine.run(&plan, &Positions::root(position)).then_some(machine.values)
        })?;
        let square = |register: usize| Square::new(values[register] as u32);
        let (from, to) = endpoints(legal);
        let positive = || lowered.goals.iter().filter(|goal| !matches!(goal.form, Form::Not(_)));
        let squares = positive()
            .flat_map(|goal| goal.variables.iter())
            .filter(|&register| {
                register >= FIRST_VARIABLE.into() && lowered.types[register] == Type::Square
            })
            .map(square)
            .filter(|square| ![from, to].contains(square));
        let arrows = positive().filter_map(|goal| match goal.form {
            Form::Call(called, operands) => {
                let target = native::arrow_target(called)?;
                Some((square(operands[1].into()), square(operands[target].into())))
            }
            _ => None,
        });
        let arrows = arrows.filter(|arrow| *arrow != (from, to)).unique().collect();
        Some(Self { clause: 0, squares: squares.unique().collect(), arrows })
    }
}
