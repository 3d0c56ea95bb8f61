//! Finds, among the completions of sketches, the rules that explain what a scorecard gets wrong.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::SAVED_BY_CHANCE;
use super::columns::Columns;
use super::completer::Completer;
use super::draws::{Draws, Marks};
use super::entry::Entry;
use crate::chess::learn::LearnError;
use crate::chess::learn::bias::ConditionId;
use crate::chess::learn::body::Body;
use crate::seed::Random;

/// The most rules that a step screens. One that has to be matched counts as the second number.
const EFFORT: (usize, usize) = (10_000, 20);
/// The rows on which such a rule is screened, and how many of them go on to all the rows.
const MATCHED: (usize, usize) = (500, 5);
/// The best completions that go on: of the empty sketch, of each other, and of all those together.
const KEPT: [usize; 3] = [30, 3, 60];
/// The solver's first rules that serve as sketches in a step, and that go on unscreened. Screening
/// overlooks a rule that would do better than a like one in the scorecard.
const PARTS: (usize, usize) = (12, 25);

pub(super) struct Screen<'a> {
    columns: &'a Columns<'a>,
    draws: &'a Draws,
    legal: Marks,
    conditions: FxHashMap<ConditionId, Marks>,
    /// How many rules it has tried.
    pub screened: usize,
}

fn best(promises: Vec<(f64, Body)>, count: usize) -> impl Iterator<Item = (f64, Body)> {
    promises.into_iter().k_smallest_by(count, |a, b| b.0.total_cmp(&a.0))
}

impl<'a> Screen<'a> {
    pub fn new(columns: &'a Columns<'a>, draws: &'a Draws) -> Self {
        let conditions = columns.words.par_iter().map(|(id, words)| (*id, draws.marks(words)));
        let legal = draws.marks(&columns.legal);
        Self { columns, draws, legal, conditions: conditions.collect(), screened: 0 }
    }

    /// Rules that are not among `entries`. The sketches are nothing, a clause of the scorecard, most
    /// of one, or one of the solver's first rules; unless `refine`, those are all there is.
    pub fn shortlist(
        &mut self,
        entries: &[Entry],
        (completer, refine): (&mut Completer, bool),
        random: &mut Random,
    ) -> Result<Vec<Body>, LearnError> {
        let bias = self.columns.table.bias;
        let is_entry =
            |body: &Body| entries.iter().any(|it| it.clauses == std::slice::from_ref(body));
        let mut first = completer.first_rules(refine, random)?;
        first.retain(|body| !is_entry(body));
        let mut effort = self.effort(&first);
        let mut found = best(self.promises(first, None), KEPT[0]).map(|it| it.1).collect_vec();

        let clauses = entries.iter().flat_map(|entry| &entry.clauses);
        let shorter = clauses.clone().flat_map(|body| body.generalisations(bias)).collect_vec();
        let parts = completer.parts.sample(random, PARTS.0).cloned();
        let mut sketches = clauses.cloned().chain(shorter).chain(parts).unique().collect_vec();
        sketches.shuffle(random);
        let (mut refined, mut unscreened) = (Vec::new(), Vec::new());
        for sketch in sketches.into_iter().filter(|_| refine && !entries.is_empty()) {
            if effort >= EFFORT.0 || completer.is_out_of_time() {
                break;
            }
            let mut completions = completer.complete(&sketch, random)?;
            completions.retain(|body| !is_entry(body));
            effort += self.effort(&completions);
            let parent = is_entry(&sketch).then(|| self.marks(&sketch).0);
            refined.extend(best(self.promises(completions, parent.as_ref()), KEPT[1]));
            if parent.is_none() && completer.allows(&sketch)? {
                unscreened.push(sketch);
            }
        }
        unscreened.extend(completer.parts.sample(random, PARTS.1).cloned());
        found = found.into_iter().interleave(best(refined, KEPT[2]).map(|it| it.1)).collect();
        let all = found.into_iter().chain(unscreened).unique().filter(|body| !is_entry(body));
        let (known, matched): (Vec<_>, Vec<_>) = all.partition(|body| self.columns.has(body));
        Ok(known.into_iter().chain(matched.into_iter().take(MATCHED.1)).collect())
    }

    fn effort(&self, bodies: &[Body]) -> usize {
        bodies.iter().map(|body| if self.columns.has(body) { 1 } else { EFFORT.1 }).sum()
    }

    /// With the share of the rows that they cover.
    fn marks(&self, body: &Body) -> (Marks, f64) {
        let (mut marks, all) = (self.legal.clone(), self.columns.legal.len());
        for fragment in body.fragments() {
            let Some((id, flip)) = self.columns.column_of(fragment) else {
                let rows = MATCHED.0.min(all);
                return (self.draws.marks(&self.columns.of(body, rows)), rows as f64 / all as f64);
            };
            marks.narrow(&self.conditions[&id], flip);
        }
        (marks, 1.0)
    }

    /// A score test: what each would save for each literal that it adds, if no other weight moved
    /// but that of `parent`, a rule of the scorecard that has all its moves.
    fn promises(&mut self, bodies: Vec<Body>, parent: Option<&Marks>) -> Vec<(f64, Body)> {
        self.screened += bodies.len();
        let parent = parent.map(|marks| (marks, self.draws.surplus_and_variance(marks)));
        let promise = |body: Body| {
            let (marks, share) = self.marks(&body);
            let (mut surplus, mut variance) = self.draws.surplus_and_variance(&marks);
            let mut literals = body.size(self.columns.table.bias);
            if let Some((its_marks, (its_surplus, its_variance))) = parent.filter(|_| share == 1.0)
            {
                let shared = self.draws.covariance(&marks, its_marks);
                surplus -= shared * its_surplus / (its_variance + 1.0);
                variance -= shared * shared / (its_variance + 1.0);
                literals = 1;
            }
            let saving = surplus.powi(2) / (variance.max(0.0) + 4.0) / 2.0;
            ((saving - SAVED_BY_CHANCE) / share / literals as f64, body)
        };
        bodies.into_par_iter().map(promise).collect()
    }
}
