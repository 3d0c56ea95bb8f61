//! The clingo program whose answer sets are a bias's rules.

use std::fmt::Write;
use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::LearnError;
use super::bias::{Bias, ConditionId, Shape, Slot, members};
use super::body::{Body, Conditions, renamings};
use crate::budget::Budget;
use crate::chess::rules::{Clause, Predicate};
use crate::search::{Aim, Candidate, Proposer, Sketch, Space};
use crate::seed::{self, Random};
use crate::solver::{Literal, Outcome, Program, Query, Solver, SolverError, Term};

/// Which bodies a program has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Single fragments. Refinement makes their conjunctions far more cheaply than a solver.
    Fragments,
}

/// The rules of a bias that a user's constraints allow.
pub struct RuleSpace<'a> {
    bias: &'a Bias,
    pub(super) space: Space,
}

impl<'a> RuleSpace<'a> {
    /// If no rule is left, the error says which constraints clash. Work on the constraints ends
    /// with an error when `budget` expires.
    pub fn new(bias: &'a Bias, budget: &Budget) -> Result<Self, LearnError> {
        Self::of(bias, described(bias, Scope::All, 1..=bias.max_literals), budget)
    }

    /// The space in which rules are edited. It has the empty rule to start from, and each rule under
    /// all its renamings, so that a variable keeps its name from parent to child.
    pub(super) fn for_editing(bias: &'a Bias, budget: &Budget) -> Result<Self, LearnError> {
        let program = described(bias, Scope::All, 0..=bias.max_literals);
        Self::of(bias, program.with("editing", "any_naming."), budget)
    }

    fn of(bias: &'a Bias, program: Program, budget: &Budget) -> Result<Self, LearnError> {
        let program = if bias.is_constrained() { program.within(budget) } else { program };
        Ok(Self { bias, space: Space::new(program, &bias.constraints)? })
    }

    /// The rules of one condition, in random order.
    pub(super) fn single_conditions(
        &self,
        random: &mut Random,
    ) -> Result<Vec<Candidate>, LearnError> {
        let (mut proposer, mut found) = (Proposer::new(&self.space)?, Vec::new());
        proposer.complete(&completing(&[], 1), (Aim::Any, u32::MAX), random, |candidate, _| {
            found.push(candidate);
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    pub(super) fn validator(&self) -> Result<Validator<'_>, LearnError> {
        Ok(Validator {
            bias: self.bias,
            proposer: Proposer::new(&self.space)?,
            answers: FxHashMap::default(),
        })
    }

    /// The whole program, which stock clingo runs as it prints.
    pub fn program(&self) -> &Program {
        self.space.program()
    }

    /// Shows distinct random rules, named `rule_1` and so on, until `on_rule` breaks or none is left.
    pub fn generate(
        &self,
        seed: u64,
        mut on_rule: impl FnMut(Predicate) -> ControlFlow<()>,
    ) -> Result<(), LearnError> {
        let mut seen = FxHashSet::default();
        let sketch = |random: &mut Random| sized(random.random_range(1..=self.bias.max_literals));
        Ok(self.space.sample(&mut seed::stream(seed, &[]), sketch, |candidate| {
            let body = Body::new(self.bias, &conditions_in(&candidate.choices));
            let clause = Clause::rule(body.literals(self.bias));
            if body.is_too_large(self.bias) || !seen.insert(body) {
                return ControlFlow::Continue(());
            }
            let rule = Predicate::define(
                self.bias.unused_name(&format!("rule_{}", seen.len())),
                vec![clause],
            );
            on_rule(rule.expect("a bias has checked types and modes"))
        })?)
    }
}

/// Asks clingo whether a space has a rule that was made outside it.
pub(super) struct Validator<'a> {
    bias: &'a Bias,
    proposer: Proposer<'a>,
    answers: FxHashMap<Body, Option<Candidate>>,
}

impl Validator<'_> {
    pub fn allows(&mut self, body: &Body) -> Result<bool, LearnError> {
        Ok(self.candidate(body)?.is_some())
    }

