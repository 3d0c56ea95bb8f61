//! Finds the rule for one place in a list, with a short run of the shared search.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::edits::Focus;
use super::place::{Fit, Place};
use super::{Judge, ListSearch};
use crate::budget::{Budget, StopReason};
use crate::chess::learn::body::Body;
use crate::chess::learn::space::{RuleSpace, conditions_in};
use crate::chess::learn::testing::{Tested, Tester};
use crate::chess::learn::{LearnError, Method, Settings};
use crate::search::{self, Candidate, Lanes, Outcome, Problem, Scored, Search};
use crate::seed::Random;

/// From broad rules that may be narrowed to narrow ones that are nearly always right.
const STRICTNESS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// The enumerated rules that are kept for each strictness: if they stay as they are, and if they
/// are edited.
const ENUMERATED_PER_STRICTNESS: [usize; 2] = [600, 40];
/// The rules of a round that go on from the sample to all the examples, by score and again by net gain.
const SHORTLIST: usize = 2;

/// However short the time, this many rules are tested, so that there is a result.
const FIRST_RULES: u64 = 128;
/// The most rounds in a row that may bring no advance before a rule is left as it is.
const MOST_IDLE_ROUNDS: u64 = 4;

pub(in crate::chess::learn) struct Grower<'a> {
    space: &'a RuleSpace<'a>,
    tester: &'a Tester<'a>,
    settings: &'a Settings,
    /// The most promising rules of `ilp`.
    enumerated: Vec<Body>,
    pub(super) budget: Budget,
}

impl<'a> Grower<'a> {
    pub fn new(
        (space, tester): (&'a RuleSpace<'a>, &'a Tester<'a>),
        tested: &Tested,
        settings: &'a Settings,
        budget: &Budget,
    ) -> Self {
        let mut useful = tester.merged(tested);
        useful.retain(|(_, verdict)| !tester.accepts_everything(verdict));
        let count = ENUMERATED_PER_STRICTNESS[usize::from(settings.refine)];
        let best = |strictness| top(&useful, count, move |it| it.1.gain.promise(strictness));
        let enumerated =
            STRICTNESS.into_iter().flat_map(best).map(|it| it.0.clone()).unique().collect();
        // The count is of the enumerated rules, where there are any.
        let budget = if settings.method == Method::Ilp {
            budget.counting_to(u64::MAX)
        } else {
            budget.clone()
        };
        Self { space, tester, settings, enumerated, budget }
    }

    pub(super) fn new_lanes(&self) -> Lanes<'a> {
        Lanes::new(&self.space.space)
    }

    pub fn stop_reason(&self, state: &ListSearch) -> Option<StopReason> {
        self.budget.exceeded(state.proposed)
    }

    /// The best rule met while editing `start` for a `place` in a list. It may make the list worse.
    pub(super) fn grow(
        &self,
        (state, lanes): (&mut ListSearch, &mut Lanes),
        (judge, place): (&Judge, (&[Body], usize)),
        start: Body,
        random: &mut Random,
    ) -> Result<Option<Body>, LearnError> {
        // Quick climbs find most of a list. Once they fail, longer and more relational ones are due.
        let (bias, failures) =
            (self.tester.table.bias, state.failures_in_a_row().saturating_sub(1));
        let patience = random.random_range(1..=MOST_IDLE_ROUNDS.min(1 + failures));
        let is_relational = bias.conditions.choose(random).is_some_and(|it| it.free != 0);
        let focus =
            if is_relational && failures > 0 { Focus::Relations } else { Focus::Conditions };
        let strictness = *STRICTNESS[..4].choose(random).expect("not empty");
        let place = Place::new((self.space, self.tester), judge, place, (strictness, focus));
        let search = self.search(random.random()).with_model(state.model.clone());
        let mut climb = Climb { place, search, parent: None, best: None };
        let is_edited = self.settings.refine || self.settings.method == Method::Model;
        let start = is_edited.then_some(start);
        let known = self.enumerated.par_iter().chain(&start).filter_map(|body| {
            Some((judge.candidate(body)?, climb.place.estimate(body.clone(), None)))
        });
        let known: Vec<_> = known.collect();
        state.refinements += known.len() as u64;
        climb.consider(known);
        if is_edited {
            // The model has no weight for a condition until it has seen it.
            let is_first = state.proposed == 0 && self.enumerated.is_empty();
            let singles = if is_first { self.space.single_conditions(random)? } else { Vec::new() };
            climb.search.start_from(singles.clone());
            climb.search.charge(state.proposed);
            climb.run(lanes, patience, &self.budget)?;
            (state.model, state.proposed) = (climb.search.model().clone(), climb.search.spent());
            if self.budget.expired().is_some() && state.proposed < FIRST_RULES {
                let count = FIRST_RULES.min(self.budget.count().unwrap_or(u64::MAX));
                let first = singles.into_par_iter().take(count as usize).map(|candidate| {
                    let body = Body::new(bias, &conditions_in(&candidate.choices));
                    (candidate, climb.place.estimate(body, None))
                });
                let first: Vec<_> = first.collect();
                state.proposed = state.proposed.max(first.len() as u64);
                climb.consider(first);
            }
        }
        Ok(climb.best.map(|(_, body)| body))
    }

    fn search(&self, seed: u64) -> Search<Fit> {
        Search::new(search::Settings {
            seed,
            use_model: self.settings.method == Method::Model && !self.settings.without_model,
            lanes: 2,
            solves_per_lane: 2,
            models_per_solve: 6,
            blank_share: 0.0,
            // A condition that fails loses weight at once, and so the others get their turn.
            refit_after: 2,
            ridge: 1.0,
            exploration: 0.0,
            ..search::Settings::default()
        })
    }
}

