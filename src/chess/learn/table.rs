//! Training examples as bitsets: one word for each position, one bit for each move.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, RwLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bias::Bias;
use super::body::{Body, Fragment};
use crate::chess::rules::{Matcher, MoveSet, Position};
use crate::stats::Sample;

/// Rules are first tried on the rows that hold this many moves.
const SAMPLE_MOVES: usize = 120_000;

/// A position's moves. The one position in a thousand that has more is not trained on.
pub(super) type Moves = u64;
pub(super) const MAX_MOVES: usize = Moves::BITS as usize;

/// A position, and what it costs to suggest each of its moves.
pub(super) struct Row {
    pub position: Position,
    /// The moves that are examples.
    pub examples: Moves,
    pub positives: Moves,
    pub costs: [u16; MAX_MOVES],
    /// The cost where no rule applies.
    pub fallback: f32,
}

/// The moves that a rule suggests, by row, leaving out the rows where there are none.
pub(super) type Cover = Vec<(u32, Moves)>;

/// What a rule would save and lose against the present cost of each row.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Gain {
    pub saved: f32,
    pub lost: f32,
}

impl Gain {
    /// Counts one row, whose cost falls by `saving`.
    #[inline]
    pub fn add(&mut self, saving: f32) {
        self.saved += saving.max(0.0);
        self.lost += (-saving).max(0.0);
    }

    pub fn net(self) -> f32 {
        self.saved - self.lost
    }

    /// What specialising the rule might achieve. The higher `strictness`, the more its losses count.
    pub fn promise(self, strictness: f32) -> f32 {
        self.saved * (self.saved / (self.saved + self.lost).max(f32::MIN_POSITIVE)).powf(strictness)
    }
}

/// A fragment's moves in each row, worked out when first needed. Where every row has one example,
/// a word holds 64 rows.
struct Column {
    matcher: Matcher,
    sample: OnceLock<Box<[Moves]>>,
    whole: OnceLock<Box<[Moves]>>,
    /// The moves tested while `whole` was not yet worth working out.
    tested: AtomicUsize,
}

/// Rows in random order, so that the first are a fair sample.
pub(super) struct Table<'a> {
    pub bias: &'a Bias,
    pub rows: Vec<Row>,
    /// How many rows the sample has.
    pub sample: usize,
    everything: Cover,
    moves: usize,
    columns: RwLock<FxHashMap<Fragment, Arc<Column>>>,
}

impl<'a> Table<'a> {
    pub fn new(bias: &'a Bias, rows: Vec<Row>) -> Self {
        let totals = rows.iter().scan(0, |total, row| {
            *total += row.examples.count_ones() as usize;
            Some(*total)
        });
        let sample = totals.take_while(|total| *total <= SAMPLE_MOVES).count();
        let everything: Cover = (0..).zip(rows.iter().map(|row| row.examples)).collect();
        let moves = count(&everything);
        Self { bias, rows, sample, everything, moves, columns: RwLock::default() }
    }

    /// Keeps the fragment's moves from now on.
    fn column(&self, fragment: &Fragment) -> Arc<Column> {
        self.kept_column(fragment).unwrap_or_else(|| {
            let matcher = Body::default().with(fragment).matcher(self.bias);
            let column = Column {
                matcher,
                sample: OnceLock::new(),
                whole: OnceLock::new(),
                tested: AtomicUsize::new(0),
            };
            let mut columns = self.columns.write().expect("no thread panics with the columns");
            columns.entry(fragment.clone()).or_insert(Arc::new(column)).clone()
        })
    }

    fn kept_column(&self, fragment: &Fragment) -> Option<Arc<Column>> {
        self.columns.read().expect("no thread panics with the columns").get(fragment).cloned()
    }

    fn is_packed(&self) -> bool {
        self.moves == self.rows.len()
    }

