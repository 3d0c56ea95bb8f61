//! How a sweep's trials improved as they ran: the mean over seeds, with a confidence band.

use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::ReportError;
use super::page::Page;
use super::plot::{Mark, PALETTE, Plot, Point};
use crate::chess::measure::Record;
use crate::microrts::synth::{self, SynthRun};
use crate::runs::RunView;
use crate::runs::sweep::{Group, Progress, Summary, setting_text};
use crate::stats::Sample;

const SAMPLES_PER_CURVE: u32 = 120;
const MAX_MAPS: usize = 12;

/// One trial's best so far, against its count budget and against seconds.
type Curves = [Vec<Point>; 2];

/// The line through the means, over the band of their intervals.
pub(super) fn band(samples: &[(f64, Sample)]) -> [Mark; 2] {
    let ends = samples.iter().filter_map(|(x, sample)| Some((*x, sample.interval()?)));
    let (upper, lower): (Vec<_>, Vec<_>) = ends.map(|(x, it)| ((x, it.high), (x, it.low))).unzip();
    let outline = upper.into_iter().chain(lower.into_iter().rev()).collect();
    [Mark::Area(outline), Mark::Line(samples.iter().map(|(x, sample)| (*x, sample.mean)).collect())]
}

/// For each group, just enough of its settings to tell it from the others.
pub(super) fn short_settings(groups: &[&Group]) -> Vec<Vec<(String, String)>> {
    let mut kept = vec![Vec::new(); groups.len()];
    for option in groups.iter().flat_map(|group| group.settings.keys()).unique() {
        let mut longer = kept.clone();
        for (settings, group) in longer.iter_mut().zip(groups) {
            settings
                .extend(group.settings.get(option).map(|it| (option.clone(), setting_text(it))));
        }
        if longer.iter().unique().count() > kept.iter().unique().count() {
            kept = longer;
        }
    }
    kept
}

/// Scores on different maps do not belong in one plot or one test.
pub(super) fn map_of(group: &Group) -> Option<String> {
    group.settings.get("map").map(setting_text)
}

pub(super) fn add_learning_curves(
    page: &mut Page,
    progress: &Progress,
    summary: &Summary,
) -> Result<(), ReportError> {
    let (count, value, read): (_, _, fn(&RunView) -> _) = match progress.design.command.as_str() {
        synth::COMMAND => ("Games played", "Best score", synth_curves),
        "chess learn" => ("Steps", "Lowest cost", learning_curves),
        _ => return Ok(()),
    };
    page.heading("Progress");
    let by_map = summary.groups.iter().into_group_map_by(|group| map_of(group)).into_iter();
    for (number, (map, groups)) in by_map.sorted_by(|a, b| a.0.cmp(&b.0)).take(MAX_MAPS).enumerate()
    {
        let mut plots = [Plot::new(count, value), Plot::new("Seconds", value)];
        let best =
            groups.into_iter().take(PALETTE.len()).sorted_by_key(|it| &it.label).collect_vec();
        for (group, settings, colour) in izip!(&best, short_settings(&best), PALETTE) {
            let label = settings.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
            let label = if label.is_empty() { &group.label } else { &label };
            let folders = group.trials.par_iter().map(|trial| trial.run_folder(&progress.folder));
            // A trial whose run folder was deleted to save space has a result, but no curve.
            let runs =
                folders.filter(|folder| folder.exists()).map(|it| read(&RunView::open(&it)?));
            let trials: Vec<Curves> = runs.collect::<Result<_, ReportError>>()?;
            for (axis, plot) in plots.iter_mut().enumerate() {
                let curves = trials.iter().map(|curves| &curves[axis][..]).collect_vec();
                plot.series(label, colour, band(&resample(&curves)));
            }
        }
        let place = map.map(|map| format!(" on {map}")).unwrap_or_default();
        let caption = format!("{value} in training{place}: the mean over seeds, with a 95% band.");
        for (plot, axis) in plots.iter().zip(["count", "time"]) {
            page.figure(&format!("progress-{}-by-{axis}", number + 1), &caption, plot)?;
        }
    }
    Ok(())
}

fn synth_curves(view: &RunView) -> Result<Curves, ReportError> {
    let progress = SynthRun::load(view)?.progress;
    let points =
        progress.iter().map(|now| ((now.games as f64, now.score), (now.seconds, now.score)));
    Ok(<(Vec<_>, Vec<_>)>::from_iter(points).into())
}

fn learning_curves(view: &RunView) -> Result<Curves, ReportError> {
    let curve = Record::load(view)?.unwrap_or_default().curve;
    let points = curve.iter().map(|now| ((now.step as f64, now.cost), (now.seconds, now.cost)));
    Ok(<(Vec<_>, Vec<_>)>::from_iter(points).into())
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