/// A search that edits one rule at a time.
struct Climb<'a> {
    place: Place<'a>,
    search: Search<Fit>,
    /// The rule with the highest score.
    parent: Option<(Candidate, Fit)>,
    /// The rule with the highest net gain, and that gain.
    best: Option<(f32, Body)>,
}

impl Climb<'_> {
    /// Edits the parent until `patience` rounds in a row bring no advance, and then again more
    /// strictly, while it is often wrong.
    fn run(&mut self, lanes: &mut Lanes, patience: u64, budget: &Budget) -> Result<(), LearnError> {
        let mut idle_rounds = 0;
        loop {
            self.search.retain(|_| false);
            if let Some((candidate, detail)) = self.parent.clone() {
                let score = self.place.score(detail.gain);
                self.search.revive(&self.place, Scored { candidate, score, detail });
            }
            let mut children = Vec::new();
            let stopped = self.search.run_rounds_on(lanes, &self.place, budget, 1, |round| {
                let kept =
                    |it: &Outcome<Fit>| Some((it.candidate.clone(), it.evaluation.detail.clone()?));
                children.extend(round.outcomes.iter().filter_map(kept));
                Ok(())
            })?;
            idle_rounds = if self.consider(children) { 0 } else { idle_rounds + 1 };
            let Some((_, parent)) = self.parent.as_ref().filter(|_| stopped.is_none()) else {
                return Ok(());
            };
            if idle_rounds == patience {
                let is_often_wrong = parent.gain.lost > parent.gain.saved / 2.0;
                if !is_often_wrong || self.place.strictness >= STRICTNESS[4] {
                    return Ok(());
                }
                (self.place.strictness, idle_rounds) = (self.place.strictness * 2.0, 0);
                self.search.forget_tried(self.place.space());
            }
        }
    }

    /// Tests the most promising of `rules` on all the examples, and says whether one was an advance.
    fn consider(&mut self, rules: Vec<(Candidate, Fit)>) -> bool {
        let (place, parent) = (&self.place, self.parent.as_ref().map(|(_, fit)| fit));
        let promising = top(&rules, SHORTLIST, |(_, fit)| place.score(fit.estimate) as f32);
        let admitted = rules.iter().filter(|(_, fit)| place.admits(fit)).collect_vec();
        let finished = top(&admitted, SHORTLIST, |(_, fit)| fit.estimate.net()).copied();
        let shortlist =
            promising.chain(finished).unique_by(|(_, fit)| &fit.body).cloned().collect_vec();
        let confirm = |(candidate, fit)| (candidate, place.confirm(fit, parent));
        let mut has_advanced = false;
        for (candidate, fit) in shortlist.into_par_iter().map(confirm).collect::<Vec<_>>() {
            let net = fit.gain.net();
            if place.admits(&fit) && self.best.as_ref().is_none_or(|(most, _)| net > *most) {
                self.best = Some((net, fit.body.clone()));
                has_advanced |= net > 0.0;
            }
            if self.parent.as_ref().is_none_or(|it| place.score(fit.gain) > place.score(it.1.gain))
            {
                (self.parent, has_advanced) = (Some((candidate, fit)), true);
            }
        }
        has_advanced
    }
}

/// The `count` items with the highest keys; of equal ones, the first.
fn top<T>(items: &[T], count: usize, key: impl Fn(&T) -> f32) -> impl Iterator<Item = &T> {
    let keyed = items.iter().map(key).enumerate();
    keyed
        .k_smallest_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)))
        .map(|(index, _)| &items[index])
}