    /// A column's words for the rows of the sample.
    fn sample_words<'c>(&self, column: &'c Column) -> &'c [Moves] {
        let test = |row: &Row| row.passing(&column.matcher, row.examples);
        let pack = |rows: &[Row]| {
            rows.iter().rfold(0, |word, row| word << 1 | Moves::from(test(row) != 0))
        };
        column.sample.get_or_init(|| match self.is_packed() {
            true => self.rows.chunks(MAX_MOVES).map(pack).collect(),
            false => self.rows[..self.sample].iter().map(test).collect(),
        })
    }

    /// A column's words for the rows of `cover`. Most columns are asked about a few moves only, so
    /// one is worked out in whole once the questions add up to half of that work.
    fn words<'c>(&self, column: &'c Column, cover: &Cover) -> Option<&'c [Moves]> {
        if self.is_packed() || cover.last().is_none_or(|(row, _)| (*row as usize) < self.sample) {
            return Some(self.sample_words(column));
        }
        if column.whole.get().is_none() {
            let asked = count(cover);
            if column.tested.fetch_add(asked, Ordering::Relaxed) + asked < self.moves / 2 {
                return None;
            }
        }
        let rest =
            self.rows[self.sample..].iter().map(|row| row.passing(&column.matcher, row.examples));
        Some(
            column
                .whole
                .get_or_init(|| self.sample_words(column).iter().copied().chain(rest).collect()),
        )
    }

    /// Every example of the first `rows` rows.
    pub fn everything(&self, rows: usize) -> Cover {
        self.everything[..rows].to_vec()
    }

    /// Keeps of `cover` what `body` suggests.
    pub fn narrow(&self, mut cover: Cover, body: &Body) -> Cover {
        for fragment in body.fragments().iter().sorted_by_key(|fragment| fragment.0.len()) {
            self.narrow_by(&mut cover, fragment);
        }
        cover
    }

    /// The same for a rule that is tried once, whose longer fragments are not worth keeping.
    pub fn narrow_once(&self, mut cover: Cover, fragments: &[Fragment]) -> Cover {
        let (singles, longer): (Vec<_>, Vec<_>) =
            fragments.iter().partition(|fragment| fragment.0.len() == 1);
        singles.into_iter().for_each(|fragment| self.narrow_by(&mut cover, fragment));
        longer.into_iter().for_each(|fragment| self.narrow_afresh(&mut cover, fragment));
        cover
    }

    fn narrow_by(&self, cover: &mut Cover, fragment: &Fragment) {
        let column = self.column(fragment);
        match self.words(&column, cover) {
            Some(words) if self.is_packed() => {
                retain(cover, |row, moves| {
                    moves * (words[row / MAX_MOVES] >> (row % MAX_MOVES) & 1)
                });
            }
            Some(words) => retain(cover, |row, moves| moves & words[row]),
            None => retain(cover, |row, moves| self.rows[row].passing(&column.matcher, moves)),
        }
    }

    fn narrow_afresh(&self, cover: &mut Cover, fragment: &Fragment) {
        // A fragment can hold only where each of its conditions does alone, which is known already.
        for &id in &fragment.0 {
            let condition = self.bias.condition(id);
            if let Some(alone) =
                self.bias.anonymise(id, condition.free).filter(|_| !condition.shape.negated)
            {
                self.narrow_by(cover, &Fragment([alone].into_iter().collect()));
            }
        }
        if !cover.is_empty() {
            let matcher = Body::default().with(fragment).matcher(self.bias);
            retain(cover, |row, moves| self.rows[row].passing(&matcher, moves));
        }
    }

    /// The gain of suggesting `cover`, where the rows now cost `present`.
    pub fn gain(&self, cover: impl Iterator<Item = (u32, Moves)>, present: &[f32]) -> Gain {
        let mut gain = Gain::default();
        for (row, moves) in cover.filter(|(_, moves)| *moves != 0) {
            gain.add(present[row as usize] - self.rows[row as usize].cost(moves));
        }
        gain
    }

    /// What it costs to get one example wrong.
    pub fn typical_cost(&self) -> f64 {
        let costs = self.rows.iter().map(|row| f64::from(row.fallback)).filter(|cost| *cost > 0.0);
        Sample::of(costs).map_or(1.0, |sample| sample.mean)
    }

    pub fn fallbacks(&self) -> Vec<f32> {
        self.rows.iter().map(|row| row.fallback).collect()
    }
}

pub(super) fn count(cover: &[(u32, Moves)]) -> usize {
    cover.iter().map(|(_, moves)| moves.count_ones() as usize).sum()
}

fn retain(cover: &mut Cover, narrow: impl Fn(usize, Moves) -> Moves) {
    let mut kept = 0;
    for index in 0..cover.len() {
        let (row, moves) = cover[index];
        // Written whether or not it is kept, which saves a branch that cannot be predicted.
        cover[kept] = (row, narrow(row as usize, moves));
        kept += usize::from(cover[kept].1 != 0);
    }
    cover.truncate(kept);
}

impl Row {
    pub fn passing(&self, matcher: &Matcher, among: Moves) -> Moves {
        matcher.moves_among(&self.position, MoveSet::from_low_word(among)).low_word()
    }

    /// The expected cost of a move drawn from `moves`, which is not empty.
    #[inline]
    pub fn cost(&self, moves: Moves) -> f32 {
        let (sum, count) = indices(moves).fold((0, 0_u32), |(sum, count), index| {
            (sum + u32::from(self.costs[index]), count + 1)
        });
        sum as f32 / count as f32
    }
}

#[inline]
pub(super) fn indices(mut moves: Moves) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (moves != 0).then(|| moves.trailing_zeros() as usize);
        moves &= moves.wrapping_sub(1);
        lowest
    })
}
