//! Figures as text, for any command.

use comfy_table::{CellAlignment, Table, presets};

/// A Markdown table whose first `labels` columns are names and whose others are numbers.
pub fn table<T: ToString>(
    header: impl IntoIterator<Item = T>,
    labels: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(header.into_iter().map(|title| title.to_string())).add_rows(rows);
    table
        .column_iter_mut()
        .skip(labels)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}

pub fn percent(share: impl Into<Option<f64>>) -> String {
    share.into().map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> String {
    value.into().map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
