//! From a fitted model to a scorecard: few enough rules, in whole points.

use itertools::Itertools;
use ndarray::{Array1, Array2};
use rayon::prelude::*;

use super::columns::{Columns, opposite};
use super::completer::Completer;
use super::entry::Entry;
use super::logit::{Logit, information};
use super::quadratic::Quadratic;
use crate::chess::learn::LearnError;
use crate::chess::learn::table::{MAX_MOVES, Moves, indices};
use crate::chess::rules::{Clause, LOG_ODDS_PER_POINT, Predicate, RuleSet};
use crate::seed;

/// The pairs of rules with the nearest weights that are tried as one rule.
const PAIRS: usize = 120;
/// The rules that are saved between two exact fits.
const JOINS_AT_ONCE: usize = 6;
const ROUNDING_PASSES: usize = 12;

/// The scorecard, with the highest points first. `None` if no rule gets any.
pub(super) fn scorecard(
    columns: &Columns,
    (model, max_rules): (&Logit, usize),
    completer: &mut Completer,
) -> Result<Option<RuleSet>, LearnError> {
    let (bias, mut model) = (columns.table.bias, plain(columns, model, completer)?);
    while model.entries.len() > max_rules {
        model = shortened(columns, &model, max_rules)?;
    }
    let scored = model.entries.iter().zip(points(columns, &model));
    let scored = scored.filter(|(_, points)| *points != 0).sorted_by_key(|(_, points)| -points);
    let define = |(number, (entry, points)): (usize, (&Entry, i32))| {
        let clauses = entry.clauses.iter().map(|body| Clause::rule(body.literals(bias)));
        let rule =
            Predicate::define(bias.unused_name(&format!("rule_{number}")), clauses.collect());
        (rule.expect("a bias has checked types and modes"), points)
    };
    let rules = (1..).zip(scored).map(define).collect_vec();
    Ok((!rules.is_empty()).then(|| RuleSet::scorecard(rules)))
}

/// Points for every other move come to the same as minus as many for these, which reads better.
fn plain(columns: &Columns, model: &Logit, completer: &mut Completer) -> Result<Logit, LearnError> {
    let (mut entries, mut weights) = (model.entries.clone(), model.weights.clone());
    for (entry, weight) in entries.iter_mut().zip(&mut weights).filter(|it| !it.0.is_inherited()) {
        let [body] = &entry.clauses[..] else { continue };
        let Some(clauses) = opposite(columns.table.bias, body) else { continue };
        if clauses.iter().map(|it| completer.allows(it)).fold_ok(true, |all, one| all && one)? {
            (*entry, *weight) = (Entry::new(columns, clauses, entry.prior), -*weight);
        }
    }
    Ok(Logit::fit(columns, entries, weights)?)
}

