//! The text of a logic program, and the place in it that a message of clingo's is about.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use super::ground::{Failure, Ground};
use super::user_file::{check_constraints, constraint_starts};
use super::{Solver, SolverError, isolation, symbol_table};
use crate::budget::Budget;
use crate::source::{Diagnostic, Source};

/// Encodings and facts that are grounded together. It prints as one file for stock clingo.
///
/// It is grounded once, by its first [`Solver`]; clones share the result.
#[derive(Debug, Clone, Default)]
pub struct Program {
    parts: Vec<Part>,
    budget: Option<Budget>,
    ground: Arc<Mutex<Option<Arc<Ground>>>>,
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
    pub fn with(self, name: &str, text: &str) -> Self {
        let source = Source::new(name, text);
        self.and(Part { text: source.text().to_owned(), source, from_user: false })
    }

    fn and(mut self, part: Part) -> Self {
        self.parts.push(part);
        Self { ground: Arc::default(), ..self }
    }

    /// Once `budget` expires, work on users' rules fails with [`SolverError::Stopped`].
    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: Some(budget.clone()), ..self }
    }

    /// Adds a user's file, which may neither run code nor read other files.
    ///
    /// `head_of_constraint` is given the line of each integrity constraint and may give it a head,
    /// so that the caller can tell which constraint a model breaks.
    pub fn with_user_file(
        self,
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
        Ok(self.and(Part { source, text, from_user: true }))
    }

    /// Like [`with_user_file`](Self::with_user_file), for a file that may only rule models out.
    pub fn with_user_constraints(
        self,
        source: Source,
        head_of_constraint: impl FnMut(usize) -> Option<String>,
    ) -> Result<Self, Diagnostic> {
        let ours = self.parts.iter().filter(|part| !part.from_user);
        check_constraints(&source, ours.map(|part| part.text.as_str()))?;
        self.with_user_file(source, head_of_constraint)
    }

    /// The files that the program is made of.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.parts.iter().map(|part| &part.source)
    }

    /// A solver with clingo's default options.
    pub fn ground_guarded(&self) -> Result<Solver, SolverError> {
        Solver::new(self, &[])
    }

    pub(super) fn ground(&self) -> Result<Arc<Ground>, SolverError> {
        let mut done = self.ground.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ground) = &*done {
            return Ok(Arc::clone(ground));
        }
        let ground = if self.has_user_part() {
            isolation::ground(self)?
        } else {
            let ground = Ground::new(self.numbered_parts(), &symbol_table::exclusive());
            ground.map_err(|failure| self.explain(failure))?
        };
        Ok(Arc::clone(done.insert(Arc::new(ground))))
    }

    /// Fails if the budget given to [`within`](Self::within) has expired.
    pub fn check_budget(&self) -> Result<(), SolverError> {
        match self.budget.as_ref().and_then(Budget::expired) {
            Some(reason) => Err(SolverError::Stopped { reason, sources: self.suspects() }),
            None => Ok(()),
        }
    }

    fn has_user_part(&self) -> bool {
        self.parts.iter().any(|part| part.from_user)
    }

    /// The names of the users' files, or of all parts if there are none.
    pub(super) fn suspects(&self) -> String {
        let any_user = self.has_user_part();
        let blamed = self.parts.iter().filter(|part| part.from_user == any_user);
        blamed.map(|part| part.source.name()).join(", ")
    }

    pub(super) fn explain(&self, failure: Failure) -> SolverError {
        match failure {
            Failure::TooLarge => SolverError::TooLarge { sources: self.suspects() },
            Failure::Message(message) => self.locate(&message),
        }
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
    fn locate(&self, message: &str) -> SolverError {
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
        let placeless =
            || SolverError::Clingo { message: format!("{}: {message}", self.suspects()) };
        located().map_or_else(placeless, Into::into)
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

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| {
            writeln!(f, "% ---- {} ----\n{}", part.source.name().escape_debug(), part.text)
        })
    }
}
