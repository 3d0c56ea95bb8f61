//! What can go wrong with a sweep as a whole.

use std::io;
use std::path::PathBuf;

use crate::microrts::synth::SynthError;
use crate::runs::RunError;
use crate::source::{Diagnostic, FileError};

/// A sweep cannot go on. A trial that fails is a [`State`](super::State), not one of these.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Input(#[from] Diagnostic),
    #[error("{} holds no sweep; give the folder that `sweep run` printed", .0.display())]
    NotASweep(PathBuf),
    #[error(
        "{file} has changed since the sweep in {} read it; put it back, or give another --out",
        folder.display()
    )]
    InputChanged { file: String, folder: PathBuf },
    #[error("the trial `{trial}` is not a valid command: {problem}")]
    Refused { trial: String, problem: String },
    #[error("no result has a number called `{metric}`; set `metric` to one of: {}", known.join(", "))]
    UnknownMetric { metric: String, known: Vec<String> },
    #[error("cannot run {} in {}: {cause}", program.display(), directory.display())]
    Process { program: PathBuf, directory: PathBuf, cause: io::Error },
    #[error(
        "{failed} of {trials} trials failed; running again retries them. The first error: {first}"
    )]
    TrialsFailed { failed: usize, trials: usize, first: String },
    #[error("only the trials of `microrts synth` have scripts to play against each other")]
    NoScripts,
    #[error(transparent)]
    CrossPlay(#[from] Box<SynthError>),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot run `{program}` ({cause}); use --slurm on a login node of a Slurm cluster")]
    NoSlurm { program: &'static str, cause: io::Error },
    #[error("`{program}` failed: {message}\nCheck the [slurm] table, then submit again")]
    Slurm { program: &'static str, message: String },
    #[error("{} lists no task {task}; submit the sweep again", batch.display())]
    NoSuchTask { batch: PathBuf, task: usize },
}
