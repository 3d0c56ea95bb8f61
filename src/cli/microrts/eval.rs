//! `stratagem microrts eval`.

use std::path::Path;

use itertools::Itertools;
use serde_json::json;
use stratagem::budget::{Budget, Interrupt};
use stratagem::microrts::arena::{Entrant, Lineup, Results, Standing, Tournament};
use stratagem::microrts::synth::Provenance;

use super::options::{BackendOptions, MapOptions, entrants};
use super::tournament::tables::{interval, short};
use super::tournament::{Progress, RoundsOption};
use crate::cli::context::{Context, bad_usage};
use crate::cli::tables::{percent, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text or a script file; a bot is scored by its win rate alone
    script: String,
    /// Whom to play, from both sides
    #[arg(long, value_name = "A,B", default_value = "WorkerRush,LightRush,HeavyRush,RangedRush")]
    opponents: Vec<String>,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    rounds: RoundsOption,
    #[command(flatten)]
    options: BackendOptions,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let (entrant, opponents) = (Entrant::find(&args.script)?, entrants(&args.opponents)?);
    if opponents.is_empty() {
        return Err(bad_usage("--opponents names nobody"));
    }
    let lineup = Lineup { players: vec![entrant.clone()], opponents };
    let gauntlet = Tournament::new(lineup, args.maps.all()?, args.options.rules())?;
    let arena = args.options.game.arena(Interrupt::default());
    gauntlet.check(&arena)?;

    let rounds = args.rounds.of(&gauntlet);
    let progress = Progress::new(&gauntlet, rounds);
    let games = gauntlet.play(&arena, rounds, &Budget::unlimited(), Vec::new(), |game| {
        progress.count(game);
        Ok(())
    })?;
    progress.finish();

    let mut standings = gauntlet.standings(&games).into_iter();
    let row = standings.find(|row| row.name == entrant.name).expect("every player has a row");
    let provenance =
        entrant.player.script().and_then(|it| Provenance::of(it, Path::new(&args.script)));
    let trained_on = provenance.map(|run| {
        let met = gauntlet.lineup().opponents.iter().filter(|it| run.was_trained_on(&it.player));
        met.map(|it| it.name.as_str()).collect_vec()
    });
    let mut result = json!(row);
    if let Some(fields) = result.as_object_mut() {
        fields.shift_remove("rank");
        fields.insert("script".to_owned(), json!(entrant.player.script()));
        fields.insert("trained_on".to_owned(), json!(trained_on));
        let forfeits = games.iter().filter(|game| game.forfeit.is_some()).count() as u64;
        fields.insert("wins_by_forfeit".to_owned(), json!(forfeits - row.crashes - row.timeouts));
    }
    let training = match trained_on.as_deref() {
        _ if entrant.player.script().is_none() => String::new(),
        None => "There is no record of whether the script was trained on them.".to_owned(),
        Some([]) => "The script was trained on none of them.".to_owned(),
        Some(names) => {
            format!("The script was trained on {}.", names.iter().map(|it| short(it)).join(", "))
        }
    };
    context.print(&result, || format!("{}\n{training}", describe(&row)))
}

fn describe(row: &Standing) -> String {
    let breakdown = |title, parts: &[Results]| {
        let cells =
            |it: &Results| vec![short(&it.name), it.record.to_string(), percent(it.win_rate)];
        table([title, "W-D-L", "Win rate"], 1, parts.iter().map(cells)) + "\n\n"
    };
    let by_map = if row.maps.len() > 1 { breakdown("Map", &row.maps) } else { String::new() };
    let place = if let [only] = &row.maps[..] { &only.name } else { "these maps" };
    let size = row.instructions.map_or(String::new(), |size| format!(" with {size} instructions"));
    format!(
        "{}{by_map}Win rate {} (95% interval {}) against these opponents on {place}, \
         in {} games of which {} are distinct; SynProS score {:.3}{size}",
        breakdown("Opponent", &row.opponents),
        percent(row.win_rate),
        interval(row),
        row.games,
        row.independent_games,
        row.score,
    )
}
