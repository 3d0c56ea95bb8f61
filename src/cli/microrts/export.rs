//! `stratagem microrts export`.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use itertools::Itertools;
use serde_json::json;
use stratagem::microrts::arena::{Arena, NamedMap};
use stratagem::microrts::export::{ClassName, ExportedBot};
use stratagem::microrts::script::Script;
use stratagem::output;

use super::options::EngineOption;
use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text, a script file or a run folder; with --for or --per-map, for all other maps
    script: String,
    /// The bot's full class name, such as org.example.MyBot
    #[arg(long, value_name = "NAME")]
    class: ClassName,
    /// The jar to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Play this script on this map; may be repeated
    #[arg(long = "for", num_args = 2, value_names = ["MAP", "SCRIPT"])]
    for_map: Vec<String>,
    /// A folder of scripts, each named after its map, as in basesWorkers8x8A.txt
    #[arg(long, value_name = "DIR")]
    per_map: Option<PathBuf>,
    /// Where to look for maps [default: the engine's maps/]
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOption,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let fallback = Script::from_text_or_file(&args.script)?;
    let find = |map: &str| NamedMap::find(map, args.maps.as_deref());
    let mut own = Vec::new();
    for (map, script) in args.for_map.iter().tuples() {
        own.push((find(map)?, Script::from_text_or_file(script)?));
    }
    for path in args.per_map.iter().map(|folder| Script::paths_in(folder)).flatten_ok() {
        let path = path?;
        let map =
            find(&map_name(&path)).with_context(|| format!("{} names no map", path.display()))?;
        own.push((map, Script::load(&path)?));
    }
    output::check(&args.output)?;

    let mut bot = ExportedBot::new(args.class.clone(), fallback.clone());
    own.iter().try_for_each(|(map, script)| bot.add(map, script.clone()))?;
    output::write(&args.output, bot.jar(&Arena::new(args.engine.bridge()))?)?;

    let player = format!("{}:{}", args.output.display(), args.class);
    let maps = own.iter().map(|(map, script)| json!({"map": map.name, "script": script}));
    let result = json!({
        "class": args.class.to_string(), "output": args.output, "player": player,
        "script": fallback, "instructions": fallback.instructions(), "maps": maps.collect_vec(),
    });
    context.print(&result, || {
        let scripts = match own.iter().map(|(map, _)| &map.name).join(", ") {
            maps if maps.is_empty() => "one script for every map".to_owned(),
            maps => format!("a script for each of {maps}, and one for other maps"),
        };
        format!("Wrote {}, with {scripts}.\nAs a player it is {player}", args.output.display())
    })
}

fn map_name(script: &Path) -> String {
    let name = if script.is_dir() { script.file_name() } else { script.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
