//! An optimiser that is a program of its own, and speaks JSON lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use serde::Deserialize;
use serde_json::{Value, json};
use wait_timeout::ChildExt;

use super::{Optimiser, OptimiserError, Task, Told};
use crate::budget::Budget;
use crate::child::Tethered;

const MAX_LINE_BYTES: u64 = 16 << 20;
/// How often the budget is looked at while the program thinks.
const POLL: Duration = Duration::from_millis(20);
/// How long the program has to end once its input is closed.
const FAREWELL: Duration = Duration::from_millis(500);

pub struct ProgramOptimiser {
    command: String,
    running: Option<Running>,
}

/// Threads do the reading and writing, so that a stuck program cannot outlast a deadline.
struct Running {
    child: Tethered,
    input: Sender<Value>,
    output: Receiver<io::Result<String>>,
}

#[derive(Deserialize)]
struct Answer {
    scripts: Vec<String>,
}

impl ProgramOptimiser {
    /// `command` is split into words as a shell would, and is started with the run.
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), running: None }
    }

    fn send(&self, message: Value) -> Result<&Running, OptimiserError> {
        let running = self.running.as_ref().ok_or("it has not been started")?;
        // If it has ended, the next `ask` says so.
        running.input.send(message).ok();
        Ok(running)
    }
}

impl Optimiser for ProgramOptimiser {
    fn name(&self) -> String {
        self.command.clone()
    }

    fn start(&mut self, task: &Task) -> Result<(), OptimiserError> {
        let words = shlex::split(&self.command).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or("its command is empty or has an open quote")?;
        let mut command = Command::new(program);
        let spawned =
            Tethered::spawn(command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut child = spawned.map_err(|error| format!("cannot start `{program}`: {error}"))?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let ((input, to_write), (read, output)) = (mpsc::channel::<Value>(), mpsc::sync_channel(1));
        thread::spawn(move || {
            to_write.iter().try_for_each(|it| stdin.write_all(format!("{it}\n").as_bytes()))
        });
        thread::spawn(move || {
            loop {
                let mut line = String::new();
                let length = stdout.by_ref().take(MAX_LINE_BYTES).read_line(&mut line);
                if matches!(length, Ok(0)) || read.send(length.map(|_| line)).is_err() {
                    break;
                }
            }
        });
        self.running = Some(Running { child, input, output });
        self.send(json!({ "type": "start", "task": task })).map(drop)
    }

    fn ask(&mut self, budget: &Budget) -> Result<Vec<String>, OptimiserError> {
        let running = self.send(json!({ "type": "ask" }))?;
        while budget.expired().is_none() {
            let line = match running.output.recv_timeout(POLL) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("`{}` ended without answering", self.command).into());
                }
            };
            if !line.trim().is_empty() {
                let answer = serde_json::from_str::<Answer>(&line).map_err(|error| {
                    let remedy =
                        r#"answer each ask with one line {"scripts": […]}, and log to stderr"#;
                    format!("`{}` wrote `{:.200}` ({error}); {remedy}", self.command, line.trim())
                });
                return Ok(answer?.scripts);
            }
        }
        Ok(Vec::new())
    }

    fn tell(&mut self, results: &[Told]) -> Result<(), OptimiserError> {
        self.send(json!({ "type": "tell", "results": results })).map(drop)
    }
}

impl Drop for ProgramOptimiser {
    fn drop(&mut self) {
        if let Some(Running { mut child, input, .. }) = self.running.take() {
            drop(input);
            child.wait_timeout(FAREWELL).ok();
        }
    }
}
