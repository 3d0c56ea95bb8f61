//! Meta-strategies: from the payoff table to the mixture that the next response is trained on.

use serde::{Deserialize, Serialize};

/// Steps of regret matching for a Nash mixture.
const NASH_STEPS: usize = 500;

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
    /// Each member by the square of its win rate against all.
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
    pub fn mixture(self, table: &[Vec<f32>]) -> Vec<f64> {
        let mut newest = vec![0.0; table.len() - 1];
        newest.push(1.0);
        match self {
            Self::StrengthWeighted => table.iter().map(|row| mean(row).powi(2)).collect(),
            Self::IteratedBestResponse => newest,
            Self::FictitiousPlay => vec![1.0; table.len()],
            Self::DoubleOracle => nash(table),
            Self::LocalLearner => cover(table, newest),
        }
    }
}

fn mean(row: &[f32]) -> f64 {
    row.iter().copied().map(f64::from).sum::<f64>() / row.len() as f64
}

/// The win rate of a table's `row` against `mixture`.
pub(super) fn against(row: &[f32], mixture: &[f64]) -> f64 {
    let weighted = row.iter().zip(mixture).map(|(points, weight)| f64::from(*points) * weight);
    weighted.sum::<f64>() / mixture.iter().sum::<f64>()
}

/// Regret matching+ against itself, averaged linearly.
fn nash(table: &[Vec<f32>]) -> Vec<f64> {
    let (mut regrets, mut average) = (vec![f64::EPSILON; table.len()], vec![0.0; table.len()]);
    for step in 1..=NASH_STEPS {
        let gains: Vec<_> = table.iter().map(|row| against(row, &regrets) - 0.5).collect();
        regrets.iter_mut().zip(gains).for_each(|(it, gain)| *it = (*it + gain).max(f64::EPSILON));
        let total: f64 = regrets.iter().sum();
        average.iter_mut().zip(&regrets).for_each(|(sum, it)| *sum += step as f64 * it / total);
    }
    average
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
