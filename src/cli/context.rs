//! What every command shares: the global options, output and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rustix::fs::{FileType, Stat, fstat};
use rustix::io::Errno;
use serde::Serialize;
use stratagem::budget::Budget;
pub use stratagem::budget::parse_time;
use stratagem::runs::sweep::Program;
use strum::VariantNames;

use super::signals::interrupt_on_signals;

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
    /// How this process was started, unless it is the binary.
    program: Option<Program>,
}

impl Context {
    /// Sizes rayon's global pool, which is how `--jobs` reaches the library.
    pub fn new(options: GlobalOptions, program: Option<Program>) -> anyhow::Result<Self> {
        if let Some(jobs) = options.jobs {
            rayon::ThreadPoolBuilder::new().num_threads(jobs.get().into()).build_global()?;
        }
        Ok(Self { json: options.json, program })
    }

    /// How to start this command line again.
    pub fn program(&self) -> io::Result<Program> {
        let binary = || Ok(Program { path: std::env::current_exe()?, arguments: Vec::new() });
        self.program.clone().map_or_else(binary, Ok)
    }

    /// Prints one result on stdout: `value` on one line with `--json`, else what `text` gives.
    pub fn print<T: Display>(
        &self,
        value: &impl Serialize,
        text: impl FnOnce() -> T,
    ) -> anyhow::Result<()> {
        let line = if self.json { serde_json::to_string(value)? } else { text().to_string() };
        to_stdout(format!("{}\n", line.trim_end()).as_bytes())
    }

    /// For a long command that keeps its own budget; see [`budget`](Self::budget).
    pub fn interrupt(&self) -> anyhow::Result<stratagem::budget::Interrupt> {
        Ok(interrupt_on_signals()?)
    }

    /// The budget of a long command. From here on Ctrl-C, SIGTERM or a closed terminal asks the
    /// command to stop and keep its results, and a second Ctrl-C exits at once. Call it once.
    pub fn budget(&self, time: Option<Duration>, count: Option<u64>) -> anyhow::Result<Budget> {
        Ok(Budget::new(time, count).interrupted_by(self.interrupt()?))
    }
}

/// Writes `bytes` at once. It fails with [`OutputClosed`] if nobody reads them, so save first.
pub fn to_stdout(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(|error| {
        let is_device = |status: Stat| FileType::from_raw_mode(status.st_mode).is_char_device();
        match Errno::from_io_error(&error) {
            Some(Errno::PIPE) => OutputClosed.into(),
            // A terminal that has hung up.
            Some(Errno::IO) if fstat(&stdout).is_ok_and(is_device) => OutputClosed.into(),
            _ => anyhow::Error::new(error).context("cannot write to stdout"),
        }
    })
}

/// An error that exits with status 2, for misuse that clap cannot see.
pub fn bad_usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).into()
}

/// The parser of an option that names a variant of `T`.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
