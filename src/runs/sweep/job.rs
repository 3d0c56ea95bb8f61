//! Running one trial as a child process. It writes only in the trial's own folder.

use std::fs::{self, File};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use wait_timeout::ChildExt;

use super::measure::flatten;
use super::{Settings, State, SweepError, Trial};
use crate::budget::{Budget, StopReason};
use crate::child::Tethered;
use crate::runs::RunError;
use crate::runs::files::{if_present, load_json, save_json};
use crate::runs::folder::Lock;
use crate::runs::view::{LOCK, is_locked};
use crate::source::FileError;

const OUTCOME: &str = "outcome.json";
const STDOUT: &str = "stdout.txt";
const STDERR: &str = "stderr.txt";

/// How often a waiting sweep looks for a request to stop.
const POLL: Duration = Duration::from_millis(100);

/// The most lines of a failed trial's last words that are shown.
const ERROR_LINES: usize = 12;

/// How to start Stratagem's command line: the binary, or an interpreter with its arguments.
#[derive(Debug, Clone)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

/// A trial, with all that it takes to start it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub trial: Trial,
    pub command: String,
    pub arguments: Vec<String>,
    pub directory: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Result(Settings),
    Error(String),
}

impl Trial {
    /// The trial's folder within the folder of its `sweep`.
    pub fn folder(&self, sweep: &Path) -> PathBuf {
        sweep.join("trials").join(&self.id)
    }

    /// The run folder of the trial's command.
    pub fn run_folder(&self, sweep: &Path) -> PathBuf {
        self.folder(sweep).join("run")
    }

    pub(super) fn state(&self, sweep: &Path) -> Result<State, RunError> {
        let folder = self.folder(sweep);
        Ok(match load_json(&folder.join(OUTCOME)) {
            Ok(Some(Outcome::Result(result))) => State::Done(result),
            Ok(Some(Outcome::Error(message))) => State::Failed(message),
            // The command's own folder can give a torn outcome again.
            Ok(None) | Err(RunError::Damaged { .. }) => {
                if is_locked(&folder.join(LOCK)) {
                    State::Running
                } else {
                    State::Waiting
                }
            }
            Err(error) => return Err(error),
        })
    }
}

impl Job {
    /// Runs or resumes the trial in the sweep at the absolute path `sweep`, until `stop` expires.
    pub fn run(&self, program: &Program, sweep: &Path, stop: &Budget) -> Result<State, SweepError> {
        let folder = self.trial.folder(sweep);
        fs::create_dir_all(&folder).map_err(FileError::writing(&folder))?;
        let Some(_lock) = wait_for_lock(&folder, stop)? else { return Ok(State::Waiting) };
        if let done @ State::Done(_) = self.trial.state(sweep)? {
            return Ok(done);
        }
        let outcome_file = folder.join(OUTCOME);
        if_present(fs::remove_file(&outcome_file)).map_err(FileError::writing(&outcome_file))?;
        let mut command = self.command(program, sweep)?;
        let status = Tethered::spawn(&mut command).and_then(|child| wait(child, stop));
        let status = status.map_err(|cause| SweepError::Process {
            program: program.path.clone(),
            directory: self.directory.clone(),
            cause,
        })?;
        match read_outcome(&folder, status, stop)? {
            Some(outcome) => save_json(&outcome_file, &outcome)?,
            None => return Ok(State::Waiting),
        }
        Ok(self.trial.state(sweep)?)
    }

    fn command(&self, program: &Program, sweep: &Path) -> Result<Command, FileError> {
        let create = |name| {
            let path = self.trial.folder(sweep).join(name);
            File::create(&path).map_err(FileError::writing(&path))
        };
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        command.args(self.command.split(' ')).args(["--json", "--out"]);
        command.arg(self.trial.run_folder(sweep)).args(&self.arguments);
        command.current_dir(&self.directory);
        command.stdin(Stdio::null()).stdout(create(STDOUT)?).stderr(create(STDERR)?);
        Ok(command)
    }
}

/// Another process, such as a Slurm task that is being cancelled, may still have the trial.
fn wait_for_lock(folder: &Path, stop: &Budget) -> Result<Option<Lock>, RunError> {
    while stop.expired().is_none() {
        match Lock::take(folder) {
            Err(RunError::Locked(_)) => {}
            taken => return taken.map(Some),
        }
    }
    Ok(None)
}

fn wait(mut child: Tethered, stop: &Budget) -> io::Result<ExitStatus> {
    while stop.expired().is_none() {
        if let Some(status) = child.wait_timeout(POLL)? {
            return Ok(status);
        }
    }
    child.ask_to_stop()?;
    child.wait()
}

/// `None` if the command was asked to stop, and so has more to do.
fn read_outcome(
    folder: &Path,
    status: ExitStatus,
    stop: &Budget,
) -> Result<Option<Outcome>, FileError> {
    let read = |name| {
        let path = folder.join(name);
        let bytes = fs::read(&path).map_err(FileError::reading(&path))?;
        Ok::<_, FileError>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let result = serde_json::from_str::<Settings>(&read(STDOUT)?).ok();
    let reason = result.as_ref().and_then(|result| result.get("stop_reason"));
    let interrupted = reason == Some(&json!(StopReason::Interrupted))
        || matches!(status.signal(), Some(libc::SIGINT | libc::SIGTERM));
    Ok(match result {
        _ if interrupted => None,
        Some(result) if status.success() => Some(Outcome::Result(flatten(result))),
        _ if stop.expired().is_some() => None,
        _ => Some(Outcome::Error(last_words(&read(STDERR)?, status))),
    })
}

fn last_words(stderr: &str, status: ExitStatus) -> String {
    let lines: Vec<&str> = stderr.lines().collect();
    match lines.iter().rposition(|line| line.starts_with("error: ") || line.contains("panicked")) {
        Some(start) => {
            let message = lines[start..lines.len().min(start + ERROR_LINES)].join("\n");
            message.trim_start_matches("error: ").trim_end().to_owned()
        }
        None => format!("it ended without a result ({status})"),
    }
}
