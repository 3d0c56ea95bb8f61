//! A sweep's settings, checked by the parser of the command that they are for.

use std::sync::{Mutex, PoisonError};

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, Command, CommandFactory};
use itertools::Itertools;
use serde_json::Value;
use stratagem::runs::sweep::{Refusal, Settings, setting_text};
use stratagem::source::closest;

use crate::cli::Cli;

/// Options that the sweep gives to every trial itself.
const RESERVED: [&str; 3] = ["out", "json", "help"];

/// The command line's parser, as a [`Checker`](stratagem::runs::sweep::Checker).
pub fn checker() -> impl Fn(&str, &Settings) -> Result<Vec<String>, Refusal> + Sync {
    let mut root = Cli::command();
    root.build();
    let root = Mutex::new(root);
    move |name, settings| {
        let mut root = root.lock().unwrap_or_else(PoisonError::into_inner);
        let command = name.split(' ').try_fold(&mut *root, Command::find_subcommand_mut);
        check(command.expect("the commands that can be swept exist"), name, settings)
    }
}

fn check(command: &mut Command, name: &str, settings: &Settings) -> Result<Vec<String>, Refusal> {
    let (mut words, mut positional) = (Vec::new(), Vec::new());
    for (option, value) in settings {
        let argument = find(command, name, option)?;
        match argument.get_long() {
            Some(long) => words.extend(spell(argument, long, value)),
            None => positional.push((argument.get_index(), texts(value))),
        }
    }
    if !positional.is_empty() {
        words.push("--".to_owned());
        words.extend(positional.into_iter().sorted().flat_map(|(_, values)| values));
    }
    let line = std::iter::once(name).chain(words.iter().map(String::as_str));
    match command.try_get_matches_from_mut(line) {
        Ok(_) => Ok(words),
        Err(error) => Err(refusal(command, name, &error)),
    }
}

/// What a sweep file calls an argument: its long option, or a positional argument's name.
fn key(argument: &Arg) -> String {
    argument.get_long().unwrap_or(argument.get_id().as_str()).replace('_', "-")
}

fn find<'a>(command: &'a Command, name: &str, option: &str) -> Result<&'a Arg, Refusal> {
    let refuse = |problem, remedy| Refusal { option: Some(option.to_owned()), problem, remedy };
    if RESERVED.contains(&option) {
        let problem = format!("a sweep file cannot set `{option}`");
        return Err(refuse(problem, "give it to `sweep run` instead".to_owned()));
    }
    let is_called = |argument: &&Arg| {
        key(argument) == option || argument.get_all_aliases().is_some_and(|a| a.contains(&option))
    };
    command.get_arguments().find(is_called).ok_or_else(|| {
        let keys = command.get_arguments().map(key);
        let keys = keys.filter(|key| !RESERVED.contains(&key.as_str())).collect_vec();
        let remedy = match closest(option, keys.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("its options are {}", keys.join(", ")),
        };
        refuse(format!("`{name}` has no option `{option}`"), remedy)
    })
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(setting_text).collect(),
        single => vec![setting_text(single)],
    }
}

/// `=` keeps a value that starts with a dash from being taken for an option.
fn spell(argument: &Arg, long: &str, value: &Value) -> Vec<String> {
    match (argument.get_action(), value) {
        (ArgAction::SetTrue | ArgAction::SetFalse, Value::Bool(given)) => {
            given.then(|| format!("--{long}")).into_iter().collect()
        }
        (ArgAction::Append, _) => texts(value).iter().map(|v| format!("--{long}={v}")).collect(),
        _ => vec![format!("--{long}={}", setting_text(value))],
    }
}

fn refusal(command: &Command, name: &str, error: &clap::Error) -> Refusal {
    let at_fault = match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(shown)) => Some(shown),
        Some(ContextValue::Strings(shown)) => shown.first(),
        _ => None,
    };
    let option = command.get_arguments().find(|a| Some(&a.to_string()) == at_fault).map(key);
    let message = error.to_string();
    let first_paragraph = message.trim_start_matches("error: ").split("\n\n").next();
    let problem = first_paragraph.unwrap_or_default().split_whitespace().join(" ");
    let remedy = match (&option, error.kind()) {
        (Some(option), clap::error::ErrorKind::MissingRequiredArgument) => {
            format!("set `{option}` under [fixed] or [grid]")
        }
        _ => format!("see `stratagem {name} --help`"),
    };
    Refusal { option, problem, remedy }
}
