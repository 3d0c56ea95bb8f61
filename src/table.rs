//! Tables: CSV that a spreadsheet does not run, CSV as people save it, and LaTeX.
//!
//! ```
//! use serde_json::json;
//! use stratagem::source::Source;
//! use stratagem::table::{Table, to_csv};
//!
//! let csv = to_csv(["name", "score"], [[json!("=1+1"), json!(-0.5)]]);
//! assert_eq!(csv, "name,score\n'=1+1,-0.5\n");
//!
//! let saved = Source::new("scores.csv", "Our scores\r\n\r\nName;Score\r\nrush;1\r\n");
//! let table = Table::read(&saved, &["name", "score"])?;
//! assert_eq!(table.rows()[0].cell(table.column("name").unwrap()), "rush");
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

use std::ops::Range;

use itertools::Itertools;
use serde_json::Value;

use crate::runs::fingerprint;
use crate::source::{Diagnostic, Source};

const NAME_WIDTH: usize = 48;

/// How many rows of titles and notes may stand above the header.
const MAX_ROWS_ABOVE_HEADER: usize = 20;

/// A table as CSV. Numbers stay numbers, `null` is an empty cell, and text that a spreadsheet would
/// take for a formula gets a leading apostrophe.
pub fn to_csv(
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Value>>,
) -> String {
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let header = header.into_iter().map(|name| inert(name.as_ref().to_owned()));
    writer.write_record(header).expect(IN_MEMORY);
    for row in rows {
        let cells = row.into_iter().map(|cell| match cell {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            other => other.to_string(),
        });
        writer.write_record(cells).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

/// [`to_csv`] for rows that are JSON arrays.
pub(crate) fn rows_to_csv<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = Value>,
) -> String {
    to_csv(header, rows.map(|row| if let Value::Array(cells) = row { cells } else { vec![row] }))
}

/// A `tabular` that needs no package. Its first `labels` columns are names, and the rest figures.
pub(crate) fn to_latex(
    header: &[&str],
    labels: usize,
    rows: impl Iterator<Item = impl IntoIterator<Item = Option<String>>>,
) -> String {
    let cell = |(column, text): (usize, Option<String>)| match text {
        None => "--".to_owned(),
        Some(name) if column < labels => latex_text(&name),
        Some(figure) => latex_text(&figure).replace('-', "$-$"),
    };
    let body =
        rows.map(|row| row.into_iter().enumerate().map(cell).join(" & ") + " \\\\\n").join("");
    let titles = header.iter().map(|title| latex_text(title)).join(" & ");
    let columns = "l".repeat(labels) + &"r".repeat(header.len() - labels);
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{titles} \\\\\n\\hline\n{body}\\hline\n\\end{{tabular}}\n"
    )
}

fn latex_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        // At the start of a row, they would belong to the line break before it.
        '[' | '*' => format!("{{{letter}}}"),
        '<' | '>' | '|' => format!("${letter}$"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '±' => r"$\pm$".to_owned(),
        '…' => r"\ldots{}".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A name cut to fit a table.
pub fn short_name(name: &str) -> String {
    abbreviated(name, NAME_WIDTH)
}

/// Script text is its own name, and can be long; a hash tells apart those that start alike.
pub(crate) fn abbreviated(name: &str, width: usize) -> String {
    if name.chars().count() <= width {
        name.to_owned()
    } else {
        format!("{name:.*}…#{:.4}", width - 6, fingerprint(name))
    }
}

fn inert(text: String) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}

/// The rows of a user's CSV file, under its header.
#[derive(Debug)]
pub struct Table {
    header: Row,
    rows: Vec<Row>,
}

/// One row that is not empty.
#[derive(Debug)]
pub struct Row {
    cells: csv::StringRecord,
    span: Range<usize>,
}

impl Table {
    /// Reads a table separated by commas, semicolons or tabs. Its header is the first row that
    /// names all the `required` columns, whatever their letter case, spaces and punctuation.
    pub fn read(source: &Source, required: &[&str]) -> Result<Self, Diagnostic> {
        let missing = |row: &Row| {
            required.iter().filter(|name| row.position_of(name).is_none()).collect_vec()
        };
        let candidates = b",;\t".iter().copied().flat_map(|separator| {
            let top = rows_of(source, separator).take(MAX_ROWS_ABOVE_HEADER + 1);
            top.enumerate().map(move |(above, row)| (separator, above, row))
        });
        let Some((separator, above, header)) =
            candidates.min_by_key(|(.., row)| missing(row).len())
        else {
            let remedy = format!("it needs the columns {}", required.join(", "));
            return Err(source.error(0..0, "the table is empty", remedy));
        };
        if let Some(name) = missing(&header).first() {
            let remedy = format!("the header must name the columns {}", required.join(", "));
            return Err(source.error(
                header.span(),
                format!("no column is called `{name}`"),
                remedy,
            ));
        }
        Ok(Self { header, rows: rows_of(source, separator).skip(above + 1).collect() })
    }

    pub fn header(&self) -> &Row {
        &self.header
    }

    /// The index of the column `name`, whatever its letter case, spaces and punctuation.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.position_of(name)
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}

impl Row {
    /// The trimmed text in `column`; empty where the row is short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// Where the row is in its source, for [`Source::error`].
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        self.cells().position(|cell| letters(cell).eq(letters(name)))
    }
}

fn rows_of(source: &Source, separator: u8) -> impl Iterator<Item = Row> {
    let text = source.text();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        // Valid text in memory, with rows of any length, cannot give an error.
        reader.read_record(&mut cells).ok()?.then(|| {
            let line = text[start..reader.position().byte() as usize].trim_matches('\n');
            Row { cells, span: source.span_of(line) }
        })
    });
    rows.filter(|row| row.cells().any(|cell| !cell.is_empty()))
}
