//! Goals to a plan: the order in which variables get their values.
//!
//! The join goes a variable at a time. All the goals that know something about the next variable
//! offer a set of values as one word, and only the values in every set are tried. Goals that no
//! longer share an unbound variable are solved apart, so their choices never multiply.

use super::lower::{
    FIRST_VARIABLE, Form, Goal, Lowered, Operands, ROOT, Register, Registers, lower,
};
use super::native::{MAKE_MOVE, Native, Way};
use super::run::{Probe, Step};
use super::{Argument, Clause, CompileError, Mode, Type};

const MAX_STEPS: usize = 20_000;

/// Rough numbers of values to try, on the scale of [`Way::spread`].
const SUCCESSOR_SPREAD: u32 = 2;
const MOVES_SPREAD: u32 = 19;
const ALTERNATIVES_SPREAD: u32 = 40;
const DOMAIN_SPREAD: u32 = 50;

/// Plans `clause` with only its inputs given, which shows that it can be evaluated.
pub(super) fn plan_clause(clause: &Clause, arguments: &[Argument]) -> Result<Step, CompileError> {
    let lowered = lower(clause, arguments)?;
    let inputs = lowered.head.iter().zip(arguments).filter(|(_, it)| it.mode == Mode::Input);
    let bound = inputs.map(|(register, _)| *register).fold(given(), with);
    Planner::new(&lowered).plan(lowered.goals.iter().collect(), bound)
}

/// The registers that always have a value: the constants and the position.
pub(super) fn given() -> Registers {
    with(Registers::all(FIRST_VARIABLE.into()), ROOT)
}

pub(super) fn with(mut registers: Registers, added: Register) -> Registers {
    registers.insert(added.into());
    registers
}

/// Splits `goals` into groups that share no unbound variable.
pub(super) fn components(goals: Vec<&Goal>, bound: Registers) -> Vec<(Registers, Vec<&Goal>)> {
    let mut groups: Vec<(Registers, Vec<&Goal>)> = Vec::new();
    for goal in goals {
        let open = goal.variables - bound;
        let mut joined = (open, Vec::new());
        for (variables, members) in groups.extract_if(.., |group| !(group.0 & open).is_empty()) {
            joined.0 = joined.0 | variables;
            joined.1.extend(members);
        }
        joined.1.push(goal);
        groups.push(joined);
    }
    groups
}

/// A way to give a variable its values.
#[derive(Clone, Copy)]
enum Choice {
    Values(Register),
    Moves {
        position: Register,
        variable: Register,
    },
    /// The goal at this index computes its last argument, or has alternatives.
    Goal(usize),
}

pub(super) struct Planner<'a> {
    types: &'a [Type; 256],
    steps: usize,
    /// Give a value even to a variable that cannot matter, as a witness needs.
    pub binds_all: bool,
}

impl<'a> Planner<'a> {
    pub fn new(lowered: &'a Lowered) -> Self {
        Self { types: &lowered.types, steps: 0, binds_all: false }
    }

