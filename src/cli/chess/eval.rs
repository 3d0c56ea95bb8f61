//! `stratagem chess eval`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use stratagem::chess::input::InputOptions;
use stratagem::chess::measure::{EvalFigures, EvalOptions, evaluate};

use super::options::{BaselineOptions, EngineOptions, GameOptions, WeakEngineOptions};
use super::tables;
use crate::cli::context::{Context, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones
    rules: PathBuf,
    /// Score each clause as a rule of its own
    #[arg(long)]
    by_clause: bool,
    /// Score the rules as definitions of this theme, on the puzzles that `chess learn` would take
    #[arg(long, visible_alias = "concept")]
    theme: Option<String>,
    /// Score the rules as definitions of a concept, on your own labelled moves, as in `chess learn`
    #[arg(
        long,
        num_args = 1..,
        value_name = "FILE",
        conflicts_with_all = ["games", "puzzles", "baseline", "min_elo", "max_elo", "player", "min_ply", "max_ply", "per_game"]
    )]
    examples: Vec<PathBuf>,
    /// Leave out divergence, and so need no engine
    #[arg(long, conflicts_with = "weak")]
    no_engine: bool,
    /// Also measure divergence under the weak engine; any --weak-* option implies it
    #[arg(long)]
    weak: bool,
    /// The time for everything; the figures then stand on what was read and scored in it
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Keep the result in this run folder, for `stratagem report`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    weak_engine: WeakEngineOptions,
    #[command(flatten)]
    baseline: BaselineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let options = EvalOptions {
        rules: args.rules,
        by_clause: args.by_clause,
        theme: args.theme,
        no_engine: args.no_engine,
        weak: args.weak,
        time: args.time,
        out: args.out,
        input: InputOptions { examples: args.examples, ..(&args.input).into() },
        engine: args.engine.plain(),
        weak_engine: args.weak_engine.plain(),
        baseline: args.baseline.plain(),
    };
    let figures = evaluate(&options, context.interrupt()?)?.figures;
    context.print(&figures, || match &figures {
        EvalFigures::Theme(figures) => tables::theme(figures),
        EvalFigures::Moves(it) => {
            tables::evaluation(&it.evaluation)
                + &it.weak.as_ref().map(tables::scores).unwrap_or_default()
        }
    })
}
