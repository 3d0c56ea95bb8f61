//! The report of a sweep.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::ReportError;
use super::curves::{MAX_PROBLEMS, add_learning_curves, band, on};
use super::page::Page;
use super::plot::{GREY, MAX_ROW_NAME, Mark, PALETTE, Plot};
use super::table::{Cell, Table, count, percent, rounded, shortened};
use crate::runs::RunView;
use crate::runs::sweep::{
    CROSS_PLAY_WIN_RATE, CrossPlay, CrossPlayRow, Goal, Group, Progress, Summary, export,
    setting_text,
};
use crate::stats::p_value;

/// The most groups in one plot of means.
const MAX_PLOTTED_GROUPS: usize = 24;
const MAX_COMPARISONS: usize = 30;
/// The most characters of a fixed setting; the foot of the page has all of it.
const MAX_FIXED_VALUE: usize = 100;

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let progress = Progress::read(run.path())?;
    let summary = progress.summary(&progress.design.measure)?;
    // Tables that are there may have been asked for with another metric.
    if !run.path().join("summary.csv").exists() {
        export(&progress, &summary)?;
    }
    let mut page = Page::new("Sweep", format!("A sweep of {}", progress.design.command));
    let counts = progress.counts();
    page.fact("Trials", count(counts.trials));
    page.fact("Done", count(counts.done));
    page.fact("Failed", count(counts.failed));
    page.fact("To come", count(counts.running + counts.waiting));
    add_verdicts(&mut page, &summary, counts.done < counts.trials);
    let brief =
        |(name, value)| format!("{name}={}", shortened(&setting_text(value), MAX_FIXED_VALUE));
    let fixed = progress.design.fixed.iter().map(brief).join(", ");
    if !fixed.is_empty() {
        page.text(format!("Every trial has {fixed}."));
    }
    if !summary.groups.is_empty() {
        add_groups(&mut page, &summary)?;
        add_learning_curves(&mut page, &progress, &summary)?;
        add_comparisons(&mut page, &summary)?;
        add_cross_play(&mut page, &summary)?;
        add_front(&mut page, &progress, &summary)?;
    }
    if counts.failed > 0 {
        page.heading("Failed trials");
        let rows = progress.trials.iter().filter_map(|(trial, state)| {
            Some([
                Cell::code(state.error()?),
                Cell::text(progress.design.brief(&trial.varied)),
                Cell::text(&trial.id),
            ])
        });
        page.add(&Table::new(["Error", "Settings", "Trial"], rows))?;
    }
    Ok(page)
}

fn add_verdicts(page: &mut Page, summary: &Summary, is_unfinished: bool) {
    if summary.verdicts.is_empty() {
        return;
    }
    let so_far = if is_unfinished { ", so far" } else { "" };
    page.heading(format!("What won, by {}{so_far}", summary.measure.metric));
    for verdict in summary.verdicts.iter().take(MAX_COMPARISONS) {
        page.text(verdict.to_string());
    }
    if summary.verdicts.len() > MAX_COMPARISONS {
        page.text(format!(
            "And {} more, in `sweep summary --json`.",
            summary.verdicts.len() - MAX_COMPARISONS
        ));
    }
    page.text("Each p is the leader's largest against any rival, from Welch's test over seeds with Holm's correction.");
}

/// A table that starts with a column of problems, if there are several.
fn table<'a, const N: usize>(
    summary: &Summary,
    header: [&str; N],
    rows: impl Iterator<Item = (&'a str, [Cell; N])>,
) -> Table {
    let skipped = usize::from(summary.problems.len() == 1);
    let rows =
        rows.map(|(problem, cells)| [Cell::text(problem)].into_iter().chain(cells).skip(skipped));
    Table::new(["On"].into_iter().chain(header).skip(skipped), rows)
}

/// The problems that get plots, each with the ending of its figures' names.
fn plotted(summary: &Summary) -> impl Iterator<Item = (&str, String)> {
    let ending =
        |number| if summary.problems.len() == 1 { String::new() } else { format!("-{number}") };
    (1..=MAX_PROBLEMS).zip(&summary.problems).map(move |(number, it)| (it.as_str(), ending(number)))
}

