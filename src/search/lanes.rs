//! The solvers that propose a round's candidates side by side.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand_distr::Exp1;
use rayon::prelude::*;

use super::optimiser::{Elite, Optimiser};
use super::seen::Seen;
use super::{
    Aim, Candidate, LinearModel, Problem, Proposer, SearchError, Settings, Space, Target,
    WEIGHT_SCALE,
};
use crate::seed::{self, Random};
use crate::solver::Term;

/// A candidate, and the index of its parent in the archive.
pub(super) type Proposal = (Candidate, Option<usize>);

/// Solvers over one space, made when first needed. What they have learnt affects what they propose,
/// so a search repeats exactly only from the point where they were new.
pub struct Lanes<'a> {
    space: &'a Space,
    proposers: Vec<Option<Proposer<'a>>>,
}

/// What a round's proposals are drawn from.
pub(super) struct Request<'a, P: Problem> {
    pub problem: &'a P,
    pub settings: &'a Settings,
    pub optimiser: &'a dyn Optimiser<P::Detail>,
    pub archive: &'a [Elite<P::Detail>],
    /// `None` if it does not steer.
    pub model: Option<&'a LinearModel>,
    pub seen: &'a Seen,
    pub ruled_out: &'a [Vec<Term>],
    /// The round, and the attempt within it.
    pub path: [u64; 2],
}

impl<'a> Lanes<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self { space, proposers: Vec::new() }
    }

    /// The proposals, and the time that they took, summed over threads.
    pub(super) fn propose<P: Problem>(
        &mut self,
        request: &Request<P>,
    ) -> Result<(Vec<Proposal>, Duration), SearchError> {
        let space = self.space;
        self.proposers.resize_with(request.settings.lanes, || None);
        let lanes = self.proposers.par_iter_mut().enumerate().with_max_len(1);
        let by_lane = lanes.map(|(index, lane)| {
            let start = Instant::now();
            let proposer = match lane {
                Some(proposer) => proposer,
                None => lane.insert(ruling_out(space, request.ruled_out)?),
            };
            let [round, attempt] = request.path;
            let mut random = seed::stream(request.settings.seed, &[round, attempt, index as u64]);
            Ok((request.serve(proposer, &mut random)?, start.elapsed()))
        });
        let (by_lane, times): (Vec<_>, Vec<_>) = by_lane.collect::<Result<_, SearchError>>()?;
        Ok((by_lane.into_iter().flatten().collect(), times.iter().sum()))
    }

    pub(super) fn rule_out(&mut self, choices: &[Term]) -> Result<(), SearchError> {
        self.proposers.iter_mut().flatten().try_for_each(|lane| lane.rule_out(choices))
    }
}

pub(super) fn ruling_out<'a>(
    space: &'a Space,
    ruled_out: &[Vec<Term>],
) -> Result<Proposer<'a>, SearchError> {
    let mut proposer = Proposer::new(space)?;
    ruled_out.iter().try_for_each(|choices| proposer.rule_out(choices))?;
    Ok(proposer)
}

impl<P: Problem> Request<'_, P> {
    fn serve(
        &self,
        proposer: &mut Proposer,
        random: &mut Random,
    ) -> Result<Vec<Proposal>, SearchError> {
        let Self { problem, settings, optimiser, archive, model, .. } = *self;
        if let Some(model) = model {
            proposer.steer(|feature| model.sample(feature, settings.exploration, random))?;
        }
        let mut proposals = Vec::new();
        for _ in 0..settings.solves_per_lane {
            let parent = optimiser.ask(archive, random);
            let (sketch, aim) = match parent {
                Some(at) => {
                    let donor = optimiser.ask(archive, random).unwrap_or(at);
                    let [parent, donor] = [at, donor].map(|at| &archive[at].scored);
                    // A bound with an exponential tail makes each completion likelier, the more it weighs.
                    let share = settings.slack * random.sample::<f64, _>(Exp1);
                    let slack = share * model.map_or(0.0, LinearModel::residual) * WEIGHT_SCALE;
                    let bound = proposer.cost_of(&parent.candidate.features) + slack as i64;
                    let aim = match settings.target {
                        Target::Difference => Aim::CostingAtMost(bound),
                        Target::Verdict => Aim::Exploring(bound),
                    };
                    (problem.edit(parent, donor, random), aim)
                }
                None => {
                    // The cheapest completion would abandon a structure that is only preferred.
                    let sketch = problem.blank(random);
                    let aim = if sketch.prefer.is_empty() { Aim::Cheapest } else { Aim::Leaning };
                    (sketch, aim)
                }
            };
            let aim = if model.is_some() { aim } else { Aim::Any };
            let mut found = Vec::new();
            proposer.complete(&sketch, (aim, settings.conflicts), random, |candidate, _| {
                if !self.seen.contains(problem.space().key(&candidate)) {
                    found.push((candidate, parent));
                }
                let has_enough = aim != Aim::Cheapest && found.len() == settings.models_per_solve;
                if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            proposals.extend(found.into_iter().rev().take(settings.models_per_solve));
        }
        Ok(proposals)
    }
}
