//! The text of a logic program, and what may be in a user's part of it.

use std::fmt;
use std::ops::Range;
use std::sync::mpsc;

use super::{MAX_GROUNDING_TIME, Solver, SolverError};
use crate::source::{Diagnostic, Source};

/// How deep brackets may nest in a user's file. clingo recurses on terms.
const MAX_NESTING: usize = 100;
/// The longest statement in a user's file, in bytes. A chain of operators nests too.
const MAX_STATEMENT_BYTES: usize = 16_000;

/// Encodings and facts that are grounded together. It prints as one file for stock clingo.
#[derive(Debug, Clone, Default)]
pub struct Program {
    parts: Vec<Part>,
}

#[derive(Debug, Clone)]
struct Part {
    /// What errors show.
    source: Source,
    /// What clingo reads. It has the same lines as `source`.
    text: String,
    from_user: bool,
}

impl Program {
    /// Adds an encoding or facts of our own.
    pub fn with(mut self, name: &str, text: &str) -> Self {
        let source = Source::new(name, text);
        self.parts.push(Part { text: source.text().to_owned(), source, from_user: false });
        self
    }

    /// Adds a user's file, which may neither run code nor read other files.
    ///
    /// `head_of_constraint` is given the line of each integrity constraint and may give it a head,
    /// so that the caller can tell which constraint a model breaks.
    pub fn with_user_file(
        mut self,
        source: Source,
        mut head_of_constraint: impl FnMut(usize) -> Option<String>,
    ) -> Result<Self, Diagnostic> {
        let (mut text, mut copied, mut line) = (String::new(), 0, 1);
        for start in constraint_starts(&source)? {
            let before = &source.text()[copied..start];
            line += before.matches('\n').count();
            text += before;
            text += &head_of_constraint(line).unwrap_or_default();
            copied = start;
        }
        text += &source.text()[copied..];
        self.parts.push(Part { source, text, from_user: true });
        Ok(self)
    }

    /// The files that the program is made of.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.parts.iter().map(|part| &part.source)
    }

    /// Grounds the program for the first time. clingo cannot be stopped while it joins, so a
    /// user's rules are grounded on a thread that is abandoned after [`MAX_GROUNDING_TIME`].
    pub fn ground_guarded(&self) -> Result<Solver, SolverError> {
        if !self.parts.iter().any(|part| part.from_user) {
            return Solver::new(self, &[]);
        }
        let (sender, receiver) = mpsc::channel();
        let program = self.clone();
        std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn(move || sender.send(Solver::new(&program, &[])).is_ok())
            .map_err(|error| SolverError::Clingo { message: error.to_string() })?;
        receiver.recv_timeout(MAX_GROUNDING_TIME).map_err(|_| self.too_large())?
    }

    pub(super) fn too_large(&self) -> SolverError {
        let any_user = self.parts.iter().any(|part| part.from_user);
        let blamed = self.parts.iter().filter(|part| part.from_user == any_user);
        let names: Vec<_> = blamed.map(|part| part.source.name()).collect();
        SolverError::TooLarge { sources: names.join(", ") }
    }

    /// Each part, moved down so that a line number in clingo's messages identifies the part.
    pub(super) fn numbered_parts(&self) -> impl Iterator<Item = String> {
        self.first_lines().map(|(first, part)| "\n".repeat(first - 1) + &part.text)
    }

    fn first_lines(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.parts.iter().scan(1, |next, part| {
            let first = *next;
            // clingo places the end of a file on the line after the last.
            *next += part.text.matches('\n').count() + 2;
            Some((first, part))
        })
    }

    /// Points a message such as `<block>:7:4-9: error: unsafe variables` at its source.
    pub(super) fn locate(&self, message: &str) -> SolverError {
        let located = || {
            let (place, report) = message.strip_prefix("<block>:")?.split_once(": ")?;
            let numbers: Vec<usize> = place.split([':', '-']).flat_map(str::parse).collect();
            let (first, part) =
                self.first_lines().take_while(|(at, _)| *at <= numbers[0]).last()?;
            let columns = match numbers[1..] {
                [column] => column - 1..column,
                [from, to] => from - 1..to - 1,
                _ => 0..usize::MAX,
            };
            let (problem, remedy) = explain(report);
            Some(part.source.error(part.span(numbers[0] - first, columns)?, problem, remedy))
        };
        located().map_or_else(|| SolverError::Clingo { message: message.into() }, Into::into)
    }
}

