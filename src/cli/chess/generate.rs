//! `stratagem chess generate`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use stratagem::budget::StopReason;
use stratagem::chess::learn::{GenerateOptions, RuleSpace, SpaceOptions, generate};
use stratagem::note;

use crate::cli::context::{Context, parse_time};

/// What widens and narrows a bias.
#[derive(Debug, clap::Args)]
pub struct SpaceFiles {
    /// A file of rules or taught concepts, which the bias may then use as predicates; may be repeated
    #[arg(long, value_name = "FILE.pl")]
    pub background: Vec<PathBuf>,
    /// A clingo file of constraints that every rule obeys; may be repeated
    #[arg(long, value_name = "FILE.lp")]
    pub constraints: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many rules
    #[arg(short, long = "count", value_name = "N", default_value_t = 10)]
    n: u64,
    /// A bias file, or a built-in bias: playbook, theme, 2023 or 2022
    #[arg(long, value_name = "FILE", default_value = "2023")]
    bias: PathBuf,
    #[command(flatten)]
    files: SpaceFiles,
    /// Seeds the choice of rules
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop after this long
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Print the bias, to start your own from
    #[arg(long, conflicts_with = "program")]
    show_bias: bool,
    /// Print the clingo program instead of solving it
    #[arg(long)]
    program: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let SpaceFiles { background, constraints } = args.files;
    let space = SpaceOptions { bias: Some(args.bias), background, constraints };
    let options = GenerateOptions { count: args.n, seed: args.seed, time: args.time, space };
    if args.show_bias {
        let bias = options.bias()?;
        return context.print(&json!({ "bias": bias.text() }), || bias.text());
    }
    if args.program {
        let budget = context.budget(args.time, None)?;
        let program = RuleSpace::new(&options.bias()?, &budget)?.program().to_string();
        return context.print(&json!({ "program": program }), || &program);
    }
    let (mut printed, mut output) = (0, Ok(()));
    let stopped = generate(&options, context.interrupt()?, |generated| {
        output = context.print(&generated, || &generated.rule);
        printed += 1;
        if output.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    output?;
    match stopped? {
        StopReason::CountLimit => {}
        StopReason::SpaceExhausted => note!("The space holds only {printed} rules."),
        reason => note!("Stopped after {printed} rules because {reason}."),
    }
    Ok(())
}
