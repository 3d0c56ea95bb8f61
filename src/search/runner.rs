//! The loop: propose, evaluate, keep, refit.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::lanes::{Proposal, Request, ruling_out};
use super::optimiser::{Elite, Origin};
use super::seen::Seen;
use super::{
    Candidate, Comparison, Evaluation, Lanes, LinearModel, Problem, Scored, SearchError, Settings,
    Space, Target, Trial,
};
use crate::budget::{Budget, StopReason};
use crate::seed;
use crate::solver::Term;

/// Solvers are renewed after this many rounds, because clingo slows down with use.
pub const ROUNDS_PER_SOLVER: u64 = 400;
/// How often the lanes may find nothing new before the space is enumerated instead.
const ATTEMPTS: u64 = 24;

/// The state of a search. Saved between two calls of [`run_rounds`](Self::run_rounds) and read
/// back, it goes on exactly as it would have, on any number of threads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Search<D> {
    settings: Settings,
    rounds: u64,
    spent: u64,
    model: LinearModel,
    unfitted: Vec<Comparison>,
    archive: Vec<Elite<D>>,
    best: Option<Scored<D>>,
    seen: Seen,
    ruled_out: Vec<Vec<Term>>,
    waiting: Vec<Candidate>,
    cramped: bool,
}

/// One evaluated candidate.
#[derive(Debug, Clone)]
pub struct Outcome<D> {
    pub candidate: Candidate,
    pub evaluation: Evaluation<D>,
    /// With its parent, or else with the best strategy before it.
    pub comparison: Option<Comparison>,
    /// The outcome that the linear model expected of that.
    pub predicted: Option<f64>,
}

impl<D> Outcome<D> {
    pub(super) fn map_detail<E>(self, change: impl FnOnce(D) -> E) -> Outcome<E> {
        let Self { candidate, evaluation, comparison, predicted } = self;
        let Evaluation { score, detail, is_informative, cost, rule_out } = evaluation;
        let detail = detail.map(change);
        let evaluation = Evaluation { score, detail, is_informative, cost, rule_out };
        Outcome { candidate, evaluation, comparison, predicted }
    }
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

impl<D: Clone + Send + Sync> Search<D> {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            rounds: 0,
            spent: 0,
            model: LinearModel::default(),
            unfitted: Vec::new(),
            archive: Vec::new(),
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
        self.archive.iter().map(|elite| &elite.scored)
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
        let parents = self.archive.iter_mut().map(|elite| &mut elite.scored);
        let updated = update(parents.chain(&mut best).collect());
        self.best = self.parents().chain(&best).max_by(|a, b| a.score.total_cmp(&b.score)).cloned();
        updated
    }

    /// Offers the optimiser a strategy that was scored outside the loop.
    pub fn revive<P: Problem<Detail = D>>(&mut self, problem: &P, scored: Scored<D>) {
        if self.best.as_ref().is_none_or(|best| scored.score > best.score) {
            self.best = Some(scored.clone());
        }
        let origin = Origin { parent: None, round: self.rounds, luck: 1.0 };
        let optimiser = self.settings.optimiser(|a, b| problem.are_alike(a, b));
        optimiser.tell(&mut self.archive, vec![(origin, scored)]);
    }

