//! Chooses among the best lists on examples that they were not built on.

use itertools::Itertools;

use super::body::Body;
use super::costs::MoveCosts;
use super::playbook::{Judge, List, ListSearch};
use super::table::{Moves, Table, indices};
use crate::budget::Budget;
use crate::chess::engine::{Engine, EngineError, until_stopped};
use crate::stats::Sample;

/// The lists that are worth the engine's time.
const FINALISTS: usize = 6;

/// The best list in training, and then the earlier and smaller ones that do best when held back.
pub(super) fn finalists(search: &ListSearch, training: &Judge, held_back: &Judge) -> Vec<List> {
    let best = search.best().to_vec();
    let smaller =
        std::iter::successors(Some(training.shrunk(&best)), |list| Some(training.shrunk(list)));
    let earlier = search.improvements.iter().rev().skip(1).take(20).map(|(_, list)| list.clone());
    let rivals = smaller.take_while(|list| !list.is_empty()).take(20).chain(earlier).unique();
    let rivals =
        rivals.map(|list| (held_back.objective(&list), list)).sorted_by(|a, b| a.0.total_cmp(&b.0));
    [best.clone()].into_iter().chain(rivals.map(|(_, list)| list)).take(FINALISTS).collect()
}

/// Replaces estimated costs with the engine's, for the moves on which the finalists disagree.
pub(super) fn settle_disputes(
    table: &mut Table,
    finalists: &[List],
    (engine, costs): (&Engine, MoveCosts),
    limit: usize,
    budget: &Budget,
) -> Result<(), EngineError> {
    let suggestions = finalists.iter().map(|list| suggestions(table, list)).collect_vec();
    let disputed = (0..table.rows.len())
        .filter(|&row| !suggestions.iter().map(|moves| moves[row]).all_equal());
    let disputed = disputed.take(limit).collect_vec();
    let (settled, _) = until_stopped(&disputed, |&index| {
        let row = &table.rows[index];
        let wrong =
            suggestions.iter().fold(0, |moves, of_list| moves | of_list[index]) & !row.positives;
        let moves = indices(row.positives).chain(indices(wrong)).map(|at| row.position.moves()[at]);
        let scores = engine.scores(row.position.chess(), &moves.collect_vec(), budget)?;
        Ok(indices(wrong)
            .zip(&scores[1..])
            .map(|(at, score)| (at, costs.of(*score, scores[0])))
            .collect_vec())
    })?;
    for (row, settled) in disputed.into_iter().zip(settled) {
        settled.into_iter().for_each(|(at, cost)| table.rows[row].costs[at] = cost);
    }
    Ok(())
}

fn suggestions(table: &Table, list: &[Body]) -> Vec<Moves> {
    let mut suggested = table.rows.iter().map(|row| row.examples).collect_vec();
    for rule in list.iter().rev() {
        for (row, moves) in table.narrow(table.everything(table.rows.len()), rule) {
            suggested[row as usize] = moves;
        }
    }
    suggested
}

/// The first finalist, unless another is better by more than the standard error of the difference.
pub(super) fn choose(finalists: Vec<List>, held_back: &Judge) -> List {
    let favourite = held_back.row_costs(&finalists[0]);
    let cautious_objective = |list: &List| {
        let differences =
            held_back.row_costs(list).into_iter().zip(&favourite).map(|(a, b)| f64::from(a - b));
        let error = Sample::of(differences)
            .map_or(0.0, |sample| (sample.variance * sample.count as f64).sqrt());
        held_back.objective(list) + error
    };
    let judged = finalists.into_iter().map(|list| (cautious_objective(&list), list));
    judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a finalist").1
}
