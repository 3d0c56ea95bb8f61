//! Choosing the form to read, and writing the readable form on one line and indented.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use itertools::Itertools;

use super::{Branch, Call, Command, Condition, Program, Statement, readable, stored};
use crate::microrts::script::phrases::EACH_UNIT;
use crate::microrts::script::{Cursor, Layout, Line, Notation, spaced};
use crate::source::{Diagnostic, Source};

const EMPTY: &str = "e";

impl Notation for Program {
    fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let cursor = Cursor::new(source);
        if stored::starts_at(cursor) { stored::parse(cursor) } else { readable::parse(cursor) }
    }

    fn instructions(&self) -> usize {
        self.walk().map(|it| 1 + usize::from(matches!(it, Statement::If(_)))).sum()
    }

    fn command_count(&self) -> usize {
        self.commands().count()
    }

    fn lines(&self) -> Vec<Line> {
        let mut layout = Layout::default();
        lay_out(&mut layout, 0, &self.statements, false);
        layout.lines
    }
}

impl FromStr for Program {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(&Source::new("script", text))
    }
}

/// How many of the tokens at `positions` start something that only the Microlanguage has.
pub(crate) fn marks<'a>(positions: impl Iterator<Item = Cursor<'a>>) -> usize {
    let mut previous = "";
    let is_mark = |at: &Cursor<'a>| {
        let (mut ahead, word) = (*at, at.peek());
        // SynProS has a condition of this name, and writes its empty command as `(e)`.
        let is_condition = Condition::function(word).is_some() && !at.sees("HaveQtdUnitsAttacking");
        let is_empty = std::mem::replace(&mut previous, word) != "(" && at.sees(EMPTY);
        is_condition
            || is_empty
            || at.sees_all(&["(", "Unit"])
            || ahead.eat_all(&["u", "."]) && ahead.peek().starts_with(char::is_alphabetic)
            || stored::starts_at(*at)
    };
    positions.filter(is_mark).count()
}

fn lay_out(layout: &mut Layout, depth: usize, statements: &[Statement], in_loop: bool) {
    layout.block(depth, statements, EMPTY, |layout, statement| {
        match statement {
            Statement::Command(command) => {
                return layout.push_command(depth, command.to_string(), command.english(in_loop));
            }
            Statement::For(body) => {
                layout.push(depth, "for(Unit u){", EACH_UNIT);
                lay_out(layout, depth + 1, body, true);
            }
            Statement::If(Branch { condition, then, otherwise }) => {
                let english = format!("If {}:", condition.english(in_loop));
                layout.push(depth, format!("if({condition}) then {{"), english);
                lay_out(layout, depth + 1, then, in_loop);
                if !otherwise.is_empty() {
                    layout.push(depth, "} else {", "Otherwise:");
                    lay_out(layout, depth + 1, otherwise, in_loop);
                }
            }
        }
        layout.push(depth, "}", "");
    });
}

/// The readable form, on one line.
impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        spaced(&self.statements, EMPTY).fmt(f)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Command(command) => command.fmt(f),
            Self::For(body) => write!(f, "for(Unit u){{{}}}", spaced(body, EMPTY)),
            Self::If(Branch { condition, then, otherwise }) => {
                write!(f, "if({condition}) then {{{}}}", spaced(then, EMPTY))?;
                if otherwise.is_empty() {
                    return Ok(());
                }
                write!(f, " else {{{}}}", spaced(otherwise, EMPTY))
            }
        }
    }
}

fn write_call(call: &impl Call, f: &mut Formatter) -> fmt::Result {
    let (function, arguments) = call.parts();
    write!(f, "{}({})", function.called(), arguments.iter().format(","))
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_call(self, f)
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_call(self, f)
    }
}
