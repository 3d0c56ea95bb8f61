//! Asks clingo to complete sketches.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::linear::scaled;
use super::{Candidate, SearchError, Sketch, Space};
use crate::seed::Random;
use crate::solver::{Literal, Model, Outcome, Query, Solver, Term};

/// The effort for a sketch that is tried only once, and may leave everything open.
const PATIENT_CONFLICTS: u32 = 5_000;
/// Sketches in a row that may give nothing new before the space is enumerated instead.
const SAMPLING_MISSES: usize = 20;

/// A solver over a [`Space`].
pub struct Proposer<'a> {
    space: &'a Space,
    solver: Solver,
    /// The present weak constraints, in the order of the space's features.
    costs: Vec<i32>,
}

impl<'a> Proposer<'a> {
    pub fn new(space: &'a Space) -> Result<Self, SearchError> {
        let solver = Solver::new(space.program(), &["--restart-on-model", "--enum-mode=record"])?;
        Ok(Self { space, solver, costs: vec![0; space.features.len()] })
    }

    /// Replaces the weak constraints, so that clingo seeks the highest sum of feature weights.
    pub fn steer(&mut self, mut weight: impl FnMut(Term) -> f64) -> Result<(), SearchError> {
        let mut changes = Vec::new();
        for ((&feature, &atom), cost) in self.space.features.iter().zip(&mut self.costs) {
            let wanted = -scaled(feature, weight(feature))?;
            if wanted != *cost {
                changes.push((atom, wanted - std::mem::replace(cost, wanted)));
            }
        }
        if !changes.is_empty() {
            self.solver.add_weak_constraints(&changes)?;
        }
        Ok(())
    }

    /// From now on, no candidate makes all of these choices.
    pub fn rule_out(&mut self, choices: &[Term]) -> Result<(), SearchError> {
        match self.atoms_of(choices) {
            Some(together) => Ok(self.solver.forbid(&together)?),
            None => Ok(()),
        }
    }

    /// Shows completions of `sketch` to `on_candidate`, each with clingo's cost, until it breaks or
    /// `conflicts` are spent. Once steered, each is predicted to be better than the one before;
    /// otherwise each is drawn at random.
    pub fn complete(
        &mut self,
        sketch: &Sketch,
        conflicts: u32,
        random: &mut Random,
        mut on_candidate: impl FnMut(Candidate, i64) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let space = self.space;
        let Some(mut assume) = self.atoms_of(&sketch.require) else { return Ok(()) };
        assume.extend(
            sketch.forbid.iter().flat_map(|choice| space.choice(*choice)).map(|atom| !atom),
        );
        let mut prefer: Vec<_> =
            sketch.prefer.iter().flat_map(|term| space.choice(*term)).collect();
        let ordered = prefer.len();
        prefer.extend(space.choices.values());
        prefer[ordered..].shuffle(random);
        let query = Query { assume: &assume, prefer: &prefer, conflicts: Some(conflicts) };
        self.solver.solve(&query, |model| {
            on_candidate(space.read(model), model.costs().last().copied().unwrap_or(0))?;
            model.shuffle_preferences(ordered, random);
            ControlFlow::Continue(())
        })?;
        Ok(())
    }

    /// The first completion of `sketch`.
    pub fn first(
        &mut self,
        sketch: &Sketch,
        random: &mut Random,
    ) -> Result<Option<Candidate>, SearchError> {
        let mut first = None;
        self.complete(sketch, PATIENT_CONFLICTS, random, |candidate, _| {
            first = Some(candidate);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Shows every candidate of the space to `on_candidate` until it breaks, whatever the weights.
    /// Returns whether they were all shown.
    pub fn enumerate(
        &mut self,
        mut on_candidate: impl FnMut(Candidate) -> ControlFlow<()>,
    ) -> Result<bool, SearchError> {
        let space = self.space;
        self.solver.configure("solve.opt_mode", "ignore")?;
        self.solver.configure("solve.enum_mode", "bt")?;
        let outcome =
            self.solver.solve(&Query::default(), |model: &Model| on_candidate(space.read(model)));
        self.solver.configure("solve.opt_mode", "opt")?;
        self.solver.configure("solve.enum_mode", "record")?;
        Ok(outcome? == Outcome::Exhausted)
    }

    fn atoms_of(&self, choices: &[Term]) -> Option<Vec<Literal>> {
        choices.iter().map(|choice| self.space.choice(*choice)).collect()
    }
}

impl Space {
    /// Shows distinct candidates to `on_candidate` until it breaks or the space runs out. Each
    /// comes from its own `sketch` and its own random decisions, so they are not neighbours.
    pub fn sample(
        &self,
        random: &mut Random,
        mut sketch: impl FnMut(&mut Random) -> Sketch,
        mut on_candidate: impl FnMut(Candidate) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        /// clingo slows down a little with every solve.
        const SOLVES_PER_SOLVER: usize = 2_000;
        let (mut seen, mut misses) = (FxHashSet::default(), 0);
        let mut proposer = Proposer::new(self)?;
        for solves in 1.. {
            let drawn = proposer.first(&sketch(random), random)?;
            match drawn.filter(|candidate| seen.insert(self.key(candidate))).map(&mut on_candidate)
            {
                Some(ControlFlow::Break(())) => return Ok(()),
                Some(ControlFlow::Continue(())) => misses = 0,
                None if misses == SAMPLING_MISSES => break,
                None => misses += 1,
            }
            if solves % SOLVES_PER_SOLVER == 0 {
                proposer = Proposer::new(self)?;
            }
        }
        proposer.enumerate(|candidate| match seen.insert(self.key(&candidate)) {
            true => on_candidate(candidate),
            false => ControlFlow::Continue(()),
        })?;
        Ok(())
    }
}
