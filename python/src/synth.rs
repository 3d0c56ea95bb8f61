//! Generating and synthesising scripts, with our optimisers or one in Python.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use stratagem::budget::{Budget, optional_time};
use stratagem::microrts::space::{ScriptSpace, SpaceOptions};
use stratagem::microrts::synth::{Event, Optimiser, OptimiserError, SynthOptions, Task, Told};
use stratagem::note;

use crate::call::{Caller, PERIOD, long, long_with_caller};
use crate::json::{options, text};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct GenerateOptions {
    count: u64,
    seed: u64,
    #[serde(with = "optional_time")]
    time: Option<Duration>,
    #[serde(flatten)]
    space: SpaceOptions,
}

#[pyfunction]
pub fn generate(py: Python, keywords: &str) -> PyResult<Vec<String>> {
    let GenerateOptions { count, seed, time, space } = options(keywords)?;
    long(py, Some(1), move |interrupt| {
        let budget = Budget::new(time, Some(count)).interrupted_by(interrupt);
        let mut scripts = Vec::new();
        ScriptSpace::within(&space.read(None)?, &budget)?.generate_within(seed, &budget, |it| {
            scripts.push(it.to_string());
            ControlFlow::Continue(())
        })?;
        Ok(scripts)
    })
}

/// The result, and the folder. `optimiser` is a name, and a function that handles the protocol's lines.
#[pyfunction]
pub fn synth(
    py: Python,
    optimiser: Option<(String, Py<PyAny>)>,
    jobs: Option<i64>,
    keywords: &str,
) -> PyResult<(String, PathBuf)> {
    let options: SynthOptions = options(keywords)?;
    long_with_caller(py, jobs, move |interrupt, caller| {
        let mut optimiser =
            optimiser.map(|(name, handle)| PythonOptimiser { name, handle: handle.into(), caller });
        let on_event = |event: Event| match event {
            Event::StartChanged { used, .. } => note!("A start is outside the space; using {used}"),
            Event::NoReferee(reason) => note!("The result is unrefereed: {reason}"),
            _ => {}
        };
        let found = options.run(interrupt, optimiser.as_mut().map(|it| it as _), on_event)?;
        Ok((text(&found), found.folder))
    })
}

/// It runs on the thread that called `synth`, where Ctrl-C reaches it.
struct PythonOptimiser {
    name: String,
    handle: Arc<Py<PyAny>>,
    caller: Caller,
}

impl PythonOptimiser {
    fn send(&self, message: Value) -> mpsc::Receiver<Vec<String>> {
        let (handle, line) = (self.handle.clone(), message.to_string());
        let (reply, scripts) = mpsc::channel();
        self.caller.run(move |py| {
            let asked: Option<_> = handle.call1(py, (line,))?.extract(py)?;
            reply.send(asked.unwrap_or_default()).ok();
            Ok(())
        });
        scripts
    }
}

impl Optimiser for PythonOptimiser {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn start(&mut self, task: &Task) -> Result<(), OptimiserError> {
        self.send(json!({"type": "start", "task": task}));
        Ok(())
    }

    fn ask(&mut self, budget: &Budget) -> Result<Vec<String>, OptimiserError> {
        let scripts = self.send(json!({"type": "ask"}));
        while budget.expired().is_none() {
            match scripts.recv_timeout(PERIOD) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return Ok(answer?),
            }
        }
        Ok(Vec::new())
    }

    fn tell(&mut self, results: &[Told]) -> Result<(), OptimiserError> {
        self.send(json!({"type": "tell", "results": results}));
        Ok(())
    }
}
