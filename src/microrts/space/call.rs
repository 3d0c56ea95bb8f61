//! Commands and conditions as clingo terms.

use std::fmt::Display;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::microrts::synpros::signatures;
use crate::solver::Term;

/// A function of the script language.
#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    pub name: &'static str,
    pub term: Term,
    pub parameters: Vec<Term>,
    pub is_condition: bool,
}

pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    // Parameters that no function has two of share a name, which keeps the ground program small.
    let parameter = |name: &str| match name {
        "BUILDING" => Term::constant("type"),
        "LIMIT" | "COUNT" | "DISTANCE" => Term::constant("number"),
        _ => Term::constant(&name.to_lowercase()),
    };
    let function = |(name, parameters, is_condition): (_, &str, _)| {
        let parameters = parameters.split(',').map(parameter).collect();
        Function { name, term: term_for(name), parameters, is_condition }
    };
    signatures().map(function).collect()
});

impl Function {
    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }
}

/// A number, or a name with its first letter in lower case, as clingo wants a constant.
fn term_for(word: &str) -> Term {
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
}

impl Call {
    /// From a `Command` or a `Condition`.
    pub fn of(call: &impl Display) -> Self {
        let text = call.to_string();
        let mut words = text.split(['(', ',', ')']);
        let function = words.next().and_then(Function::named).expect("calls print their function");
        let arguments = function.parameters.iter().copied().zip(words.map(term_for)).collect();
        Self { function: Some(function), arguments, avoid: None }
    }

    pub fn argument(&self, parameter: Term) -> Option<Term> {
        self.arguments.iter().find(|(name, _)| *name == parameter).map(|(_, value)| *value)
    }

    pub fn has_hole(&self) -> bool {
        self.function.is_none_or(|function| self.arguments.len() < function.parameters.len())
    }

    /// As the script parser reads it, without `u`. `None` if it has a hole.
    pub fn text(&self) -> Option<String> {
        let function = self.function?;
        let word = |value: Term| value.as_number().map_or(value.name().into(), |n| n.to_string());
        let values: Option<Vec<String>> =
            function.parameters.iter().map(|name| self.argument(*name).map(word)).collect();
        Some(format!("{}({})", function.name, values?.iter().join(",")))
    }
}
