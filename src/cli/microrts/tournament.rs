//! `stratagem microrts tournament`.

pub mod tables;

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use stratagem::microrts::arena::TournamentOptions;
use stratagem::note;

use super::options::{BackendOptions, MapOptions};
use crate::cli::context::{Context, parse_time};
use crate::cli::run_folder::{OutOption, print_resume_hint};

#[derive(Debug, clap::Args)]
#[command(mut_arg("map", |map| map.num_args(1..)))]
pub struct Args {
    /// Scripts, files or folders of them, bots' names or JAR:CLASS, each with an optional NAME=
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Play a gauntlet: the players meet only these, and not each other
    #[arg(long, value_name = "A,B")]
    opponents: Vec<String>,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    rounds: RoundsOption,
    /// Stop after this long, and keep the games that have ended
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    options: BackendOptions,
    #[command(flatten)]
    out: OutOption,
}

#[derive(Debug, clap::Args)]
pub struct RoundsOption {
    /// How often each pair plays from each side on each map [default: 5 with a Java bot; else
    /// 16 if the units' IDs can change a game, and otherwise 1]
    #[arg(long, value_name = "N")]
    pub rounds: Option<NonZeroU32>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let options = TournamentOptions {
        players: args.players,
        opponents: args.opponents,
        rounds: args.rounds.rounds,
        time: args.time,
        out: args.out.given().map(Path::to_owned),
        game: args.options.with(&args.maps),
    };
    let result = options.run(context.interrupt()?)?;
    context.print(&result, || tables::standings(&result.standings, &result.maps))?;
    if result.games < result.scheduled {
        let (games, scheduled) = (result.games, result.scheduled);
        note!("Stopped after {games} of {scheduled} games: {}.", result.stop_reason);
        print_resume_hint(options.out.is_none().then_some(&result.folder));
    }
    Ok(())
}
