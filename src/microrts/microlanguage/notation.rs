//! Reading and printing programs.

use std::fmt::{self, Display, Formatter};

use super::{Program, Statement};
use crate::microrts::script::{Line, Notation};
use crate::source::{Diagnostic, Source};

impl Notation for Program {
    fn parse(source: &Source) -> Result<Self, Diagnostic> {
        Err(source.error(0..0, "the Microlanguage cannot be read yet", "use SynProS"))
    }

    fn instructions(&self) -> usize {
        self.walk().map(|it| 1 + usize::from(matches!(it, Statement::If(_)))).sum()
    }

    fn command_count(&self) -> usize {
        self.commands().count()
    }

    fn lines(&self) -> Vec<Line> {
        Vec::new()
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:?}", self.statements)
    }
}
