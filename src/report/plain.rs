//! The report of a run whose result is only figures and tables, such as an ablation.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::ReportError;
use super::page::Page;
use super::table::{Cell, NO_VALUE, Table, rounded};
use crate::runs::RunView;
use crate::runs::sweep::setting_text;

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let result: Map<_, _> =
        run.result()?.ok_or_else(|| ReportError::NothingYet(run.path().into()))?;
    let mut page = Page::new("Run", run.command());
    for (name, value) in &result {
        match value.get(0).and_then(Value::as_object) {
            Some(first) => {
                let rows = value.as_array().into_iter().flatten();
                let rows = rows.map(|row| first.keys().map(|key| cell(&row[key])));
                page.heading(in_words(name));
                page.add(&Table::new(first.keys().map(|key| in_words(key)), rows))?;
            }
            None if value.is_number() => page.fact(&in_words(name), describe(value)),
            None => page.text(format!("{}: {}", in_words(name), describe(value))),
        }
    }
    Ok(page)
}

fn in_words(key: &str) -> String {
    key.replace('_', " ")
}

fn cell(value: &Value) -> Cell {
    if value.is_string() { Cell::text(describe(value)) } else { Cell::number(describe(value)) }
}

/// A sample is shown by its mean.
fn describe(value: &Value) -> String {
    match value {
        Value::Null => NO_VALUE.to_owned(),
        Value::Array(items) => items.iter().map(describe).join(" / "),
        Value::Object(fields) => match fields.get("mean") {
            Some(mean) => describe(mean),
            None => fields
                .iter()
                .map(|(key, it)| format!("{} {}", in_words(key), describe(it)))
                .join(", "),
        },
        _ => value.as_f64().filter(|_| value.is_f64()).map_or_else(|| setting_text(value), rounded),
    }
}