fn add_groups(page: &mut Page, summary: &Summary) -> Result<(), ReportError> {
    let metric = &summary.measure.metric;
    let better = if summary.measure.goal == Goal::Max { "higher" } else { "lower" };
    page.heading("Results");
    page.text(format!("The mean {metric} over seeds; {better} is better."));
    let header = ["Settings", "Mean", "95% interval", "Trials", "Mean size", "p against the best"];
    let rows = summary.problems.iter().flat_map(|it| summary.groups_on(it)).map(|group| {
        let cells = [
            Cell::text(&group.name),
            Cell::number(rounded(group.sample.mean)),
            Cell::maybe(
                group.interval.map(|it| format!("{} to {}", rounded(it.low), rounded(it.high))),
            ),
            Cell::number(group.sample.count),
            Cell::maybe(group.mean_size.map(|size| format!("{size:.1}"))),
            Cell::maybe(
                group.p_against_best.map(p_value).or(group.untested.map(|it| it.to_string())),
            ),
        ];
        (group.problem.as_str(), cells)
    });
    page.add(&table(summary, header, rows))?;
    if summary.problems.len() > MAX_PROBLEMS {
        page.text(format!(
            "Only the first {MAX_PROBLEMS} of the {} have plots.",
            summary.problems.len()
        ));
    }
    for (problem, ending) in plotted(summary) {
        let groups = summary.groups_on(problem);
        let shown = match groups.len() {
            ..=MAX_PLOTTED_GROUPS => "the best first".to_owned(),
            all => format!("the best {MAX_PLOTTED_GROUPS} of {all}"),
        };
        let caption = format!("Means{} with 95% intervals, {shown}.", on(problem));
        page.figure(&format!("means{ending}"), &caption, &means(summary, &groups))?;
        for (number, option) in (1..).zip(groups.iter().flat_map(|it| it.settings.keys()).unique())
        {
            let caption =
                format!("The mean {metric} against {option}{}, with 95% bands.", on(problem));
            let plot = against_setting(summary, &groups, option);
            page.figure(&format!("setting-{number}{ending}"), &caption, &plot)?;
        }
    }
    Ok(())
}

fn means(summary: &Summary, groups: &[&Group]) -> Plot {
    let mut plot = Plot::new(&summary.measure.metric, "").bounded(&summary.range);
    let groups = &groups[..groups.len().min(MAX_PLOTTED_GROUPS)];
    let fit = |names: &Vec<String>| names.iter().all(|it| it.chars().count() <= MAX_ROW_NAME);
    let values_of = |group: &&Group| {
        group.name.split(' ').map(|it| it.split_once('=').map_or(it, |(_, value)| value)).join(" ")
    };
    let values = groups.iter().map(values_of).collect_vec();
    // Where even the values alone are cut, the place in the table tells the rows apart.
    let numbered = || (1..).zip(&values).map(|(place, it)| format!("{place}. {it}")).collect();
    let whole = groups.iter().map(|group| group.name.clone()).collect();
    let names = [whole, values.clone()].into_iter().find(fit).unwrap_or_else(numbered);
    for (group, name) in groups.iter().zip(names) {
        let mean = group.sample.mean;
        plot.estimate(&name, mean, group.interval.map_or((mean, mean), |it| (it.low, it.high)));
    }
    plot
}

/// A curve for each choice of the other settings. Empty unless `option` takes several numbers.
fn against_setting(summary: &Summary, groups: &[&Group], option: &str) -> Plot {
    let mut plot = Plot::new(option, &summary.measure.metric).bounded(&summary.range);
    let value = |group: &&Group| group.settings.get(option).and_then(Value::as_f64);
    if groups.iter().filter_map(value).all_equal() {
        return plot;
    }
    let varies = |name: &str| !groups.iter().map(|group| group.settings.get(name)).all_equal();
    let varied = groups.iter().flat_map(|group| group.settings.keys()).unique();
    let others = varied.filter(|name| *name != option && varies(name)).collect_vec();
    let curves = groups.iter().filter_map(|group| {
        let others = group.settings.iter().filter(|(name, _)| others.contains(name));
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
            (true, true) => {
                plot.draw(colour, band(&samples, &summary.range).into_iter().chain([dots]))
            }
            (true, false) => plot.series(
                &label,
                colour,
                band(&samples, &summary.range).into_iter().chain([dots]),
            ),
        }
    }
    plot
}

