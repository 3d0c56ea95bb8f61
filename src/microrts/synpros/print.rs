//! Writing scripts in the one-line and indented notations.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::{Command, Program, Statement, Step};
use crate::microrts::script::Line;

pub(super) const EMPTY: &str = "(e)";

/// Items with spaces between them, or the empty command.
struct Spaced<'a, T>(&'a [T]);

impl<T: Display> Display for Spaced<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() { f.write_str(EMPTY) } else { self.0.iter().format(" ").fmt(f) }
    }
}

/// The one-line notation.
impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Spaced(&self.statements).fmt(f)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Step(step) => step.fmt(f),
            Self::For(steps) => write!(f, "for(u) ({})", Spaced(steps)),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let branch = match self {
            Self::Command(command) => return command.fmt(f),
            Self::If(branch) => branch,
        };
        let not = if branch.negated { "!" } else { "" };
        write!(f, "if({not}{}) then({})", branch.condition, Spaced(&branch.then))?;
        if branch.otherwise.is_empty() {
            return Ok(());
        }
        write!(f, " else({})", Spaced(&branch.otherwise))
    }
}

impl Program {
    /// The lines of the indented notation, each with its English reading.
    pub fn lines(&self) -> Vec<Line> {
        let mut page = Page::default();
        page.block(0, &self.statements, |page, statement| match statement {
            Statement::Step(step) => page.step(0, step, false),
            Statement::For(steps) => {
                page.push(0, "for(u):", "For each of your units in turn:");
                page.block(1, steps, |page, step| page.step(1, step, true));
            }
        });
        page.lines
    }
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    commands: usize,
}

impl Page {
    fn push(&mut self, depth: usize, code: impl Into<String>, english: impl Into<String>) {
        self.lines.push(Line { depth, code: code.into(), english: english.into(), command: None });
    }

    fn block<T>(&mut self, depth: usize, items: &[T], write: impl Fn(&mut Self, &T)) {
        if items.is_empty() {
            self.push(depth, EMPTY, "Do nothing.");
        }
        items.iter().for_each(|item| write(self, item));
    }

    fn step(&mut self, depth: usize, step: &Step, in_loop: bool) {
        let branch = match step {
            Step::Command(command) => return self.command(depth, command, in_loop),
            Step::If(branch) => branch,
        };
        let command = |page: &mut Self, command: &_| page.command(depth + 1, command, in_loop);
        let (not, word) = if branch.negated { ("not ", "Unless") } else { ("", "If") };
        let english = format!("{word} {}:", branch.condition.english(in_loop));
        self.push(depth, format!("if {not}{}:", branch.condition), english);
        self.block(depth + 1, &branch.then, command);
        if !branch.otherwise.is_empty() {
            self.push(depth, "else:", "Otherwise:");
            self.block(depth + 1, &branch.otherwise, command);
        }
    }

    fn command(&mut self, depth: usize, command: &Command, in_loop: bool) {
        let (code, english) = (command.to_string(), command.english(in_loop));
        self.lines.push(Line { depth, code, english, command: Some(self.commands) });
        self.commands += 1;
    }
}
