//! Chess rules.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use itertools::Itertools;
use pyo3::prelude::*;
use rayon::iter::ParallelIterator;
use stratagem::chess::Matches;
use stratagem::chess::input::{Watch, read_position_file, read_positions};
use stratagem::chess::learn::{GenerateOptions, LearnOptions, generate, learn};
use stratagem::chess::measure::{EvalOptions, evaluate};
use stratagem::chess::rules::{Position, RuleSet};
use stratagem::source::Source;

use crate::call::long;
use crate::json::{options, text};

#[derive(FromPyObject)]
pub enum Positions {
    Lines(Vec<String>),
    File(PathBuf),
}

impl Positions {
    fn read(self) -> anyhow::Result<Box<dyn Iterator<Item = anyhow::Result<Position>>>> {
        Ok(match self {
            Self::Lines(lines) => {
                let positions = read_positions(&Source::new("positions", &lines.join("\n")))?;
                Box::new(positions.into_iter().map(Ok))
            }
            Self::File(fen) if is_fen(&fen) => {
                return Self::Lines(vec![fen.display().to_string()]).read();
            }
            Self::File(path) => {
                let records = read_position_file(&path, &Watch::default());
                Box::new(records.map(|record| record?.map_err(|fault| anyhow!("{fault}"))))
            }
        })
    }
}

fn is_fen(given: &Path) -> bool {
    let text = given.to_string_lossy();
    let board = text.split_whitespace().next().unwrap_or_default();
    let is_board = board.split('/').count() == 8 && !board.contains('.');
    is_board && !given.exists()
}

#[pyfunction]
pub fn chess_match(
    py: Python,
    rules: PathBuf,
    positions: Positions,
    by_clause: bool,
    jobs: Option<i64>,
) -> PyResult<Vec<String>> {
    long(py, jobs, move |interrupt| {
        let rules = RuleSet::from_text_or_file(&rules)?;
        let (rules, mut rows) = (if by_clause { rules.by_clause() } else { rules }, Vec::new());
        for batch in &positions.read()?.chunks(Matches::batch_size(&rules)) {
            ensure!(!interrupt.is_raised(), "interrupted");
            rows.extend(Matches::in_each(&rules, batch.try_collect()?).iter().map(text));
        }
        Ok(rows)
    })
}

/// The figures, and a row for each position.
#[pyfunction]
pub fn chess_eval(py: Python, jobs: Option<i64>, keywords: &str) -> PyResult<(String, String)> {
    let options: EvalOptions = options(keywords)?;
    long(py, jobs, move |interrupt| {
        let outcome = evaluate(&options, interrupt.clone())?;
        let rows = outcome.by_position().map(|row| (!interrupt.is_raised()).then(|| text(&row)));
        let rows: Option<Vec<_>> = rows.collect();
        Ok((text(&outcome.figures), format!("[{}]", rows.unwrap_or_default().join(","))))
    })
}

#[pyfunction]
pub fn chess_learn(py: Python, jobs: Option<i64>, keywords: &str) -> PyResult<String> {
    let options: LearnOptions = options(keywords)?;
    long(py, jobs, move |interrupt| Ok(text(&learn(&options, interrupt, &|_| {})?)))
}

#[pyfunction]
pub fn chess_generate(py: Python, keywords: &str) -> PyResult<String> {
    let options: GenerateOptions = options(keywords)?;
    long(py, Some(1), move |interrupt| {
        let mut rules = Vec::new();
        generate(&options, interrupt, |rule| {
            rules.push(rule);
            ControlFlow::Continue(())
        })?;
        Ok(text(&rules))
    })
}