    /// The answer set that is `body`, under some naming of its variables.
    pub fn candidate(&mut self, body: &Body) -> Result<Option<Candidate>, LearnError> {
        if !self.answers.contains_key(body) {
            let random = &mut seed::stream(0, &[]);
            let solve =
                |conditions: Conditions| self.proposer.first(&completing(&conditions, 0), random);
            let found =
                body.namings(self.bias).map(solve).find_map(Result::transpose).transpose()?;
            self.answers.insert(body.clone(), found);
        }
        Ok(self.answers[body].clone())
    }
}

/// The sketch of the rules that have `conditions`, and `open` more.
pub(super) fn completing(conditions: &[ConditionId], open: usize) -> Sketch {
    let kept = conditions.iter().map(|id| Term::number((*id).into()));
    let require = kept.chain([size_choice(conditions.len() + open)]).collect();
    Sketch { require, ..Sketch::default() }
}

/// A sketch that asks for so many conditions, if the space has such a rule.
fn sized(conditions: usize) -> Sketch {
    Sketch { prefer: vec![size_choice(conditions)], ..Sketch::default() }
}

pub(super) fn size_choice(conditions: usize) -> Term {
    Term::function("size", &[Term::number(conditions as i32)])
}

pub(super) fn conditions_in(choices: &[Term]) -> Conditions {
    choices.iter().filter_map(|choice| choice.as_number()?.try_into().ok()).collect()
}

/// Lists bodies, fast: no features, no weights, and a choice of sizes fixed when grounding.
pub(super) struct Enumerator<'a> {
    bias: &'a Bias,
    solver: Solver,
    holds: Vec<Option<Literal>>,
    choices: Vec<(Term, Literal)>,
}

impl<'a> Enumerator<'a> {
    pub fn new(
        bias: &'a Bias,
        scope: Scope,
        sizes: RangeInclusive<usize>,
    ) -> Result<Self, SolverError> {
        let describe = if bias.is_constrained() { described } else { program };
        let mut program = describe(bias, scope, sizes);
        for constraints in &bias.constraints {
            program = program.with_user_constraints(constraints.clone(), |_| None)?;
        }
        let program = program.with("asp/enforce.lp", include_str!("../../../asp/enforce.lp"));
        let solver = Solver::new(&program, &[])?;
        let unary = |name| {
            let atoms = solver.atoms(name, 1)?.into_iter();
            Ok::<_, SolverError>(
                atoms.map(|(atom, literal)| (atom.arguments()[0], literal)).collect_vec(),
            )
        };
        let mut holds = vec![None; bias.conditions.len()];
        for (id, literal) in unary("holds")? {
            holds[usize::from(conditions_in(&[id])[0])] = Some(literal);
        }
        Ok(Self { bias, holds, choices: unary("choice")?, solver })
    }

    /// Each way in which a rule can entail `conditions`.
    fn entailments(&self, conditions: &[ConditionId]) -> Vec<Vec<Literal>> {
        let atoms =
            |renamed: Conditions| renamed.iter().map(|id| self.holds[usize::from(*id)]).collect();
        renamings(self.bias, conditions).into_iter().unique().filter_map(atoms).collect()
    }

    /// Leaves out the rule with these conditions, its renamings and all their specialisations.
    pub fn prune(&mut self, conditions: &[ConditionId]) -> Result<(), SolverError> {
        self.entailments(conditions).iter().try_for_each(|together| self.solver.forbid(together))
    }

    /// Leaves out the rules that have this very condition, but not those that only entail it.
    pub fn leave_out(&mut self, id: ConditionId) -> Result<(), SolverError> {
        self.choice(Term::number(id.into())).map_or(Ok(()), |atom| self.solver.forbid(&[atom]))
    }

    fn choice(&self, term: Term) -> Option<Literal> {
        self.choices.iter().find(|(known, _)| *known == term).map(|(_, atom)| *atom)
    }

    /// Shows each body's conditions to `visit`, and says whether it saw them all.
    pub fn for_each(
        &mut self,
        mut visit: impl FnMut(Conditions) -> ControlFlow<()>,
    ) -> Result<bool, SolverError> {
        let outcome = self.solver.solve(&Query::default(), |model| {
            let chosen = self.choices.iter().filter(|(_, atom)| model.holds(*atom));
            visit(conditions_in(&chosen.map(|(choice, _)| *choice).collect_vec()))
        })?;
        Ok(outcome == Outcome::Exhausted)
    }
}

