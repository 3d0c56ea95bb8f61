//! `stratagem microrts tournament`.

pub mod tables;

use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use stratagem::budget::StopReason;
use stratagem::microrts::arena::{Entrant, GameRecord, Lineup, Tournament};

use stratagem::note;

use super::options::{BackendOptions, MapOptions};
use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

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
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    rounds: Option<u32>,
}

impl RoundsOption {
    pub fn of(&self, tournament: &Tournament) -> u32 {
        self.rounds.unwrap_or(tournament.default_rounds())
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let [players, opponents] = Entrant::find_sets([&args.players, &args.opponents])?;
    if players.len() < 2 && opponents.is_empty() {
        return Err(bad_usage("name at least two players, or --opponents for a gauntlet"));
    }
    let lineup = Lineup { players, opponents };
    let tournament = Tournament::new(lineup, args.maps.all()?, args.options.rules())?;
    let budget = context.budget(args.time, None)?;
    let arena = args.options.game.arena(budget.interrupt());
    tournament.check(&arena)?;
    let settings = tournament.settings(&arena)?;
    let upgrade = |_, saved| settings.upgrade(saved);
    let mut folder = args.out.open_upgrading(Tournament::COMMAND, &settings, upgrade)?;
    folder.finish_upgrade(&[])?;

    let rounds = args.rounds.of(&tournament);
    let progress = Progress::new(&tournament, rounds);
    let games =
        tournament.play_in(&folder, &arena, rounds, &budget, |game| progress.count(game))?;
    let scheduled = progress.finish();

    let unfinished = budget.expired().filter(|_| games.len() < scheduled);
    let standings = tournament.standings(&games);
    let first = standings.iter().find(|row| row.name == tournament.lineup().get(0).name);
    let result = json!({
        "games": games.len(),
        "scheduled": scheduled,
        "rounds": rounds,
        "stop_reason": unfinished.unwrap_or(StopReason::CountLimit),
        // The first player's figures, for sweeps to compare.
        "win_rate": first.map(|row| row.win_rate),
        "score": first.map(|row| row.score),
        "instructions": first.and_then(|row| row.instructions),
        "standings": standings,
    });
    let was_finished = |saved: Value| saved["games"] == saved["scheduled"];
    if unfinished.is_none() || !folder.result()?.is_some_and(was_finished) {
        folder.save_result(&result)?;
    }
    context.print(&result, || tables::standings(&standings, tournament.maps()))?;
    if let Some(reason) = unfinished {
        note!("Stopped after {} of {scheduled} games: {reason}.", games.len());
        args.out.print_resume_hint(&folder);
    }
    Ok(())
}

/// A bar of the games played, with each crash and time-out reported above it.
pub struct Progress<'a> {
    tournament: &'a Tournament,
    bar: ProgressBar,
    scheduled: usize,
}

impl<'a> Progress<'a> {
    pub fn new(tournament: &'a Tournament, rounds: u32) -> Self {
        let scheduled = tournament.schedule(1).count() * rounds as usize;
        Self { tournament, bar: ProgressBar::new(scheduled as u64), scheduled }
    }

    pub fn count(&self, game: &GameRecord) {
        if let Some(forfeit) = &game.forfeit {
            let name = |side: usize| {
                tables::short(&self.tournament.lineup().get(game.key.players[side]).name)
            };
            let (loser, winner) = (name(forfeit.side), name(1 - forfeit.side));
            let (map, fault) = (&self.tournament.maps()[game.key.map].name, forfeit.fault);
            let place = format!("against {winner} on {map} at cycle {}", game.cycles);
            self.bar.suspend(|| note!("{loser} {fault} {place}: {}", forfeit.reason));
        }
        self.bar.inc(1);
    }

    /// Clears the bar, and gives the number of games in the whole schedule.
    pub fn finish(self) -> usize {
        self.bar.finish_and_clear();
        self.scheduled
    }
}