fn add_comparisons(page: &mut Page, summary: &Summary) -> Result<(), ReportError> {
    if summary.comparisons.is_empty() {
        return Ok(());
    }
    page.heading("Differences");
    let all = summary.comparisons.len();
    let cut = format!(" These are {MAX_COMPARISONS} of {all}; `sweep summary` writes them all.");
    let cut = if all > MAX_COMPARISONS { &cut } else { "" };
    page.text(format!("Welch's two-sided test, the clearest differences first.{cut}"));
    let groups: HashMap<_, _> = summary.groups.iter().map(|group| (&group.label, group)).collect();
    let rows = summary.comparisons.iter().take(MAX_COMPARISONS).map(|pair| {
        let (first, second) = (groups[&pair.first], groups[&pair.second]);
        let cells = [
            Cell::text(&first.name),
            Cell::text(&second.name),
            Cell::number(rounded(pair.difference)),
            Cell::number(p_value(pair.test.p_two_sided)),
            Cell::number(p_value(pair.p_holm)),
        ];
        (first.problem.as_str(), cells)
    });
    page.add(&table(
        summary,
        ["First", "Second", "Difference", "p", "p after Holm's correction"],
        rows,
    ))
}

fn add_cross_play(page: &mut Page, summary: &Summary) -> Result<(), ReportError> {
    for (number, CrossPlay { on, groups, .. }) in (1..=MAX_PROBLEMS).zip(&summary.cross_play) {
        page.heading(format!("Cross-play on {on}"));
        page.text("The win rate of each row's scripts against all other trials', and against each column's.");
        let shown = &groups[..groups.len().min(MAX_PLOTTED_GROUPS)];
        let rows = (1..).zip(groups).map(|(place, group)| {
            let heat = |it: &Option<f64>| Cell::heat(it.map(|it| (percent(it), 2.0 * it - 1.0)));
            let name = Cell::text(format!("{place}. {}", group.name));
            let against = group.against[..shown.len()].iter().map(heat);
            [name, Cell::number(percent(group.win_rate))].into_iter().chain(against).collect_vec()
        });
        let places = (1..=shown.len()).map(|place| place.to_string());
        page.add(&Table::new(
            ["Settings", "All"].map(String::from).into_iter().chain(places),
            rows,
        ))?;
        let mut plot = Plot::new(CROSS_PLAY_WIN_RATE, "").bounded(&(0.0..=1.0));
        for (place, &CrossPlayRow { ref name, win_rate, interval, .. }) in (1..).zip(shown) {
            let ends = interval.map_or((win_rate, win_rate), |it| (it.low, it.high));
            plot.estimate(&format!("{place}. {name}"), win_rate, ends);
        }
        let caption = format!("Win rates in cross-play on {on}, with 95% intervals over seeds.");
        page.figure(&format!("cross-play-{number}"), &caption, &plot)?;
    }
    Ok(())
}

fn add_front(page: &mut Page, progress: &Progress, summary: &Summary) -> Result<(), ReportError> {
    let Some(size) = summary.measure.size.as_ref().filter(|_| !summary.front.is_empty()) else {
        return Ok(());
    };
    let metric = &summary.measure.metric;
    let states: HashMap<_, _> = progress.trials.iter().map(|(it, state)| (&it.id, state)).collect();
    page.heading("Performance against size");
    for (problem, ending) in plotted(summary) {
        let trials = summary.groups_on(problem).into_iter().flat_map(|group| &group.trials);
        let points =
            trials.filter_map(|it| states[&it.id].figure(size).zip(states[&it.id].figure(metric)));
        let front = summary.front.iter().filter(|point| point.problem == problem);
        let front = front.map(|point| (point.size, point.value)).collect_vec();
        let mut plot = Plot::new(size, metric).bounded(&summary.range);
        plot.series("Every trial", GREY, [Mark::Dots(points.collect())]);
        plot.series("The front", PALETTE[0], [Mark::steps(&front), Mark::Dots(front)]);
        let caption =
            format!("No smaller strategy did as well{} as one on the front.", on(problem));
        page.figure(&format!("front{ending}"), &caption, &plot)?;
    }
    let rows = summary.front.iter().map(|point| {
        let (size, value) = (Cell::number(point.size), Cell::number(rounded(point.value)));
        (point.problem.as_str(), [Cell::text(&point.name), size, value, Cell::text(&point.trial)])
    });
    page.add(&table(summary, ["Settings", size, metric, "Trial"], rows))
}
