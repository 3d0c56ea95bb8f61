//! Rules proposed by the shared search: a linear model predicts their scores and steers the solver.

use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::LearnError;
use super::body::Body;
use super::space::{RuleSpace, Scope, conditions_in, size_choice, sized};
use super::table::{Cover, Gain};
use super::testing::{Tested, Tester, Verdict};
use crate::budget::{Budget, StopReason};
use crate::search::{
    Aim, Candidate, Evaluation, Problem, Proposer, Scored, Search, Settings, Sketch, Space, Trial,
};
use crate::seed::{self, Random};
use crate::solver::Term;

/// The rounds after which the best rule is adopted, and the search turns to what it gets wrong.
const ROUNDS: u64 = 3;

struct Rules<'a> {
    space: RuleSpace<'a>,
    tester: &'a Tester<'a>,
    /// The cost of each row of the sample under the rules adopted so far.
    present: Vec<f32>,
}

/// Tests rules until the budget or the space runs out. `on_progress` sees all tested so far.
pub(super) fn search(
    tester: &Tester,
    scope: Scope,
    seed: u64,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&Tested) -> Result<(), LearnError>,
) -> Result<(Tested, StopReason), LearnError> {
    let space = RuleSpace::for_editing(tester.table.bias, budget)?;
    let mut problem = Rules { space, tester, present: tester.table.fallbacks() };
    let mut search = Search::new(Settings {
        seed,
        lanes: 2,
        solves_per_lane: 12,
        models_per_solve: 2,
        refit_after: 48,
        ridge: 2.0,
        blank_share: 0.1,
        elites_per_niche: 12,
        aging: 0.002,
        selection: 1.0,
        ..Settings::default()
    });
    search.start_from(single_conditions(&problem.space)?);
    let mut tested = Tested::default();
    loop {
        let stopped = search.run_rounds(&problem, budget, ROUNDS, |round| {
            tested.extend(
                round.outcomes.iter().filter_map(|outcome| outcome.evaluation.detail.clone()),
            );
            on_progress(&tested)
        })?;
        if let Some(reason) = stopped {
            return Ok((tested, reason));
        }
        problem.adopt_best(search.parents().map(|parent| &parent.detail.0));
        search.rescore(|kept| {
            kept.into_iter()
                .for_each(|rule| rule.score = problem.score(&tester.cover(&rule.detail.0)));
            Ok::<_, LearnError>(())
        })?;
    }
}

/// The rules of one condition. The model has no weight for a condition until it has seen it.
fn single_conditions(space: &RuleSpace) -> Result<Vec<Candidate>, LearnError> {
    let (mut proposer, random) = (Proposer::new(&space.space)?, &mut seed::stream(0, &[]));
    let (mut found, sketch) =
        (Vec::new(), Sketch { require: vec![size_choice(1)], ..Sketch::default() });
    proposer.complete(&sketch, (Aim::Any, u32::MAX), random, |candidate, _| {
        found.push(candidate);
        ControlFlow::Continue(())
    })?;
    Ok(found)
}

impl Rules<'_> {
    fn gain(&self, cover: &Cover) -> Gain {
        self.tester.table.gain(cover.iter().copied(), &self.present)
    }

    /// The root spreads out the many weak rules, from which the model has the most to learn.
    fn score(&self, cover: &Cover) -> f64 {
        let highest: f32 = self.present[..self.tester.table.sample].iter().sum();
        (self.gain(cover).promise(2.0) / highest.max(1.0)).sqrt().into()
    }

    /// Puts the one of `rules` that saves most, if any does, before those adopted so far.
    fn adopt_best<'b>(&mut self, rules: impl Iterator<Item = &'b Body>) {
        let covers = rules.map(|body| self.tester.cover(body));
        let savings = covers.map(|cover| (self.gain(&cover).net(), cover));
        let best = savings.filter(|(net, _)| *net > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        for (row, moves) in best.into_iter().flat_map(|(_, cover)| cover) {
            self.present[row as usize] = self.tester.table.rows[row as usize].cost(moves);
        }
    }
}

impl Problem for Rules<'_> {
    type Detail = (Body, Verdict);
    type Error = LearnError;

    fn space(&self) -> &Space {
        &self.space.space
    }

    fn evaluate(
        &self,
        trial: &Trial<Self::Detail>,
    ) -> Result<Evaluation<Self::Detail>, LearnError> {
        let body = Body::new(self.tester.table.bias, &conditions_in(&trial.candidate.choices));
        let cover = self.tester.cover(&body);
        Ok(Evaluation::new(self.score(&cover), (body, self.tester.verdict(&cover))))
    }

    fn are_alike(&self, first: &Self::Detail, second: &Self::Detail) -> bool {
        first.1.behaviour == second.1.behaviour
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        sized(if random.random_bool(0.7) { 1 } else { 2 })
    }

    /// Keeps all or all but one of the conditions, and leaves one or two for the solver.
    fn edit(
        &self,
        parent: &Scored<Self::Detail>,
        _: &Scored<Self::Detail>,
        random: &mut Random,
    ) -> Sketch {
        let conditions = conditions_in(&parent.candidate.choices);
        let (dropped, added) =
            *[(0, 1), (0, 1), (1, 1), (1, 1), (1, 2), (1, 0)].choose(random).expect("not empty");
        let kept = conditions.choose_multiple(random, conditions.len() - dropped);
        let mut require: Vec<_> = kept.map(|id| Term::number((*id).into())).collect();
        require.push(size_choice((require.len() + added).max(1)));
        let dropped = parent
            .candidate
            .choices
            .iter()
            .filter(|choice| choice.as_number().is_some() && !require.contains(choice));
        Sketch { forbid: dropped.copied().collect(), require, ..Sketch::default() }
    }
}
