//! `stratagem microrts generate`.

use std::num::NonZeroU64;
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
    count: NonZeroU64,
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
    let budget = context.budget(args.time, Some(args.count.get()))?;
    let space = ScriptSpace::within(&args.space.options().read(None)?, &budget)?;
    if args.program {
        let program = space.space().program().to_string();
        return context.print(&json!({ "program": program }), || &program);
    }
    let mut output = Ok(());
    space.generate_within(args.seed, &budget, |script| {
        output = context
            .print(&json!({ "script": script, "instructions": script.instructions() }), || &script);
        if output.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    output
}
