//! Meta-strategies: from the payoff table to the mixture that the next response is trained on.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::stats::nash_mixture;

/// How often win rates are taken anew against the weights that they gave.
const REWEIGHINGS: usize = 3;
/// A member's weight is divided by the size of its lineage to this power.
const CROWDING: f64 = 0.7;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum MetaStrategy {
    /// Each member by the square of its win rate against the other lineages, and less in a large one.
    #[default]
    StrengthWeighted,
    /// The newest member alone.
    IteratedBestResponse,
    /// All members alike.
    FictitiousPlay,
    /// A Nash mixture.
    DoubleOracle,
    /// After 2L (Moraes et al. 2023): the newest member, and a few others that between them beat
    /// every member that can be beaten.
    LocalLearner,
}

impl MetaStrategy {
    /// Weights with a positive sum. `table[a][b]` is the win rate of member `a` against `b`, and
    /// the newest member is the last.
    pub fn mixture(self, table: &[Vec<f32>], lineages: &[u64]) -> Vec<f64> {
        let mut newest = vec![0.0; table.len() - 1];
        newest.push(1.0);
        match self {
            Self::StrengthWeighted => by_strength(table, lineages),
            Self::IteratedBestResponse => newest,
            Self::FictitiousPlay => vec![1.0; table.len()],
            Self::DoubleOracle => {
                let row = |row: &Vec<f32>| row.iter().copied().map(f64::from).collect();
                nash_mixture(&table.iter().map(row).collect_vec())
            }
            Self::LocalLearner => cover(table, newest),
        }
    }
}

fn by_strength(table: &[Vec<f32>], lineages: &[u64]) -> Vec<f64> {
    let sizes = lineages.iter().counts();
    (0..REWEIGHINGS).fold(vec![1.0; table.len()], |weights, _| {
        let weight = |at: usize| {
            let strength = 0.01 + against_others(table, &weights, lineages, at);
            strength.powi(2) / (sizes[&lineages[at]] as f64).powf(CROWDING)
        };
        (0..table.len()).map(weight).collect()
    })
}

/// The win rate of the member `at` against `mixture`. Its own lineage is left out, since beating
/// one's ancestors says little.
pub(super) fn against_others(
    table: &[Vec<f32>],
    mixture: &[f64],
    lineages: &[u64],
    at: usize,
) -> f64 {
    let others = (0..table.len()).filter(|other| lineages[*other] != lineages[at]);
    let (sum, weight) = others.fold((0.0, 0.0), |(sum, weight), other| {
        (sum + f64::from(table[at][other]) * mixture[other], weight + mixture[other])
    });
    if weight > 0.0 { sum / weight } else { 0.5 }
}

/// Adds members to `chosen` by greedy set cover.
fn cover(table: &[Vec<f32>], mut chosen: Vec<f64>) -> Vec<f64> {
    let beats = |winner: usize, loser: usize| table[winner][loser] > 0.5;
    let mut unbeaten: Vec<_> = (0..table.len()).filter(|it| !beats(table.len() - 1, *it)).collect();
    let victims = |at, among: &[usize]| among.iter().filter(|other| beats(at, **other)).count();
    while let Some(best) = (0..table.len()).max_by_key(|at| victims(*at, &unbeaten))
        && victims(best, &unbeaten) > 0
    {
        chosen[best] = 1.0;
        unbeaten.retain(|other| !beats(best, *other));
    }
    chosen
}
