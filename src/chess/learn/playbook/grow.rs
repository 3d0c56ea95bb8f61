//! Grows one rule, a part at a time, for one place in a list.

use std::sync::Arc;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Judge;
use crate::budget::Budget;
use crate::chess::learn::body::{Body, Fragment};
use crate::chess::learn::table::{Column, Cover, Gain, Moves, Table, count};
use crate::chess::learn::testing::{Tested, Tester, Verdict};
use crate::seed::Random;

/// From broad rules that may be narrowed to narrow ones that are nearly always right.
const STRICTNESS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// The solver's rules that are kept as parts for each strictness: if they stay as they are, and if
/// they are refined.
const PARTS_PER_STRICTNESS: [usize; 2] = [600, 40];
/// Candidates that go on from the sample to all the examples, by promise and again by net gain.
const SHORTLIST: usize = 6;
/// Specialisations have no kept columns, so they are first tried on this many moves of the rows that
/// a rule could improve, and as many of the others.
const SPECIALISATION_MOVES: usize = 160;
/// How often a rule is specialised where each row has one move, and where rows have more.
const SPECIALISING_SHARES: [f64; 2] = [0.8, 0.15];

/// What may be added to a rule, with the moves of each of its fragments.
struct Part {
    body: Body,
    columns: Vec<Arc<Column>>,
}

/// A rule that is being grown, and the moves that it suggests in the rows that reach it.
struct Grown {
    body: Body,
    cover: Cover,
    gain: Gain,
}

pub(in crate::chess::learn) struct Grower<'a> {
    table: &'a Table<'a>,
    refine: bool,
    budget: Budget,
    parts: Vec<Part>,
    specialisations: FxHashMap<Fragment, Vec<Fragment>>,
}

impl<'a> Grower<'a> {
    /// The parts are the solver's most promising rules and, to `refine`, each single condition
    /// that there is time to test.
    pub fn new(tester: &Tester<'a>, tested: &Tested, refine: bool, budget: &Budget) -> Self {
        let (table, bias) = (tester.table, tester.table.bias);
        let closed = bias.condition_ids().filter(|id| refine && bias.condition(*id).free == 0);
        let singles = closed.map(|id| Body::new(bias, &[id])).collect_vec();
        let verdict = |body: &Body| {
            tested
                .get(body)
                .copied()
                .or_else(|| budget.expired().is_none().then(|| tester.test(body)))
        };
        let singles: Vec<_> = singles
            .into_par_iter()
            .filter_map(|body| Some((body.clone(), verdict(&body)?)))
            .collect();
        let mut all = Tested::with_hasher(FxBuildHasher);
        all.extend(singles);
        let single_count = all.len();
        all.extend(tested.iter().map(|(body, verdict)| (body.clone(), *verdict)));
        let useful = tester
            .merged(&all)
            .into_iter()
            .filter(|(_, verdict)| !tester.accepts_everything(verdict));
        let (mut chosen, others): (Vec<(&Body, &Verdict)>, Vec<_>) =
            useful.partition(|(body, _)| all.get_index_of(*body) < Some(single_count));
        for strictness in STRICTNESS {
            chosen.extend(top(
                &others,
                PARTS_PER_STRICTNESS[usize::from(refine)],
                |(_, verdict)| verdict.gain.promise(strictness),
            ));
        }
        let part = |body: &Body| Part {
            body: body.clone(),
            columns: body.fragments().iter().map(|fragment| table.column(fragment)).collect(),
        };
        let parts = chosen.into_iter().map(|(body, _)| body).unique().map(part).collect();
        Self { table, refine, budget: budget.clone(), parts, specialisations: FxHashMap::default() }
    }

    /// The best rule met while growing `start` for `place` in `list`. It may make the list worse.
    pub fn grow(
        &mut self,
        judge: &Judge,
        list: &[Body],
        place: usize,
        start: Body,
        random: &mut Random,
        scored: &mut u64,
    ) -> Option<Body> {
        let table = self.table;
        let present = judge.row_costs(list);
        let start = if self.refine { start } else { Body::default() };
        let measure = |body: Body, cover: Cover| Grown {
            gain: table.gain(cover.iter().copied(), &present),
            body,
            cover,
        };
        let worth = |rule: &Grown| {
            f64::from(rule.gain.net()) - judge.literal_cost * rule.body.size(table.bias) as f64
        };
        let mut rule = measure(start.clone(), table.narrow(judge.reaching(&list[..place]), &start));
        let mut best = (!start.is_empty()).then(|| (worth(&rule), start));
        let mut strictness = *STRICTNESS[..4].choose(random).expect("not empty");
        let is_sparse = count(&rule.cover) == rule.cover.len();
        let specialises =
            self.refine && random.random_bool(SPECIALISING_SHARES[usize::from(!is_sparse)]);
        loop {
            let mut shortlist = self.best_additions(&rule, &present, strictness, scored);
            if specialises {
                shortlist.extend(self.best_specialisations(&rule, &present, strictness, scored));
            }
            let narrowed = |body: Body| {
                let added = body.retaining(|fragment| !rule.body.fragments().contains(fragment));
                measure(body, table.narrow(rule.cover.clone(), &added))
            };
            let mut grown: Vec<_> = shortlist.into_par_iter().map(narrowed).collect();
            grown.retain(|candidate| !candidate.cover.is_empty());
            for candidate in &grown {
                if best.as_ref().is_none_or(|(highest, _)| worth(candidate) > *highest) {
                    best = Some((worth(candidate), candidate.body.clone()));
                }
            }
            let promise = |rule: &Grown| rule.gain.promise(strictness);
            let next = grown.into_iter().max_by(|a, b| promise(a).total_cmp(&promise(b)));
            match next.filter(|next| rule.body.is_empty() || promise(next) > promise(&rule)) {
                Some(next) if self.refine => rule = next,
                _ if self.refine && rule.gain.net() < 0.0 && strictness < 8.0 => strictness *= 2.0,
                _ => return best.map(|(_, body)| body),
            }
            strictness *= 1.2;
        }
    }

