//! How good a scorecard's probabilities are.

use serde::{Deserialize, Serialize};

use super::Shown;
use crate::stats::{Cluster, Clusters};

/// Legal moves are grouped by their probability, at these bounds.
const BOUNDS: [f64; 10] = [0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0];
const GROUPS: usize = BOUNDS.len() - 1;

/// Errors are standard errors, clustered by game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    /// The mean of minus the natural logarithm of the played move's probability.
    pub log_loss: f64,
    pub log_loss_error: Option<f64>,
    /// The same where all legal moves are equally likely.
    pub random_log_loss: f64,
    pub random_log_loss_error: Option<f64>,
    pub calibration: Vec<Calibration>,
}

/// The legal moves whose probability lies in one range.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub from: f64,
    pub to: f64,
    pub moves: usize,
    pub games: usize,
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them that was played.
    pub observed: f64,
    pub observed_error: Option<f64>,
}

impl Forecast {
    /// The log-loss and that of a random move, which stand on `games`.
    pub fn shown(&self, games: Option<usize>) -> [Shown; 2] {
        [(self.log_loss, self.log_loss_error), (self.random_log_loss, self.random_log_loss_error)]
            .map(|(loss, error)| Shown::number(loss, error, games).with_decimals(3))
    }

    pub fn describe(&self, games: Option<usize>) -> String {
        let [own, random] = self.shown(games);
        format!("Log-loss in nats: {own} (a random move: {random}).")
    }
}

impl Calibration {
    pub const COLUMNS: [&'static str; 4] = ["probability", "moves", "predicted", "played"];

    /// Those named in [`COLUMNS`](Self::COLUMNS).
    pub fn cells(&self) -> [String; 4] {
        [
            format!("{:.0}% to {:.0}%", 100.0 * self.from, 100.0 * self.to),
            self.moves.to_string(),
            Shown::percent(self.predicted, None, None).to_string(),
            Shown::percent(self.observed, self.observed_error, Some(self.games)).to_string(),
        ]
    }
}

/// The sums behind a [`Forecast`], of one game or of many.
#[derive(Clone, Default)]
pub(super) struct Sums<T> {
    /// The scorecard's, and a random move's.
    losses: [T; 2],
    /// Predicted and observed.
    groups: [[T; 2]; GROUPS],
}

impl Sums<Cluster> {
    pub fn add(&mut self, probabilities: &[f64], played: usize) {
        self.losses[0].add(-probabilities[played].ln(), 1.0);
        self.losses[1].add((probabilities.len() as f64).ln(), 1.0);
        for (index, probability) in probabilities.iter().enumerate() {
            let group = BOUNDS[1..GROUPS].partition_point(|bound| bound <= probability);
            self.groups[group][0].add(*probability, 1.0);
            self.groups[group][1].add((index == played).into(), 1.0);
        }
    }
}

impl Sums<Clusters> {
    pub fn add(&mut self, game: &Sums<Cluster>) {
        let sums = self.losses.iter_mut().chain(self.groups.as_flattened_mut());
        let parts = game.losses.iter().chain(game.groups.as_flattened());
        sums.zip(parts).for_each(|(sum, part)| sum.add(part));
    }

    /// `None` if nothing was added.
    pub fn forecast(&self) -> Option<Forecast> {
        let (own, random) = (self.losses[0].estimate()?, self.losses[1].estimate()?);
        let group = |([predicted, observed], bounds): (&[Clusters; 2], &[f64])| {
            let observed = observed.estimate()?;
            Some(Calibration {
                from: bounds[0],
                to: bounds[1],
                moves: observed.count,
                games: observed.clusters,
                predicted: predicted.estimate()?.value,
                observed: observed.value,
                observed_error: observed.share_error(),
            })
        };
        Some(Forecast {
            log_loss: own.value,
            log_loss_error: own.standard_error,
            random_log_loss: random.value,
            random_log_loss_error: random.standard_error,
            calibration: self.groups.iter().zip(BOUNDS.windows(2)).filter_map(group).collect(),
        })
    }
}
