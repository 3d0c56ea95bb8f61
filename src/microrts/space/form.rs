//! The calls that a grammar allows, checked against the script language.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cfg::{Item, Rules, Token};
use super::{Encoding, Function};
use crate::solver::Term;
use crate::source::{Diagnostic, Source, closest};

/// The most values that one argument may range over.
const MAX_VALUES: usize = 1_000;

/// A function with a set of values for each parameter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    pub function: &'static Function,
    pub values: Vec<BTreeSet<Term>>,
    pub takes_u: bool,
}

/// A value, and where the grammar gives it.
type Value<'a> = (String, Token<'a>);

impl Form {
    pub fn check(
        (source, rules): (&Source, &Rules),
        encoding: &dyn Encoding,
        name: Token,
        given: &[Vec<Item>],
    ) -> Result<Self, Diagnostic> {
        let functions = encoding.functions();
        let function = Function::among(functions, name).ok_or_else(|| {
            let names = || functions.iter().map(|function| function.name);
            let remedy = match closest(name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("write one of {}", names().join(", ")),
            };
            source.error(source.span_of(name), format!("unknown function `{name}`"), remedy)
        })?;
        let is_u = |last: &Vec<Item>| matches!(last[..], [Item::Word("u" | "U")]);
        let takes_u = function.may_take_u && given.last().is_some_and(is_u);
        let arguments = &given[..given.len() - usize::from(takes_u)];
        if arguments.len() != function.parameters.len() {
            let with_u = if function.may_take_u { ", with or without `u`" } else { "" };
            let remedy =
                format!("write `{name}({})`{with_u}", function.parameters.iter().join(", "));
            return Err(source.error(source.span_of(name), "wrong number of arguments", remedy));
        }
        let values = function.parameters.iter().zip(arguments).map(|(parameter, items)| {
            let listed = list_values(source, rules, items)?.into_iter();
            let read = listed.map(|(word, token)| {
                encoding.value(function, *parameter, &word).map_err(|allowed| {
                    let problem = format!("`{word}` cannot be the {parameter} of `{name}`");
                    source.error(source.span_of(token), problem, format!("write {allowed}"))
                })
            });
            read.collect()
        });
        Ok(Self { function, values: values.try_collect()?, takes_u })
    }
}

fn list_values<'a>(
    source: &Source,
    rules: &Rules<'a>,
    argument: &[Item<'a>],
) -> Result<Vec<Value<'a>>, Diagnostic> {
    let error = |token: Token, problem: &str, remedy: &str| {
        source.error(source.span_of(token), problem, remedy)
    };
    let (mut values, mut opened) = (Vec::new(), BTreeSet::new());
    let mut pending: Vec<_> = argument.iter().collect();
    while let Some(item) = pending.pop() {
        match *item {
            Item::Word(name) if rules.contains_key(name) => {
                for alternative in rules[name].iter().filter(|_| !opened.contains(name)) {
                    let [single] = alternative.as_slice() else {
                        let remedy = "give each of its alternatives one value or range";
                        return Err(error(name, "this rule does not list values", remedy));
                    };
                    pending.push(single);
                }
                opened.insert(name);
            }
            Item::Word(value) => values.push((value.to_owned(), value)),
            Item::Range(from, to) => {
                let bounds = from.parse::<u32>().ok().zip(to.parse::<u32>().ok());
                let (low, high) = bounds
                    .filter(|(low, high)| low <= high)
                    .ok_or_else(|| error(from, "this is not a range", "write it as `1..10`"))?;
                values.extend((low..=high).take(MAX_VALUES + 1).map(|n| (n.to_string(), from)));
            }
            Item::Call(name, _) => {
                return Err(error(name, "a call cannot be an argument", "list values instead"));
            }
        }
        if values.len() > MAX_VALUES {
            let problem = format!("an argument has more than the limit of {MAX_VALUES} values");
            return Err(error(item.first_token(), &problem, "narrow it"));
        }
    }
    if values.is_empty() {
        return Err(error(argument[0].first_token(), "this rule lists no value", "add one"));
    }
    Ok(values)
}
