//! Asks clingo to complete sketches.

use std::ops::ControlFlow;

use rand::RngExt;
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

/// A feature is decided early if its weight, times a random share, is above this part of a typical one.
const LEAST_PULL: f64 = 0.3;
/// In exploring, the chance that a feature which pays a typical weight is among those drawn.
const SLIGHT_PULL: f64 = 0.15;

/// Which completions of a sketch are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Random ones, whatever they cost.
    Any,
    /// Random ones that tend to cost little.
    Leaning,
    /// Random ones that cost at most this.
    CostingAtMost(i64),
    /// The same, with only a slight pull towards the features that pay. It suits weights of which most
    /// are negative, where to avoid those would only repeat what a strategy has.
    Exploring(i64),
    /// Each one cheaper than the one before.
    Cheapest,
}

/// A solver over a [`Space`].
pub struct Proposer<'a> {
    space: &'a Space,
    solver: Solver,
    /// The present weak constraints, in the order of the space's features.
    costs: Vec<i32>,
    aim: Aim,
}

impl<'a> Proposer<'a> {
    pub fn new(space: &'a Space) -> Result<Self, SearchError> {
        // Every choice is decided by a query's preferences, so clingo's heuristic would only cost time.
        // Choice and weight rules stay whole, which leaves a fifth fewer variables to propagate.
        let options =
            ["--restart-on-model", "--enum-mode=record", "--heuristic=none", "--trans-ext=no"];
        let solver = Solver::new(space.program(), &options)?;
        Ok(Self { space, solver, costs: vec![0; space.features.len()], aim: Aim::Cheapest })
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

    /// The sum of the weak constraints that `features` break.
    pub fn cost_of(&self, features: &[Term]) -> i64 {
        let indices = features.iter().flat_map(|feature| self.space.features.get_index_of(feature));
        indices.map(|index| i64::from(self.costs[index])).sum()
    }

    /// Shows completions of `sketch` to `on_candidate`, each with clingo's cost, until it breaks or
    /// `conflicts` are spent.
    pub fn complete(
        &mut self,
        sketch: &Sketch,
        (aim, conflicts): (Aim, u32),
        random: &mut Random,
        mut on_candidate: impl FnMut(Candidate, i64) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        self.take_aim(aim)?;
        let space = self.space;
        let Some(mut assume) = self.atoms_of(&sketch.require) else { return Ok(()) };
        assume.extend(
            sketch.forbid.iter().flat_map(|choice| space.choice(*choice)).map(|atom| !atom),
        );
        let mut prefer: Vec<_> =
            sketch.prefer.iter().flat_map(|term| space.choice(*term)).collect();
        let mut order: Vec<_> = (0..prefer.len()).collect();
        let first_feature = prefer.len();
        if aim != Aim::Any {
            prefer.extend(self.draw_features(matches!(aim, Aim::Exploring(_)), random));
        }
        let first_choice = prefer.len();
        prefer.extend(space.choices.values());
        prefer[first_choice..].shuffle(random);
        let query = Query { assume: &assume, prefer: &prefer, conflicts: Some(conflicts) };
        self.solver.solve(&query, |model| {
            on_candidate(space.read(model), model.costs().last().copied().unwrap_or(0))?;
            order.truncate(first_feature);
            order.extend((first_feature..first_choice).filter(|_| random.random_bool(0.5)));
            let shuffled = order.len();
            order.extend(first_choice..prefer.len());
            order[shuffled..].shuffle(random);
            model.prefer_in_order(&order);
            ControlFlow::Continue(())
        })?;
        Ok(())
    }

    /// Decisions that tend to lower the cost, weightiest first, so that few completions break a bound.
    fn draw_features(&self, explores: bool, random: &mut Random) -> Vec<Literal> {
        let typical = (self.costs.iter().map(|cost| f64::from(*cost).powi(2)).sum::<f64>()
            / self.costs.len().max(1) as f64)
            .sqrt();
        let weighted = self.space.features.values().zip(&self.costs);
        let is_drawn = |(_, cost): &(_, &i32)| {
            !explores || random.random::<f64>() < SLIGHT_PULL * -f64::from(**cost) / typical
        };
        let weighted: Vec<_> = weighted.filter(is_drawn).collect();
        let mut drawn: Vec<_> = weighted
            .into_iter()
            .map(|(atom, cost)| {
                (
                    f64::from(cost.abs()) / typical * random.random::<f64>(),
                    if *cost < 0 { *atom } else { !*atom },
                )
            })
            .filter(|(pull, _)| *pull > LEAST_PULL)
            .collect();
        drawn.sort_by(|a, b| b.0.total_cmp(&a.0));
        drawn.into_iter().map(|(_, literal)| literal).collect()
    }

    /// The first completion of `sketch`.
    pub fn first(
        &mut self,
        sketch: &Sketch,
        random: &mut Random,
    ) -> Result<Option<Candidate>, SearchError> {
        let mut first = None;
        self.complete(sketch, (Aim::Any, PATIENT_CONFLICTS), random, |candidate, _| {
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
        self.take_aim(Aim::Any)?;
        self.solver.configure("solve.enum_mode", "bt")?;
        let outcome =
            self.solver.solve(&Query::default(), |model: &Model| on_candidate(space.read(model)));
        self.solver.configure("solve.enum_mode", "record")?;
        Ok(outcome? == Outcome::Exhausted)
    }

    fn take_aim(&mut self, aim: Aim) -> Result<(), SearchError> {
        if std::mem::replace(&mut self.aim, aim) != aim {
            let mode = match aim {
                Aim::Any | Aim::Leaning => "ignore".to_owned(),
                Aim::CostingAtMost(bound) | Aim::Exploring(bound) => format!("enum,{bound}"),
                Aim::Cheapest => format!("opt,{}", i64::MAX / 2),
            };
            self.solver.configure("solve.opt_mode", &mode)?;
        }
        Ok(())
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
