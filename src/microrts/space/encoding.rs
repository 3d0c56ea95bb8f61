//! What a language provides so that its scripts can be searched.

use std::fmt::Debug;

use super::cfg::Rules;
use super::{Call, Draft, Form, Function, Grammar};
use crate::microrts::script::Script;
use crate::microrts::sim::Kind;
use crate::search::Sketch;
use crate::solver::Term;
use crate::source::{Diagnostic, Source};

/// A language that has a space of scripts.
pub trait Searchable {
    const ENCODING: &dyn Encoding;
}

/// A grammar file that is built in.
#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
    /// The size of the largest script, unless the user gives another.
    pub max_instructions: usize,
}

/// A named part of a clingo program.
pub type Part = (&'static str, &'static str);

/// A language's scripts as answer sets.
pub trait Encoding: Debug + Sync {
    fn functions(&self) -> &'static [Function];

    /// The first is the default.
    fn grammars(&self) -> &'static [BuiltIn];

    /// The scripts of a grammar, the hard constraints, and the features.
    fn parts(&self) -> [Part; 3];

    /// What the language calls a unit type, as a constant.
    fn unit_type(&self, kind: Kind) -> Term;

    /// The value that `word` gives a parameter, or else the values that it may have.
    fn value(&self, function: &Function, parameter: Term, word: &str) -> Result<Term, String>;

    /// A grammar's calls, and its structure as facts.
    fn automaton(&self, source: &Source, rules: &Rules) -> Result<(Vec<Form>, String), Diagnostic>;

    /// `None` if the script is in another language.
    fn draft(&self, script: &Script) -> Option<Draft>;

    /// The script of a draft that has no holes.
    fn script(&self, draft: &Draft, grammar: &Grammar) -> Script;

    /// Reads the `choice/1` terms of an answer set.
    fn read(&self, choices: &[Term]) -> Draft;

    /// Requires everything that a tidy draft fixes.
    fn sketch(&self, draft: &Draft) -> Sketch;

    /// Drops what is empty, and nests loops and branches in the one way that the space has them.
    fn tidy(&self, draft: &mut Draft);

    /// The commands, with holes, that a script needs to make units of a type and have them fight.
    /// Workers also harvest, and soldiers need a barracks.
    fn recruit(&self, kind: Term) -> Vec<Call>;
}
