//! Which regulars stay in the league, and how much each counts.

use itertools::Itertools;
use statrs::statistics::Statistics;

use super::card::Card;
use super::league::League;

/// Fewer scripts than this say nothing about which opponents predict the Java ones.
const MIN_PANEL: usize = 12;
const NASH_ITERATIONS: usize = 2_000;

/// The `capacity` best members with their weights. A member counts for more if it is in the Nash
/// mixture of the league, and if `panel`'s results against it predict those against the Java bots.
/// It counts for less the more members play like it, so that one family cannot fill the league.
pub fn weigh(league: &League, panel: &[Card], capacity: usize) -> Vec<(u32, f64)> {
    let against = |card: &Card, id: u32| card.signal(league, |fixture| fixture.opponent == id);
    let regulars = league.regulars().collect_vec();
    let payoffs = regulars
        .iter()
        .map(|(own, card)| {
            regulars
                .iter()
                .map(|(id, other)| against(card, *id) - against(other, *own))
                .collect_vec()
        })
        .collect_vec();
    let java =
        panel.iter().map(|card| card.signal(league, |fixture| fixture.is_java)).collect_vec();
    let predicts = |id| match panel.len() {
        ..MIN_PANEL => 0.0,
        _ => correlation(&panel.iter().map(|card| against(card, id)).collect_vec(), &java),
    };

    let members =
        regulars.iter().zip(&payoffs).zip(nash_mixture(&payoffs)).map(|(((id, _), row), nash)| {
            let prediction = predicts(*id);
            let family: f64 = payoffs.iter().map(|other| likeness(row, other)).sum();
            let weight = (1.0 + 4.0 * prediction.max(0.0)) / family.sqrt()
                + 0.15 * nash * regulars.len() as f64;
            (row.mean() + 2.0 * nash + prediction - 0.25 * family.ln(), *id, weight)
        });
    let by_merit = members.sorted_by(|a, b| b.0.total_cmp(&a.0));
    by_merit.take(capacity).map(|(_, id, weight)| (id, weight)).collect()
}

/// 1 for equal results, falling to almost 0 where one game in six has another winner.
fn likeness(first: &[f64], second: &[f64]) -> f64 {
    let distance = first.iter().zip(second).map(|(a, b)| (a - b).abs()).mean();
    (-(distance / 0.2).powi(2)).exp()
}

fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let spread = first.std_dev() * second.std_dev();
    if spread > 1e-4 { first.covariance(second) / spread } else { 0.0 }
}

/// An equilibrium of a symmetric zero-sum game, by regret matching.
fn nash_mixture(payoffs: &[Vec<f64>]) -> Vec<f64> {
    let size = payoffs.len();
    let (mut regrets, mut average) = (vec![0.0; size], vec![0.0; size]);
    for _ in 0..NASH_ITERATIONS {
        let total: f64 = regrets.iter().sum();
        let mixture = regrets
            .iter()
            .map(|regret| if total > 0.0 { regret / total } else { 1.0 / size as f64 })
            .collect_vec();
        for (index, row) in payoffs.iter().enumerate() {
            // A mixture scores 0 against itself, so a pure strategy's payoff is its regret.
            let payoff: f64 = row.iter().zip(&mixture).map(|(payoff, share)| payoff * share).sum();
            regrets[index] = f64::max(regrets[index] + payoff, 0.0);
            average[index] += mixture[index] / NASH_ITERATIONS as f64;
        }
    }
    average
}

#[cfg(test)]
mod tests {
    use super::nash_mixture;

    #[test]
    fn the_mixture_balances_a_cycle_and_leaves_out_a_dominated_strategy() {
        let payoffs =
            [[0., -1., 2., 1.], [1., 0., -1., 1.], [-2., 1., 0., 1.], [-1., -1., -1., 0.]];
        let mixture = nash_mixture(&payoffs.map(Vec::from));
        for (share, expected) in mixture.iter().zip([0.25, 0.5, 0.25, 0.0]) {
            assert!((share - expected).abs() < 0.03, "{mixture:?}");
        }
    }
}