/// The model with fewer rules. Two with like weights that seldom hold together become clauses of
/// one at little cost, and else the least useful rule goes.
fn shortened(columns: &Columns, model: &Logit, max_rules: usize) -> Result<Logit, LearnError> {
    let (entries, draws) = (&model.entries, model.draws(columns, &mut seed::stream(0, &[])));
    let present = Quadratic::new(columns, (model, &draws), entries);
    let marks = entries.iter().map(|entry| draws.marks(&entry.words)).collect_vec();
    let estimate = |(one, other): (usize, usize)| {
        let mut both = marks[one].clone();
        both.narrow(&marks[other], 0);
        let (surplus, variance) = draws.surplus_and_variance(&both);
        let weight = (model.weights[one] + model.weights[other]) / 2.0;
        let overlap = weight * (surplus + weight * variance / 2.0);
        (present.cost_of_tie(one, other) + overlap, [one, other])
    };
    let pairs = (0..entries.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
    let pairs = pairs.map(estimate).k_smallest_by(PAIRS, |a, b| a.0.total_cmp(&b.0));
    let pairs = pairs.map(|(_, pair)| pair).collect_vec();
    let joined = pairs.iter().map(|[one, other]| entries[*one].joined(&entries[*other]));
    let pool = entries.iter().cloned().chain(joined).collect_vec();
    let joins =
        pairs.iter().zip(entries.len()..).map(|([one, other], both)| vec![both, *one, *other]);
    let changes = joins.chain((0..entries.len()).map(|rule| vec![rule])).collect_vec();

    let mut choice = Quadratic::new(columns, (model, &draws), &pool);
    for _ in 0..JOINS_AT_ONCE.min(entries.len() - max_rules) {
        let is_open = |toggled: &&Vec<usize>| {
            toggled.iter().all(|rule| choice.is_chosen(*rule) == (*rule < entries.len()))
        };
        let made = changes.iter().filter(is_open).map(|toggled| {
            let mut next = choice.clone();
            toggled.iter().for_each(|rule| next.toggle(*rule));
            next
        });
        let Some(best) = made.min_by(|a, b| a.loss().total_cmp(&b.loss())) else { break };
        choice = best;
    }
    Ok(choice.fit(columns)?)
}

/// Whole points near the weights. Where rules overlap, one makes up for another's rounding.
fn points(columns: &Columns, model: &Logit) -> Vec<i32> {
    let draws = model.draws(columns, &mut seed::stream(0, &[]));
    let information = information(&draws, &model.entries) * LOG_ODDS_PER_POINT.powi(2);
    let exact = Array1::from(model.weights.clone()) / LOG_ODDS_PER_POINT;
    let mut points = exact.mapv(f64::round);
    for rule in (0..ROUNDING_PASSES).flat_map(|_| 0..exact.len()) {
        let pull = information.row(rule).dot(&(&exact - &points));
        points[rule] += (pull / information[(rule, rule)]).round();
    }
    // Inherited points were polished on far more games.
    if !model.entries.iter().any(Entry::is_inherited) {
        polish(columns, &model.entries, (&mut points, &exact), &information);
    }
    points.iter().map(|points| *points as i32).collect()
}

/// What a nat of loss counts for, in centipawns of a suggestion's cost.
const NAT: f64 = 20.0;

/// Moves points by one where the moves with most then clearly cost less, as by breaking ties.
fn polish(
    columns: &Columns,
    entries: &[Entry],
    (points, exact): (&mut Array1<f64>, &Array1<f64>),
    information: &Array2<f64>,
) {
    let raise = |totals: &mut [i16; MAX_MOVES], moves: Moves, by: f64| {
        indices(moves).for_each(|index| totals[index] += by as i16);
    };
    let cost = |totals: &[i16; MAX_MOVES], row: usize| {
        let (mut most, mut best) = (i16::MIN, 0);
        for index in indices(columns.legal[row]) {
            if totals[index] >= most {
                best = if totals[index] > most { 0 } else { best } | 1 << index;
                most = totals[index];
            }
        }
        f64::from(columns.table.rows[row].cost(best))
    };
    let mut totals = vec![[0; MAX_MOVES]; columns.legal.len()];
    let raise_all = |totals: &mut [[i16; MAX_MOVES]], entry: &Entry, by: f64| {
        totals.iter_mut().zip(&*entry.words).for_each(|(row, moves)| raise(row, *moves, by));
    };
    entries.iter().zip(&*points).for_each(|(entry, by)| raise_all(&mut totals, entry, *by));
    for (rule, by) in (0..2).flat_map(|_| (0..entries.len()).cartesian_product([1.0, -1.0])) {
        let saving = |(row, moves): (usize, &Moves)| {
            let mut next = totals[row];
            raise(&mut next, *moves, by);
            cost(&totals[row], row) - cost(&next, row)
        };
        let rows = entries[rule].words.par_iter().enumerate().filter(|(_, moves)| **moves != 0);
        let savings: Vec<_> = rows.map(saving).collect();
        let error = savings.iter().map(|it| it * it).sum::<f64>().sqrt();
        let loss =
            information[(rule, rule)] / 2.0 - by * information.row(rule).dot(&(exact - &*points));
        if savings.iter().sum::<f64>() - NAT * loss > error {
            points[rule] += by;
            raise_all(&mut totals, &entries[rule], by);
        }
    }
}
