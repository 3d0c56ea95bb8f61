//! Has clingo propose the rules that a step tries.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::chess::learn::body::Body;
use crate::chess::learn::space::{RuleSpace, conditions_in, size_choice};
use crate::chess::learn::{Bias, LearnError};
use crate::search::{Aim, Proposer, Sketch};
use crate::seed::Random;
use crate::solver::Term;

/// The most completions of one sketch.
const MAX_CANDIDATES: usize = 400;

pub(in crate::chess::learn) struct Completer<'a> {
    bias: &'a Bias,
    budget: &'a Budget,
    /// The solver's first rules, which complete an empty sketch.
    pub(super) parts: Vec<Body>,
    proposer: Proposer<'a>,
    completions: FxHashMap<Body, Vec<Body>>,
}

impl<'a> Completer<'a> {
    pub fn new(
        bias: &'a Bias,
        space: &'a RuleSpace,
        parts: Vec<Body>,
        budget: &'a Budget,
    ) -> Result<Self, LearnError> {
        let proposer = Proposer::new(&space.space)?;
        Ok(Self { bias, budget, parts, proposer, completions: FxHashMap::default() })
    }

    /// The rules of the space that add one condition to `sketch`.
    pub(super) fn complete(
        &mut self,
        sketch: &Body,
        random: &mut Random,
    ) -> Result<Vec<Body>, LearnError> {
        if sketch.is_empty() {
            return Ok(self.parts.choose_multiple(random, MAX_CANDIDATES).cloned().collect());
        }
        if let Some(known) = self.completions.get(sketch) {
            return Ok(known.clone());
        }
        let conditions = sketch.fragments().iter().flat_map(|fragment| &fragment.0).unique();
        let mut require = conditions.map(|id| Term::number((*id).into())).collect_vec();
        require.push(size_choice(require.len() + 1));
        let (bias, mut found) = (self.bias, Vec::new());
        let wanted = Sketch { require, ..Sketch::default() };
        self.proposer.complete(&wanted, (Aim::Any, u32::MAX), random, |candidate, _| {
            found.push(Body::new(bias, &conditions_in(&candidate.choices)));
            let is_enough = found.len() == MAX_CANDIDATES || self.budget.expired().is_some();
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        found.sort_unstable();
        found.dedup();
        Ok(self.completions.entry(sketch.clone()).or_insert(found).clone())
    }
}
