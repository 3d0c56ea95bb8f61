//! Writing scripts in the one-line and indented notations.

use std::fmt::{self, Display, Formatter};

use super::{Command, Program, Statement, Step};
use crate::microrts::script::phrases::EACH_UNIT;
use crate::microrts::script::{Layout, Line, spaced};

pub(super) const EMPTY: &str = "(e)";

/// The one-line notation.
impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        spaced(&self.statements, EMPTY).fmt(f)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Step(step) => step.fmt(f),
            Self::For(steps) => write!(f, "for(u) ({})", spaced(steps, EMPTY)),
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
        write!(f, "if({not}{}) then({})", branch.condition, spaced(&branch.then, EMPTY))?;
        if branch.otherwise.is_empty() {
            return Ok(());
        }
        write!(f, " else({})", spaced(&branch.otherwise, EMPTY))
    }
}

impl Program {
    /// The lines of the indented notation, each with its English reading.
    pub fn lines(&self) -> Vec<Line> {
        let mut layout = Layout::default();
        layout.block(0, &self.statements, EMPTY, |layout, statement| match statement {
            Statement::Step(step) => lay_out(layout, 0, step, false),
            Statement::For(steps) => {
                layout.push(0, "for(u):", EACH_UNIT);
                layout.block(1, steps, EMPTY, |layout, step| lay_out(layout, 1, step, true));
            }
        });
        layout.lines
    }
}

fn lay_out(layout: &mut Layout, depth: usize, step: &Step, in_loop: bool) {
    let command_at = |depth| {
        move |layout: &mut Layout, command: &Command| {
            layout.push_command(depth, command.to_string(), command.english(in_loop));
        }
    };
    let branch = match step {
        Step::Command(command) => return command_at(depth)(layout, command),
        Step::If(branch) => branch,
    };
    let (not, word) = if branch.negated { ("not ", "Unless") } else { ("", "If") };
    let english = format!("{word} {}:", branch.condition.english(in_loop));
    layout.push(depth, format!("if {not}{}:", branch.condition), english);
    layout.block(depth + 1, &branch.then, EMPTY, command_at(depth + 1));
    if !branch.otherwise.is_empty() {
        layout.push(depth, "else:", "Otherwise:");
        layout.block(depth + 1, &branch.otherwise, EMPTY, command_at(depth + 1));
    }
}
