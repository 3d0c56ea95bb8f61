//! `stratagem microrts replay`.

use std::path::{Path, PathBuf};

use serde_json::json;
use stratagem::budget::Interrupt;
use stratagem::microrts::arena::Entrant;
use stratagem::output;
use stratagem::report::Replay;

use super::options::{BackendOptions, MapOptions};
use crate::cli::context::{Context, bad_usage};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Player 0: script text, a script file, a bot's name, or JAR:CLASS
    p0: String,
    /// Player 1
    p1: String,
    /// FILE.html for a page, FILE.xml for the engine's trace [default: replay.html, numbered if taken]
    #[arg(long, short, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    options: BackendOptions,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let file = args.output.unwrap_or_else(unused_name);
    let save = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Replay::page,
        Some("xml") => Replay::trace,
        _ => return Err(bad_usage("end --output in .html for a page, or .xml for a trace")),
    };
    let players = [&Entrant::find(&args.p0)?, &Entrant::find(&args.p1)?];
    let options = args.options.with(&args.maps);
    let replay = Replay { map: &options.find_map()?, players, rules: options.rules()? };
    output::check(&file)?;
    let (played, text) = save(&replay, &options.arena(Interrupt::default()))?;
    output::write(&file, text)?;
    let winner = played.outcome.winner.map_or(-1, |side| side as i8);
    let result = json!({"winner": winner, "cycles": played.outcome.cycles, "file": file});
    context.print(&result, || format!("{}\nWrote {}", replay.outcome(&played), file.display()))
}

fn unused_name() -> PathBuf {
    let numbered = (2_u64..).map(|number| format!("replay-{number}.html"));
    let mut names = std::iter::once("replay.html".to_owned()).chain(numbered);
    names.find(|name| !Path::new(name).exists()).unwrap_or_default().into()
}
