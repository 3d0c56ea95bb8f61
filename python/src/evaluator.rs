//! Scoring one script after another. A call is over in a fraction of a millisecond, so little is
//! converted unless it is asked for.

use std::sync::Arc;

use itertools::Itertools;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;
use stratagem::budget::{Budget, Interrupt};
use stratagem::microrts::arena::{self, Entrant, EvaluatorOptions};

use crate::call::{long, quick};
use crate::json::{options, text};

#[pyclass(frozen, module = "stratagem._native")]
pub struct Evaluator {
    open: Arc<arena::Evaluator>,
    process: u32,
}

/// After a `fork`, the threads are gone and the JVMs are the parent's.
impl Drop for Evaluator {
    fn drop(&mut self) {
        if self.is_inherited() {
            std::mem::forget(self.open.clone());
        }
    }
}

#[pymethods]
impl Evaluator {
    #[new]
    fn new(py: Python, jobs: Option<i64>, keywords: &str) -> PyResult<Self> {
        let options: EvaluatorOptions = options(keywords)?;
        long(py, jobs, move |_| {
            let open = arena::Evaluator::new(&options, Interrupt::default())?.into();
            Ok(Self { open, process: std::process::id() })
        })
    }

    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    fn evaluate(&self, py: Python, script: &str) -> PyResult<Evaluation> {
        quick(py, |interrupt| {
            let budget = Budget::unlimited().interrupted_by(interrupt);
            Ok(Evaluation::new(self.open.evaluate(Entrant::find(script)?, &budget, || {})?))
        })
    }

    fn evaluate_all(&self, py: Python, scripts: Vec<String>) -> PyResult<Vec<Evaluation>> {
        let evaluator = self.open.clone();
        long(py, Some(1), move |interrupt| {
            let budget = Budget::unlimited().interrupted_by(interrupt);
            let evaluate =
                |entrant| Ok(Evaluation::new(evaluator.evaluate(entrant, &budget, || {})?));
            Entrant::find_set(&scripts)?.into_iter().map(evaluate).collect()
        })
    }
}

#[pyclass(frozen, module = "stratagem._native")]
pub struct Evaluation(arena::Evaluation);

impl Evaluation {
    fn new(evaluation: arena::Evaluation) -> Self {
        evaluation.note_forfeits();
        Self(evaluation)
    }
}

#[pymethods]
impl Evaluation {
    /// Puts the figures that make one flat row into `row`.
    fn fill(&self, py: Python, row: &Bound<PyDict>) -> PyResult<()> {
        let (all, standing) = (&self.0, &self.0.standing);
        row.set_item(intern!(py, "name"), &standing.name)?;
        row.set_item(intern!(py, "script"), all.script.as_ref().map(ToString::to_string))?;
        row.set_item(intern!(py, "instructions"), standing.instructions)?;
        row.set_item(intern!(py, "win_rate"), standing.win_rate)?;
        row.set_item(intern!(py, "score"), standing.score)?;
        row.set_item(intern!(py, "reward"), all.reward)?;
        row.set_item(intern!(py, "actions"), &all.actions)?;
        row.set_item(intern!(py, "games"), standing.games)?;
        row.set_item(intern!(py, "independent_games"), standing.independent_games)?;
        row.set_item(intern!(py, "wins"), standing.record.wins)?;
        row.set_item(intern!(py, "draws"), standing.record.draws)?;
        row.set_item(intern!(py, "losses"), standing.record.losses)
    }

    /// All that `microrts eval` gives, and `by_game`.
    fn details(&self) -> String {
        let mut details = json!(self.0);
        details["by_game"] = json!(self.0.games().collect_vec());
        text(&details)
    }
}
