//! A tournament's standings as text.

use itertools::Itertools;
use stratagem::microrts::arena::{Results, Standing};
pub use stratagem::table::short_name as short;

use crate::cli::tables::table;

/// The ranking, the cross-table and, for several maps, the map scores.
pub fn standings(rows: &[Standing], maps: &[String]) -> String {
    let ranking = rows.iter().map(|row| row.cells().map(|it| it.unwrap_or("-".to_owned())).into());
    let mut tables = vec![table(Standing::COLUMNS, 1, ranking), cross_table(rows)];
    if maps.len() > 1 {
        tables.push(map_scores(rows, maps));
    }
    tables.join("\n\n")
}

fn cell(results: &[Results], name: &str, show: fn(&Results) -> String) -> String {
    results.iter().find(|results| results.name == name).map_or("-".to_owned(), show)
}

fn cross_table(rows: &[Standing]) -> String {
    let letters = (0..rows.len()).map(column_letters).collect_vec();
    let body = rows.iter().zip(&letters).map(|(row, letters)| {
        let cells =
            rows.iter().map(|other| cell(&row.opponents, &other.name, |it| it.record.to_string()));
        [format!("{letters} {}", short(&row.name))].into_iter().chain(cells).collect()
    });
    table(
        ["Wins-draws-losses against"].into_iter().chain(letters.iter().map(String::as_str)),
        1,
        body,
    )
}

/// A, B, ..., Z, AA, AB and so on: ranks can be shared, so they cannot label columns.
fn column_letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map_or(String::new(), column_letters);
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

fn map_scores(rows: &[Standing], maps: &[String]) -> String {
    let names = || maps.iter().map(String::as_str);
    let body = rows.iter().map(|row| {
        let cells = names().map(|name| cell(&row.maps, name, |it| format!("{:.3}", it.score)));
        [short(&row.name)].into_iter().chain(cells).collect()
    });
    table(["Map scores"].into_iter().chain(names()), 1, body)
}
