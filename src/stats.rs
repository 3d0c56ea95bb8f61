//! Means, intervals and tests. Every interval is at 95%.
//!
//! ```
//! use stratagem::stats::{Sample, welch, win_rate_interval};
//!
//! let asp = Sample::of([0.9, 0.8, 0.85, 0.95]).unwrap();
//! let anneal = Sample::of([0.6, 0.7, 0.5, 0.65]).unwrap();
//! assert!(asp.interval().unwrap().low > anneal.mean);
//! assert!(welch(&asp, &anneal).unwrap().p_greater < 0.01);
//! assert_eq!(win_rate_interval(20.0, 20).high, 1.0);
//! ```

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The upper quantile of a two-sided 95% interval.
const UPPER_QUANTILE: f64 = 0.975;

/// A 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// The size, mean and spread of some measurements.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub count: usize,
    pub mean: f64,
    /// The unbiased variance; 0 for one measurement.
    pub variance: f64,
}

impl Sample {
    /// `None` if there are no values.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        // Welford's method: equal values give their own value and a variance of exactly 0.
        let (mut count, mut mean, mut squares) = (0, 0.0, 0.0);
        for value in values {
            count += 1;
            let step = value - mean;
            mean += step / count as f64;
            squares += step * (value - mean);
        }
        (count > 0).then(|| Self { count, mean, variance: squares / (count - 1).max(1) as f64 })
    }

    /// Student's interval for the mean. One measurement has none.
    pub fn interval(&self) -> Option<Interval> {
        let student = StudentsT::new(0.0, 1.0, self.degrees_of_freedom()).ok()?;
        let margin = student.inverse_cdf(UPPER_QUANTILE) * self.variance_of_mean().sqrt();
        Some(Interval { low: self.mean - margin, high: self.mean + margin })
    }

    fn degrees_of_freedom(&self) -> f64 {
        self.count as f64 - 1.0
    }

    fn variance_of_mean(&self) -> f64 {
        self.variance / self.count as f64
    }
}

/// Wilson's interval for `points` (a draw is half a point) out of `games`. It keeps a width at 0%
/// and at 100%, and with no games it is the whole range.
pub fn win_rate_interval(points: f64, games: u64) -> Interval {
    let games = games as f64;
    let z = Normal::standard().inverse_cdf(UPPER_QUANTILE);
    let lower_end = |points: f64| {
        if points <= 0.0 {
            return 0.0;
        }
        let margin = z * (points * (games - points) / games + z * z / 4.0).sqrt();
        (points + z * z / 2.0 - margin) / (games + z * z)
    };
    Interval { low: lower_end(points), high: 1.0 - lower_end(games - points) }
}

/// The outcome of Welch's t-test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Welch {
    pub t: f64,
    pub degrees_of_freedom: f64,
    /// Against the alternative that the means differ.
    pub p_two_sided: f64,
    /// Against the alternative that the first mean is the greater.
    pub p_greater: f64,
}

/// Compares two means without assuming equal variances. The test is undefined, and this is `None`,
/// if either sample has one measurement or neither varies.
pub fn welch(first: &Sample, second: &Sample) -> Option<Welch> {
    let variance = first.variance_of_mean() + second.variance_of_mean();
    if first.count < 2 || second.count < 2 || variance <= 0.0 {
        return None;
    }
    let share = |sample: &Sample| {
        (sample.variance_of_mean() / variance).powi(2) / sample.degrees_of_freedom()
    };
    let degrees_of_freedom = 1.0 / (share(first) + share(second));
    let t = (first.mean - second.mean) / variance.sqrt();
    let student = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?;
    let (p_two_sided, p_greater) = (2.0 * student.sf(t.abs()), student.sf(t));
    Some(Welch { t, degrees_of_freedom, p_two_sided, p_greater })
}
