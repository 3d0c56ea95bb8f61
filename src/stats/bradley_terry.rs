//! Bradley–Terry ratings on the Elo scale.

use std::f64::consts::LN_10;

use linfa_linalg::cholesky::InverseC;
use ndarray::{Array1, Array2, Axis};

use super::{Interval, normal_quantile};

/// 400 points are odds of ten to one.
const POINTS_PER_LOG_ODDS: f64 = 400.0 / LN_10;

/// Each player also draws this many games with a player of log-odds 0, so that one who won or lost
/// every game still has a rating.
const PRIOR_GAMES: f64 = 1.0;

/// In log-odds: the longest of Newton's steps, and the one that is short enough to stop at.
const LONGEST_STEP: f64 = 1.0;
const TOLERANCE: f64 = 1e-9;
const MAX_STEPS: usize = 200;

/// The games between two players.
#[derive(Debug, Clone, Copy)]
pub struct Meeting {
    pub players: [usize; 2],
    /// The first player's; a draw counts half.
    pub win_rate: f64,
    /// How many independent games that stands on.
    pub games: f64,
}

/// Each player's rating, counted from the mean of all, and its Wald interval.
pub fn bradley_terry(players: usize, meetings: &[Meeting]) -> Vec<(f64, Interval)> {
    let mut strengths = Array1::zeros(players);
    let mut covariance = Array2::zeros((players, players));
    for _ in 0..MAX_STEPS {
        let (gradient, information) = derivatives(&strengths, meetings);
        covariance = information.invc().expect("the prior makes it positive definite");
        let step = covariance.dot(&gradient);
        let length = step.fold(0.0, |longest: f64, it| longest.max(it.abs()));
        strengths.scaled_add((LONGEST_STEP / length).min(1.0), &step);
        if length < TOLERANCE {
            break;
        }
    }
    let (Some(mean), Some(with_mean)) = (strengths.mean(), covariance.mean_axis(Axis(0))) else {
        return Vec::new();
    };
    let of_mean = with_mean.sum() / players as f64;
    let rate = |at: usize| {
        let variance = (covariance[[at, at]] - 2.0 * with_mean[at] + of_mean).max(0.0);
        let rating = POINTS_PER_LOG_ODDS * (strengths[at] - mean);
        let margin = POINTS_PER_LOG_ODDS * normal_quantile() * variance.sqrt();
        (rating, Interval { low: rating - margin, high: rating + margin })
    };
    (0..players).map(rate).collect()
}

/// The gradient of the log-likelihood, and Fisher's information.
fn derivatives(strengths: &Array1<f64>, meetings: &[Meeting]) -> (Array1<f64>, Array2<f64>) {
    let expected = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    let spread = |lead: f64| expected(lead) * expected(-lead);
    let mut gradient = strengths.mapv(|it| PRIOR_GAMES * (0.5 - expected(it)));
    let mut information = Array2::from_diag(&strengths.mapv(|it| PRIOR_GAMES * spread(it)));
    for &Meeting { players: [first, second], win_rate, games } in meetings {
        let lead = strengths[first] - strengths[second];
        for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            gradient[own] += sign * games * (win_rate - expected(lead));
            information[[own, own]] += games * spread(lead);
            information[[own, other]] -= games * spread(lead);
        }
    }
    (gradient, information)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let chain = [[0, 1], [1, 2]];
        let chain = chain.map(|players| Meeting { players, win_rate: 10.0 / 11.0, games: 1e6 });
        for ((rating, _), expected) in
            bradley_terry(3, &chain).into_iter().zip([400.0, 0.0, -400.0])
        {
            assert!((rating - expected).abs() < 0.01, "{rating}");
        }
    }

    #[test]
    fn players_who_always_win_or_never_play_have_finite_ratings() {
        let rated = bradley_terry(3, &[Meeting { players: [0, 1], win_rate: 1.0, games: 1e6 }]);
        assert!(rated[0].0 > rated[2].0 && rated[2].0 > rated[1].0);
        assert!(rated.iter().all(|(_, interval)| interval.margin().is_finite()));
    }

    #[test]
    fn about_95_in_100_intervals_hold_the_true_rating() {
        const TRUTH: [f64; 4] = [-150.0, -50.0, 0.0, 200.0];
        let mut random = crate::seed::stream(0, &[]);
        let mut meet = |players: [usize; 2]| {
            let chance = 1.0 / (1.0 + 10_f64.powf((TRUTH[players[1]] - TRUTH[players[0]]) / 400.0));
            let wins = (0..30).filter(|_| random.random_bool(chance)).count();
            Meeting { players, win_rate: wins as f64 / 30.0, games: 30.0 }
        };
        let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        let rated =
            (0..500).flat_map(|_| bradley_terry(4, &pairs.map(&mut meet)).into_iter().zip(TRUTH));
        let held = rated.filter(|((_, it), truth)| (it.low..=it.high).contains(truth)).count();
        assert!((1860..=1940).contains(&held), "{held} of 2000");
    }
}
