//! `stratagem chess profile`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use stratagem::chess::profile::{Outcome, Profile, ProfileOptions, profile};

use super::options::{EngineOptions, GameOptions};
use crate::cli::context::{Context, parse_time};
use crate::cli::run_folder::OutOption;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Compare with the players of these games [default: built-in Lichess players of the same rating]
    #[arg(long, num_args = 1.., value_name = "FILE")]
    peers: Vec<PathBuf>,
    /// Take only peers rated at least this
    #[arg(long, value_name = "ELO")]
    peer_min_elo: Option<u32>,
    /// Take only peers rated at most this
    #[arg(long, value_name = "ELO")]
    peer_max_elo: Option<u32>,
    /// Compare with the subject of an earlier profile, by its norms.json
    #[arg(long, value_name = "FILE")]
    norms: Option<PathBuf>,
    /// The Lichess rating that chooses the built-in peers [default: the median in the games]
    #[arg(long, value_name = "ELO")]
    rating: Option<u32>,
    /// Measure both sides against this scorecard, not the built-in one
    #[arg(long, value_name = "FILE")]
    scorecard: Option<PathBuf>,
    /// Find mistakes from [%eval] comments alone
    #[arg(long)]
    no_engine: bool,
    /// The most games of either side that the engine scores
    #[arg(long, value_name = "N", default_value_t = 200)]
    engine_games: usize,
    /// The time for everything; costs then stand on the games scored in it
    #[arg(long, default_value = "55s", value_parser = parse_time)]
    time: Duration,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let options = ProfileOptions {
        peers: args.peers,
        peer_min_elo: args.peer_min_elo,
        peer_max_elo: args.peer_max_elo,
        norms: args.norms,
        rating: args.rating,
        scorecard: args.scorecard,
        no_engine: args.no_engine,
        engine_games: args.engine_games,
        time: args.time,
        out: args.out.given().map(PathBuf::from),
        input: (&args.input).into(),
        engine: args.engine.plain(),
    };
    let outcome = profile(&options, context.interrupt()?)?;
    let Outcome { profile, report } = &outcome;
    context.print(&outcome, || {
        format!("{}\n\nWrote {} and the files beside it.", text(profile), report.display())
    })
}

fn text(profile: &Profile) -> String {
    let list = |sentences: Vec<&String>| {
        sentences.iter().zip(1..).map(|(it, number)| format!("\n{number}. {it}")).join("")
    };
    format!(
        "{}\n\nHabits\n{}{}\n\nMistakes\n{}{}",
        profile.basis(),
        profile.about_habits(),
        list(profile.habits.iter().map(|it| &it.english).collect()),
        profile.about_mistakes(),
        list(profile.mistakes.iter().map(|it| &it.english).collect()),
    )
}
