//! `stratagem chess`.

mod ablation;
mod eval;
mod examples;
mod explain;
mod generate;
mod learn;
mod matching;
mod options;
mod profile;
mod tables;
mod teach;
mod uci;

use std::path::Path;

use stratagem::chess::measure::LearnedFrom;

use super::context::Context;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Take positions from games or puzzles
    Examples(Box<examples::Args>),
    /// List the moves that rules suggest in positions
    Match(Box<matching::Args>),
    /// Score rules against the moves played
    Eval(Box<eval::Args>),
    /// Print distinct rules from a bias
    Generate(Box<generate::Args>),
    /// Learn a playbook or scorecard from games, a theme from puzzles, or a concept from labelled moves
    Learn(Box<learn::Args>),
    /// Put rules into English, for a position, a game or a player
    Explain(Box<explain::Args>),
    /// Find the habits and mistakes that set a player apart from their peers
    Profile(Box<profile::Args>),
    /// Teach a concept by answering questions about positions
    Teach(Box<teach::Args>),
    /// Compare vocabularies and pruning bounds
    Ablation(Box<ablation::Args>),
    /// Play a playbook or scorecard as a UCI engine
    Uci(Box<uci::Args>),
}

pub fn run(command: Command, context: &Context) -> anyhow::Result<()> {
    match command {
        Command::Examples(args) => examples::run(*args, context),
        Command::Match(args) => matching::run(*args, context),
        Command::Eval(args) => eval::run(*args, context),
        Command::Generate(args) => generate::run(*args, context),
        Command::Learn(args) => learn::run(*args, context),
        Command::Explain(args) => explain::run(*args, context),
        Command::Profile(args) => profile::run(*args, context),
        Command::Teach(args) => teach::run(*args, context),
        Command::Ablation(args) => ablation::run(*args, context),
        Command::Uci(args) => uci::run(*args, context),
    }
}

/// The games that the rules in the file `rules` were learned from, if that is known.
fn learned_from(rules: &Path) -> anyhow::Result<Option<LearnedFrom>> {
    Ok(LearnedFrom::of_named(rules)?)
}
