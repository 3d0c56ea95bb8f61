//! Parsed clauses to predicates: resolves names, and refuses recursion and heads that disagree.

use indexmap::IndexMap;

use super::parse::{Condition, ParsedClause, Tree};
use super::predicate::{head_type, head_types};
use super::typing::{CheckedClause, check_clause};
use super::{Clause, CompileError, Predicate, Term, Type};
use crate::source::{Diagnostic, Source};

/// How long a chain of rules that call rules may be.
const MAX_CALL_DEPTH: usize = 32;

/// The predicates that `clauses` define, in order of first appearance. They may call `known` ones,
/// and take the place of those with the same name and number of arguments.
pub(super) fn check(
    source: &Source,
    clauses: &[ParsedClause],
    known: &[Predicate],
) -> Result<Vec<Predicate>, Diagnostic> {
    let mut groups = IndexMap::<_, Group>::new();
    for clause in clauses {
        let group = groups.entry(clause.head.name).or_default();
        let arity = group.clauses.first().unwrap_or(&clause).head.arguments.len();
        if clause.head.arguments.len() != arity {
            let problem =
                format!("the first clause of `{}` has {arity} arguments", clause.head.name);
            let remedy = "give all its clauses the same number, or use another name";
            return Err(source.error(clause.head.span.clone(), problem, remedy));
        }
        group.clauses.push(clause);
    }
    let names = groups.keys().copied().collect();
    let mut checker = Checker { source, known, names, groups, callers: Vec::new() };
    (0..checker.groups.len()).map(|index| checker.predicate(index)).collect()
}

/// The clauses of one name.
#[derive(Default)]
struct Group<'a> {
    clauses: Vec<&'a ParsedClause<'a>>,
    checked: Option<Predicate>,
    /// The longest chain of calls below it.
    depth: usize,
}

struct Checker<'a> {
    source: &'a Source,
    known: &'a [Predicate],
    names: Vec<&'a str>,
    groups: IndexMap<&'a str, Group<'a>>,
    /// The groups being checked, outermost first.
    callers: Vec<usize>,
}

impl<'a> Checker<'a> {
    fn predicate(&mut self, index: usize) -> Result<Predicate, Diagnostic> {
        if let Some(checked) = &self.groups[index].checked {
            return Ok(checked.clone());
        }
        let clauses = self.groups[index].clauses.clone();
        self.callers.push(index);
        let mut helpers = Vec::new();
        for call in clauses.iter().flat_map(|clause| calls(&clause.body)) {
            helpers.extend(self.helper(call, index)?);
        }
        self.callers.pop();
        let known = Known { helpers: &helpers, others: self.known, names: &self.names };
        let predicate = define(self.source, &clauses, &known)?;
        self.groups[index].checked = Some(predicate.clone());
        Ok(predicate)
    }

    /// The file's own predicate that `call` may mean.
    fn helper(&mut self, call: &Tree, caller: usize) -> Result<Option<Predicate>, Diagnostic> {
        let Some(index) = self.groups.get_index_of(call.name) else { return Ok(None) };
        let arity = call.arguments.len();
        let is_known = |it: &Predicate| {
            it.name() == call.name && it.arity() == arity + usize::from(it.is_implicit())
        };
        if self.groups[index].clauses[0].head.arguments.len() != arity
            && self.known.iter().any(is_known)
        {
            return Ok(None);
        }
        if let Some(start) = self.callers.iter().position(|caller| *caller == index) {
            let name = |index: &usize| self.names[*index];
            let cycle: Vec<_> = self.callers[start..].iter().chain([&index]).map(name).collect();
            let problem = format!("recursion is not supported: {}", cycle.join(" calls "));
            let remedy =
                "write the steps out, or rename the rule if you meant a built-in predicate";
            return Err(self.source.error(call.span.clone(), problem, remedy));
        }
        if self.callers.len() + self.groups[index].depth >= MAX_CALL_DEPTH {
            let problem = format!("rules call each other more than {MAX_CALL_DEPTH} deep");
            return Err(self.source.error(call.span.clone(), problem, "merge some of them"));
        }
        let helper = self.predicate(index)?;
        self.groups[caller].depth = self.groups[caller].depth.max(self.groups[index].depth + 1);
        Ok(Some(helper))
    }
}

/// The predicates that a clause may call.
pub(super) struct Known<'a> {
    pub helpers: &'a [Predicate],
    pub others: &'a [Predicate],
    /// More names to suggest for a misspelt one.
    pub names: &'a [&'a str],
}

pub(super) fn calls<'a, 'b>(conditions: &'b [Condition<'a>]) -> Vec<&'b Tree<'a>> {
    let of = |condition: &'b Condition<'a>| match condition {
        Condition::Call(call) => vec![call],
        Condition::Not(inner) => calls(inner),
    };
    conditions.iter().flat_map(of).collect()
}

/// The predicate that the clauses of one name define.
pub(super) fn define(
    source: &Source,
    parsed: &[&ParsedClause],
    known: &Known,
) -> Result<Predicate, Diagnostic> {
    let checked = parsed.iter().map(|clause| check_clause(source, clause, known));
    let (mut clauses, unwritten): (Vec<Clause>, Vec<Option<u8>>) = checked
        .map(|result| result.map(|CheckedClause { clause, position }| (clause, position)))
        .collect::<Result<_, _>>()?;
    let types = head_types(&clauses);
    let explicit = types.first() == Some(&Some(Type::Position));
    let implicit = !explicit && unwritten.iter().any(Option::is_some);
    for (clause, parsed) in clauses.iter().zip(parsed) {
        check_head(source, clause, &parsed.head, &types, explicit || implicit)?;
    }
    for (clause, unwritten) in clauses.iter_mut().zip(unwritten) {
        let position = Term::Variable(unwritten.unwrap_or(clause.names.len() as u8));
        if implicit {
            clause.head.insert(0, position);
        } else if unwritten.is_some() {
            clause.body.iter_mut().for_each(|literal| literal.replace(position, clause.head[0]));
        }
    }
    let head = &parsed[0].head;
    Predicate::from_clauses(head.name.to_owned(), clauses, implicit).map_err(|error| {
        let remedy = match error {
            CompileError::TooLarge => "split it into several smaller rules",
            _ => "give the position as the first argument of the head",
        };
        source.error(head.span.clone(), format!("`{}`: {error}", head.name), remedy)
    })
}

fn check_head(
    source: &Source,
    clause: &Clause,
    head: &Tree,
    types: &[Option<Type>],
    has_position: bool,
) -> Result<(), Diagnostic> {
    for (index, (argument, expected)) in head.arguments.iter().zip(types).enumerate() {
        let fail =
            |problem: String, remedy| Err(source.error(argument.span.clone(), problem, remedy));
        match (head_type(clause, index), *expected) {
            (_, None) => {
                let problem = format!("nothing shows what `{}` stands for", argument.name);
                return fail(problem, "use it in the body, or remove it from the head");
            }
            (Some(found), Some(expected)) if found != expected => {
                let (found, expected) = (found.described(), expected.described());
                let problem = format!("this is {found} here, but {expected} in an earlier clause");
                return fail(problem, "give all the clauses of a name the same arguments");
            }
            (_, Some(Type::Position)) if !has_position => {
                let problem = "the position must be the first argument".to_owned();
                return fail(problem, "a rule's head is `name(Position, Move)`");
            }
            _ => {}
        }
    }
    Ok(())
}
