//! SynProS, the language of the MicroRTS synthesis competition.

mod competition;
mod english;
mod functions;
mod interpreter;
mod object_stream;
mod parse;
mod print;
mod ser;
mod space;
mod syntax;

pub(crate) use functions::signatures;
pub(crate) use object_stream::HEADER as SER_HEADER;
pub(crate) use parse::marks;
pub use ser::SerError;
pub use syntax::{
    Action, Behaviour, Branch, Building, Command, Condition, Program, Statement, Step, Test, Units,
};

use super::script::{Line, Notation, Script};
use crate::source::{Diagnostic, Source};

#[derive(Debug, thiserror::Error)]
#[error("the script is not in SynProS")]
pub struct NotSynProS;

impl TryFrom<Script> for Program {
    type Error = NotSynProS;

    fn try_from(script: Script) -> Result<Self, NotSynProS> {
        script.as_synpros().cloned().ok_or(NotSynProS)
    }
}

impl Notation for Program {
    fn parse(source: &Source) -> Result<Self, Diagnostic> {
        Self::parse(source)
    }

    fn instructions(&self) -> usize {
        self.instructions()
    }

    fn command_count(&self) -> usize {
        self.commands().count()
    }

    fn lines(&self) -> Vec<Line> {
        self.lines()
    }
}
