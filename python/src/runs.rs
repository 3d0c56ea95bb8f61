//! Sweeps, reports and the command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use stratagem::budget::{Budget, optional_time};
use stratagem::report::write_report;
use stratagem::runs::RunFolder;
use stratagem::runs::sweep::{Design, LocalOptions, Program, Settings, Sweep};
use stratagem::source::Source;

use crate::call::long;
use crate::cli::{self, sweep::checker};
use crate::json::{options, text};

/// `-P` keeps a trial from importing whatever lies beside the sweep file in place of the package.
fn program(python: PathBuf) -> Program {
    Program { path: python, arguments: ["-P", "-m", "stratagem"].map(String::from).into() }
}

#[pyfunction]
pub fn main(py: Python, python: PathBuf, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(words, Some(program(python))))
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SweepOptions {
    /// A sweep file, or else its content.
    file: Option<PathBuf>,
    design: Settings,
    out: Option<PathBuf>,
    #[serde(with = "optional_time")]
    time: Option<Duration>,
    fail_fast: bool,
    metric: Option<String>,
}

#[pyfunction]
pub fn sweep(py: Python, python: PathBuf, jobs: Option<i64>, keywords: &str) -> PyResult<String> {
    let SweepOptions { file, design, out, time, fail_fast, metric } = options(keywords)?;
    long(py, jobs, move |interrupt| {
        let (program, check) = (program(python), checker());
        let (design, usual_folder) = match file {
            Some(file) => Design::read(&file, &check)?,
            None => {
                let source = Source::new("sweep", &toml::to_string(&design)?);
                let design = Design::parse(&source, &std::env::current_dir()?, &check)?;
                (design, Path::new(RunFolder::DEFAULT_PARENT).join("sweep"))
            }
        };
        let sweep = Sweep::open(&out.unwrap_or(usual_folder), design, &program, &check)?;
        let budget = Budget::new(time, None).interrupted_by(interrupt);
        let cores = rayon::current_num_threads();
        let progress = sweep.run(&LocalOptions { cores, fail_fast, budget: budget.clone() })?;
        let conclusion = progress.conclude(metric.as_deref(), &budget)?;
        conclusion.status.check()?;
        Ok(text(&conclusion))
    })
}

#[pyfunction]
pub fn report(py: Python, folder: PathBuf) -> PyResult<String> {
    long(py, None, move |_| Ok(text(&write_report(&folder)?)))
}
