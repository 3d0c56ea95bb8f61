//! Checks the types and modes of one clause.

use std::ops::Range;

use itertools::Itertools;
use strum::VariantArray;

use super::check::{Known, calls};
use super::parse::{Condition, ParsedClause, Tree};
use super::vocabulary::equality;
use super::{Atom, Clause, Constant, Coordinate, Literal, Mode, Predicate, Term, Type};
use crate::source::{Diagnostic, Source, closest};

const MAX_VARIABLES: usize = 128;
const MAX_LITERALS: usize = 200;

pub(super) struct CheckedClause {
    pub clause: Clause,
    /// The variable that stands for the position, where some literal leaves it unwritten.
    pub position: Option<u8>,
}

pub(super) fn check_clause(
    source: &Source,
    parsed: &ParsedClause,
    known: &Known,
) -> Result<CheckedClause, Diagnostic> {
    let mut typing =
        Typing { source, known, variables: Vec::new(), position: None, paper_style: false };
    let calls = calls(&parsed.body);
    if let Some(extra) = calls.get(MAX_LITERALS) {
        let problem = format!("a clause may have at most {MAX_LITERALS} literals");
        return Err(source.error(extra.span.clone(), problem, "split it into several rules"));
    }
    typing.paper_style = calls.iter().any(|call| {
        typing.named(call.name).any(|it| it.is_implicit() && it.arity() == call.arguments.len() + 1)
    });
    let head = parsed.head.arguments.iter().map(|argument| typing.term(argument, None));
    let head: Vec<Term> = head.try_collect()?;
    // An equation takes its type from the other literals, wherever they stand.
    for call in calls.iter().filter(|call| call.name != "=") {
        typing.atom(call, false)?;
    }
    let body = typing.literals(&parsed.body)?;
    let given = head.iter().flat_map(|term| term.variables()).chain(typing.position).collect();
    typing.check_modes(&parsed.body, &body, given)?;
    let names = typing.variables.iter().map(|it| it.name.to_owned()).collect();
    Ok(CheckedClause { clause: Clause { head, body, names }, position: typing.position })
}

struct Variable<'a> {
    /// Empty for `_` and for an unwritten position.
    name: &'a str,
    first_seen: usize,
    kind: Option<Type>,
}

struct Typing<'a> {
    source: &'a Source,
    known: &'a Known<'a>,
    variables: Vec<Variable<'a>>,
    position: Option<u8>,
    /// The clause uses a predicate whose position is unwritten, so any literal may leave it out.
    paper_style: bool,
}

