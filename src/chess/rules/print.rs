//! Clauses as Prolog text that reads back to the same rule.

use std::fmt;

use itertools::Itertools;

use super::{Atom, Clause, Literal, Predicate, Term, Type, lookup};

const LINE_WIDTH: usize = 100;

impl Clause {
    /// A distinct name for each variable number: the author's, or that of the argument it fills.
    pub(crate) fn variable_names(&self) -> Vec<String> {
        let count = self.variables().max().map_or(0, |last| usize::from(last) + 1);
        let mut names = self.names.clone();
        names.resize(count.max(names.len()), String::new());
        for variable in self.variables() {
            if names[usize::from(variable)].is_empty() {
                let stem = self.suggested_name(variable);
                let numbered = (2..).map(|number| format!("{stem}{number}"));
                let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
                let free = candidates.find(|name| !names.contains(name));
                names[usize::from(variable)] = free.expect("numbers do not run out");
            }
        }
        names
    }

    fn suggested_name(&self, variable: u8) -> &str {
        let term = Term::Variable(variable);
        let mut uses =
            self.atoms().flat_map(|atom| atom.arguments.iter().zip(atom.predicate.arguments()));
        let first_use = uses.find(|(written, _)| written.variables().any(|it| it == variable));
        match first_use {
            Some((Term::Square(file, _), _)) if Term::from(*file) == term => "File",
            Some((Term::Square(..), _)) => "Rank",
            Some((_, argument)) if argument.kind == Type::Position => {
                if self.head.first() == Some(&term) { "Position" } else { "Next" }
            }
            Some((_, argument)) => argument.name.trim_end_matches(|c: char| c.is_ascii_digit()),
            None if self.head.first() == Some(&term) => "Position",
            None => "Move",
        }
    }

    /// The body with each negation after the literals that bind its variables, as Prolog needs.
    pub(crate) fn ordered_body(&self) -> Vec<&Literal> {
        let in_head = |variable| self.head.iter().any(|it| it.variables().contains(&variable));
        let binder = |variable: u8| {
            let binds =
                |it: &Literal| matches!(it, Literal::Is(_)) && it.variables().contains(&variable);
            self.body.iter().position(binds).filter(|_| !in_head(variable))
        };
        let place = |(index, literal): &(usize, &Literal)| match literal {
            Literal::Is(_) => (*index, 0),
            Literal::Not(_) => (literal.variables().filter_map(binder).fold(*index, usize::max), 1),
        };
        self.body.iter().enumerate().sorted_by_key(place).map(|(_, literal)| literal).collect()
    }

    /// The clause as Prolog, under the head `name`.
    pub fn to_prolog(&self, name: &str) -> String {
        Printer::new(self, false).clause(name, usize::MAX)
    }
}

struct Printer<'a> {
    clause: &'a Clause,
    names: Vec<String>,
    /// The clause's own position is left unwritten.
    implicit: bool,
}

impl<'a> Printer<'a> {
    fn new(clause: &'a Clause, implicit: bool) -> Self {
        let mut names = clause.variable_names();
        let is_head = |variable| clause.head.contains(&Term::Variable(variable));
        for (variable, uses) in clause.variables().counts() {
            if uses == 1 && !is_head(variable) {
                names[usize::from(variable)] = "_".to_owned();
            }
        }
        Self { clause, names, implicit }
    }

    fn clause(&self, name: &str, width: usize) -> String {
        let head = self.call(name, &self.clause.head[usize::from(self.implicit)..]);
        let body = self.clause.ordered_body().into_iter().map(|it| self.literal(it)).collect_vec();
        let one_line = format!("{head} :- {}.", body.join(", "));
        match body.len() {
            0 => format!("{head}."),
            _ if one_line.len() <= width => one_line,
            _ => format!("{head} :-\n    {}.", body.join(",\n    ")),
        }
    }

    fn literal(&self, literal: &Literal) -> String {
        match literal {
            Literal::Is(atom) => self.atom(atom),
            Literal::Not(inner) => match &inner[..] {
                [Literal::Is(atom)] if atom.predicate.name() == "=" => {
                    atom.arguments.iter().map(|term| self.term(*term)).join(" \\= ")
                }
                [only] => format!("\\+ {}", self.literal(only)),
                _ => format!("\\+ ({})", inner.iter().map(|it| self.literal(it)).join(", ")),
            },
        }
    }

    fn atom(&self, Atom { predicate, arguments }: &Atom) -> String {
        let operators = match predicate.name() {
            "=" => Some(("=", "=")),
            "less" => Some(("<", ">")),
            "at_most" => Some(("=<", ">=")),
            _ => None,
        };
        match (operators.filter(|_| predicate.is_built_in()), &arguments[..]) {
            (Some((_, reversed)), [left @ Term::Constant(_), right]) => {
                format!("{} {reversed} {}", self.term(*right), self.term(*left))
            }
            (Some((operator, _)), [left, right]) => {
                format!("{} {operator} {}", self.term(*left), self.term(*right))
            }
            _ => {
                let own_position = arguments.first() == self.clause.head.first();
                let omitted = self.implicit && predicate.takes_position() && own_position;
                self.call(predicate.name(), &arguments[usize::from(omitted)..])
            }
        }
    }

    fn call(&self, name: &str, arguments: &[Term]) -> String {
        if arguments.is_empty() {
            return name.to_owned();
        }
        format!("{name}({})", arguments.iter().map(|term| self.term(*term)).join(", "))
    }

    fn term(&self, term: Term) -> String {
        match term {
            Term::Variable(variable) => self.names[usize::from(variable)].clone(),
            Term::Constant(constant) => constant.to_string(),
            Term::Square(file, rank) => self.call("square", &[file.into(), rank.into()]),
        }
    }
}

/// Whether the clause reads back the same with its position left out.
fn can_omit_position(clause: &Clause) -> bool {
    let Some(position) = clause.head.first() else { return false };
    let uses = || clause.atoms().filter(|atom| atom.arguments.contains(position));
    let unambiguous = |atom: &Atom| {
        let shorter = lookup(atom.predicate.name(), atom.predicate.arity() - 1);
        shorter.is_none() && !atom.arguments[1..].contains(position)
    };
    uses().all(unambiguous) && uses().any(|atom| atom.predicate.is_implicit())
}

/// Its clauses, one after the other.
impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let implicit = self.is_implicit() && self.clauses().iter().all(can_omit_position);
        let text = |clause| Printer::new(clause, implicit).clause(self.name(), LINE_WIDTH);
        f.write_str(&self.clauses().iter().map(text).join("\n"))
    }
}
