//! A sweep's tables as files for pandas and spreadsheets.

use std::path::PathBuf;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Group, Progress, Settings, State, Summary, Trial, setting_text};
use crate::output;
use crate::source::FileError;
use crate::table::to_csv;

/// Writes the tables into the sweep's folder, and gives their paths.
pub fn export(progress: &Progress, summary: &Summary) -> Result<Vec<PathBuf>, FileError> {
    let trials = trial_rows(progress);
    let groups: Vec<_> = summary.groups.iter().map(|group| group_row(group, summary)).collect();
    let files = [
        ("trials.csv", csv(&trials, &[])),
        ("trials.jsonl", trials.into_iter().map(|row| format!("{}\n", Value::from(row))).collect()),
        ("summary.csv", csv(&groups, &["metric", "trials", "mean"])),
        ("comparisons.csv", csv(&rows(&summary.comparisons), &["first", "second", "p_two_sided"])),
        ("front.csv", csv(&rows(&summary.front), &["trial", "label", "size", "value"])),
    ];
    let write = |(name, text): (&str, String)| {
        let path = progress.folder.join(name);
        output::write(&path, text).map(|()| path)
    };
    files.into_iter().map(write).collect()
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
