//! Texts that may hold many scripts: one a line, or JSON records.

use itertools::Itertools;
use serde_json::Value;

use super::{Cursor, Script};
use crate::source::{Diagnostic, Source};

/// The keys under which a JSON record holds its script.
const SCRIPT_KEYS: [&str; 2] = ["script", "program"];

/// More distinct lines than anybody writes for one script without indenting any.
const MOST_FLAT_LINES: usize = 30;

/// A script among those of one text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    /// What tells it from the others: its record's `name` or `id`, or else its line or place.
    pub label: String,
    pub script: Script,
}

impl Script {
    /// Reads one script, or several: one a line, or JSON records with a `script` or `program`.
    pub fn parse_all(source: &Source) -> Result<Vec<Listed>, Diagnostic> {
        if Cursor::new(source).rest().starts_with(['{', '[']) {
            return records(source);
        }
        let lines = Some(unindented_lines(source)).filter(|it| it.len() > 1).unwrap_or_default();
        let alone: Vec<_> =
            lines.iter().map(|(_, line)| Self::parse(&Source::new(source.name(), line))).collect();
        let whole = Self::parse(source);
        let complete: Vec<_> = alone.iter().flatten().collect();
        let is_list = if complete.len() == lines.len() {
            lines.len() > 1 && (whole.is_err() || are_separate(&complete))
        } else {
            // A damaged line in a list is the fault to report.
            whole.is_err() && 2 * complete.len() > lines.len() && are_separate(&complete)
        };
        if !is_list {
            return Ok(vec![Listed { label: "1".to_owned(), script: whole? }]);
        }
        let listed = lines.into_iter().zip(alone).map(|((number, line), script)| match script {
            Ok(script) => Ok(Listed { label: number.to_string(), script }),
            Err(_) => Err(fault_in_line(source, number, line)),
        });
        listed.collect()
    }
}

/// The lines that hold code, with their numbers; none if one is indented more than another.
fn unindented_lines(source: &Source) -> Vec<(usize, &str)> {
    let has_code = |(_, line): &(usize, &str)| !Cursor::new(&Source::new("", line)).at_end();
    let lines: Vec<_> = (1..).zip(source.text().lines()).filter(has_code).collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_flat = lines.windows(2).all(|pair| indent(pair[0].1) == indent(pair[1].1));
    if is_flat { lines } else { Vec::new() }
}

/// Whether lines that are each a whole script are meant as so many scripts. One script in SynProS
/// is often written with a statement a line; one in the Microlanguage indents its loops.
fn are_separate(lines: &[&Script]) -> bool {
    let is_one_statement =
        |line: &Script| line.as_synpros().is_some_and(|it| it.statements.len() < 2);
    let statements = lines.iter().filter(|line| is_one_statement(line)).count();
    lines.len() > MOST_FLAT_LINES && lines.iter().all_unique() || 2 * statements <= lines.len()
}

/// The fault of a line that does not read, at its place in `source`.
fn fault_in_line(source: &Source, number: usize, line: &str) -> Diagnostic {
    let in_place = Source::new(source.name(), &("\n".repeat(number - 1) + line));
    Script::parse(&in_place).expect_err("empty lines mend nothing")
}

fn records(source: &Source) -> Result<Vec<Listed>, Diagnostic> {
    let remedy = r#"write one record a line, as in {"script": "harvest(1)"}"#;
    let mut listed = Vec::new();
    let mut cursor = Cursor::new(source);
    loop {
        let start = cursor;
        let fault = |problem: String, remedy: &str| start.error(problem, remedy);
        let mut values = serde_json::Deserializer::from_str(start.rest()).into_iter::<Value>();
        let Some(value) = values.next() else { break };
        let value = value
            .map_err(|error| fault(format!("this record is not JSON: {error} of it"), remedy))?;
        cursor.advance(values.byte_offset());
        for record in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
            let mut texts = SCRIPT_KEYS.iter().map(|key| &record[key]).chain([record]);
            let script = texts.find_map(Value::as_str).ok_or_else(|| {
                fault("this record has no `script` or `program`".to_owned(), remedy)
            })?;
            let script = script.parse().map_err(|error: Diagnostic| {
                fault(format!("in this record's script: {}", error.problem()), error.remedy())
            })?;
            let label = ["name", "id"].iter().find_map(|key| match &record[key] {
                Value::String(name) => Some(name.clone()),
                Value::Number(number) => Some(number.to_string()),
                _ => None,
            });
            listed.push(Listed { label: label.unwrap_or((listed.len() + 1).to_string()), script });
        }
    }
    if listed.is_empty() {
        return Err(source.error(0..1, "there is no script here", remedy));
    }
    Ok(listed)
}