impl<'a> Typing<'a> {
    fn named(&self, name: &str) -> impl Iterator<Item = &'a Predicate> {
        let name = match name {
            "<" => "less",
            "=<" => "at_most",
            _ => name,
        };
        self.known.helpers.iter().chain(self.known.others).filter(move |it| it.name() == name)
    }

    fn literals(&mut self, conditions: &[Condition<'a>]) -> Result<Vec<Literal>, Diagnostic> {
        let literal = |condition: &Condition<'a>| match condition {
            Condition::Call(call) => self.atom(call, call.name == "=").map(Literal::Is),
            Condition::Not(inner) => self.literals(inner).map(Literal::Not),
        };
        conditions.iter().map(literal).collect()
    }

    fn atom(&mut self, call: &Tree<'a>, equation: bool) -> Result<Atom, Diagnostic> {
        let predicate = if equation { self.equality(call)? } else { self.resolve(call)? };
        let mut arguments = Vec::new();
        if predicate.arity() > call.arguments.len() {
            let unwritten = Tree { name: "_", arguments: Vec::new(), span: usize::MAX..usize::MAX };
            let position = self.variable(&unwritten, Some(Type::Position))?;
            arguments.push(Term::Variable(*self.position.insert(position)));
        }
        for (written, declared) in
            call.arguments.iter().zip(&predicate.arguments()[arguments.len()..])
        {
            let term = self.term(written, Some(declared.kind)).map_err(|mut error| {
                if !equation && error.remedy().is_empty() {
                    let remedy = format!("it is used as `{}`", predicate.signature());
                    error = self.source.error(call.span.clone(), error.problem(), remedy);
                } else if error.remedy().is_empty() {
                    let remedy = "compare two values of one type";
                    error = self.source.error(call.span.clone(), error.problem(), remedy);
                }
                error
            })?;
            arguments.push(term);
        }
        Ok(Atom { predicate, arguments })
    }

    fn equality(&mut self, call: &Tree<'a>) -> Result<Predicate, Diagnostic> {
        for side in &call.arguments {
            let kind = match self.term(side, None)? {
                Term::Variable(variable) => self.variables[usize::from(variable)].kind,
                Term::Constant(constant) => Some(constant.kind()),
                Term::Square(..) => Some(Type::Square),
            };
            if let Some(kind) = kind {
                return Ok(equality(kind));
            }
        }
        let problem = "nothing shows what is being compared";
        Err(self.source.error(call.span.clone(), problem, "use both sides in other literals too"))
    }

    fn resolve(&self, call: &Tree) -> Result<Predicate, Diagnostic> {
        let arity = call.arguments.len();
        let unwritten = |it: &&Predicate| it.takes_position() && it.arity() == arity + 1;
        let as_declared =
            |it: &&Predicate| it.arity() == arity || it.is_implicit() && unwritten(it);
        let found = (self.named(call.name).find(as_declared))
            .or_else(|| self.named(call.name).find(unwritten).filter(|_| self.paper_style));
        found.cloned().ok_or_else(|| {
            let forms = self
                .named(call.name)
                .map(|it| format!("`{}`", it.signature()))
                .unique()
                .join(" or ");
            let names = self.known.others.iter().map(Predicate::name);
            let (problem, remedy) = if !forms.is_empty() {
                (
                    format!("`{}` does not take {arity} arguments", call.name),
                    format!("write {forms}"),
                )
            } else {
                let remedy = match closest(call.name, names.chain(self.known.names.iter().copied()))
                {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "define it, or see `stratagem chess match --vocabulary`".to_owned(),
                };
                (format!("unknown predicate `{}/{arity}`", call.name), remedy)
            };
            self.source.error(call.span.clone(), problem, remedy)
        })
    }

    /// A mismatch of types comes without a remedy, which the literal around it supplies.
    fn term(&mut self, tree: &Tree<'a>, expected: Option<Type>) -> Result<Term, Diagnostic> {
        let (term, found) = match &tree.arguments[..] {
            [] if tree.is_variable() => return self.variable(tree, expected).map(Term::Variable),
            [] => {
                let constant = self.constant(tree, expected)?;
                (Term::Constant(constant), constant.kind())
            }
            [file, rank] if tree.name == "square" => {
                (Term::Square(self.coordinate(file)?, self.coordinate(rank)?), Type::Square)
            }
            _ => {
                let remedy = "an argument is a Variable, a constant or `square(File, Rank)`";
                return Err(self.source.error(tree.span.clone(), "unexpected term", remedy));
            }
        };
        self.agree(&tree.span, found, expected).map(|()| term)
    }

    fn agree(
        &self,
        span: &Range<usize>,
        found: Type,
        expected: Option<Type>,
    ) -> Result<(), Diagnostic> {
        let Some(expected) = expected.filter(|expected| *expected != found) else { return Ok(()) };
        let text = &self.source.text()[span.clone()];
        let problem = format!(
            "`{text}` is {}, but {} is needed here",
            found.described(),
            expected.described()
        );
        Err(self.source.error(span.clone(), problem, ""))
    }

    fn constant(&self, tree: &Tree, expected: Option<Type>) -> Result<Constant, Diagnostic> {
        let text: String = tree.name.split_whitespace().collect();
        Constant::parse(&text).ok_or_else(|| {
            let types = expected.as_ref().map_or(Type::VARIANTS, std::slice::from_ref);
            let all = types
                .iter()
                .flat_map(|kind| kind.constants())
                .map(|it| it.to_string())
                .collect_vec();
            let remedy = match closest(&text, all.iter().map(String::as_str)) {
                _ if text.parse::<f64>().is_ok() => "numbers run from -31 to 32".to_owned(),
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "a variable starts with a capital letter".to_owned(),
            };
            self.source.error(tree.span.clone(), format!("unknown constant `{text}`"), remedy)
        })
    }

    fn coordinate(&mut self, tree: &Tree<'a>) -> Result<Coordinate, Diagnostic> {
        let place = |symbols: &str| symbols.find(tree.name).filter(|_| tree.name.len() == 1);
        let number = place("12345678").or(place("abcdefgh"));
        let found = match number.and_then(|index| Constant::number(index as i32 + 1)) {
            _ if !tree.arguments.is_empty() => None,
            Some(number) => Some(Coordinate::Constant(number)),
            None if tree.is_variable() => {
                self.variable(tree, Some(Type::Number)).ok().map(Coordinate::Variable)
            }
            None => None,
        };
        let remedy = "write a number from 1 to 8, or a variable that stands for one";
        found.ok_or_else(|| {
            self.source.error(tree.span.clone(), "this is not a file or rank", remedy)
        })
    }

    fn variable(&mut self, tree: &Tree<'a>, expected: Option<Type>) -> Result<u8, Diagnostic> {
        let name = if tree.name == "_" { "" } else { tree.name };
        let same = |it: &Variable| {
            it.name == name && (!name.is_empty() || it.first_seen == tree.span.start)
        };
        let index = self.variables.iter().position(same).unwrap_or(self.variables.len());
        if index == MAX_VARIABLES {
            let problem = format!("a clause may have at most {MAX_VARIABLES} variables");
            return Err(self.source.error(
                tree.span.clone(),
                problem,
                "split it into several rules",
            ));
        }
        if index == self.variables.len() {
            self.variables.push(Variable { name, first_seen: tree.span.start, kind: None });
        }
        match self.variables[index].kind {
            Some(found) => self.agree(&tree.span, found, expected)?,
            None => self.variables[index].kind = expected,
        }
        Ok(index as u8)
    }

    /// Every input must get a value from the head or from a positive literal, in any order.
    fn check_modes(
        &self,
        conditions: &[Condition],
        literals: &[Literal],
        mut bound: Vec<u8>,
    ) -> Result<(), Diagnostic> {
        self.check_negation_order(conditions, literals, &bound)?;
        let mut waiting = (conditions.iter().zip(literals))
            .filter_map(|pair| match pair {
                (Condition::Call(call), Literal::Is(atom)) => Some((call, atom)),
                _ => None,
            })
            .collect_vec();
        while let Some(ready) = waiting.iter().position(|it| missing_input(it.1, &bound).is_none())
        {
            bound
                .extend(waiting.remove(ready).1.arguments.iter().flat_map(|term| term.variables()));
        }
        if let Some((call, atom)) = waiting.first() {
            let variable = missing_input(atom, &bound).expect("it is waiting");
            let problem = format!("`{}` has no value here", self.name(variable));
            let signature = atom.predicate.signature();
            let remedy =
                format!("bind it in another literal: `{signature}` needs each `+` argument");
            return Err(self.source.error(call.span.clone(), problem, remedy));
        }
        conditions.iter().zip(literals).try_for_each(|pair| match pair {
            (Condition::Not(conditions), Literal::Not(literals)) => {
                self.check_modes(conditions, literals, bound.clone())
            }
            _ => Ok(()),
        })
    }

    /// Prolog reads a negation differently before the literal that binds its variable.
    fn check_negation_order(
        &self,
        conditions: &[Condition],
        literals: &[Literal],
        given: &[u8],
    ) -> Result<(), Diagnostic> {
        let bound_by = |literals: &[Literal], variable| {
            let mut positive = literals.iter().filter(|it| matches!(it, Literal::Is(_)));
            positive.any(|literal| literal.variables().contains(&variable))
        };
        for (index, condition) in conditions.iter().enumerate() {
            let Condition::Not(inner) = condition else { continue };
            let (before, after) = literals.split_at(index);
            let is_late =
                |it: &u8| !given.contains(it) && !bound_by(before, *it) && bound_by(after, *it);
            if let Some(late) = literals[index].variables().find(is_late) {
                let problem = format!("`{}` has no value yet in this negation", self.name(late));
                let remedy = "move the negation after the literal that binds it";
                return Err(self.source.error(calls(inner)[0].span.clone(), problem, remedy));
            }
        }
        Ok(())
    }

    fn name(&self, variable: u8) -> &str {
        Some(self.variables[usize::from(variable)].name).filter(|it| !it.is_empty()).unwrap_or("_")
    }
}

fn missing_input(atom: &Atom, bound: &[u8]) -> Option<u8> {
    let unbound = |term: &Term| term.variables().find(|variable| !bound.contains(variable));
    let arguments = atom.arguments.iter().zip(atom.predicate.arguments());
    let mut inputs = arguments.filter(|(_, declared)| declared.mode == Mode::Input);
    let one_side_gives_the_other = atom.predicate.name() == "="
        && atom.predicate.arguments()[0].kind.is_finite()
        && atom.arguments.iter().any(|term| unbound(term).is_none());
    inputs.find_map(|(term, _)| unbound(term)).filter(|_| !one_side_gives_the_other)
}
