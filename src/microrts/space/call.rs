//! Commands and conditions as clingo terms.

use std::fmt::Display;

use crate::microrts::script::MAX_NUMBER;
use crate::search::Sketch;
use crate::solver::Term;

/// A function of a script language.
#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    pub name: &'static str,
    pub term: Term,
    pub parameters: Vec<Term>,
    pub is_condition: bool,
    /// Whether a grammar may give it a last argument `u`.
    pub may_take_u: bool,
}

impl Function {
    pub fn among(functions: &'static [Self], name: &str) -> Option<&'static Self> {
        functions.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }
}

/// A number, or a name with its first letter in lower case, as clingo wants a constant.
pub fn term_for(value: impl Display) -> Term {
    let word = value.to_string();
    word.parse()
        .map_or_else(|_| Term::constant(&(word[..1].to_lowercase() + &word[1..])), Term::number)
}

/// A command or condition. What it leaves out is a hole for the solver to fill.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Call {
    pub function: Option<&'static Function>,
    /// Pairs of parameter and value.
    pub arguments: Vec<(Term, Term)>,
    /// An argument that it must not have.
    pub avoid: Option<(Term, Term)>,
    /// An argument for the solver to try first.
    pub prefer: Option<(Term, Term)>,
}

impl Call {
    /// `values` are in the order of the function's parameters.
    pub fn new(function: &'static Function, values: impl IntoIterator<Item = Term>) -> Self {
        let arguments = function.parameters.iter().copied().zip(values).collect();
        Self { function: Some(function), arguments, ..Self::default() }
    }

    /// A call of the function `name` in which only the first argument, a unit type, may be given.
    pub fn open(functions: &'static [Function], name: &str, kind: Option<Term>) -> Self {
        Self::new(Function::among(functions, name).expect("the language has it"), kind)
    }

    pub fn is(&self, name: &str) -> bool {
        self.function.is_some_and(|function| function.name == name)
    }

    pub fn argument(&self, parameter: &str) -> Option<Term> {
        self.arguments.iter().find(|(name, _)| name.name() == parameter).map(|(_, value)| *value)
    }

    pub fn has_hole(&self) -> bool {
        self.function.is_none_or(|function| self.arguments.len() < function.parameters.len())
    }

    /// The values in the order of the function's parameters, as scripts spell them but for case.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let parameters = self.function.into_iter().flat_map(|function| &function.parameters);
        let values = parameters.filter_map(|parameter| self.argument(parameter.name()));
        values.map(|value| value.as_number().map_or(value.name().into(), |it| it.to_string()))
    }

    /// Takes in the choice `name(Slot, rest…)`, if that is about a call.
    pub fn read_choice(&mut self, name: &str, rest: &[Term], functions: &'static [Function]) {
        match (name, rest) {
            ("call", [term]) => self.function = functions.iter().find(|it| it.term == *term),
            ("argument", [parameter, value]) => self.arguments.push((*parameter, *value)),
            _ => {}
        }
    }

    /// Has `slot` hold what this call fixes.
    pub fn require_in(&self, slot: Term, sketch: &mut Sketch) {
        let argument = |&(name, value): &_| Term::function("argument", &[slot, name, value]);
        sketch.require.extend(self.function.map(|it| Term::function("call", &[slot, it.term])));
        sketch.require.extend(self.arguments.iter().map(argument));
        sketch.prefer.extend(self.prefer.iter().map(argument));
        sketch.forbid.extend(self.avoid.iter().map(argument));
    }
}

/// Shows `read` each choice that is about a slot, with that slot's state and its other arguments.
pub fn read_slots<S: Default + Clone>(
    choices: &[Term],
    mut read: impl FnMut(&mut S, &str, &[Term]),
) -> Vec<S> {
    let mut slots = Vec::new();
    for choice in choices {
        let Some((slot, rest)) = choice.arguments().split_first() else { continue };
        let slot = slot.as_number().unwrap_or(1).max(1) as usize;
        slots.resize(slots.len().max(slot), S::default());
        read(&mut slots[slot - 1], choice.name(), rest);
    }
    slots
}

/// The term for a name that was read, or else the `names` that there are.
pub fn name_value(read: Option<impl Display>, names: &[&str]) -> Result<Term, String> {
    read.map(term_for).ok_or_else(|| format!("one of {}", names.join(", ")))
}

/// The term for a number, or else the numbers that there are.
pub fn number_value(word: &str) -> Result<Term, String> {
    let number = word.parse().ok().filter(|number| *number <= MAX_NUMBER);
    number.map(Term::number).ok_or_else(|| format!("a whole number from 0 to {MAX_NUMBER}"))
}
