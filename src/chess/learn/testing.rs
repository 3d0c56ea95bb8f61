//! Tests the solver's rules on the sample, and remembers the verdicts.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::table::{Cover, Gain, Table};

/// A rule below either bound is dropped, together with its specialisations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// Sound: a specialisation never has a higher recall.
    pub min_recall: f64,
    /// A heuristic: a specialisation may well have a higher precision.
    pub min_precision: f64,
}

/// How a rule did on the sample.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Verdict {
    pub hits: u32,
    pub suggested: u32,
    pub gain: Gain,
    /// Equal for rules that suggest the same moves.
    pub behaviour: u64,
}

/// Rules and their verdicts, in the order tested.
pub(super) type Tested = IndexMap<Body, Verdict, FxBuildHasher>;

pub(super) struct Tester<'a> {
    pub table: &'a Table<'a>,
    bounds: Bounds,
    fallbacks: Vec<f32>,
    positives: u32,
    pub examples: u32,
    /// The verdicts of the run that this one resumes.
    pub recalled: Tested,
}

impl<'a> Tester<'a> {
    pub fn new(table: &'a Table<'a>, bounds: Bounds) -> Self {
        let rows = &table.rows[..table.sample];
        Self {
            table,
            bounds,
            fallbacks: table.fallbacks(),
            positives: rows.iter().map(|row| row.positives.count_ones()).sum(),
            examples: rows.iter().map(|row| row.examples.count_ones()).sum(),
            recalled: Tested::default(),
        }
    }

    /// The moves that the rule suggests in the sample.
    pub fn cover(&self, body: &Body) -> Cover {
        self.table.narrow_once(self.table.everything(self.table.sample), body.fragments())
    }

    pub fn test(&self, body: &Body) -> Verdict {
        self.recalled.get(body).copied().unwrap_or_else(|| self.verdict(&self.cover(body)))
    }

    pub fn verdict(&self, cover: &Cover) -> Verdict {
        let positives = |row: u32| self.table.rows[row as usize].positives;
        Verdict {
            hits: cover.iter().map(|(row, moves)| u32::from(moves & positives(*row) != 0)).sum(),
            suggested: cover.iter().map(|(_, moves)| moves.count_ones()).sum(),
            gain: self.table.gain(cover.iter().copied(), &self.fallbacks),
            behaviour: FxBuildHasher.hash_one(cover),
        }
    }

    /// Whether the rule suggests something and keeps the bounds.
    pub fn passes(&self, verdict: &Verdict) -> bool {
        let hits = f64::from(verdict.hits);
        verdict.suggested > 0
            && hits >= self.bounds.min_recall * f64::from(self.positives)
            && hits >= self.bounds.min_precision * f64::from(verdict.suggested)
    }

    pub fn accepts_everything(&self, verdict: &Verdict) -> bool {
        verdict.suggested == self.examples
    }

    /// The share of the examples that are positive, and so the precision of any legal move.
    pub fn base_rate(&self) -> f64 {
        f64::from(self.positives) / f64::from(self.examples)
    }

    /// The rules that pass, in the order tested. Of those that behave alike, the shortest stays.
    pub fn merged<'t>(&self, tested: &'t Tested) -> Vec<(&'t Body, &'t Verdict)> {
        let mut places = FxHashMap::default();
        let mut kept: Vec<(&Body, &Verdict)> = Vec::new();
        for rule @ (body, verdict) in tested.iter().filter(|(_, verdict)| self.passes(verdict)) {
            let place = *places.entry(verdict.behaviour).or_insert(kept.len());
            match kept.get_mut(place) {
                None => kept.push(rule),
                Some(alike) if body.size(self.table.bias) < alike.0.size(self.table.bias) => {
                    *alike = rule
                }
                Some(_) => {}
            }
        }
        kept
    }
}
