//! How a journal of bounded size chooses its records: every first, second, fourth… one.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

/// A record of a thinned journal, with its place in the whole run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept<T> {
    /// How many records came before it, kept or not.
    pub index: u64,
    /// The journal has one record in this many. It is the same on every line.
    pub one_in: u64,
    #[serde(flatten)]
    pub record: T,
}

#[derive(Debug)]
pub(super) struct Thinning {
    pub max_bytes: u64,
    pub offered: u64,
    pub one_in: u64,
}

/// The keys that [`Kept`] adds.
#[derive(Deserialize)]
pub(super) struct Place {
    pub index: u64,
    pub one_in: u64,
}

impl Thinning {
    /// Counts `record`, and gives it back if it is one to keep.
    pub fn offer<T>(&mut self, record: T) -> Option<Kept<T>> {
        let (index, one_in) = (self.offered, self.one_in);
        self.offered += 1;
        index.is_multiple_of(one_in).then_some(Kept { index, one_in, record })
    }
}

/// Copies the lines whose index is a multiple of `one_in`.
pub(super) fn thin(lines: impl BufRead, one_in: u64, output: &mut impl Write) -> io::Result<()> {
    for line in lines.lines() {
        let line = line?;
        let Place { index, one_in: before } = serde_json::from_str(&line)?;
        if index.is_multiple_of(one_in) {
            let key = |value| format!("\"one_in\":{value}");
            writeln!(output, "{}", line.replacen(&key(before), &key(one_in), 1))?;
        }
    }
    Ok(())
}

/// The bytes of the lines whose index is below `end`.
pub(super) fn bytes_before(lines: impl BufRead, end: u64) -> io::Result<u64> {
    let mut bytes = 0;
    for line in lines.lines() {
        let line = line?;
        if serde_json::from_str::<Place>(&line)?.index >= end {
            break;
        }
        bytes += line.len() as u64 + 1;
    }
    Ok(bytes)
}
