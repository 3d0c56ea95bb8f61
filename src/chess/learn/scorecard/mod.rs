//! Builds a scorecard by stepwise selection.
//!
//! In a step, clingo completes sketches in every way that adds one condition. The completions are
//! screened against what the scorecard still gets wrong, and the best join it or replace its rules.

mod columns;
mod completer;
mod draws;
mod entry;
mod finish;
mod inheritance;
mod logit;
mod quadratic;
mod run;
mod screening;
mod selection;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::columns::Columns;
use self::completer::Completer;
use self::entry::Entry;
use self::inheritance::Inheritance;
use self::logit::Logit;
use self::quadratic::Quadratic;
use self::screening::Screen;
use self::selection::Limits;
use super::body::Body;
use super::{LearnError, Settings};
use crate::budget::Budget;
use crate::chess::measure::CurvePoint;
use crate::seed;

/// What a literal must save, in nats over all positions, since the best of thousands does by chance.
const SAVED_BY_CHANCE: f64 = 4.0;
/// The most changes in a step. The further they go, the less the estimate of their worth holds.
const MAX_CHANGES: usize = 12;

/// The state of the search, from which it goes on.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct CardSearch {
    pub steps: u64,
    /// Rules that were screened.
    pub refinements: u64,
    /// The clauses of each rule.
    rules: Vec<Vec<Body>>,
    weights: Vec<f64>,
    pub curve: Vec<CurvePoint>,
}

impl CardSearch {
    pub fn failures_in_a_row(&self) -> u64 {
        self.steps - self.curve.last().map_or(0, |point| point.step)
    }
}

struct Builder<'a> {
    columns: &'a Columns<'a>,
    settings: &'a Settings,
    budget: &'a Budget,
    inheritance: Inheritance,
    limits: Limits,
    model: Logit,
}

impl<'a> Builder<'a> {
    fn new(
        columns: &'a Columns<'a>,
        (search, inheritance): (&CardSearch, Inheritance),
        (settings, budget): (&'a Settings, &'a Budget),
    ) -> Result<Self, LearnError> {
        let (rules, weights): (Vec<_>, _) = match search.curve.is_empty() {
            true => inheritance.rules.iter().cloned().unzip(),
            false => (search.rules.clone(), search.weights.clone()),
        };
        let entries = rules.into_iter().map(|rule| inheritance.entry(columns, rule)).collect();
        let per_position = f64::from(settings.literal_cost) / 1000.0;
        let limits = Limits {
            // In the end, rules with like weights are joined.
            rules: settings.max_rules + settings.max_rules / 2,
            literals: settings.max_literals,
            fee: SAVED_BY_CHANCE + per_position * columns.legal.len() as f64,
        };
        let model = Logit::fit(columns, entries, weights)?;
        Ok(Self { columns, settings, budget, inheritance, limits, model })
    }

    /// Tries some changes, and says whether they improved the scorecard.
    fn step(
        &mut self,
        search: &mut CardSearch,
        completer: &mut Completer,
    ) -> Result<bool, LearnError> {
        let (columns, model) = (self.columns, &self.model);
        let random = &mut seed::stream(self.settings.seed, &[search.steps]);
        let changes = (MAX_CHANGES >> search.failures_in_a_row().min(8)).max(1);
        search.steps += 1;

        let draws = model.draws(columns, random);
        let mut screen = Screen::new(columns, &draws);
        let shortlist =
            screen.shortlist(&model.entries, (completer, self.settings.refine), random)?;
        search.refinements += screen.screened as u64;
        let inherited = self.inheritance.rules.iter().map(|(clauses, _)| clauses.clone());
        let newcomers = inherited.chain(shortlist.into_iter().map(|body| vec![body])).unique();
        let newcomers = newcomers.filter(|it| model.entries.iter().all(|own| own.clauses != *it));
        let mut pool: Vec<Entry> = model.entries.clone();
        pool.par_extend(
            newcomers.collect_vec().into_par_iter().map(|it| self.inheritance.entry(columns, it)),
        );
        let choice = self.limits.select(Quadratic::new(columns, (model, &draws), &pool), changes);
        if choice.chosen().eq(0..model.entries.len()) {
            return Ok(false);
        }

        let next = choice.fit(columns)?;
        let improves = self.objective(&next) < self.objective(model) - 1.0;
        if improves {
            search.curve.push(CurvePoint {
                seconds: self.budget.elapsed().as_secs_f64(),
                step: search.steps,
                rules: next.entries.len(),
                literals: literals(&next),
                cost: next.loss / columns.legal.len() as f64,
            });
            search.rules = next.entries.iter().map(|entry| entry.clauses.clone()).collect_vec();
            search.weights = next.weights.clone();
            self.model = next;
        }
        Ok(improves)
    }

    /// An inherited scorecard may break the limits, and any that keeps them is better.
    fn objective(&self, model: &Logit) -> f64 {
        let fees = model.entries.iter().map(|entry| self.limits.fee_of(entry));
        if literals(model) > self.limits.literals {
            f64::INFINITY
        } else {
            model.loss + fees.sum::<f64>()
        }
    }
}

fn literals(model: &Logit) -> usize {
    model.entries.iter().map(|entry| entry.literals).sum()
}
