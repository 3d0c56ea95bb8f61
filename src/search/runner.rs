//! The loop: propose, evaluate, keep, refit.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::population::Population;
use super::seen::Seen;
use super::{
    Aim, Candidate, Evaluation, LinearModel, Problem, Proposer, Scored, SearchError, Settings,
    Space, Trial, WEIGHT_SCALE,
};
use crate::budget::{Budget, StopReason};
use crate::seed::{self, Random};
use crate::solver::Term;

/// [`Search::run`] grounds afresh after this many rounds, because clingo slows down with use.
const ROUNDS_PER_GROUNDING: u64 = 400;

/// The state of a search. Saved between two calls of [`run_rounds`](Self::run_rounds) and read
/// back, it goes on exactly as it would have, on any number of threads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Search<D> {
    settings: Settings,
    rounds: u64,
    spent: u64,
    model: LinearModel,
    unfitted: Vec<(Vec<Term>, f64)>,
    population: Population<D>,
    best: Option<Scored<D>>,
    seen: Seen,
    ruled_out: Vec<Vec<Term>>,
    waiting: Vec<Candidate>,
    cramped: bool,
}

/// One evaluated candidate.
#[derive(Debug)]
pub struct Outcome<D> {
    pub candidate: Candidate,
    pub evaluation: Evaluation<D>,
    /// What the linear model expected, before it had seen the candidate.
    pub predicted: Option<f64>,
}

/// What one round did.
#[derive(Debug)]
pub struct Round<D> {
    pub outcomes: Vec<Outcome<D>>,
    /// The count budget used so far.
    pub spent: u64,
    /// Summed over threads: grounding, solving and fitting.
    pub proposing_time: Duration,
}

/// A candidate, and the index of its parent in the population.
type Proposal = (Candidate, Option<usize>);

