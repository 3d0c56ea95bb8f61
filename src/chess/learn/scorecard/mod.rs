//! Builds a scorecard by local search.
//!
//! In a step, clingo completes a sketch in every way that adds one condition. The completions are
//! screened against what the scorecard still gets wrong, and the best joins it or replaces a rule.

mod columns;
mod completer;
mod logit;
mod run;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use self::columns::Columns;
use self::columns::opposite;
pub(super) use self::completer::Completer;
use self::logit::{Logit, Words};
use super::body::Body;
use super::{LearnError, Settings};
use crate::budget::Budget;
use crate::chess::measure::CurvePoint;
use crate::chess::rules::{Clause, Predicate, RuleSet};
use crate::seed::{self, Random};

/// Rules are screened on this many rows, or on the second number if they have to be matched.
const SCREENING_ROWS: [usize; 2] = [10_000, 500];
/// The screened rules that go on to all the rows.
const SHORTLIST: usize = 5;
/// What a literal must save, in nats over all positions, since the best of thousands does by chance.
const SAVED_BY_CHANCE: f64 = 4.0;

/// The state of the search, from which it goes on.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct CardSearch {
    pub steps: u64,
    /// Rules that were screened.
    pub refinements: u64,
    rules: Vec<Body>,
    weights: Vec<f64>,
    /// Whether a step that began with the solver's first rules has failed.
    has_basics: bool,
    pub curve: Vec<CurvePoint>,
}

impl CardSearch {
    pub fn failures_in_a_row(&self) -> u64 {
        self.steps - self.curve.last().map_or(0, |point| point.step)
    }
}

pub(super) struct Builder<'a> {
    columns: &'a Columns<'a>,
    settings: &'a Settings,
    budget: &'a Budget,
    model: Logit,
}

/// A rule that may join the scorecard.
struct Change {
    body: Body,
    words: Words,
    replaces: Option<usize>,
    weights: Vec<f64>,
    /// By how much it should lower the objective.
    worth: f64,
}

impl<'a> Builder<'a> {
    pub fn new(
        columns: &'a Columns<'a>,
        search: &CardSearch,
        (settings, budget): (&'a Settings, &'a Budget),
    ) -> Result<Self, LearnError> {
        let rules = search.rules.iter().map(|rule| columns.of(rule, columns.all_rows()).into());
        let model = Logit::fit(columns, rules.collect(), search.weights.clone())?;
        Ok(Self { columns, settings, budget, model })
    }

    /// Tries one change, and says whether it improved the scorecard.
    pub fn step(
        &mut self,
        search: &mut CardSearch,
        completer: &mut Completer,
    ) -> Result<bool, LearnError> {
        let random = &mut seed::stream(self.settings.seed, &[search.steps]);
        search.steps += 1;
        let mut sketch = self.sketch(search, &completer.parts, random);
        let mut shortlist = Vec::new();
        for _ in 0..1 + usize::from(self.settings.refine) {
            let mut candidates = completer.complete(&sketch, random)?;
            candidates.retain(|body| !search.rules.contains(body));
            search.refinements += candidates.len() as u64;
            let parent = search.rules.iter().position(|rule| *rule == sketch);
            let best = self.screen(candidates, parent, random);
            let Some(next) = best.first().cloned() else { break };
            shortlist.extend(best);
            sketch = next;
        }
        let changes = shortlist.into_par_iter().filter_map(|body| self.change(&search.rules, body));
        let best =
            changes.collect::<Vec<_>>().into_iter().max_by(|a, b| a.worth.total_cmp(&b.worth));
        let improved = match best.filter(|change| change.worth > 0.0) {
            Some(change) => self.adopt(search, change)?,
            None => false,
        };
        search.has_basics |= !improved || search.rules.len() == self.settings.max_rules;
        Ok(improved)
    }

    /// Nothing, a rule of the scorecard, most of one, or one of the solver's first rules.
    fn sketch(&self, search: &CardSearch, parts: &[Body], random: &mut Random) -> Body {
        let rule = search.rules.choose(random);
        let sketch = match random.random_range(0..10) {
            _ if !search.has_basics || !self.settings.refine => None,
            0 => None,
            1..4 => rule.cloned(),
            4..7 => rule.map(|rule| {
                let shorter = rule.generalisations(self.columns.table.bias);
                shorter.choose(random).unwrap_or(rule).clone()
            }),
            _ => parts.choose(random).cloned(),
        };
        sketch.unwrap_or_default()
    }

