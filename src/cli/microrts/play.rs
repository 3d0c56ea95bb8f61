//! `stratagem microrts play`.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use stratagem::budget::Interrupt;
use stratagem::microrts::arena::{
    Arena, ArenaError, Backend, BatchReader, Entrant, Fixture, in_order,
};
use stratagem::microrts::bridge::Forfeit;
use stratagem::microrts::sim::DigestRecorder;
use stratagem::note;
use stratagem::source::Source;

use super::options::{BackendOptions, MapOptions};
use super::tournament::tables::short;
use crate::cli::context::{Context, bad_usage, to_stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Player 0: script text, a script file, a bot's name, or JAR:CLASS
    #[arg(required_unless_present = "batch")]
    p0: Option<String>,
    /// Player 1
    #[arg(required_unless_present = "batch")]
    p1: Option<String>,
    /// Play the games in a JSON Lines file (- for stdin), whose keys are id, map, p0, p1, utt,
    /// max_cycles and id_offset
    #[arg(long, value_name = "FILE", conflicts_with = "p0")]
    batch: Option<PathBuf>,
    /// Also give checksums of the states and the orders
    #[arg(long)]
    digests: bool,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    options: BackendOptions,
}

#[derive(Serialize)]
struct Game {
    #[serde(skip_serializing_if = "Value::is_null")]
    id: Value,
    /// -1 for a draw, as in the engine.
    winner: i8,
    cycles: u32,
    backend: Backend,
    material: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digests: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let arena = args.options.game.arena(Interrupt::default());
    in_order(
        &fixtures(&args, &arena)?,
        |fixture| play(&arena, fixture, args.digests),
        |games| {
            let mut text = String::new();
            let added = games.into_iter().try_for_each(|(fixture, game)| {
                let game = game?;
                text += &if context.json {
                    serde_json::to_string(&game)?
                } else {
                    describe(fixture, &game)
                };
                text.push('\n');
                Ok(())
            });
            to_stdout(text.as_bytes()).and(added)
        },
    )
}

fn fixtures(args: &Args, arena: &Arena) -> anyhow::Result<Vec<Fixture>> {
    let rules = args.options.rules();
    if args.maps.map.len() > 1 {
        return Err(bad_usage("`play` takes one map; for several, use `tournament`"));
    }
    if let Some(path) = &args.batch {
        let (map, maps_folder) =
            (args.maps.map.first().map(String::as_str), args.maps.maps.as_deref());
        let source = Source::read(path)?;
        let batch = BatchReader { rules, map, maps_folder }.read(&source, arena)?;
        if !batch.unused_keys.is_empty() {
            let keys = batch.unused_keys.iter().join(", ");
            note!("These keys of {} have no effect on the games: {keys}", source.name());
        }
        return Ok(batch.fixtures);
    }
    let find = |given: &Option<String>| Entrant::find(given.as_deref().unwrap_or_default());
    let players = [find(&args.p0)?.into(), find(&args.p1)?.into()];
    Ok(vec![Fixture { id: Value::Null, map: args.maps.one()?.into(), players, rules }])
}

fn play(arena: &Arena, fixture: &Fixture, digests: bool) -> Result<Game, ArenaError> {
    let (map, players) = (&fixture.map.map, fixture.players.each_ref().map(|it| &it.player));
    let mut recorder = digests.then(DigestRecorder::default);
    let played = match &mut recorder {
        Some(recorder) => arena.watch(map, players, fixture.rules, |frame| recorder.record(frame)),
        None => arena.play(map, players, fixture.rules),
    }?;
    let (digests, orders) = recorder
        .map(|it| it.finish(played.forfeit.is_some()))
        .map(|sums| (sums.states, sums.orders))
        .unzip();
    Ok(Game {
        id: fixture.id.clone(),
        winner: played.outcome.winner.map_or(-1, |side| side as i8),
        cycles: played.outcome.cycles,
        backend: played.backend,
        material: played.outcome.sides.map(|side| side.material),
        forfeit: played.forfeit,
        digests,
        orders,
    })
}

fn describe(fixture: &Fixture, game: &Game) -> String {
    let label = match &game.id {
        Value::Null => String::new(),
        Value::String(id) => format!("{id}: "),
        id => format!("{id}: "),
    };
    let player = |side: usize| format!("Player {side} ({})", short(&fixture.players[side].name));
    let result = match usize::try_from(game.winner) {
        Ok(side) => format!("{} wins", player(side)),
        Err(_) => "Drawn".to_owned(),
    };
    let [first, second] = game.material;
    let mut text =
        format!("{label}{result} after {} cycles; material {first:.1} to {second:.1}", game.cycles);
    if let Some(Forfeit { side, fault, reason }) = &game.forfeit {
        text += &format!("\n  {} {fault}: {reason}", player(*side));
    }
    if let (Some(digests), Some(orders)) = (&game.digests, &game.orders) {
        text += &format!("\n  digests {}\n  orders {orders}", digests.join(" "));
    }
    text
}
