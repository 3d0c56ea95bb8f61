//! What may be in a user's part of a program.

use std::collections::HashSet;

use itertools::Itertools;

use crate::source::{Diagnostic, Source};

/// How deep brackets may nest in a user's file. clingo recurses on terms.
const MAX_NESTING: usize = 100;
/// The longest statement in a user's file, in bytes. A chain of operators nests too.
const MAX_STATEMENT_BYTES: usize = 16_000;

/// Where the integrity constraints of a user's file start. Refuses what no such file may hold.
pub fn constraint_starts(source: &Source) -> Result<Vec<usize>, Diagnostic> {
    let (mut starts, mut depth, mut statement) = (Vec::new(), 0, None);
    let mut tokens = tokens(source.text());
    while let Some(token) = tokens.next() {
        let span = source.span_of(token);
        if statement.is_none() && token == ":-" {
            starts.push(span.start);
        }
        let length = span.start - *statement.get_or_insert(span.start);
        let refuse = |problem: String, remedy| Err(source.error(span, problem, remedy));
        match token {
            _ if token.starts_with("#script") || token.starts_with("#include") => {
                let problem = format!("`{token}` is not allowed here");
                return refuse(problem, "put plain rules in this file itself");
            }
            "#program" if !tokens.clone().take(2).eq(["base", "."]) => {
                let problem = "only the part `base` is grounded, so this one would be ignored";
                return refuse(problem.to_owned(), "delete this line to have its rules apply");
            }
            "(" | "{" if depth == MAX_NESTING => {
                let problem = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                return refuse(problem, "use simpler terms");
            }
            _ if length > MAX_STATEMENT_BYTES => {
                let problem =
                    format!("a statement is over the limit of {MAX_STATEMENT_BYTES} bytes");
                return refuse(problem, "split it into several");
            }
            "(" | "{" => depth += 1,
            ")" | "}" => depth = depth.saturating_sub(1),
            "." | "]" => statement = None,
            _ => {}
        }
    }
    Ok(starts)
}

/// Refuses the statements that a file of hard constraints could not have obeyed, and constants
/// that would replace a name in the encodings and facts `ours`.
pub fn check_constraints<'a>(
    source: &Source,
    ours: impl Iterator<Item = &'a str>,
) -> Result<(), Diagnostic> {
    let (mut names, mut settable) = (HashSet::new(), HashSet::new());
    for (before, token, after) in ours.flat_map(|text| tokens(text).tuple_windows()) {
        if before == "#const" {
            settable.insert(token);
        } else if after != "(" && after != "/" {
            names.insert(token);
        }
    }
    for (token, next) in tokens(source.text()).chain([""]).tuple_windows() {
        let (problem, remedy) = match token {
            ":~" | "#minimize" | "#minimise" | "#maximize" | "#maximise" => (
                format!("`{token}` would be ignored: the search sets the objective itself"),
                "state a bound as a hard constraint, or derive `feature(F)` for the model to weigh",
            ),
            "#heuristic" | "#project" | "#show" | "#theory" => (
                format!("`{token}` would have no effect on the strategies"),
                "delete this statement",
            ),
            "#const" if names.contains(next) && !settable.contains(next) => (
                format!("this would replace `{next}` in the built-in encoding too"),
                "give the constant another name",
            ),
            _ => continue,
        };
        return Err(source.error(source.span_of(token), problem, remedy));
    }
    Ok(())
}

/// The tokens of `text`, without spaces and comments.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let all = std::iter::from_fn(move || {
        let token;
        (token, text) = (!text.is_empty()).then(|| text.split_at(token_length(text)))?;
        Some(token)
    });
    all.filter(|token| {
        !token.starts_with(|c: char| c.is_whitespace() || c == '%') && !token.starts_with("#!")
    })
}

/// The length of the comment, string, directive, name, operator or character that `rest` starts with.
fn token_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let line_end = |from: usize| rest[from..].find('\n').map_or(rest.len(), |end| from + end);
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_'".contains(byte);
    match bytes {
        [b'%', b'*', ..] => {
            let (mut at, mut open) = (2, 1);
            while open > 0 && at < bytes.len() {
                (at, open) = match bytes[at..] {
                    [b'*', b'%', ..] => (at + 2, open - 1),
                    [b'%', b'*', ..] => (at + 2, open + 1),
                    [b'%', ..] => (line_end(at), open),
                    _ => (at + 1, open),
                };
            }
            at
        }
        [b'%', ..] | [b'#', b'!', ..] => line_end(0),
        [b'"', ..] => {
            let mut at = 1;
            loop {
                match bytes[at..] {
                    [b'"', ..] => break at + 1,
                    [b'\\', b'"' | b'\\' | b'n', ..] => at += 2,
                    // To clingo this is no string: it reports the quote and reads on after it.
                    [] | [b'\\' | b'\n', ..] => break 1,
                    _ => at += 1,
                }
            }
        }
        [b'#', ..] => 1 + bytes[1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count(),
        [b'.', b'.', ..] | [b':', b'-' | b'~', ..] => 2,
        [first, ..] if is_in_name(first) => bytes.iter().take_while(|it| is_in_name(it)).count(),
        _ => rest.ceil_char_boundary(1),
    }
}
