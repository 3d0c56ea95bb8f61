//! What every command shares: the global options, output and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU16;
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use stratagem::budget::{Budget, Interrupt};

#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalOptions {
    /// Print JSON on stdout; progress goes to stderr
    #[arg(long, global = true)]
    json: bool,
    /// How many cores to use [default: all]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroU16>,
}

#[derive(Debug, thiserror::Error)]
#[error("stdout was closed")]
pub struct OutputClosed;

pub struct Context {
    pub json: bool,
}

impl Context {
    /// Sizes rayon's global pool, which is how `--jobs` reaches the library.
    pub fn new(options: GlobalOptions) -> anyhow::Result<Self> {
        if let Some(jobs) = options.jobs {
            rayon::ThreadPoolBuilder::new().num_threads(jobs.get().into()).build_global()?;
        }
        Ok(Self { json: options.json })
    }

    /// Prints one result on stdout: `value` on one line with `--json`, else what `text` gives.
    pub fn print<T: Display>(
        &self,
        value: &impl Serialize,
        text: impl FnOnce() -> T,
    ) -> anyhow::Result<()> {
        let line = if self.json { serde_json::to_string(value)? } else { text().to_string() };
        writeln!(io::stdout(), "{}", line.trim_end()).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => OutputClosed.into(),
            _ => anyhow::Error::new(error).context("cannot write to stdout"),
        })
    }

    /// The budget of a long command. From here on the first Ctrl-C (or SIGTERM) asks the command
    /// to stop and keep its results, and a second one exits at once. Call it once.
    pub fn budget(&self, time: Option<Duration>, count: Option<u64>) -> anyhow::Result<Budget> {
        let interrupt = Interrupt::default();
        let raised = interrupt.clone();
        ctrlc::set_handler(move || {
            if raised.is_raised() {
                std::process::exit(1);
            }
            raised.raise();
        })?;
        Ok(Budget::new(time, count).interrupted_by(interrupt))
    }
}

/// An error that exits with status 2, for misuse that clap cannot see.
pub fn bad_usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).into()
}

/// Parses `--time`: `90s`, `10m`, `1h 30m`, or a bare number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}
