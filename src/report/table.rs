//! Tables in a page, and the way that numbers and names are written.

use askama::Template;
use itertools::Itertools;

const MAX_ROWS: usize = 200;
pub(super) const NO_VALUE: &str = "–";

#[derive(Template)]
#[template(path = "table.html")]
pub(super) struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> Self {
        let rows = rows.into_iter().map(Vec::from_iter).collect();
        Self { header: header.into_iter().map_into().collect(), rows }
    }

    /// A heading is aligned like the cells under it.
    fn class_of(&self, column: usize) -> &str {
        self.rows.first().and_then(|row| row.get(column)).map_or("", |cell| cell.class)
    }
}

pub(super) struct Cell {
    class: &'static str,
    text: String,
    /// From -1 to 1: the length of a bar, or the depth of a tint.
    level: Option<f64>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { class: "text", text: text.into(), level: None }
    }

    pub fn code(code: impl ToString) -> Self {
        Self { class: "code", ..Self::text(code.to_string()) }
    }

    pub fn number(number: impl ToString) -> Self {
        Self { class: "number", ..Self::text(number.to_string()) }
    }

    /// A figure that may be missing.
    pub fn maybe(number: Option<impl ToString>) -> Self {
        number.map_or_else(|| Self::number(NO_VALUE), Self::number)
    }

    pub fn bar(text: String, level: f64) -> Self {
        Self { class: "bar", text, level: Some(level) }
    }

    /// Text on a tint, or an empty place in a cross-table.
    pub fn heat(entry: Option<(String, f64)>) -> Self {
        let (text, level) = entry.unzip();
        Self { class: "heat", text: text.unwrap_or(NO_VALUE.to_owned()), level }
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// With commas between the thousands.
pub(super) fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// About three significant digits, and all of the whole part.
pub(super) fn rounded(number: f64) -> String {
    let decimals = 3 - [1.0, 10.0, 100.0].iter().filter(|step| number.abs() >= **step).count();
    format!("{number:.decimals$}")
}

/// At most `most` characters of `name`, which may be a whole script.
pub(super) fn shortened(name: &str, most: usize) -> String {
    if name.chars().count() <= most { name.to_owned() } else { format!("{name:.*}…", most - 1) }
}