    /// The most promising of `candidates` on some rows, best first.
    fn screen(
        &self,
        candidates: Vec<Body>,
        parent: Option<usize>,
        random: &mut Random,
    ) -> Vec<Body> {
        let (columns, all) = (self.columns, self.columns.legal.len());
        let first = random.random_range(0..=all.saturating_sub(SCREENING_ROWS[0]));
        let promise = |body: Body| {
            let rows = SCREENING_ROWS[usize::from(!columns.has(&body))].min(all);
            let words = columns.of(&body, first..first + rows);
            let saving = self.model.promise(columns, (first, &words), parent);
            ((saving - SAVED_BY_CHANCE) / rows as f64, body)
        };
        let screened: Vec<_> = candidates.into_par_iter().map(promise).collect();
        let best = screened.into_iter().k_smallest_by(SHORTLIST, |a, b| b.0.total_cmp(&a.0));
        best.map(|(_, body)| body).collect()
    }

    fn literals<'b>(&self, rules: impl IntoIterator<Item = &'b Body>) -> usize {
        rules.into_iter().map(|rule| rule.size(self.columns.table.bias)).sum()
    }

    fn size_cost<'b>(&self, rules: impl IntoIterator<Item = &'b Body>) -> f64 {
        let per_position = f64::from(self.settings.literal_cost) / 1000.0;
        let each = SAVED_BY_CHANCE + per_position * self.columns.legal.len() as f64;
        each * self.literals(rules) as f64
    }

    /// The best way to bring in `body` within the limits, if there is one.
    fn change(&self, rules: &[Body], body: Body) -> Option<Change> {
        let words = self.columns.of(&body, self.columns.all_rows());
        let addition = self.model.addition(self.columns, &words);
        let literals = self.literals(rules) + self.literals([&body]);
        let Settings { max_rules, max_literals, .. } = *self.settings;
        let beside = (rules.len() < max_rules && literals <= max_literals).then_some((None, 0.0));
        let instead = (rules.iter().enumerate())
            .filter(|(_, rule)| literals - self.literals([*rule]) <= max_literals)
            .map(|(at, rule)| (Some(at), self.size_cost([rule]) - addition.drop_costs[at]));
        let (replaces, saved) = instead.chain(beside).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let worth = addition.saving + saved - self.size_cost([&body]);
        Some(Change { body, words: words.into(), replaces, weights: addition.weights, worth })
    }

    /// Fits the changed scorecard, and keeps it if it is better.
    fn adopt(&mut self, search: &mut CardSearch, change: Change) -> Result<bool, LearnError> {
        let (mut rules, mut words) = (search.rules.clone(), self.model.rules.clone());
        let mut weights = change.weights;
        rules.push(change.body);
        words.push(change.words);
        if let Some(at) = change.replaces {
            rules.remove(at);
            words.remove(at);
            weights.remove(at);
        }
        let model = Logit::fit(self.columns, words, weights)?;
        let before = self.model.loss + self.size_cost(&search.rules);
        let improves = model.loss + self.size_cost(&rules) < before - 1.0;
        if improves {
            search.curve.push(CurvePoint {
                seconds: self.budget.elapsed().as_secs_f64(),
                step: search.steps,
                rules: rules.len(),
                literals: self.literals(&rules),
                cost: model.loss / self.columns.legal.len() as f64,
            });
            (search.rules, search.weights) = (rules, model.weights.to_vec());
            self.model = model;
        }
        Ok(improves)
    }

    /// The scorecard in whole points, the highest first. `None` if no rule gets any.
    pub fn finish(&self, search: &CardSearch) -> Option<RuleSet> {
        let bias = self.columns.table.bias;
        // Points for every other move come to the same as minus as many for these, which reads better.
        let plain = |(body, points): (&Body, i32)| {
            opposite(bias, body).map_or((vec![body.clone()], points), |clauses| (clauses, -points))
        };
        let scored = search.rules.iter().zip(self.model.points()).map(plain);
        let scored = scored.filter(|(_, points)| *points != 0).sorted_by_key(|(_, points)| -points);
        let define = |(number, (bodies, points)): (usize, (Vec<Body>, i32))| {
            let clauses = bodies.iter().map(|body| Clause::rule(body.literals(bias)));
            let rule = Predicate::define(format!("rule_{number}"), clauses.collect());
            (rule.expect("a bias has checked types and modes"), points)
        };
        let rules = (1..).zip(scored).map(define).collect_vec();
        (!rules.is_empty()).then(|| RuleSet::scorecard(rules))
    }
}
