//! How a sweep's trials improved as they ran: the mean over seeds, with a confidence band.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::Value;

use super::ReportError;
use super::page::Page;
use super::plot::{Mark, PALETTE, Plot, Point};
use crate::microrts::synth;
use crate::runs::RunView;
use crate::runs::sweep::{Group, Measure, Progress, Settings, Summary, TEST_WIN_RATE, Trial};
use crate::stats::Sample;

const SAMPLES_PER_CURVE: u32 = 120;
/// The most problems that get plots.
pub(super) const MAX_PROBLEMS: usize = 12;

/// One trial's figure, against its count budget and against seconds.
type Curves = [Vec<Point>; 2];

/// The line through the means, over the band of their intervals.
pub(super) fn band(samples: &[(f64, Sample)], range: &RangeInclusive<f64>) -> [Mark; 2] {
    let ends =
        samples.iter().filter_map(|(x, it)| Some((*x, it.interval()?.within(range.clone()))));
    let (upper, lower): (Vec<_>, Vec<_>) = ends.map(|(x, it)| ((x, it.high), (x, it.low))).unzip();
    let outline = upper.into_iter().chain(lower.into_iter().rev()).collect();
    [Mark::Area(outline), Mark::Line(samples.iter().map(|(x, sample)| (*x, sample.mean)).collect())]
}

/// The words that place a figure on `problem`.
pub(super) fn on(problem: &str) -> String {
    if problem.is_empty() { String::new() } else { format!(" on {problem}") }
}

/// What a sweep's curves show.
struct Kind {
    /// The count budget's name in a plot, and its key in a trial's records.
    count: (&'static str, &'static str),
    value: &'static str,
    metric: &'static str,
}

impl Kind {
    fn of(progress: &Progress) -> Option<Self> {
        let is_tested = progress.trials.iter().any(|(_, it)| it.figure(TEST_WIN_RATE).is_some());
        let games = ("Games played", "games");
        let (count, value, metric) = match progress.design.command.as_str() {
            synth::COMMAND if is_tested => {
                (games, "Win rate against the test opponents", TEST_WIN_RATE)
            }
            synth::COMMAND => (games, "Best score in training", "score"),
            "chess learn" => (("Steps", "step"), "Lowest cost in training", "cost"),
            _ => return None,
        };
        Some(Self { count, value, metric })
    }

    /// Whether the trial's figure is against opponents that it grew itself.
    fn is_incomparable(&self, progress: &Progress, trial: &Trial) -> bool {
        let run = || RunView::open(&trial.run_folder(&progress.folder));
        self.metric == "score" && run().is_ok_and(|run| grows_a_league(&run))
    }

    fn curves(&self, progress: &Progress, trial: &Trial) -> Result<Curves, ReportError> {
        if self.is_incomparable(progress, trial) {
            return Ok(Curves::default());
        }
        let records = progress.curve(trial)?;
        let point = |it: &Settings, x| it.get(x)?.as_f64().zip(it.get(self.metric)?.as_f64());
        Ok([self.count.1, "seconds"]
            .map(|x| records.iter().filter_map(|it| point(it, x)).collect()))
    }

    fn plots(&self, progress: &Progress, groups: &[&Group]) -> Result<[Plot; 2], ReportError> {
        let read = |group: &&Group| {
            group
                .trials
                .par_iter()
                .map(|it| self.curves(progress, it))
                .collect::<Result<Vec<_>, _>>()
        };
        let curves: Vec<_> = groups.iter().map(read).try_collect()?;
        let values = curves.iter().flatten().flat_map(|curves| &curves[0]).map(|point| point.1);
        let range = Measure::new(self.metric, None, None).range(values);
        let mut plots =
            [self.count.0, "Seconds"].map(|x| Plot::new(x, self.metric).bounded(&range));
        for ((group, trials), colour) in groups.iter().zip(&curves).zip(PALETTE) {
            for (axis, plot) in plots.iter_mut().enumerate() {
                let samples = resample(&trials.iter().map(|it| &it[axis][..]).collect_vec());
                if !samples.is_empty() {
                    // The dot at its end is all that shows of a curve with one point.
                    let end = samples.last().map(|(x, it)| Mark::Dots(vec![(*x, it.mean)]));
                    plot.series(&group.name, colour, band(&samples, &range).into_iter().chain(end));
                }
            }
        }
        Ok(plots)
    }
}

pub(super) fn add_learning_curves(
    page: &mut Page,
    progress: &Progress,
    summary: &Summary,
) -> Result<(), ReportError> {
    let Some(kind) = Kind::of(progress) else { return Ok(()) };
    page.heading("Progress");
    let mut trials = summary.groups.iter().flat_map(|group| &group.trials);
    if trials.any(|trial| kind.is_incomparable(progress, trial)) {
        page.text(
            "Trials that grow their own opponents have no curve, since their scores in training do \
             not compare. Set test-opponents to get one.",
        );
    }
    for (number, problem) in (1..).zip(summary.problems.iter().take(MAX_PROBLEMS)) {
        let groups = summary.groups_on(problem);
        let best =
            groups.iter().copied().take(PALETTE.len()).sorted_by_key(|it| &it.name).collect_vec();
        let mut caption =
            format!("{}{}: the mean over seeds, with a 95% band.", kind.value, on(problem));
        if best.len() < groups.len() {
            caption += &format!(" The best {} of {} settings.", best.len(), groups.len());
        }
        for (plot, axis) in kind.plots(progress, &best)?.iter().zip(["count", "time"]) {
            page.figure(&format!("progress-{number}-by-{axis}"), &caption, plot)?;
        }
    }
    Ok(())
}

fn grows_a_league(view: &RunView) -> bool {
    let settings: Value = view.settings().unwrap_or_default();
    settings["league"] == true || settings["opponents"].as_array().is_some_and(Vec::is_empty)
}

/// The curves' values at even steps from where all have begun to where all have ended. A curve
/// keeps each value until its next point.
fn resample(curves: &[&[Point]]) -> Vec<(f64, Sample)> {
    let latest = |end: fn(&[Point]) -> Option<&Point>| {
        curves.iter().filter_map(|curve| end(curve)).map(|point| point.0).fold(0.0, f64::max)
    };
    let (start, end) = (latest(<[Point]>::first), latest(<[Point]>::last));
    let sample = |step| {
        let share = f64::from(step) / f64::from(SAMPLES_PER_CURVE);
        let x = if step == SAMPLES_PER_CURVE { end } else { start + (end - start) * share };
        let values = curves.iter().filter_map(|curve| curve.iter().rfind(|point| point.0 <= x));
        Some((x, Sample::of(values.map(|point| point.1))?))
    };
    (0..=SAMPLES_PER_CURVE).filter_map(sample).collect()
}
