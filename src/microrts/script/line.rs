//! Scripts laid out line by line.

use serde::Serialize;

/// One line of a script laid out with indentation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    /// How many blocks enclose the line.
    pub depth: usize,
    /// The line in the indented notation, without the indentation.
    pub code: String,
    /// The line in English.
    pub english: String,
    /// On a command's line, its place among the commands, in reading order.
    pub command: Option<usize>,
}
