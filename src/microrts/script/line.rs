//! Scripts laid out on one line, or line by line.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::Serialize;

/// A block on one line: its items with spaces between them, or the language's `empty` statement.
pub(crate) fn spaced(items: &[impl Display], empty: &str) -> impl Display {
    fmt::from_fn(move |f| {
        if items.is_empty() { f.write_str(empty) } else { items.iter().format(" ").fmt(f) }
    })
}

/// One line of a script laid out with indentation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    /// How many blocks enclose the line.
    pub depth: usize,
    /// The line in the indented notation, without the indentation.
    pub code: String,
    /// The line in English; empty for a line that only closes a block.
    pub english: String,
    /// On a command's line, its place among the commands, in reading order.
    pub command: Option<usize>,
}

/// The lines of a script, as they are written down.
#[derive(Default)]
pub(crate) struct Layout {
    pub lines: Vec<Line>,
    commands: usize,
}

impl Layout {
    pub fn push(&mut self, depth: usize, code: impl Into<String>, english: impl Into<String>) {
        self.lines.push(Line { depth, code: code.into(), english: english.into(), command: None });
    }

    /// Adds the line of the next command.
    pub fn push_command(&mut self, depth: usize, code: String, english: String) {
        self.lines.push(Line { depth, code, english, command: Some(self.commands) });
        self.commands += 1;
    }

    /// Writes each of `items`, or the language's `empty` statement if there are none.
    pub fn block<T>(
        &mut self,
        depth: usize,
        items: &[T],
        empty: &str,
        write: impl Fn(&mut Self, &T),
    ) {
        if items.is_empty() {
            self.push(depth, empty, "Do nothing.");
        }
        items.iter().for_each(|item| write(self, item));
    }
}