impl Part {
    /// The bytes of the source behind `columns` of the text that clingo read.
    fn span(&self, line: usize, columns: Range<usize>) -> Option<Range<usize>> {
        let mut lines = self.source.text().lines().zip(self.text.lines());
        let Some((written, read)) = lines.nth(line) else {
            let end = self.source.text().trim_end().len();
            return Some(end..end);
        };
        let inserted = read.len().checked_sub(written.len())?;
        let start = self.source.span_of(written).start;
        let at = |column: usize| start + column.saturating_sub(inserted).min(written.len());
        Some(at(columns.start)..at(columns.end))
    }
}

/// The problem and the remedy for one of clingo's reports.
fn explain(report: &str) -> (String, String) {
    let headline = report.lines().next().unwrap_or_default();
    let headline = headline.split_once(": ").map_or(headline, |(_severity, rest)| rest);
    let headline = headline.trim_end_matches(':').trim_end_matches(" in");
    let notes: Vec<_> = report.lines().filter_map(|line| line.split_once("note: ")).collect();
    let remedy = if let Some((_, unsafe_variable)) = notes.first() {
        format!("{unsafe_variable}: bind it in a positive literal; constants start in lower case")
    } else if headline.contains("does not occur") {
        "check the predicate's spelling and its number of arguments".to_owned()
    } else {
        "correct the statement; each one ends with a full stop".to_owned()
    };
    (headline.to_owned(), remedy)
}

/// Where the integrity constraints of a user's file start. Refuses what such a file may not hold.
fn constraint_starts(source: &Source) -> Result<Vec<usize>, Diagnostic> {
    let text = source.text();
    let (mut starts, mut at, mut depth, mut statement) = (Vec::new(), 0, 0, None);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = token_length(rest);
        if !next.is_whitespace() && next != '%' {
            if statement.is_none() && rest.starts_with(":-") {
                starts.push(at);
            }
            let start = *statement.get_or_insert(at);
            let refuse =
                |problem: String, remedy| Err(source.error(at..at + length, problem, remedy));
            match &rest[..length] {
                directive
                    if directive.starts_with("#script") || directive.starts_with("#include") =>
                {
                    let problem = format!("`{directive}` is not allowed here");
                    return refuse(problem, "put plain rules in this file itself");
                }
                "(" | "{" if depth == MAX_NESTING => {
                    let problem = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                    return refuse(problem, "use simpler terms");
                }
                _ if at - start > MAX_STATEMENT_BYTES => {
                    let problem =
                        format!("a statement is over the limit of {MAX_STATEMENT_BYTES} bytes");
                    return refuse(problem, "split it into several");
                }
                "(" | "{" => depth += 1,
                ")" | "}" => depth = depth.saturating_sub(1),
                "." | "]" => statement = None,
                _ => {}
            }
        }
        at += length;
    }
    Ok(starts)
}

/// The length of the comment, string, directive, `..` or single character that `rest` starts with.
fn token_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let line_end = |from: usize| rest[from..].find('\n').map_or(rest.len(), |end| from + end);
    match bytes {
        [b'%', b'*', ..] => {
            let (mut at, mut open) = (2, 1);
            while open > 0 && at < bytes.len() {
                (at, open) = match bytes[at..] {
                    [b'*', b'%', ..] => (at + 2, open - 1),
                    [b'%', b'*', ..] => (at + 2, open + 1),
                    [b'%', ..] => (line_end(at), open),
                    _ => (at + 1, open),
                };
            }
            at
        }
        [b'%', ..] | [b'#', b'!', ..] => line_end(0),
        [b'"', ..] => {
            let mut at = 1;
            loop {
                match bytes[at..] {
                    [b'"', ..] => break at + 1,
                    [b'\\', b'"' | b'\\' | b'n', ..] => at += 2,
                    // To clingo this is no string: it reports the quote and reads on after it.
                    [] | [b'\\' | b'\n', ..] => break 1,
                    _ => at += 1,
                }
            }
        }
        [b'#', ..] => 1 + bytes[1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count(),
        [b'.', b'.', ..] => 2,
        _ => rest.ceil_char_boundary(1),
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| {
            writeln!(f, "% ---- {} ----\n{}", part.source.name().escape_debug(), part.text)
        })
    }
}
