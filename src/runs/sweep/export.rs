//! A sweep's tables as files for pandas, spreadsheets and papers.

use std::path::PathBuf;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Group, Progress, Settings, State, Summary, SweepError, Trial, setting_text};
use crate::output;
use crate::stats::p_value;
use crate::table::{rows_to_csv, to_csv, to_latex};

/// Writes the tables into the sweep's folder, and gives their paths.
pub fn export(progress: &Progress, summary: &Summary) -> Result<Vec<PathBuf>, SweepError> {
    let trials = trial_rows(progress);
    let groups: Vec<_> = summary.groups.iter().map(|group| group_row(group, summary)).collect();
    let files = [
        ("trials.csv", csv(&trials, &[])),
        ("trials.jsonl", trials.into_iter().map(|row| format!("{}\n", Value::from(row))).collect()),
        ("summary.csv", csv(&groups, &["metric", "trials", "mean"])),
        ("comparisons.csv", csv(&rows(&summary.comparisons), &["first", "second", "p_two_sided"])),
        ("front.csv", csv(&rows(&summary.front), &["trial", "label", "size", "value"])),
        ("curves.csv", csv(&curve_rows(progress)?, &["trial", "seconds"])),
        ("cross-play.csv", cross_play_csv(summary)),
        ("summary.tex", latex(summary)),
    ];
    let write = |(name, text): (&str, String)| {
        let path = progress.folder.join(name);
        output::write(&path, text).map(|()| path)
    };
    Ok(files.into_iter().map(write).collect::<Result<_, _>>()?)
}

fn trial_rows(progress: &Progress) -> Vec<Settings> {
    let design = &progress.design;
    let options: IndexSet<&str> = design.all_settings().map(|(name, _)| name.as_str()).collect();
    let budget = design.halving.as_ref().map(|halving| halving.option.as_str());
    let is_taken = |name: &str| {
        options.contains(name)
            || budget == Some(name)
            || ["trial", "state", "error"].contains(&name)
    };
    let row = |(trial, state): &(Trial, State)| {
        let mut row = fields(json!({"trial": trial.id, "state": <&str>::from(state)}));
        row.extend(flat(design.settings_of(trial)));
        for (name, figure) in state.result().into_iter().flatten() {
            let column = if is_taken(name) { format!("result.{name}") } else { name.clone() };
            row.insert(column, figure.clone());
        }
        row.extend(state.error().map(|message| ("error".to_owned(), message.into())));
        row
    };
    progress.trials.iter().map(row).collect()
}

/// A row for each point of each finished trial's curve.
fn curve_rows(progress: &Progress) -> Result<Vec<Settings>, SweepError> {
    let varied: IndexSet<_> = progress.trials.iter().flat_map(|(it, _)| it.varied.keys()).collect();
    let column =
        |name: String| if varied.contains(&name) { format!("result.{name}") } else { name };
    let mut rows = Vec::new();
    for (trial, _) in progress.trials.iter().filter(|(_, state)| state.result().is_some()) {
        for point in progress.curve(trial)? {
            let mut row = fields(json!({"trial": trial.id}));
            row.extend(flat(trial.varied.clone()));
            row.extend(point.into_iter().map(|(name, figure)| (column(name), figure)));
            rows.push(row);
        }
    }
    Ok(rows)
}

fn cross_play_csv(summary: &Summary) -> String {
    let rows = summary.cross_play.iter().flat_map(|table| {
        table.groups.iter().flat_map(move |first| {
            let cells = table.groups.iter().zip(&first.against);
            cells.filter_map(move |(second, it)| {
                Some(json!([table.on, first.label, second.label, (*it)?]))
            })
        })
    });
    rows_to_csv(["on", "first", "second", "win_rate"], rows)
}

fn latex(summary: &Summary) -> String {
    let header =
        ["Settings", "Trials", &summary.measure.metric, "95% interval", "Size", "p against best"];
    let groups = summary.problems.iter().flat_map(|problem| summary.groups_on(problem));
    let rows = groups.map(|group| {
        [
            Some(group.placed_name()),
            Some(group.sample.count.to_string()),
            Some(format!("{:.3}", group.sample.mean)),
            group.interval.map(|it| format!("{:.3} to {:.3}", it.low, it.high)),
            group.mean_size.map(|size| format!("{size:.1}")),
            group.p_against_best.map(p_value),
        ]
    });
    to_latex(&header, 1, rows)
}

fn group_row(group: &Group, summary: &Summary) -> Settings {
    let figures = json!({
        "metric": summary.measure.metric,
        "trials": group.sample.count,
        "mean": group.sample.mean,
        "standard_deviation": group.interval.map(|_| group.sample.variance.sqrt()),
        "low": group.interval.map(|interval| interval.low),
        "high": group.interval.map(|interval| interval.high),
        "mean_size": group.mean_size,
        "p_against_best": group.p_against_best,
    });
    flat(group.settings.clone()).chain(fields(figures)).collect()
}

/// Lists become text, so that every column can be grouped by.
fn flat(settings: Settings) -> impl Iterator<Item = (String, Value)> {
    let cell = |value: Value| if value.is_array() { setting_text(&value).into() } else { value };
    settings.into_iter().map(move |(name, value)| (name, cell(value)))
}

fn fields(object: Value) -> Settings {
    if let Value::Object(fields) = object { fields } else { Settings::new() }
}

fn rows(records: &[impl Serialize]) -> Vec<Settings> {
    records.iter().map(|record| fields(json!(record))).collect()
}

/// A column for every key of any row. pandas refuses a file with no header, so an empty table has
/// the columns `when_empty`.
fn csv(rows: &[Settings], when_empty: &[&str]) -> String {
    let mut columns: IndexSet<&str> = rows.iter().flat_map(Settings::keys).map(|k| &**k).collect();
    if rows.is_empty() {
        columns.extend(when_empty);
    }
    let cells = |row: &Settings| -> Vec<Value> {
        columns.iter().map(|column| row.get(*column).cloned().unwrap_or_default()).collect()
    };
    to_csv(&columns, rows.iter().map(cells))
}
