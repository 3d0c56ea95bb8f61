//! What can be asked of a script without knowing its language.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Language, LanguageName, Line, Notation, Script, with_program};
use crate::microrts::{microlanguage, synpros};
use crate::source::{Diagnostic, Source};

impl Script {
    /// Reads any notation of any language.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        // Recognising the language costs more than reading SynProS, so that is tried first.
        match synpros::Program::parse(source) {
            Err(_) if LanguageName::of(source) == LanguageName::Microlanguage => {
                microlanguage::Program::parse(source).map(Self::from)
            }
            read => read.map(Self::from),
        }
    }

    pub fn language(&self) -> LanguageName {
        fn name<L: Language>(_: &L) -> LanguageName {
            L::NAME
        }
        with_program!(self, program => name(program))
    }

    /// The syntax tree, for what only SynProS has: `.ser` files, the official interpreter, the study.
    pub fn as_synpros(&self) -> Option<&synpros::Program> {
        if let Self::SynProS(program) = self { Some(program) } else { None }
    }

    /// The syntax tree, for what only the Microlanguage has: the stored form.
    pub fn as_microlanguage(&self) -> Option<&microlanguage::Program> {
        if let Self::Microlanguage(program) = self { Some(program) } else { None }
    }

    /// Whether the SynProS competition would take it: see [`synpros::Program::outside_table`].
    pub fn is_entry(&self) -> bool {
        self.as_synpros().is_some_and(|program| program.outside_table().is_empty())
    }

    /// The size as the competition counts it: one for each `for`, `if`, condition and command.
    pub fn instructions(&self) -> usize {
        with_program!(self, program => program.instructions())
    }

    /// The number of commands. A command's place in reading order is its index everywhere.
    pub fn command_count(&self) -> usize {
        with_program!(self, program => program.command_count())
    }

    /// The lines of the indented notation, each with its English reading.
    pub fn lines(&self) -> Vec<Line> {
        with_program!(self, program => program.lines())
    }

    /// Each command's line in the indented notation, from 1, and its text.
    pub fn numbered_commands(&self) -> Vec<(usize, String)> {
        let lines = (1..).zip(self.lines());
        lines.filter_map(|(number, line)| line.command.and(Some((number, line.code)))).collect()
    }

    /// The indented notation, with no newline at the end.
    pub fn indented(&self) -> String {
        self.layout(|line| &line.code)
    }

    /// What the script does, in English, laid out like [`indented`](Self::indented).
    pub fn english(&self) -> String {
        self.layout(|line| &line.english)
    }

    fn layout(&self, text: fn(&Line) -> &str) -> String {
        let lines = self.lines();
        let written = lines.iter().filter(|line| !text(line).is_empty());
        written.map(|line| "    ".repeat(line.depth) + text(line)).join("\n")
    }
}

/// The script that does nothing.
impl Default for Script {
    fn default() -> Self {
        synpros::Program::default().into()
    }
}

/// The one-line notation.
impl Display for Script {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        with_program!(self, program => program.fmt(f))
    }
}

impl FromStr for Script {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(&Source::new("script", text))
    }
}

impl Serialize for Script {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