impl<D: Clone + Send + Sync> Search<D> {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            rounds: 0,
            spent: 0,
            model: LinearModel::default(),
            unfitted: Vec::new(),
            population: Population::new(),
            best: None,
            seen: Seen::default(),
            ruled_out: Vec::new(),
            waiting: Vec::new(),
            cramped: false,
        }
    }

    /// Starts from a model fitted elsewhere.
    pub fn with_model(self, model: LinearModel) -> Self {
        Self { model, ..self }
    }

    /// Has `candidates` evaluated before anything else.
    pub fn start_from(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        self.waiting.extend(candidates);
    }

    pub fn best(&self) -> Option<&Scored<D>> {
        self.best.as_ref()
    }

    pub fn model(&self) -> &LinearModel {
        &self.model
    }

    /// The strategies that are being edited.
    pub fn parents(&self) -> impl Iterator<Item = &Scored<D>> {
        self.population.iter()
    }

    /// The count budget used so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether the count budget has shortened a round, so that a larger one would have led elsewhere.
    pub fn is_cramped(&self) -> bool {
        self.cramped
    }

    /// Counts work that was done outside the loop against the budget.
    pub fn charge(&mut self, cost: u64) {
        self.spent += cost;
    }

    /// For a measure that has changed: `update` gives the kept strategies their new scores.
    pub fn rescore<E>(
        &mut self,
        update: impl FnOnce(Vec<&mut Scored<D>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let best_is_parent = self
            .parents()
            .any(|parent| Some(&parent.candidate) == self.best().map(|b| &b.candidate));
        let mut best = self.best.take().filter(|_| !best_is_parent);
        let updated = update(self.population.iter_mut().chain(&mut best).collect());
        let kept = self.population.iter().chain(&best);
        self.best = kept.max_by(|a, b| a.score.total_cmp(&b.score)).cloned();
        updated
    }

    /// Makes a strategy that was scored earlier a parent again, with no children counted against it.
    pub fn revive(&mut self, scored: Scored<D>) {
        self.population.revive(&self.settings, scored);
    }

    /// Forgets the kept strategies that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(&Scored<D>) -> bool) {
        self.best.take_if(|best| !keep(best));
        self.population.retain(keep);
    }

    /// Lets what was tried under an earlier measure be proposed again.
    pub fn forget_tried(&mut self, space: &Space) {
        self.seen = Seen::default();
        for kept in self.population.iter().chain(&self.best) {
            self.seen.insert(space.key(&kept.candidate));
        }
    }

    /// Searches until the budget or the space runs out.
    pub fn run<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        budget: &Budget,
    ) -> Result<StopReason, P::Error> {
        loop {
            if let Some(reason) =
                self.run_rounds(problem, budget, ROUNDS_PER_GROUNDING, |_| Ok(()))?
            {
                return Ok(reason);
            }
        }
    }

    /// Runs up to `rounds` rounds on newly grounded solvers. Returns why it stopped sooner, if it did.
    pub fn run_rounds<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        budget: &Budget,
        rounds: u64,
        mut on_round: impl FnMut(&Round<D>) -> Result<(), P::Error>,
    ) -> Result<Option<StopReason>, P::Error> {
        let mut lanes: Vec<Option<Proposer>> = (0..self.settings.lanes).map(|_| None).collect();
        for _ in 0..rounds {
            let affordable = budget.count().map_or(u64::MAX, |count| {
                count.saturating_sub(self.spent) / problem.highest_cost().max(1)
            });
            if affordable == 0 {
                return Ok(Some(StopReason::CountLimit));
            }
            // However short the time, there is a result.
            if let Some(reason) = budget.expired().filter(|_| self.best.is_some()) {
                return Ok(Some(reason));
            }
            let (proposals, proposing_time) = self.propose(problem, &mut lanes, affordable)?;
            self.cramped |= proposals.len() as u64 == affordable;
            if proposals.is_empty() {
                return Ok(Some(StopReason::SpaceExhausted));
            }
            let mut round = self.evaluate(problem, proposals, budget)?;
            round.proposing_time = proposing_time + timed(|| self.learn(&round, &mut lanes))?.1;
            on_round(&round)?;
        }
        // A round that was cut short must not look like a finished one.
        Ok(budget.expired())
    }

    fn propose<'a, P: Problem<Detail = D>>(
        &mut self,
        problem: &'a P,
        lanes: &mut [Option<Proposer<'a>>],
        limit: u64,
    ) -> Result<(Vec<Proposal>, Duration), SearchError> {
        let space = problem.space();
        let by_lane = lanes.par_iter_mut().enumerate().map(|(index, lane)| {
            timed(|| {
                let proposer = match lane {
                    Some(proposer) => proposer,
                    None => lane.insert(self.ground(space)?),
                };
                let mut random = seed::stream(self.settings.seed, &[self.rounds, index as u64]);
                self.propose_in_lane(problem, proposer, &mut random)
            })
        });
        let (by_lane, times): (Vec<_>, Vec<_>) = by_lane.collect::<Result<_, _>>()?;
        let starts = self.waiting.drain(..).map(|candidate| (candidate, None));
        let fresh = starts.chain(by_lane.into_iter().flatten());
        let mut proposals: Vec<_> = fresh
            .filter(|(new, _)| self.seen.insert(space.key(new)))
            .take(limit as usize)
            .collect();
        if proposals.is_empty() {
            let wanted = (lanes.len() * self.settings.models_per_solve).min(limit as usize);
            self.ground(space)?.enumerate(|candidate| {
                if self.seen.insert(space.key(&candidate)) {
                    proposals.push((candidate, None));
                }
                if proposals.len() < wanted {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
        }
        Ok((proposals, times.iter().sum()))
    }

    fn ground<'a>(&self, space: &'a Space) -> Result<Proposer<'a>, SearchError> {
        let mut proposer = Proposer::new(space)?;
        self.ruled_out.iter().try_for_each(|choices| proposer.rule_out(choices))?;
        Ok(proposer)
    }

    fn propose_in_lane<P: Problem<Detail = D>>(
        &self,
        problem: &P,
        proposer: &mut Proposer,
        random: &mut Random,
    ) -> Result<Vec<Proposal>, SearchError> {
        let settings = &self.settings;
        let steered = settings.is_steered() && self.model.is_fitted();
        if steered {
            proposer.steer(|feature| self.model.sample(feature, settings.exploration, random))?;
        }
        let mut proposals = Vec::new();
        for _ in 0..settings.solves_per_lane {
            let parent = self.population.choose(settings, random);
            let (sketch, aim) = match parent.map(|index| self.population.get(index)) {
                Some(parent) => {
                    let donor = self.population.choose(settings, random);
                    let donor = donor.map_or(parent, |at| self.population.get(at));
                    let slack = settings.slack * self.model.residual() * WEIGHT_SCALE;
                    let bound = proposer.cost_of(&parent.candidate.features) + slack as i64;
                    (problem.edit(parent, donor, random), Aim::CostingAtMost(bound))
                }
                None => (problem.blank(random), Aim::Cheapest),
            };
            let aim = if steered { aim } else { Aim::Any };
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

    fn evaluate<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        proposals: Vec<Proposal>,
        budget: &Budget,
    ) -> Result<Round<D>, P::Error> {
        let mut random = seed::stream(self.settings.seed, &[self.rounds, u64::MAX]);
        let trials: Vec<_> = proposals
            .iter()
            .map(|(candidate, parent)| {
                let child = (candidate, *parent);
                let [bar, leap_bar] =
                    self.population.bars(&self.settings, child, self.rounds, &mut random);
                let parent = parent.map(|index| self.population.get(index));
                Trial { candidate, parent, bar, leap_bar, seed: random.random() }
            })
            .collect();
        let evaluations = trials.par_iter().enumerate().with_max_len(1).map(|(index, trial)| {
            let in_time = index == 0 || budget.expired().is_none();
            in_time.then(|| problem.evaluate(trial)).transpose()
        });
        let evaluations: Vec<_> = evaluations.collect::<Result<_, _>>()?;
        let bars: Vec<_> = trials.iter().map(|trial| trial.bar).collect();

        let parents: Vec<_> = proposals.iter().flat_map(|(_, parent)| *parent).collect();
        let (mut outcomes, mut completed) = (Vec::new(), Vec::new());
        for (((candidate, parent), bar), evaluated) in
            proposals.into_iter().zip(bars).zip(evaluations)
        {
            let Some(evaluation) = evaluated else { continue };
            let score = evaluation.score;
            if !score.is_finite() {
                return Err(SearchError::Score { score }.into());
            }
            self.spent += evaluation.cost;
            if let Some(detail) = &evaluation.detail {
                let niche = problem.niche(&candidate, detail);
                let scored = || {
                    let candidate = Candidate { niche: niche.clone(), ..candidate.clone() };
                    Scored { candidate, score, detail: detail.clone() }
                };
                if self.best.as_ref().is_none_or(|best| score > best.score) {
                    self.best = Some(scored());
                }
                completed.push((parent.filter(|_| score >= bar), scored()));
            }
            let predicted = self.model.is_fitted().then(|| self.model.predict(&candidate.features));
            outcomes.push(Outcome { candidate, evaluation, predicted });
        }
        self.population.advance(&self.settings, parents.into_iter(), completed, |a, b| {
            problem.are_alike(a, b)
        });
        self.rounds += 1;
        Ok(Round { outcomes, spent: self.spent, proposing_time: Duration::ZERO })
    }

    fn learn(
        &mut self,
        round: &Round<D>,
        lanes: &mut [Option<Proposer>],
    ) -> Result<(), SearchError> {
        for Outcome { candidate, evaluation, .. } in &round.outcomes {
            if !evaluation.rule_out.is_empty() {
                lanes
                    .iter_mut()
                    .flatten()
                    .try_for_each(|lane| lane.rule_out(&evaluation.rule_out))?;
                self.ruled_out.push(evaluation.rule_out.clone());
            }
            if self.settings.is_steered() {
                self.unfitted.push((candidate.features.clone(), evaluation.score));
            }
        }
        if self.unfitted.len() >= self.settings.refit_after || !self.model.is_fitted() {
            self.model.refit(&std::mem::take(&mut self.unfitted), self.settings.ridge)?;
        }
        Ok(())
    }
}

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, Duration), E> {
    let start = Instant::now();
    work().map(|value| (value, start.elapsed()))
}
