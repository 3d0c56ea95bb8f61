//! The moves of every simple condition in every training position, worked out once.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::chess::learn::bias::{Bias, ConditionId, Shape};
use crate::chess::learn::body::{Body, Fragment};
use crate::chess::learn::table::{Cover, Moves, Row, Table};
use crate::chess::rules::Term;

/// The rows that are worked out between two looks at the clock.
const BATCH: usize = 500;

pub(super) struct Columns<'a> {
    pub table: Table<'a>,
    pub legal: Vec<Moves>,
    pub played: Vec<Moves>,
    pub words: FxHashMap<ConditionId, Vec<Moves>>,
}

/// For a rule that only denies conditions, a clause that asserts each. One about the position alone
/// would read as giving points to every move there, so it stays as it is.
pub(super) fn opposite(bias: &Bias, body: &Body) -> Option<Vec<Body>> {
    let asserted = |fragment: &Fragment| match fragment.0[..] {
        [id] if bias.condition(id).shape.variables().any(|it| Term::Variable(it) == Term::MOVE) => {
            Some(Body::new(bias, &[complement(bias, id)?]))
        }
        _ => None,
    };
    body.fragments().iter().map(asserted).collect()
}

/// The condition whose moves are just those that `id` lacks, where that is the one to keep.
fn complement(bias: &Bias, id: ConditionId) -> Option<ConditionId> {
    let condition = bias.condition(id);
    let is_plain_negation = condition.shape.negated && condition.context == 0;
    is_plain_negation.then(|| bias.id_of(Shape { negated: false, ..condition.shape.clone() }))?
}

impl<'a> Columns<'a> {
    /// Once `budget` has expired, the remaining rows are left out.
    pub fn new(bias: &'a Bias, mut rows: Vec<Row>, budget: &Budget) -> Self {
        let is_kept = |id: &_| bias.condition(*id).free == 0 && complement(bias, *id).is_none();
        let ids = bias.condition_ids().filter(is_kept).collect_vec();
        let matchers = ids.iter().map(|id| Body::new(bias, &[*id]).matcher(bias)).collect_vec();
        let (mut columns, mut reached) = (vec![Vec::new(); ids.len()], 0);
        for batch in rows.chunks(BATCH) {
            let test = |row: &Row| {
                matchers.iter().map(|matcher| row.passing(matcher, row.examples)).collect_vec()
            };
            for words in batch.par_iter().map(test).collect::<Vec<_>>() {
                columns.iter_mut().zip(words).for_each(|(column, word)| column.push(word));
            }
            reached += batch.len();
            if budget.expired().is_some() {
                break;
            }
        }
        rows.truncate(reached);
        let (legal, played) = rows.iter().map(|row| (row.examples, row.positives)).unzip();
        let words = ids.into_iter().zip(columns).collect();
        Self { table: Table::new(bias, rows), legal, played, words }
    }

    /// The moves of `body` in each of the first `rows` rows.
    pub fn of(&self, body: &Body, rows: usize) -> Vec<Moves> {
        let (mut words, mut others) = (self.legal[..rows].to_vec(), Vec::new());
        for fragment in body.fragments() {
            let Some((id, flip)) = self.column_of(fragment) else {
                others.push(fragment.clone());
                continue;
            };
            for (word, moves) in words.iter_mut().zip(&self.words[&id]) {
                *word &= moves ^ flip;
            }
        }
        if !others.is_empty() {
            let taken = words.iter_mut().map(std::mem::take);
            let cover: Cover = (0..).zip(taken).filter(|it| it.1 != 0).collect();
            for (row, moves) in self.table.narrow_once(cover, &others) {
                words[row as usize] = moves;
            }
        }
        words
    }

    /// Whether the moves of `body` are known without matching it.
    pub fn has(&self, body: &Body) -> bool {
        body.fragments().iter().all(|fragment| self.column_of(fragment).is_some())
    }

    /// The condition whose column a fragment has, and the bits to flip in it.
    pub fn column_of(&self, fragment: &Fragment) -> Option<(ConditionId, Moves)> {
        let [id] = fragment.0[..] else { return None };
        let (id, flip) = complement(self.table.bias, id).map_or((id, 0), |it| (it, Moves::MAX));
        self.words.contains_key(&id).then_some((id, flip))
    }
}