    /// The rule with each of the parts that do best on the sample.
    fn best_additions(
        &self,
        rule: &Grown,
        present: &[f32],
        strictness: f32,
        scored: &mut u64,
    ) -> Vec<Body> {
        let table = self.table;
        let sample =
            &rule.cover[..rule.cover.partition_point(|(row, _)| (*row as usize) < table.sample)];
        let score = |part: &Part| {
            let body: Body =
                rule.body.fragments().iter().chain(part.body.fragments()).cloned().collect();
            (body != rule.body && body.fits(table.bias)).then(|| {
                let columns =
                    part.columns.iter().map(|column| table.sample_words(column)).collect_vec();
                let narrow = |&(row, moves): &(u32, Moves)| {
                    (row, columns.iter().fold(moves, |moves, words| moves & words[row as usize]))
                };
                (body, table.gain(sample.iter().map(narrow), present))
            })
        };
        shortlist(&self.parts.par_iter().filter_map(score).collect::<Vec<_>>(), strictness, scored)
    }

    /// The rule with one of its fragments made more specific, in the ways that do best on a sample.
    fn best_specialisations(
        &mut self,
        rule: &Grown,
        present: &[f32],
        strictness: f32,
        scored: &mut u64,
    ) -> Vec<Body> {
        let table = self.table;
        let (improvable, others): (Cover, Cover) = rule.cover.iter().partition(|(row, moves)| {
            present[*row as usize] > 0.0 && moves & table.rows[*row as usize].positives != 0
        });
        let strata = [improvable, others].map(|mut stratum| {
            let all = stratum.len();
            stratum.truncate((all * SPECIALISATION_MOVES).div_ceil(count(&stratum).max(1)));
            (all as f32 / stratum.len().max(1) as f32, stratum)
        });
        let sample: Cover =
            strata.iter().flat_map(|(_, stratum)| stratum).copied().sorted_unstable().collect();
        let weights: FxHashMap<u32, f32> = strata
            .iter()
            .flat_map(|(weight, stratum)| stratum.iter().map(|(row, _)| (*row, *weight)))
            .collect();
        let mut candidates = Vec::new();
        for fragment in rule.body.fragments() {
            let others = rule.body.retaining(|other| other != fragment);
            let score = |specific: &Fragment| {
                let body = Some(others.with(specific)).filter(|body| body.fits(table.bias))?;
                let mut gain = Gain::default();
                for (row, moves) in
                    table.narrow_once(sample.clone(), std::slice::from_ref(specific))
                {
                    gain.add(
                        weights[&row]
                            * (present[row as usize] - table.rows[row as usize].cost(moves)),
                    );
                }
                Some((body, gain))
            };
            let known = self.specialisations.entry(fragment.clone());
            let specific = known.or_insert_with(|| fragment.specialisations(table.bias)).par_iter();
            let in_time = specific.filter(|_| self.budget.expired().is_none());
            candidates.par_extend(in_time.filter_map(score));
        }
        shortlist(&candidates, strictness, scored)
    }
}

fn shortlist(candidates: &[(Body, Gain)], strictness: f32, scored: &mut u64) -> Vec<Body> {
    *scored += candidates.len() as u64;
    let promising = top(candidates, SHORTLIST, |(_, gain)| gain.promise(strictness));
    let finished = top(candidates, SHORTLIST, |(_, gain)| gain.net());
    promising.chain(finished).map(|(body, _)| body.clone()).unique().collect()
}

/// The `count` items with the highest keys; of equal ones, the first.
fn top<T>(items: &[T], count: usize, key: impl Fn(&T) -> f32) -> impl Iterator<Item = &T> {
    let keyed = items.iter().map(key).enumerate();
    keyed
        .k_smallest_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)))
        .map(|(index, _)| &items[index])
}
