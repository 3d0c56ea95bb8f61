//! Means, intervals and tests. Every interval is at 95%.
//!
//! Measurements that are not independent, such as the positions of one game, make an [`Estimate`].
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

mod bradley_terry;
mod nash;

use std::hash::Hash;
use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub(crate) use bradley_terry::{Meeting, bradley_terry};
pub use nash::nash_mixture;

/// The upper quantile of a two-sided 95% interval.
const UPPER_QUANTILE: f64 = 0.975;

/// An estimate from fewer independent observations is withheld: its own error is then a guess.
pub const LEAST_OBSERVATIONS: usize = 10;

/// Whether an estimate from this many independent observations is worth showing.
pub fn enough(observations: usize) -> bool {
    observations >= LEAST_OBSERVATIONS
}

/// A 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The part that lies in `range`, for a quantity that cannot be outside it.
    pub fn within(self, range: RangeInclusive<f64>) -> Self {
        let clamp = |end: f64| end.clamp(*range.start(), *range.end());
        Self { low: clamp(self.low), high: clamp(self.high) }
    }

    fn student(centre: f64, standard_error: f64, degrees_of_freedom: f64) -> Option<Self> {
        let student = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?;
        let margin = student.inverse_cdf(UPPER_QUANTILE) * standard_error;
        Some(Self { low: centre - margin, high: centre + margin })
    }

    /// Half the width: the `m` of "± m".
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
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

    /// Of the mean. One measurement has none.
    pub fn standard_error(&self) -> Option<f64> {
        (self.count > 1).then(|| self.variance_of_mean().sqrt())
    }

    /// Student's interval for the mean. One measurement has none.
    pub fn interval(&self) -> Option<Interval> {
        Interval::student(self.mean, self.standard_error()?, self.degrees_of_freedom())
    }

    fn degrees_of_freedom(&self) -> f64 {
        self.count as f64 - 1.0
    }

    fn variance_of_mean(&self) -> f64 {
        self.variance / self.count as f64
    }
}

/// A mean or a ratio of measurements that come in clusters. Only the clusters are taken to be
/// independent, so repeating a measurement within its cluster does not narrow the interval.
///
/// ```
/// use stratagem::stats::Estimate;
///
/// let once = Estimate::mean([("a", 1.0), ("b", 3.0)]).unwrap();
/// let twice = Estimate::mean([("a", 1.0), ("a", 1.0), ("b", 3.0), ("b", 3.0)]).unwrap();
/// assert_eq!((twice.value, twice.count, twice.clusters), (2.0, 4, 2));
/// assert_eq!(once.standard_error, Some(1.0));
/// assert_eq!(once.interval(), twice.interval());
/// assert!(twice.reliable().is_none());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    /// One cluster has none.
    pub standard_error: Option<f64>,
    /// The number of measurements.
    pub count: usize,
    /// The number of independent observations.
    pub clusters: usize,
}

impl Estimate {
    /// The mean of `(cluster, value)` pairs. `None` if there are none.
    pub fn mean<K: Hash + Eq>(values: impl IntoIterator<Item = (K, f64)>) -> Option<Self> {
        Self::ratio(values.into_iter().map(|(cluster, value)| (cluster, value, 1.0)))
    }

    /// The sum of the numerators over that of the denominators, from `(cluster, numerator,
    /// denominator)`. A measurement with a denominator of 0 is none.
    pub fn ratio<K: Hash + Eq>(parts: impl IntoIterator<Item = (K, f64, f64)>) -> Option<Self> {
        let mut totals = IndexMap::<K, Cluster, rustc_hash::FxBuildHasher>::default();
        for (cluster, numerator, denominator) in parts {
            totals.entry(cluster).or_default().add(numerator, denominator);
        }
        let mut clusters = Clusters::default();
        totals.values().for_each(|cluster| clusters.add(cluster));
        clusters.estimate()
    }

    /// The estimate, unless it has too few independent observations to show.
    pub fn reliable(self) -> Option<Self> {
        enough(self.clusters).then_some(self)
    }

    /// Student's interval. One cluster has none.
    pub fn interval(&self) -> Option<Interval> {
        Interval::student(self.value, self.standard_error?, self.clusters as f64 - 1.0)
    }

    /// For a value from 0 to 1: the standard error or, where the clusters do not differ and that
    /// would be 0, the one that [`share_interval`](Self::share_interval) implies.
    pub fn share_error(&self) -> Option<f64> {
        let implied = || self.share_interval().margin() / normal_quantile();
        self.standard_error.map(|error| if error > 0.0 { error } else { implied() })
    }

    /// For a value from 0 to 1: Wilson's interval, at the number of independent measurements that
    /// would have this error. Where the clusters do not differ, each counts as one measurement.
    pub fn share_interval(&self) -> Interval {
        let (clusters, count) = (self.clusters as f64, self.count as f64);
        let size = match self.standard_error {
            Some(error) if error > 0.0 => self.value * (1.0 - self.value) / error.powi(2),
            _ => clusters,
        };
        let size = size.clamp(1.0, count.max(1.0));
        wilson(self.value * size, size)
    }
}

/// The measurements of one cluster, added up.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cluster {
    numerator: f64,
    denominator: f64,
    count: usize,
}

impl Cluster {
    /// A measurement with a denominator of 0 is none.
    #[inline]
    pub fn add(&mut self, numerator: f64, denominator: f64) {
        if denominator != 0.0 {
            self.numerator += numerator;
            self.denominator += denominator;
            self.count += 1;
        }
    }
}

/// Makes an [`Estimate`] of clusters that come one after another, in constant memory.
#[derive(Debug, Clone, Copy, Default)]
pub struct Clusters {
    total: Cluster,
    clusters: usize,
    numerators_squared: f64,
    denominators_squared: f64,
    products: f64,
}

impl Clusters {
    pub fn add(&mut self, &Cluster { numerator, denominator, count }: &Cluster) {
        self.total.numerator += numerator;
        self.total.denominator += denominator;
        self.total.count += count;
        self.clusters += usize::from(count > 0);
        self.numerators_squared += numerator * numerator;
        self.denominators_squared += denominator * denominator;
        self.products += numerator * denominator;
    }

    /// `None` if there are no measurements.
    pub fn estimate(&self) -> Option<Estimate> {
        let (Cluster { numerator, denominator, count }, clusters) = (self.total, self.clusters);
        let value = numerator / denominator;
        let squares = self.numerators_squared - 2.0 * value * self.products
            + value * value * self.denominators_squared;
        // All that is left of equal clusters is rounding.
        let squares = if squares > 1e-12 * self.numerators_squared { squares } else { 0.0 };
        let correction = clusters as f64 / (clusters as f64 - 1.0);
        let standard_error = (clusters > 1).then(|| (correction * squares).sqrt() / denominator);
        (count > 0).then_some(Estimate { value, standard_error, count, clusters })
    }
}

fn normal_quantile() -> f64 {
    Normal::standard().inverse_cdf(UPPER_QUANTILE)
}

/// Wilson's interval for `points` (a draw is half a point) out of `games`. It keeps a width at 0%
/// and at 100%, and with no games it is the whole range.
pub fn win_rate_interval(points: f64, games: u64) -> Interval {
    wilson(points, games as f64)
}

fn wilson(points: f64, games: f64) -> Interval {
    let z = normal_quantile();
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

/// A p-value as it is printed.
pub(crate) fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") }
}