/// With the atoms that the linear model and a user's constraints read.
fn described(bias: &Bias, scope: Scope, sizes: RangeInclusive<usize>) -> Program {
    program(bias, scope, sizes)
        .with("asp/chess/features.lp", include_str!("../../../asp/chess/features.lp"))
        .with("literals", &literal_facts(bias))
}

fn program(bias: &Bias, scope: Scope, sizes: RangeInclusive<usize>) -> Program {
    let mut facts = format!(
        "size({}..{}). max_literals({}). max_variables({}).\n",
        sizes.start(),
        sizes.end(),
        bias.max_literals,
        bias.max_variables
    );
    if scope == Scope::Fragments {
        facts += "connected_only.\n";
    }
    let free = bias.variables.iter().enumerate().filter(|(_, variable)| variable.is_free);
    for (index, variable) in free {
        _ = write!(facts, "free({index}). ");
        if bias.variables.get(index + 1).is_some_and(|next| next.kind == variable.kind) {
            _ = write!(facts, "follows({index},{}). ", index + 1);
        }
    }
    let predicates =
        bias.conditions.iter().map(|condition| &condition.shape.predicate).unique().collect_vec();
    for id in bias.condition_ids() {
        let predicate = &bias.condition(id).shape.predicate;
        write_condition(
            &mut facts,
            bias,
            id,
            predicates.iter().take_while(|other| **other != predicate).count(),
        );
    }
    Program::default()
        .with("asp/chess/rules.lp", include_str!("../../../asp/chess/rules.lp"))
        .with("bias", &facts)
}

fn write_condition(facts: &mut String, bias: &Bias, id: ConditionId, predicate_rank: usize) {
    let condition = bias.condition(id);
    let shape = &condition.shape;
    _ = write!(facts, "\ncondition({id}).");
    for (name, set) in
        [("uses", condition.counted), ("needs", condition.needs), ("rests_on", condition.context)]
    {
        members(set).for_each(|member| _ = write!(facts, " {name}({id},{member})."));
    }
    // Renaming may swap a symmetric predicate's last two arguments, so they rank alike.
    let last_place = shape.arguments.len() - 1 - usize::from(shape.predicate.is_symmetric());
    for (place, slot) in shape.arguments.iter().enumerate() {
        if let Slot::Variable(variable) = *slot
            && condition.free >> variable & 1 == 1
        {
            _ = write!(
                facts,
                " place({id},{variable},({predicate_rank},{})).",
                place.min(last_place)
            );
        }
    }
    let fewer_variables = members(condition.free | condition.counted).powerset().skip(1);
    let vaguer = fewer_variables
        .filter_map(|some| bias.anonymise(id, some.iter().map(|one| 1 << one).sum()));
    for vague in vaguer.unique().filter(|vague| *vague != id) {
        let (stronger, weaker) = if shape.negated { (vague, id) } else { (id, vague) };
        _ = write!(facts, " implies({stronger},{weaker}).");
    }
    if let Some(opposite) =
        bias.id_of(Shape { negated: true, ..shape.clone() }).filter(|_| !shape.negated)
    {
        _ = write!(facts, " opposite({id},{opposite}).");
    }
}

fn literal_facts(bias: &Bias) -> String {
    let term = |text: &str| text.parse().unwrap_or_else(|_| Term::string(text));
    let described = |shape: &Shape| {
        let arguments = shape.arguments.iter().map(|slot| match slot {
            Slot::Variable(index) => Term::string(&bias.variables[usize::from(*index)].name),
            Slot::Anonymous => Term::string("_"),
            Slot::Constant(constant) => term(&constant.to_string()),
        });
        format!("{},{}", term(shape.predicate.name()), Term::function("", &arguments.collect_vec()))
    };
    let mut facts = String::new();
    for (index, shape) in bias.context.iter().enumerate() {
        _ = writeln!(facts, "context({index},{}).", described(shape));
    }
    for (id, condition) in bias.conditions.iter().enumerate() {
        let negated =
            if condition.shape.negated { format!(" negated({id}).") } else { String::new() };
        _ = writeln!(facts, "literal({id},{}).{negated}", described(&condition.shape));
    }
    facts
}
