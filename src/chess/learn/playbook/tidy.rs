//! Scores whole lists, and prunes and reorders them.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Layout, List};
use crate::chess::learn::body::Body;
use crate::chess::learn::table::{Cover, Table};
use crate::search::Candidate;

/// The most rules whose costs are remembered.
const MAX_REMEMBERED: usize = 400;

type Validate<'a> = &'a (dyn Fn(&Body) -> Option<Candidate> + Sync);

/// Weighs a list's cost on a table against its size.
pub(in crate::chess::learn) struct Judge<'a> {
    pub table: &'a Table<'a>,
    pub layout: &'a Layout<'a>,
    /// What a literal must save, summed over the rows.
    pub literal_cost: f64,
    refine: bool,
    validate: Validate<'a>,
    fallbacks: Vec<f32>,
    /// Each rule's cost in each row; negative where it does not apply.
    remembered: Mutex<FxHashMap<Body, Arc<[f32]>>>,
}

impl<'a> Judge<'a> {
    /// Unless it may `refine`, it drops whole rules only.
    pub fn new(
        table: &'a Table<'a>,
        (layout, validate): (&'a Layout<'a>, Validate<'a>),
        literal_cost: f64,
        refine: bool,
    ) -> Self {
        Self {
            table,
            layout,
            literal_cost,
            refine,
            validate,
            fallbacks: table.fallbacks(),
            remembered: Mutex::default(),
        }
    }

    /// `rule` as an answer set, if clingo finds it valid.
    pub fn candidate(&self, rule: &Body) -> Option<Candidate> {
        (self.validate)(rule)
    }

    fn rule_costs(&self, rule: &Body) -> Arc<[f32]> {
        let remembered = || self.remembered.lock().expect("no thread panics with the costs");
        if let Some(known) = remembered().get(rule) {
            return known.clone();
        }
        let rows = &self.table.rows;
        let mut costs = vec![-1.0; rows.len()];
        for (row, moves) in self.table.narrow(self.table.everything(rows.len()), rule) {
            costs[row as usize] = rows[row as usize].cost(moves);
        }
        let mut remembered = remembered();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.entry(rule.clone()).or_insert(costs.into()).clone()
    }

    fn overlay(&self, mut costs: Vec<f32>, list: &[Body]) -> Vec<f32> {
        for rule in list.iter().rev() {
            for (cost, &own) in costs.iter_mut().zip(self.rule_costs(rule).iter()) {
                *cost = if own < 0.0 { *cost } else { own };
            }
        }
        costs
    }

    pub fn row_costs(&self, list: &[Body]) -> Vec<f32> {
        self.overlay(self.fallbacks.clone(), list)
    }

    /// The examples of the rows in which none of `earlier` applies.
    pub fn reaching(&self, earlier: &[Body]) -> Cover {
        let costs = self.overlay(vec![-1.0; self.fallbacks.len()], earlier);
        let mut cover = self.table.everything(costs.len());
        cover.retain(|(row, _)| costs[*row as usize] < 0.0);
        cover
    }

    pub fn cost(&self, list: &[Body]) -> f64 {
        // Whole sixteenths add up exactly, in any order, and so in vector registers.
        let sixteenths: i64 =
            self.row_costs(list).iter().map(|cost| i64::from((cost * 16.0) as i32)).sum();
        sixteenths as f64 / 16.0
    }

    pub fn size(&self, list: &[Body]) -> usize {
        self.layout.size(list)
    }

    /// Lower is better.
    pub fn objective(&self, list: &[Body]) -> f64 {
        self.cost(list) + self.literal_cost * self.size(list) as f64
    }

    pub fn is_better(&self, list: &[Body], other: &[Body]) -> bool {
        self.objective(list) < self.objective(other) - self.literal_cost / 10.0
    }

    /// Cuts the list down to the limits, and then drops the rules, and the conditions of rules that
    /// are not `settled`, that it is better without. Adds the rules that it tries to `refinements`.
    pub fn prune(&self, list: List, settled: &[Body], refinements: &mut u64) -> List {
        let mut list = list.into_iter().unique().collect_vec();
        while list.len() > self.layout.max_rules {
            let shorter = lowest(without_a_rule(&list).collect(), |list| self.objective(list));
            list = shorter.expect("it has rules").1;
        }
        while self.size(&list) > self.layout.max_literals {
            *refinements += self.smaller(&list, &[]).count().saturating_sub(list.len()) as u64;
            list = self.shrunk(&list);
        }
        self.descend(list, refinements, |list| self.smaller(list, settled).collect())
    }

    /// Drops and moves whatever that improves.
    pub fn tidy(&self, list: List, refinements: &mut u64) -> List {
        let is_ordered = self.layout.theme.is_none();
        self.descend(list, refinements, |list| {
            self.smaller(list, &[]).chain(reordered(list).filter(|_| is_ordered)).collect()
        })
    }

    fn descend(
        &self,
        mut list: List,
        refinements: &mut u64,
        around: impl Fn(&[Body]) -> Vec<List>,
    ) -> List {
        let (mut objective, mut met) = (self.objective(&list), FxHashSet::from_iter(list.clone()));
        loop {
            let neighbours = around(&list);
            let new = neighbours
                .iter()
                .flatten()
                .filter(|it| !met.contains(*it) && met.insert((*it).clone()));
            *refinements += new.count() as u64;
            match lowest(neighbours, |list| self.objective(list)) {
                Some((lower, better)) if lower < objective => (objective, list) = (lower, better),
                _ => return list,
            }
        }
    }

    /// The smaller list that gives up least for each literal that it saves.
    pub fn shrunk(&self, list: &[Body]) -> List {
        let (cost, size) = (self.cost(list), self.size(list));
        let smaller = self
            .smaller(list, &[])
            .filter(|smaller| self.size(smaller) < size || smaller.len() < list.len());
        let price = |smaller: &List| {
            (self.cost(smaller) - cost) / size.saturating_sub(self.size(smaller)).max(1) as f64
        };
        lowest(smaller.collect(), price).map_or_else(List::new, |(_, smaller)| smaller)
    }

    fn smaller(&self, list: &[Body], settled: &[Body]) -> impl Iterator<Item = List> {
        let open = list.iter().positions(|rule| self.refine && !settled.contains(rule));
        let generalised = open.flat_map(move |place| {
            let replaced = move |rule| [&list[..place], &[rule], &list[place + 1..]].concat();
            let shorter = list[place].generalisations(self.table.bias).into_iter();
            shorter.filter(|rule| self.candidate(rule).is_some()).map(replaced)
        });
        without_a_rule(list).chain(generalised)
    }
}

fn without_a_rule(list: &[Body]) -> impl Iterator<Item = List> {
    (0..list.len()).map(|place| [&list[..place], &list[place + 1..]].concat())
}

/// The list with one rule moved by one or two places.
fn reordered(list: &[Body]) -> impl Iterator<Item = List> {
    let moves = (0..list.len()).cartesian_product(0..list.len());
    moves.filter(|&(from, to)| to == from + 1 || from.abs_diff(to) == 2).map(|(from, to)| {
        let mut list = list.to_vec();
        let rule = list.remove(from);
        list.insert(to, rule);
        list
    })
}

fn lowest(lists: Vec<List>, key: impl Fn(&List) -> f64 + Sync) -> Option<(f64, List)> {
    let keyed: Vec<_> = lists.into_par_iter().map(|list| (key(&list), list)).collect();
    keyed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}
