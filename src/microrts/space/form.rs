//! The calls that a grammar allows, checked against the script language.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::call::{Call, FUNCTIONS, Function};
use super::cfg::{Item, Rules, Token};
use crate::microrts::synpros::{Command, Condition};
use crate::solver::Term;
use crate::source::{Diagnostic, Source, closest};

/// The most values that one argument may range over.
const MAX_VALUES: usize = 1_000;

/// A function with a set of values for each parameter.
#[derive(Debug, PartialEq, Eq)]
pub struct Form {
    pub function: &'static Function,
    pub values: Vec<BTreeSet<Term>>,
    pub takes_u: bool,
}

/// A value, and where the grammar gives it.
type Value<'a> = (String, Token<'a>);

impl Form {
    pub fn check(
        source: &Source,
        rules: &Rules,
        name: Token,
        arguments: &[Vec<Item>],
    ) -> Result<Self, Diagnostic> {
        let function = Function::named(name).ok_or_else(|| {
            let meant = closest(name, FUNCTIONS.iter().map(|function| function.name));
            let remedy = meant.map_or("use a SynProS command or condition".into(), |meant| {
                format!("did you mean `{meant}`?")
            });
            source.error(source.span_of(name), format!("unknown function `{name}`"), remedy)
        })?;
        let takes_u = matches!(arguments.last().map(Vec::as_slice), Some([Item::Word("u" | "U")]));
        let arguments = &arguments[..arguments.len() - usize::from(takes_u)];
        if arguments.len() != function.parameters.len() {
            let remedy = format!(
                "write `{name}({})`, with or without `u`",
                function.parameters.iter().join(", ")
            );
            return Err(source.error(source.span_of(name), "wrong number of arguments", remedy));
        }
        let listed: Vec<_> =
            arguments.iter().map(|items| list_values(source, rules, items)).try_collect()?;

        let mut values = vec![BTreeSet::new(); listed.len()];
        for (index, alternatives) in listed.iter().enumerate() {
            for value in alternatives {
                let mut sample: Vec<_> = listed.iter().map(|others| &others[0]).collect();
                sample[index] = value;
                values[index].insert(read_sample(source, function, &sample)?.arguments[index].1);
            }
        }
        Ok(Self { function, values, takes_u })
    }
}

/// Has the script parser judge one call, and points its complaint at the grammar.
fn read_sample(
    source: &Source,
    function: &Function,
    sample: &[&Value],
) -> Result<Call, Diagnostic> {
    let text = format!("{}({})", function.name, sample.iter().map(|(text, _)| text).join(","));
    let call = match function.is_condition {
        true => text.parse::<Condition>().map(|condition| Call::of(&condition)),
        false => text.parse::<Command>().map(|command| Call::of(&command)),
    };
    call.map_err(|error| {
        let (_, token) =
            sample.iter().find(|(text, _)| text == error.token()).unwrap_or(&sample[0]);
        source.error(source.span_of(token), error.problem(), error.remedy())
    })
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
