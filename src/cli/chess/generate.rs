//! `stratagem chess generate`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use stratagem::chess::learn::{Bias, RuleSpace};
use stratagem::note;
use stratagem::source::Source;

use crate::cli::context::{Context, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many rules
    #[arg(short, long = "count", value_name = "N", default_value_t = 10)]
    n: u64,
    /// A bias file, or a built-in bias: playbook, theme, 2023 or 2022
    #[arg(long, value_name = "FILE", default_value = "2023")]
    bias: PathBuf,
    /// A clingo file of constraints on the rules; may be repeated
    #[arg(long, value_name = "FILE.lp")]
    constraints: Vec<PathBuf>,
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
    let bias = Bias::load(&args.bias)?;
    if args.show_bias {
        return context.print(&json!({ "bias": bias.text() }), || bias.text());
    }
    let constraints: Vec<_> =
        args.constraints.iter().map(|path| Source::read(path)).collect::<Result<_, _>>()?;
    let budget = context.budget(args.time, Some(args.n))?;
    let space = RuleSpace::new(&bias, &constraints, &budget)?;
    if args.program {
        let program = space.program().to_string();
        return context.print(&json!({ "program": program }), || &program);
    }
    let (mut printed, mut output) = (0, Ok(()));
    let generated = space.generate(args.seed, |rule| {
        if budget.exceeded(printed).is_none() {
            let clause = &rule.clauses()[0];
            let line = clause.to_prolog(rule.name());
            output = context.print(&json!({ "rule": line, "literals": clause.size() }), || &line);
            printed += 1;
        }
        if output.is_ok() && budget.exceeded(printed).is_none() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    output?;
    if printed == 0 || budget.expired().is_none() {
        generated?;
    }
    match budget.exceeded(printed) {
        _ if printed == args.n => {}
        Some(reason) => note!("Stopped after {printed} rules because {reason}."),
        None => note!("The space holds only {printed} rules."),
    }
    Ok(())
}
