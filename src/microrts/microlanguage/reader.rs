//! What reading the stored and the readable form have in common: names, arguments and limits.

use strum::VariantNames;

use super::{Argument, Call, Function, MAX_DEPTH, MAX_NESTED_LOOPS, Parameter, Policy};
use crate::microrts::script::{Cursor, Heading, Tally, Team};
use crate::microrts::sim::Kind;
use crate::source::Diagnostic;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// The blocks around a statement.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    pub depth: usize,
    pub loops: usize,
    /// If indentation marks the innermost one, that of its header.
    pub margin: Option<usize>,
}

pub(super) struct Reader<'a> {
    pub cursor: Cursor<'a>,
    tally: Tally,
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, tally: Tally::default() }
    }

    pub fn count_command(&mut self) -> Parsed<()> {
        self.tally.add(1, &self.cursor)
    }

    /// Counts the loop that starts at `header`, and gives the nesting of its body.
    pub fn enter_loop(&mut self, header: &Cursor, outer: Nesting) -> Parsed<Nesting> {
        if outer.loops == MAX_NESTED_LOOPS {
            let problem = format!("loops are nested deeper than the limit of {MAX_NESTED_LOOPS}");
            return Err(header.error(problem, "put them one after the other"));
        }
        self.enter(1, header, Nesting { loops: outer.loops + 1, ..outer })
    }

    /// Counts the `if` that starts at `header`, and gives the nesting of its branches.
    pub fn enter_branch(&mut self, header: &Cursor, outer: Nesting) -> Parsed<Nesting> {
        self.enter(2, header, outer)
    }

    fn enter(&mut self, instructions: usize, header: &Cursor, outer: Nesting) -> Parsed<Nesting> {
        self.tally.add(instructions, header)?;
        if outer.depth == MAX_DEPTH {
            let problem = format!("blocks are nested deeper than the limit of {MAX_DEPTH}");
            return Err(header.error(problem, "put them one after the other"));
        }
        Ok(Nesting { depth: outer.depth + 1, ..outer })
    }

    /// Takes either name of a function. An error suggests names in the form that `spelt` gives.
    pub fn function<T: Call>(
        &mut self,
        what: &str,
        spelt: fn(&Function) -> &'static str,
    ) -> Parsed<&'static Function> {
        self.cursor.eat_with(T::function).ok_or_else(|| {
            let names: Vec<_> = T::FUNCTIONS.iter().map(spelt).collect();
            self.cursor.expected_one_of(what, &names)
        })
    }

    /// Takes the arguments of `function`. `lead` takes what stands before the one at each index.
    pub fn arguments<T: Call>(
        &mut self,
        function: &Function,
        lead: impl Fn(&mut Cursor, usize) -> Parsed<()>,
    ) -> Parsed<T> {
        let mut arguments = Vec::new();
        for (index, &parameter) in function.parameters.iter().enumerate() {
            lead(&mut self.cursor, index)?;
            arguments.push(self.argument(function, parameter)?);
        }
        Ok(T::assemble(function, &arguments).expect("the arguments follow the table"))
    }

    fn argument(&mut self, function: &Function, parameter: Parameter) -> Parsed<Argument> {
        let start = self.cursor;
        let sign = if parameter == Parameter::Number && self.cursor.eat("-") { "-" } else { "" };
        if let Some(value) = self.cursor.eat_with(|word| parameter.read(&format!("{sign}{word}"))) {
            return Ok(value);
        }
        let role = format!("the {parameter} of `{}`", function.readable);
        let names = match parameter {
            Parameter::Number => {
                let remedy = format!("write a whole number up to {}", i32::MAX);
                return Err(start.expected(&role, remedy));
            }
            Parameter::Policy if start.sees("Random") => {
                let problem = "the policy `Random` is not supported: its games cannot be replayed";
                return Err(
                    start.error(problem, format!("write one of {}", Policy::VARIANTS.join(", ")))
                );
            }
            Parameter::Policy => Policy::VARIANTS,
            Parameter::Type => Kind::VARIANTS,
            Parameter::Direction => Heading::VARIANTS,
            Parameter::Team => Team::VARIANTS,
        };
        let names: Vec<_> =
            names.iter().copied().filter(|it| parameter.read(it).is_some()).collect();
        Err(start.expected_one_of(&role, &names))
    }
}
