//! `stratagem microrts prior`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use stratagem::microrts::script::LanguageName;
use stratagem::microrts::synth::PriorOptions;
use stratagem::output;

use crate::cli::context::{Context, one_of, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, ignore_case = true, default_value_t, value_parser = one_of::<LanguageName>())]
    language: LanguageName,
    /// How many generated maps to search
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=1_000))]
    maps: u64,
    /// The games of one map's self-play
    #[arg(long, value_name = "N", default_value_t = 18_000)]
    games: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop playing after this long, and fit on the games so far
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The file to write, for `synth --model`
    #[arg(short, long, value_name = "FILE.lp")]
    output: PathBuf,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let Args { language, maps, games, seed, time, output } = args;
    let prior = PriorOptions { language, maps, games, seed }.fit(&context.budget(time, None)?)?;
    output::write(&output, prior)?;
    context.print(&json!({ "prior": output }), || format!("The prior is {}.", output.display()))
}
