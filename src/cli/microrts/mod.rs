//! `stratagem microrts`.

mod convert;
mod eval;
mod exploit;
mod export;
mod generate;
pub mod options;
mod play;
mod prior;
mod replay;
mod setup;
mod space_options;
mod synth;
mod tournament;

use super::context::Context;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Get the Java engine, its maps and the competition bots
    Setup(Box<setup::Args>),
    /// Print distinct, varied scripts from a grammar
    Generate(Box<generate::Args>),
    /// Search for a short script that wins on a map
    Synth(Box<synth::Args>),
    /// Search for what beats a given script, and see how soon it is found
    Exploit(Box<exploit::Args>),
    /// Fit the linear model's starting weights, across generated maps
    Prior(Box<prior::Args>),
    /// Play one game, or a batch of games
    Play(Box<play::Args>),
    /// Score a script against opponents
    Eval(Box<eval::Args>),
    /// Play a round robin or a gauntlet
    Tournament(Box<tournament::Args>),
    /// Rewrite a script in another notation, or in English
    Convert(Box<convert::Args>),
    /// Write a script as a Java bot for MicroRTS's own tournaments
    Export(Box<export::Args>),
    /// Save a game as a page to step through, or as the engine's trace
    Replay(Box<replay::Args>),
}

pub fn run(command: Command, context: &Context) -> anyhow::Result<()> {
    match command {
        Command::Setup(args) => setup::run(*args, context),
        Command::Generate(args) => generate::run(*args, context),
        Command::Synth(args) => synth::run(*args, context),
        Command::Exploit(args) => exploit::run(*args, context),
        Command::Prior(args) => prior::run(*args, context),
        Command::Play(args) => play::run(*args, context),
        Command::Eval(args) => eval::run(*args, context),
        Command::Tournament(args) => tournament::run(*args, context),
        Command::Convert(args) => convert::run(*args, context),
        Command::Export(args) => export::run(*args, context),
        Command::Replay(args) => replay::run(*args, context),
    }
}
