//! The rows of a CSV file as spreadsheets save it: with any separator, and maybe a title on top.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::archive::Text;
use super::{InputError, Reading, Skipped, read_line};
use crate::source::FileError;

/// How far down a file its header may stand.
const MAX_TITLE_LINES: usize = 20;

pub(super) struct Cells(csv::ByteRecord);

impl Cells {
    /// Empty past the end of the row.
    pub fn get(&self, column: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.0.get(column).unwrap_or_default())
    }

    /// The first column that has one of `names`, in any letter case.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        let is_named =
            |cell: &[u8]| names.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(cell));
        self.0.iter().position(is_named)
    }
}

/// The first line that shows where a file's columns are.
pub(super) enum Line<Columns> {
    Header(Columns),
    Row(Columns),
}

/// What `read` makes of each row; one that it refuses is skipped. `None` if `columns_of` knows no
/// line at the top.
pub(super) fn stream<Columns, T>(
    mut input: Text,
    columns_of: fn(&Cells) -> Option<Line<Columns>>,
    read: fn(&Columns, &Cells) -> Result<T, String>,
) -> Result<Option<impl Iterator<Item = Reading<T>>>, InputError> {
    let file = input.name.clone();
    for title_lines in 0..MAX_TITLE_LINES {
        let mut line = Vec::new();
        read_line(&mut input, &mut line, (&file, title_lines + 1))?;
        let text = String::from_utf8_lossy(&line);
        let known = b",;\t".iter().copied().find_map(|delimiter| {
            let cells = text.split('\r').next()?.split(char::from(delimiter));
            let cells = cells.map(|cell| cell.trim_matches(['"', ' ', '\n', '\u{feff}']));
            Some((delimiter, columns_of(&Cells(cells.collect()))?))
        });
        let (delimiter, columns, has_header) = match known {
            Some((delimiter, Line::Header(columns))) => (delimiter, columns, true),
            Some((delimiter, Line::Row(columns))) => (delimiter, columns, false),
            None => continue,
        };
        let rows = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(has_header)
            .flexible(true)
            .from_reader(io::Cursor::new(line).chain(input))
            .into_byte_records()
            .filter(|row| !row.as_ref().is_ok_and(|row| row.as_slice().trim_ascii().is_empty()));
        return Ok(Some(rows.map(move |row| {
            let row = row.map_err(|error| FileError::reading(Path::new(&file))(error.into()))?;
            let line = title_lines + row.position().map_or(0, |position| position.line() as usize);
            let skipped = |reason| Skipped { file: file.clone(), line, reason };
            Ok(read(&columns, &Cells(row)).map_err(skipped))
        })));
    }
    Ok(None)
}
