//! The report of a sweep.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::ReportError;
use super::curves::{add_learning_curves, band, map_of, short_settings};
use super::page::Page;
use super::plot::{GREY, Mark, PALETTE, Plot};
use super::table::{Cell, Table, count, rounded};
use crate::runs::RunView;
use crate::runs::sweep::{Goal, Group, Progress, Summary, export, setting_text};

/// The most groups in one plot of means.
const MAX_PLOTTED_GROUPS: usize = 24;
const MAX_COMPARISONS: usize = 30;

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let progress = Progress::read(run.path())?;
    let summary = progress.summary(&progress.design.measure)?;
    export(&progress, &summary)?;
    let mut page = Page::new("Sweep", format!("A sweep of {}", progress.design.command));
    let counts = progress.counts();
    page.fact("Trials", count(counts.trials));
    page.fact("Done", count(counts.done));
    page.fact("Failed", count(counts.failed));
    page.fact("To come", count(counts.running + counts.waiting));
    let fixed = progress.design.fixed.iter();
    let fixed = fixed.map(|(name, value)| format!("{name}={}", setting_text(value))).join(", ");
    if !fixed.is_empty() {
        page.text(format!("Every trial has {fixed}."));
    }
    if !summary.groups.is_empty() {
        add_groups(&mut page, &summary)?;
        add_learning_curves(&mut page, &progress, &summary)?;
        add_comparisons(&mut page, &summary)?;
        add_front(&mut page, &progress, &summary)?;
    }
    if counts.failed > 0 {
        page.heading("Failed trials");
        let rows = progress.trials.iter().filter_map(|(trial, state)| {
            Some([Cell::code(state.error()?), Cell::text(trial.label()), Cell::text(&trial.id)])
        });
        page.add(&Table::new(["Error", "Settings", "Trial"], rows))?;
    }
    Ok(page)
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") }
}

fn add_groups(page: &mut Page, summary: &Summary) -> Result<(), ReportError> {
    let metric = &summary.measure.metric;
    let better = if summary.measure.goal == Goal::Max { "higher" } else { "lower" };
    page.heading("Results");
    page.text(format!("The mean {metric} over seeds; {better} is better."));
    let header = ["Settings", "Mean", "95% interval", "Trials", "Mean size", "p against the best"];
    let rows = summary.groups.iter().map(|group| {
        [
            Cell::text(&group.label),
            Cell::number(rounded(group.sample.mean)),
            Cell::maybe(
                group.interval.map(|it| format!("{} to {}", rounded(it.low), rounded(it.high))),
            ),
            Cell::number(group.sample.count),
            Cell::maybe(group.mean_size.map(|size| format!("{size:.1}"))),
            Cell::maybe(group.p_against_best.map(p_value)),
        ]
    });
    page.add(&Table::new(header, rows))?;
    let mut plot = Plot::new(metric, "");
    let best = summary.groups.iter().take(MAX_PLOTTED_GROUPS).collect_vec();
    for (group, settings) in best.iter().zip(short_settings(&best)) {
        let mean = group.sample.mean;
        let values = settings.iter().map(|(_, value)| value).join(" · ");
        plot.estimate(&values, mean, group.interval.map_or((mean, mean), |it| (it.low, it.high)));
    }
    page.figure("means", "Means with 95% intervals, the best first.", &plot)?;
    let options = summary.groups.iter().flat_map(|group| group.settings.keys()).unique();
    for (number, option) in options.enumerate() {
        let caption = format!("The mean {metric} against {option}, with 95% bands.");
        page.figure(
            &format!("setting-{}", number + 1),
            &caption,
            &against_setting(summary, option),
        )?;
    }
    Ok(())
}

/// A curve for each choice of the other settings. Empty unless `option` takes several numbers.
fn against_setting(summary: &Summary, option: &str) -> Plot {
    let mut plot = Plot::new(option, &summary.measure.metric);
    let value = |group: &Group| group.settings.get(option).and_then(Value::as_f64);
    if summary.groups.iter().filter_map(value).all_equal() {
        return plot;
    }
    let curves = summary.groups.iter().filter_map(|group| {
        let others = group.settings.iter().filter(|(name, _)| *name != option);
        let label = others.map(|(name, value)| format!("{name}={}", setting_text(value))).join(" ");
        Some((label, (value(group)?, group.sample)))
    });
    let curves = curves.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
    let few = curves.len() <= PALETTE.len() && curves.as_slice().iter().any(|it| it.1.len() > 1);
    for ((label, mut samples), colour) in curves.zip(PALETTE.into_iter().cycle()) {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dots = Mark::Dots(samples.iter().map(|(x, sample)| (*x, sample.mean)).collect());
        match (few, label.is_empty()) {
            (false, _) => plot.draw(PALETTE[0], [dots]),
            (true, true) => plot.draw(colour, band(&samples).into_iter().chain([dots])),
            (true, false) => plot.series(&label, colour, band(&samples).into_iter().chain([dots])),
        }
    }
    plot
}

fn add_comparisons(page: &mut Page, summary: &Summary) -> Result<(), ReportError> {
    if summary.comparisons.is_empty() {
        return Ok(());
    }
    page.heading("Differences");
    page.text(
        "Welch's two-sided test, with pairs on one map and the clearest differences first; comparisons.csv has them all.",
    );
    let maps: HashMap<_, _> = summary.groups.iter().map(|it| (&it.label, map_of(it))).collect();
    let pairs = summary.comparisons.iter().sorted_by_key(|it| maps[&it.first] != maps[&it.second]);
    let rows = pairs.take(MAX_COMPARISONS).map(|pair| {
        [
            Cell::text(&pair.first),
            Cell::text(&pair.second),
            Cell::number(rounded(pair.difference)),
            Cell::number(p_value(pair.test.p_two_sided)),
            Cell::number(p_value(pair.p_holm)),
        ]
    });
    page.add(&Table::new(["First", "Second", "Difference", "p", "p after Holm's correction"], rows))
}

fn add_front(page: &mut Page, progress: &Progress, summary: &Summary) -> Result<(), ReportError> {
    let Some(size) = summary.measure.size.as_ref().filter(|_| !summary.front.is_empty()) else {
        return Ok(());
    };
    let metric = &summary.measure.metric;
    let states = progress.trials.iter().map(|(_, state)| state);
    let points = states.filter_map(|state| Some((state.figure(size)?, state.figure(metric)?)));
    let front = summary.front.iter().map(|point| (point.size, point.value)).collect_vec();
    let mut plot = Plot::new(size, metric);
    plot.series("Every trial", GREY, [Mark::Dots(points.collect())]);
    plot.series("The front", PALETTE[0], [Mark::steps(&front), Mark::Dots(front)]);
    page.heading("Performance against size");
    page.figure("front", "No smaller strategy did as well as one on the front.", &plot)?;
    let rows = summary.front.iter().map(|point| {
        let (size, value) = (Cell::number(point.size), Cell::number(rounded(point.value)));
        [Cell::text(&point.label), size, value, Cell::text(&point.trial)]
    });
    page.add(&Table::new(["Settings", size, metric, "Trial"], rows))
}