    pub fn plan(&mut self, goals: Vec<&Goal>, bound: Registers) -> Result<Step, CompileError> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(CompileError::TooLarge);
        }
        let mut groups = components(goals, bound);
        groups.sort_by_cached_key(|(open, goals)| cost(goals.iter().copied()) + open.len() as u32);
        let mut steps = Vec::new();
        for (open, goals) in groups {
            let step = if open.is_empty() {
                self.test(goals[0], bound)?
            } else {
                self.search(goals, open, bound)?
            };
            if !matches!(step, Step::Done) {
                steps.push(step);
            }
        }
        Ok(if steps.len() > 1 { Step::All(steps) } else { steps.pop().unwrap_or(Step::Done) })
    }

    /// A goal whose shared variables all have values.
    fn test(&mut self, goal: &Goal, bound: Registers) -> Result<Step, CompileError> {
        Ok(match &goal.form {
            Form::Call(Native::Test(test), operands) => Step::Test(*test, *operands),
            Form::Call(Native::Relation(ways), operands) => {
                let way = ways.iter().find(|way| way.is_exact()).expect("one way is exact");
                Step::Check(operands[way.output], Probe::new(way, *operands, false))
            }
            Form::Call(native, operands) => compute(native, *operands, false, Step::Done),
            Form::Not(inner) => Step::Not(Box::new(self.plan(inner.iter().collect(), bound)?)),
            Form::Any { branches, .. } => self.alternatives(branches, &[], bound)?,
            Form::Report(registers) => Step::Report(registers.clone()),
        })
    }

    fn alternatives(
        &mut self,
        branches: &[Vec<Goal>],
        rest: &[&Goal],
        bound: Registers,
    ) -> Result<Step, CompileError> {
        let plan = |branch: &Vec<Goal>| {
            self.plan(branch.iter().chain(rest.iter().copied()).collect(), bound)
        };
        branches.iter().map(plan).collect::<Result<_, _>>().map(Step::Any)
    }

    /// Goals that are linked by the unbound variables `open`.
    fn search(
        &mut self,
        mut goals: Vec<&Goal>,
        open: Registers,
        bound: Registers,
    ) -> Result<Step, CompileError> {
        match self.choose(&goals, open, bound)? {
            Choice::Values(variable) => self.values(goals, variable, bound),
            Choice::Moves { position, variable } => {
                let next = Box::new(self.plan(goals, with(bound, variable))?);
                Ok(Step::Moves { position, variable, next })
            }
            Choice::Goal(index) => {
                let goal = goals.remove(index);
                match &goal.form {
                    Form::Any { branches, .. } => self.alternatives(branches, &goals, bound),
                    Form::Call(native, operands) => Ok(compute(
                        native,
                        *operands,
                        true,
                        self.plan(goals, bound | goal.variables)?,
                    )),
                    _ => unreachable!("only calls and alternatives are chosen"),
                }
            }
        }
    }

    /// The choice that leaves the fewest values to try.
    fn choose(
        &self,
        goals: &[&Goal],
        open: Registers,
        bound: Registers,
    ) -> Result<Choice, CompileError> {
        let is_open = |register: Register| open.contains(register.into());
        let mut best: Option<(u32, Choice)> = None;
        let mut offer = |spread, choice| {
            if best.is_none_or(|(least, _)| spread < least) {
                best = Some((spread, choice));
            }
        };
        for (index, goal) in goals.iter().enumerate() {
            match &goal.form {
                Form::Call(native, operands) => {
                    for way in native.ways().iter().filter(|way| self.can_use(way, operands, bound))
                    {
                        offer(way.spread.into(), Choice::Values(operands[way.output]));
                    }
                    let unbound = goal.variables - bound;
                    if native
                        .output()
                        .is_some_and(|last| unbound == Registers::single(operands[last].into()))
                    {
                        offer(SUCCESSOR_SPREAD, Choice::Goal(index));
                    }
                    let [position, variable, ..] = *operands;
                    if self.kind(position) == Some(Type::Position)
                        && !is_open(position)
                        && self.kind(variable) == Some(Type::Move)
                        && is_open(variable)
                    {
                        offer(MOVES_SPREAD, Choice::Moves { position, variable });
                    }
                }
                Form::Any { inputs, .. } if (*inputs & open).is_empty() => {
                    offer(ALTERNATIVES_SPREAD, Choice::Goal(index));
                }
                _ => {}
            }
        }
        for variable in open.iter() {
            let (kind, variable) = (self.types[variable], variable as Register);
            if kind.is_finite() {
                offer(DOMAIN_SPREAD + kind.domain().count_ones(), Choice::Values(variable));
            } else if kind == Type::Move {
                offer(u32::MAX, Choice::Moves { position: ROOT, variable });
            }
        }
        let unbound =
            || CompileError::Unbound { kind: self.types[open.iter().next().unwrap_or(0)] };
        best.map(|(_, choice)| choice).ok_or_else(unbound)
    }

    fn kind(&self, register: Register) -> Option<Type> {
        (register >= FIRST_VARIABLE).then(|| self.types[usize::from(register)])
    }

    /// Whether `way` has all that it needs, and its output has no value yet.
    fn can_use(&self, way: &Way, operands: &Operands, bound: Registers) -> bool {
        (operands.iter().enumerate()).all(|(index, &register)| {
            let has_value = bound.contains(register.into());
            if index == way.output { !has_value } else { has_value || !way.needs(index) }
        })
    }

    /// Intersects what every goal offers for `variable`. A goal that offers exactly is then done.
    fn values(
        &mut self,
        goals: Vec<&Goal>,
        variable: Register,
        bound: Registers,
    ) -> Result<Step, CompileError> {
        let mut offers = Vec::new();
        let mut rest = Vec::new();
        for goal in goals {
            let (form, negated) = match &goal.form {
                Form::Not(inner) if inner.len() == 1 => (&inner[0].form, true),
                form => (form, false),
            };
            let mut found = None;
            if let Form::Call(native, operands) = form {
                let offers_variable = |way: &&Way| {
                    operands[way.output] == variable
                        && self.can_use(way, operands, bound)
                        && (way.is_exact() || !negated)
                };
                found = native.ways().iter().find(offers_variable);
                offers.extend(found.map(|way| (way, Probe::new(way, *operands, negated))));
            }
            if !found.is_some_and(Way::is_exact) {
                rest.push(goal);
            }
        }
        if let ([(way, probe)], []) = (&offers[..], &rest[..])
            && way.total
            && !probe.is_negated()
            && !self.binds_all
        {
            return Ok(Step::Done);
        }
        offers.sort_by_key(|(way, _)| (way.costly, way.spread));
        Ok(Step::Values {
            variable,
            domain: self.types[usize::from(variable)].domain(),
            probes: offers.into_iter().map(|(_, probe)| probe).collect(),
            next: Box::new(self.plan(rest, with(bound, variable))?),
        })
    }
}

/// A goal that computes its last argument, and binds it if it is `fresh` or else compares it.
fn compute(native: &Native, operands: Operands, fresh: bool, next: Step) -> Step {
    let (output, next) = (operands[native.output().expect("it computes")], Box::new(next));
    match *native {
        _ if fresh && std::ptr::eq(native, &MAKE_MOVE) => Step::Play { operands, next },
        Native::Successor(_, make) => Step::Successor { make, operands, output, fresh, next },
        Native::Set(_, make) => Step::Set { make, operands, output, fresh, next },
        _ => unreachable!("it has an output"),
    }
}

/// A rough price, to put cheap groups first and a report last.
fn cost<'g>(goals: impl Iterator<Item = &'g Goal>) -> u32 {
    let of = |goal: &Goal| match &goal.form {
        Form::Call(Native::Successor(..), _) => 10,
        Form::Call(native, _) if native.ways().iter().any(|way| way.costly) => 8,
        Form::Call(..) => 1,
        Form::Not(inner) => cost(inner.iter()),
        Form::Any { branches, .. } => cost(branches.iter().flatten()),
        Form::Report(_) => 1 << 20,
    };
    goals.map(of).sum()
}
