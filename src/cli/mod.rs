//! Argument parsing and printing.

mod chess;
mod context;
mod doctor;
mod microrts;
mod report;
mod run_folder;
mod signals;
mod study;
pub mod sweep;
mod tables;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use stratagem::chess::input::ReadError;
use stratagem::chess::learn::LearnError;
use stratagem::chess::measure::EvalError;
use stratagem::chess::profile::ProfileError;
use stratagem::microrts::arena::ArenaError;
use stratagem::microrts::space::SpaceError;
use stratagem::microrts::synth::SynthError;
use stratagem::note;
use stratagem::runs::sweep::Program;

use context::{Context, GlobalOptions};

/// The exit status that clap also gives.
const BAD_USAGE: u8 = 2;

/// Finds short, readable game strategies with answer set programming
#[derive(Debug, Parser)]
#[command(name = "stratagem", version)]
struct Cli {
    #[command(flatten)]
    options: GlobalOptions,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play, score and synthesise MicroRTS scripts
    #[command(subcommand)]
    Microrts(microrts::Command),
    /// Match, score, learn and explain chess rules
    #[command(subcommand)]
    Chess(chess::Command),
    /// Run a command over many settings, here or on Slurm
    Sweep(sweep::Args),
    /// Write a page about a run, a tournament or a sweep
    Report(report::Args),
    /// Make and analyse a study of how readable scripts are
    Study(study::Args),
    /// Say what is installed, and how to get the rest
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs a command line, and gives its exit status. `program` starts another like it, unless the
/// running binary does.
pub fn main(words: impl IntoIterator<Item = OsString>, program: Option<Program>) -> u8 {
    let cli = Cli::parse_from(words);
    match Context::new(cli.options, program).and_then(|context| run(cli.command, &context)) {
        Ok(()) => 0,
        // The reader of our output, such as `head`, has all it wants.
        Err(error) if error.is::<context::OutputClosed>() => 0,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => usage.format(&mut Cli::command()).exit(),
            Err(error) => {
                note!("error: {error:#}");
                let is_usage = error.downcast_ref().is_some_and(ArenaError::is_bad_usage)
                    || error.downcast_ref().is_some_and(SynthError::is_bad_usage)
                    || error.downcast_ref().is_some_and(SpaceError::is_bad_usage)
                    || error.downcast_ref().is_some_and(ReadError::is_bad_usage)
                    || error.downcast_ref().is_some_and(ProfileError::is_bad_usage)
                    || error.downcast_ref().is_some_and(LearnError::is_bad_usage)
                    || error.downcast_ref().is_some_and(EvalError::is_bad_usage);
                if is_usage { BAD_USAGE } else { 1 }
            }
        },
    }
}

fn run(command: Command, context: &Context) -> anyhow::Result<()> {
    match command {
        Command::Microrts(command) => microrts::run(command, context),
        Command::Chess(command) => chess::run(command, context),
        Command::Sweep(args) => sweep::run(args, context),
        Command::Report(args) => report::run(args, context),
        Command::Study(args) => study::run(args, context),
        Command::Doctor(args) => doctor::run(args, context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "stratagem", &mut script);
            context::to_stdout(&script)
        }
    }
}