    /// Forgets the kept strategies that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(&Scored<D>) -> bool) {
        self.best.take_if(|best| !keep(best));
        self.archive.retain(|elite| keep(&elite.scored));
    }

    /// Lets what was tried under an earlier measure be proposed again.
    pub fn forget_tried(&mut self, space: &Space) {
        let mut seen = Seen::default();
        self.parents()
            .chain(&self.best)
            .for_each(|kept| _ = seen.insert(space.key(&kept.candidate)));
        self.seen = seen;
    }

    /// Searches until the budget or the space runs out.
    pub fn run<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        budget: &Budget,
    ) -> Result<StopReason, P::Error> {
        loop {
            if let Some(reason) = self.run_rounds(problem, budget, ROUNDS_PER_SOLVER, |_| Ok(()))? {
                return Ok(reason);
            }
        }
    }

    /// Runs up to `rounds` rounds on new solvers. Returns why it stopped sooner, if it did.
    pub fn run_rounds<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        budget: &Budget,
        rounds: u64,
        on_round: impl FnMut(&Round<D>) -> Result<(), P::Error>,
    ) -> Result<Option<StopReason>, P::Error> {
        self.run_rounds_on(&mut Lanes::new(problem.space()), problem, budget, rounds, on_round)
    }

    /// The same, on solvers that outlast the call.
    pub fn run_rounds_on<P: Problem<Detail = D>>(
        &mut self,
        lanes: &mut Lanes,
        problem: &P,
        budget: &Budget,
        rounds: u64,
        mut on_round: impl FnMut(&Round<D>) -> Result<(), P::Error>,
    ) -> Result<Option<StopReason>, P::Error> {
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
            let (proposals, proposing_time) = self.propose(problem, lanes, affordable)?;
            self.cramped |= proposals.len() as u64 == affordable;
            if proposals.is_empty() {
                return Ok(Some(StopReason::SpaceExhausted));
            }
            let mut round = self.evaluate(problem, proposals, budget)?;
            let start = Instant::now();
            self.learn(problem, &round, lanes)?;
            round.proposing_time = proposing_time + start.elapsed();
            on_round(&round)?;
        }
        // A round that was cut short must not look like a finished one.
        Ok(budget.expired())
    }

    fn propose<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        lanes: &mut Lanes,
        limit: u64,
    ) -> Result<(Vec<Proposal>, Duration), SearchError> {
        let (space, settings) = (problem.space(), &self.settings);
        let optimiser = settings.optimiser(|a, b| problem.are_alike(a, b));
        let (mut proposals, mut time) = (Vec::new(), Duration::ZERO);
        for attempt in 0..ATTEMPTS {
            // The model may be what leaves nothing new.
            let is_steered = optimiser.is_steered() && attempt < ATTEMPTS / 2;
            let (edits, spent) = lanes.propose(&Request {
                problem,
                settings,
                optimiser: &*optimiser,
                archive: &self.archive,
                model: Some(&self.model).filter(|model| is_steered && model.is_fitted()),
                seen: &self.seen,
                ruled_out: &self.ruled_out,
                path: [self.rounds, attempt],
            })?;
            let all = self.waiting.drain(..).map(|candidate| (candidate, None)).chain(edits);
            let fresh = all.filter(|(new, _)| self.seen.insert(space.key(new)));
            (proposals, time) = (fresh.take(limit as usize).collect(), time + spent);
            if !proposals.is_empty() {
                break;
            }
        }
        if proposals.is_empty() {
            let wanted = (settings.lanes * settings.models_per_solve).min(limit as usize);
            ruling_out(space, &self.ruled_out)?.enumerate(|candidate| {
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
        Ok((proposals, time))
    }

    fn evaluate<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        proposals: Vec<Proposal>,
        budget: &Budget,
    ) -> Result<Round<D>, P::Error> {
        let optimiser = self.settings.optimiser(|a, b| problem.are_alike(a, b));
        let proposals = proposals.into_par_iter().enumerate().with_max_len(1);
        let evaluated = proposals.map(|(index, (candidate, parent))| {
            if index > 0 && budget.expired().is_some() {
                return Ok(None);
            }
            let mut random =
                seed::stream(self.settings.seed, &[self.rounds, u64::MAX, index as u64]);
            let origin = Origin { parent, round: self.rounds, luck: random.random() };
            let parent = parent.map(|at| &self.archive[at].scored);
            let evaluation = problem.evaluate(&Trial {
                candidate: &candidate,
                parent,
                best: self.best.as_ref(),
                bar: &|niche| optimiser.bar(&self.archive, origin, niche),
                seed: random.random(),
            })?;
            let reference = parent.or(self.best.as_ref()).filter(|_| evaluation.is_informative);
            let comparison = reference.map(|it| self.compare((&candidate, &evaluation), it));
            let predictable = comparison.as_ref().filter(|_| self.model.is_fitted());
            let predicted = predictable.map(|it| self.model.predict(it));
            Ok(Some((origin, Outcome { candidate, evaluation, comparison, predicted })))
        });
        let evaluated: Vec<_> = evaluated.collect::<Result<_, P::Error>>()?;

        let (mut outcomes, mut completed) = (Vec::new(), Vec::new());
        for (origin, outcome) in evaluated.into_iter().flatten() {
            let Evaluation { score, cost, ref detail, .. } = outcome.evaluation;
            if !score.is_finite() {
                return Err(SearchError::Score { score }.into());
            }
            self.spent += cost;
            origin.parent.into_iter().for_each(|at| self.archive[at].children += 1);
            if let Some(detail) = detail.clone() {
                let niche = problem.niche(&outcome.candidate, &detail);
                let candidate = Candidate { niche, ..outcome.candidate.clone() };
                let scored = Scored { candidate, score, detail };
                if self.best.as_ref().is_none_or(|best| score > best.score) {
                    self.best = Some(scored.clone());
                }
                completed.push((origin, scored));
            }
            outcomes.push(outcome);
        }
        completed.sort_by(|a, b| a.1.score.total_cmp(&b.1.score));
        optimiser.tell(&mut self.archive, completed);
        self.rounds += 1;
        Ok(Round { outcomes, spent: self.spent, proposing_time: Duration::ZERO })
    }

    fn compare(&self, new: (&Candidate, &Evaluation<D>), old: &Scored<D>) -> Comparison {
        let difference = new.1.score - old.score;
        let outcome = match self.settings.target {
            Target::Difference => difference,
            Target::Verdict if difference > 0.0 && new.1.detail.is_some() => 1.0,
            Target::Verdict => -1.0,
        };
        Comparison::between(&new.0.features, &old.candidate.features, outcome)
    }

    fn learn<P: Problem<Detail = D>>(
        &mut self,
        problem: &P,
        round: &Round<D>,
        lanes: &mut Lanes,
    ) -> Result<(), SearchError> {
        let is_steered = self.settings.optimiser(|a, b| problem.are_alike(a, b)).is_steered();
        for Outcome { evaluation, comparison, .. } in &round.outcomes {
            if !evaluation.rule_out.is_empty() {
                lanes.rule_out(&evaluation.rule_out)?;
                self.ruled_out.push(evaluation.rule_out.clone());
            }
            self.unfitted.extend(comparison.iter().filter(|_| is_steered).cloned());
        }
        if self.unfitted.len() >= self.settings.refit_after || !self.model.is_fitted() {
            self.model.refit(&std::mem::take(&mut self.unfitted), self.settings.ridge)?;
        }
        Ok(())
    }
}
