//! A strategy space: a clingo program and the atoms that the search reads from it.

use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::constraints::{self, Constraint};
use super::{Candidate, SearchError};
use crate::solver::{Literal, Model, Program, Solver, Term};
use crate::source::Source;

/// The arguments of a unary predicate, sorted, each with its atom.
pub(super) type Atoms = IndexMap<Term, Literal, FxBuildHasher>;

/// The answer sets of a program with these predicates:
///
/// | Predicate | Meaning |
/// |---|---|
/// | `choice/1` | identifies a strategy: two answer sets with the same choices are the same one |
/// | `feature/1` | what the linear model weighs |
/// | `niche/1` | optional; the best of each set of niche atoms is kept, to keep the search varied |
/// | `violation/1` | optional; a broken hard constraint, under a `% @hard(name) Sentence.` header |
///
/// The solver makes as many choices true as it can, so write each decision as exactly one of several
/// atoms, with an atom for "none" where that is an option.
#[derive(Debug, Clone)]
pub struct Space {
    program: Program,
    constraints: Vec<Constraint>,
    pub(super) choices: Atoms,
    pub(super) features: Atoms,
    niches: Atoms,
}

impl Space {
    /// Grounds `program` with the users' constraint files. If no strategy is left, the error says
    /// which constraints clash.
    pub fn new(program: Program, user_constraints: &[Source]) -> Result<Self, SearchError> {
        let (unenforced, constraints) = constraints::gather(program, user_constraints)?;
        let program =
            unenforced.clone().with("asp/enforce.lp", include_str!("../../asp/enforce.lp"));
        let mut solver = program.ground_guarded()?;
        let (choices, features) = (unary(&solver, "choice")?, unary(&solver, "feature")?);
        let niches = unary(&solver, "niche")?;
        if !constraints::is_satisfiable(&mut solver, &[])? {
            let clash = constraints::find_clash(&unenforced, &constraints)?;
            return Err(SearchError::Unsatisfiable { clash });
        }
        Ok(Self { program, constraints, choices, features, niches })
    }

    /// The whole program, which stock clingo runs as it prints.
    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub fn features(&self) -> impl Iterator<Item = Term> {
        self.features.keys().copied()
    }

    /// The atom `choice(term)`, if the program has it.
    pub fn choice(&self, term: Term) -> Option<Literal> {
        self.choices.get(&term).copied()
    }

    pub(super) fn read(&self, model: &Model) -> Candidate {
        let holding = |atoms: &Atoms| {
            atoms.iter().filter(|(_, atom)| model.holds(**atom)).map(|(term, _)| *term).collect()
        };
        Candidate {
            choices: holding(&self.choices),
            features: holding(&self.features),
            niche: holding(&self.niches),
        }
    }

    /// Identifies a candidate, alike in every process.
    pub(super) fn key(&self, candidate: &Candidate) -> u64 {
        let mut hasher = FxHasher::default();
        for choice in &candidate.choices {
            self.choices.get_index_of(choice).hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn unary(solver: &Solver, name: &str) -> Result<Atoms, SearchError> {
    let atoms = solver.atoms(name, 1)?;
    Ok(atoms.into_iter().map(|(atom, literal)| (atom.arguments()[0], literal)).collect())
}
