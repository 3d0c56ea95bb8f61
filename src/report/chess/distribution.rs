//! Histograms and box plots.

use itertools::Itertools;
use statrs::statistics::{Data, OrderStatistics};

use crate::report::plot::{Mark, PALETTE, Plot};

const BINS: usize = 24;
/// Half the height of a box, in rows.
const BOX: f64 = 0.3;

/// Counts `values` in bins from 0 to `top`. The last bin also takes whatever lies beyond.
pub(super) fn histogram(plot: &mut Plot, values: &[f64], top: f64) {
    let width = top.max(1.0) / BINS as f64;
    let counts = values.iter().counts_by(|value| ((value / width) as usize).min(BINS - 1));
    let bars = counts.into_iter().sorted().map(|(bin, count)| {
        Mark::Block([(bin as f64 * width, 0.0), ((bin + 1) as f64 * width, count as f64)])
    });
    plot.draw(PALETTE[0], bars);
}

/// Adds a row with the quartiles of `values`, whiskers from the 10th to the 90th percentile, and a
/// dot at the mean.
pub(super) fn box_row(plot: &mut Plot, name: &str, values: &[f64]) {
    if values.is_empty() {
        return;
    }
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let [low, lower, median, upper, high] = [10, 25, 50, 75, 90].map(|at| percentile(values, at));
    let y = plot.row(name);
    let marks = [
        Mark::Line(vec![(low, y), (lower, y)]),
        Mark::Line(vec![(upper, y), (high, y)]),
        Mark::Block([(lower, y - BOX), (upper, y + BOX)]),
        Mark::Line(vec![(median, y - BOX), (median, y + BOX)]),
    ];
    plot.draw(PALETTE[0], marks);
    plot.draw(PALETTE[7], [Mark::Dots(vec![(mean, y)])]);
}

pub(super) fn percentile(values: &[f64], percent: usize) -> f64 {
    Data::new(values.to_vec()).percentile(percent)
}
