//! Named hard constraints, and which of them clash.

use std::fmt::Write;
use std::ops::ControlFlow;

use serde::Serialize;

use super::SearchError;
use crate::solver::{Literal, Outcome, Program, Query, Solver, Term};
use crate::source::{Diagnostic, Source};

const HEADER: &str = "% @hard(";
/// The effort spent on deciding whether any strategy exists.
const CONFLICTS: u32 = 200_000;
/// The effort between two looks at the budget.
const CONFLICTS_AT_ONCE: u32 = 2_000;

/// A hard constraint: rules that derive `violation(name)`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Constraint {
    /// A constant, or `"FILE:LINE"` for a user's plain integrity constraint.
    pub name: Term,
    pub explanation: String,
}

/// Adds users' files to `program`, naming each plain integrity constraint after its place.
/// Returns those, and every constraint with a `% @hard(name) Sentence.` header.
pub fn gather(
    mut program: Program,
    users: &[Source],
) -> Result<(Program, Vec<Constraint>), Diagnostic> {
    let mut constraints = Vec::new();
    for source in users {
        let lines: Vec<_> = source.text().lines().collect();
        program = program.with_user_constraints(source.clone(), |line| {
            let name = Term::string(&format!("{}:{line}", source.name()));
            constraints.push(Constraint { name, explanation: lines[line - 1].trim().to_owned() });
            Some(format!("violation({name}) "))
        })?;
    }
    for source in program.sources() {
        constraints.extend(Constraint::declared_in(source)?);
    }
    Ok((program, constraints))
}

impl Constraint {
    /// Those with a header in `source`.
    pub(crate) fn declared_in(source: &Source) -> Result<Vec<Self>, Diagnostic> {
        let read = |line| {
            read_header(line).ok_or_else(|| {
                let remedy = "write it as `% @hard(lower_case_name) One sentence.`";
                source.error(source.span_of(line), "malformed constraint header", remedy)
            })
        };
        let lines = source.text().lines().map(str::trim);
        lines.filter(|line| line.starts_with("% @hard")).map(read).collect()
    }
}

fn read_header(line: &str) -> Option<Constraint> {
    let (name, sentence) = line.strip_prefix(HEADER)?.split_once(')')?;
    Some(Constraint { name: name.parse().ok()?, explanation: sentence.trim().to_owned() })
}

/// Whether there is a model in which `assume` holds.
pub fn is_satisfiable(solver: &mut Solver, assume: &[Literal]) -> Result<bool, SearchError> {
    let query = Query { assume, conflicts: Some(CONFLICTS_AT_ONCE), ..Query::default() };
    for _ in 0..CONFLICTS / CONFLICTS_AT_ONCE {
        match solver.solve(&query, |_| ControlFlow::Break(()))? {
            Outcome::Stopped => return Ok(true),
            Outcome::Exhausted => return Ok(false),
            Outcome::OutOfConflicts => solver.program().check_budget()?,
        }
    }
    Err(SearchError::TooHard)
}

/// A set of constraints that leaves no model, while any smaller part of it leaves some.
/// `unenforced` derives the violations without forbidding them.
pub fn find_clash(
    unenforced: &Program,
    known: &[Constraint],
) -> Result<Vec<Constraint>, SearchError> {
    let mut solver = unenforced.ground_guarded()?;
    let lifted: Vec<_> =
        solver.atoms("lifted", 1)?.iter().map(|(atom, _)| atom.arguments()).collect();
    let mut clash = solver.atoms("violation", 1)?;
    clash.retain(|(atom, _)| !lifted.contains(&atom.arguments()));
    let mut next = 0;
    while next < clash.len() {
        let left_out = clash.remove(next);
        let obeyed: Vec<_> = clash.iter().map(|(_, violated)| !*violated).collect();
        if is_satisfiable(&mut solver, &obeyed)? {
            clash.insert(next, left_out);
            next += 1;
        }
    }
    let describe = |name: Term| {
        let listed = known.iter().find(|constraint| constraint.name == name).cloned();
        listed.unwrap_or(Constraint { name, explanation: "(it has no header)".into() })
    };
    Ok(clash.iter().map(|(atom, _)| describe(atom.arguments()[0])).collect())
}

pub fn describe_clash(clash: &[Constraint]) -> String {
    let mut text = String::from(match clash.len() {
        0 => return "none fits the size limit and any facts in your files; raise the limit".into(),
        1 => "this constraint rules out every one",
        _ => "these constraints clash",
    });
    for Constraint { name, explanation } in clash {
        let _ = write!(text, "\n  {}  {explanation}", name.as_string().unwrap_or(name.name()));
    }
    text + "\nDrop one. To switch off a named one, put `lifted(NAME).` in a constraints file."
}
