//! `stratagem microrts play`.

use std::fmt::Write;
use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use serde_json::{Value, json};
use stratagem::budget::Interrupt;
use stratagem::microrts::arena::{
    Arena, BadLine, BatchReader, Event, Extras, Fixture, GameResult, in_order,
};
use stratagem::microrts::bridge::Forfeit;
use stratagem::source::Source;
use stratagem::table::short_name;

use super::options::{BackendOptions, MapOptions};
use crate::cli::context::{Context, to_stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Player 0: script text, a script file, a bot's name, or JAR:CLASS
    #[arg(required_unless_present = "batch")]
    p0: Option<String>,
    /// Player 1
    #[arg(required_unless_present = "batch")]
    p1: Option<String>,
    /// Play the games in a JSON Lines file, whose keys are id, map, p0, p1, utt, max_cycles and
    /// id_offset; - answers stdin line by line
    #[arg(long, value_name = "FILE", conflicts_with = "p0")]
    batch: Option<PathBuf>,
    /// Also give checksums of the states and the orders
    #[arg(long)]
    digests: bool,
    /// Also give each unit made and lost, where and by which statement, and the material over time
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    options: BackendOptions,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let options = args.options.with(&args.maps);
    let arena = options.arena(Interrupt::default());
    let extras = Extras { digests: args.digests, events: args.events };
    let answerer = Answerer { arena: &arena, extras, json: context.json };
    let fixtures = match &args.batch {
        Some(path) if path == "-" => {
            return answerer.answer_stream(BatchReader::new(&options, &arena)?.stream(io::stdin()));
        }
        Some(path) => BatchReader::new(&options, &arena)?.read(&Source::read(path)?)?,
        None => {
            let players = [&args.p0, &args.p1].map(|given| given.as_deref().unwrap_or_default());
            vec![Fixture::find(players, &options)?]
        }
    };
    in_order(
        fixtures.into_iter(),
        |fixture| answerer.answer(fixture),
        |answers| {
            let mut text = String::new();
            let added = answers.into_iter().try_for_each(|it| it.map(|answer| text += &answer));
            to_stdout(text.as_bytes()).and(added.map_err(|bad| (*bad.error).into()))
        },
    )
}

struct Answerer<'a> {
    arena: &'a Arena,
    extras: Extras,
    json: bool,
}

impl Answerer<'_> {
    fn answer(&self, fixture: Fixture) -> Result<String, BadLine> {
        match fixture.play(self.arena, self.extras) {
            Ok(game) if self.json => {
                Ok(serde_json::to_string(&game).expect("a result is plain data") + "\n")
            }
            Ok(game) => Ok(describe(&fixture, &game)),
            Err(error) => Err(BadLine { id: fixture.id, error: error.into() }),
        }
    }

    fn answer_stream(
        &self,
        lines: impl Iterator<Item = Result<Fixture, BadLine>> + Send,
    ) -> anyhow::Result<()> {
        let (mut all, mut bad) = (0, 0);
        let refusal = |BadLine { id, error }| match self.json {
            true => format!("{}\n", json!({"id": id, "error": error.to_string()})),
            false => format!("{}error: {}\n", label(&id), error.to_string().replace('\n', "\n  ")),
        };
        in_order(
            lines,
            |line| self.answer(line?),
            |answers| {
                all += answers.len();
                bad += answers.iter().filter(|answer| answer.is_err()).count();
                let text: String =
                    answers.into_iter().map(|it| it.unwrap_or_else(refusal)).collect();
                to_stdout(text.as_bytes())
            },
        )?;
        ensure!(bad == 0, "{bad} of {all} lines gave no game; their answers say why");
        Ok(())
    }
}

fn label(id: &Value) -> String {
    match id {
        Value::Null => String::new(),
        Value::String(id) => format!("{id}: "),
        id => format!("{id}: "),
    }
}

fn describe(fixture: &Fixture, game: &GameResult) -> String {
    let player =
        |side: usize| format!("Player {side} ({})", short_name(&fixture.players[side].name));
    let result = match usize::try_from(game.winner) {
        Ok(side) => format!("{} wins", player(side)),
        Err(_) => "Drawn".to_owned(),
    };
    let (label, cycles, [first, second]) = (label(&game.id), game.cycles, game.material);
    let mut text =
        format!("{label}{result} after {cycles} cycles; material {first:.1} to {second:.1}\n");
    if let Some(Forfeit { side, fault, reason }) = &game.forfeit {
        let _ = writeln!(text, "  {} {fault}: {reason}", player(*side));
    }
    if let (Some(digests), Some(orders)) = (&game.digests, &game.orders) {
        let _ = writeln!(text, "  digests {}\n  orders {orders}", digests.join(" "));
    }
    for it @ Event { cycle, side, event, kind, x, y, .. } in
        game.log.iter().flat_map(|it| &it.events)
    {
        let _ = writeln!(
            text,
            "{cycle:7}  Player {side} {event} a {kind} at ({x}, {y}), {}",
            it.cause()
        );
    }
    text
}
