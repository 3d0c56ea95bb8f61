//! `stratagem microrts generate`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use serde_json::json;
use stratagem::microrts::space::ScriptSpace;

use super::space_options::SpaceOptions;
use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many scripts to print
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroUsize,
    /// The same seed gives the same scripts
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print the space as one program for stock clingo, in place of scripts
    #[arg(long)]
    program: bool,
    #[command(flatten)]
    space: SpaceOptions,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let space = ScriptSpace::new(&args.space.read()?)?;
    if args.program {
        let program = space.space().program().to_string();
        return context.print(&json!({ "program": program }), || &program);
    }
    let (mut printed, mut output) = (0, Ok(()));
    space.generate(args.seed, |script, _| {
        output = context
            .print(&json!({ "script": script, "instructions": script.instructions() }), || &script);
        printed += 1;
        if output.is_ok() && printed < args.count.get() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    output?;
    if printed < args.count.get() {
        stratagem::note!("The space has only {printed} scripts.");
    }
    Ok(())
}
