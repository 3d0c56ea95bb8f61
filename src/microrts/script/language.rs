//! The interface of a language, and the list of the languages.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Line;
use crate::microrts::sim::Playable;
use crate::microrts::space::{Encoding, Searchable};
use crate::microrts::{microlanguage, synpros};
use crate::source::{Diagnostic, Source};

/// All that a script language provides. Its syntax tree implements it.
pub trait Language: Notation + Playable + Searchable + Into<Script> {
    const NAME: LanguageName;
}

/// How a language is read, printed and measured. `Display` is its one-line notation.
pub trait Notation: Display + Sized {
    /// Reads any of the language's notations.
    fn parse(source: &Source) -> Result<Self, Diagnostic>;

    /// One for each `for`, `if`, condition and command.
    fn instructions(&self) -> usize;

    /// The number of commands. A command's place in reading order is its index everywhere.
    fn command_count(&self) -> usize;

    /// The lines of the indented notation, each with its English reading.
    fn lines(&self) -> Vec<Line>;
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum LanguageName {
    #[default]
    SynProS,
    Microlanguage,
}

impl LanguageName {
    pub(crate) fn encoding(self) -> &'static dyn Encoding {
        match self {
            Self::SynProS => synpros::Program::ENCODING,
            Self::Microlanguage => microlanguage::Program::ENCODING,
        }
    }
}

/// A script in any language.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Script {
    SynProS(synpros::Program),
    Microlanguage(microlanguage::Program),
}

/// Evaluates `$body` with `$program` as the syntax tree of `$script`, whatever its language.
macro_rules! with_program {
    ($script:expr, $program:ident => $body:expr) => {
        match $script {
            $crate::microrts::script::Script::SynProS($program) => $body,
            $crate::microrts::script::Script::Microlanguage($program) => $body,
        }
    };
}
pub(crate) use with_program;

impl Language for synpros::Program {
    const NAME: LanguageName = LanguageName::SynProS;
}

impl From<synpros::Program> for Script {
    fn from(program: synpros::Program) -> Self {
        Self::SynProS(program)
    }
}

impl Language for microlanguage::Program {
    const NAME: LanguageName = LanguageName::Microlanguage;
}

impl From<microlanguage::Program> for Script {
    fn from(program: microlanguage::Program) -> Self {
        Self::Microlanguage(program)
    }
}
