//! Has clingo propose the rules that a step tries.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::chess::learn::body::Body;
use crate::chess::learn::space::{RuleSpace, Validator, completing, conditions_in};
use crate::chess::learn::{Bias, LearnError};
use crate::search::{Aim, Proposer};
use crate::seed::Random;

/// The most completions of one sketch.
const MAX_CANDIDATES: usize = 400;

pub(super) struct Completer<'a> {
    bias: &'a Bias,
    budget: &'a Budget,
    /// The solver's first rules.
    pub parts: Vec<Body>,
    proposer: Proposer<'a>,
    validator: Validator<'a>,
    completions: FxHashMap<Body, Vec<Body>>,
}

impl<'a> Completer<'a> {
    pub fn new(
        bias: &'a Bias,
        space: &'a RuleSpace,
        parts: Vec<Body>,
        budget: &'a Budget,
    ) -> Result<Self, LearnError> {
        let (proposer, validator) = (Proposer::new(&space.space)?, space.validator()?);
        Ok(Self { bias, budget, parts, proposer, validator, completions: FxHashMap::default() })
    }

    pub fn is_out_of_time(&self) -> bool {
        self.budget.expired().is_some()
    }

    /// Whether the bias and the user's constraints allow a rule that clingo did not propose.
    pub fn allows(&mut self, body: &Body) -> Result<bool, LearnError> {
        self.validator.allows(body)
    }

    /// Some of the solver's first rules and, if `refine`, the rules of one condition.
    pub fn first_rules(
        &mut self,
        refine: bool,
        random: &mut Random,
    ) -> Result<Vec<Body>, LearnError> {
        let single = if refine { self.complete(&Body::default(), random)? } else { Vec::new() };
        let parts = self.parts.sample(random, MAX_CANDIDATES).cloned();
        Ok(single.into_iter().chain(parts).unique().collect())
    }

    /// The rules of the space that add one condition to `sketch`.
    pub fn complete(
        &mut self,
        sketch: &Body,
        random: &mut Random,
    ) -> Result<Vec<Body>, LearnError> {
        if let Some(known) = self.completions.get(sketch) {
            return Ok(known.clone());
        }
        let conditions = sketch.fragments().iter().flat_map(|fragment| &fragment.0);
        let wanted = completing(&conditions.copied().unique().collect_vec(), 1);
        let (bias, mut found) = (self.bias, Vec::new());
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
