//! `stratagem microrts generate`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::json;
use stratagem::microrts::space::ScriptSpace;

use super::space_options::SpaceOptions;
use crate::cli::context::{Context, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many scripts to print
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroUsize,
    /// The same seed gives the same scripts
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop after this long
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Print the space as one program for stock clingo, in place of scripts
    #[arg(long)]
    program: bool,
    #[command(flatten)]
    space: SpaceOptions,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let budget = context.budget(args.time, None)?;
    let space = ScriptSpace::within(&args.space.options().read(None)?, &budget)?;
    if args.program {
        let program = space.space().program().to_string();
        return context.print(&json!({ "program": program }), || &program);
    }
    let (mut printed, mut output) = (0, Ok(()));
    space.generate(args.seed, |script, _| {
        output = context
            .print(&json!({ "script": script, "instructions": script.instructions() }), || &script);
        printed += 1;
        if output.is_ok() && printed < args.count.get() && budget.expired().is_none() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    output?;
    match budget.expired() {
        _ if printed == args.count.get() => {}
        Some(reason) => stratagem::note!("Stopped after {printed} scripts because {reason}."),
        None => stratagem::note!("The space has only {printed} scripts."),
    }
    Ok(())
}
