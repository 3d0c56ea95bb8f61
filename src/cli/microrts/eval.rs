//! `stratagem microrts eval`.

use std::path::Path;

use indicatif::ProgressBar;
use itertools::Itertools;
use serde::Serialize;
use stratagem::budget::{Budget, Interrupt};
use stratagem::microrts::arena::{
    Entrant, Evaluation, Evaluator, EvaluatorOptions, Results, Standing,
};
use stratagem::microrts::synth::Provenance;
use stratagem::table::short_name;

use super::options::{BackendOptions, MapOptions};
use super::tournament::RoundsOption;
use crate::cli::context::{Context, bad_usage};
use crate::cli::tables::{number, percent, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text, or files or folders of scripts, which get a row each; a bot is scored by its win
    /// rate alone
    #[arg(value_name = "SCRIPT", required = true)]
    scripts: Vec<String>,
    /// Whom to play, from both sides
    #[arg(long, value_name = "A,B", default_value = EvaluatorOptions::USUAL_OPPONENTS)]
    opponents: Vec<String>,
    #[command(flatten)]
    maps: MapOptions,
    #[command(flatten)]
    rounds: RoundsOption,
    #[command(flatten)]
    options: BackendOptions,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    evaluation: &'a Evaluation,
    trained_on: Option<Vec<&'a str>>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let entrants = Entrant::find_set_with_files(&args.scripts)?;
    if entrants.is_empty() {
        return Err(bad_usage("name a script to score"));
    }
    let (rounds, game) = (args.rounds.rounds, args.options.with(&args.maps));
    let options = EvaluatorOptions { opponents: args.opponents, rounds, game };
    let evaluator = Evaluator::new(&options, Interrupt::default())?;
    let games = entrants.iter().map(|(entrant, _)| evaluator.check(entrant));
    let bar = ProgressBar::new(games.sum::<Result<usize, _>>()? as u64);
    let (is_set, mut lines) = (entrants.len() > 1, Vec::new());
    for (entrant, file) in entrants {
        let evaluation = evaluator.evaluate(entrant, &Budget::unlimited(), || bar.inc(1))?;
        let trained_on = file.and_then(|file| trained_on(&evaluation, &file, &evaluator));
        let row = Row { evaluation: &evaluation, trained_on };
        bar.suspend(|| {
            evaluation.note_forfeits();
            if is_set && !context.json {
                lines.push(cells(&row));
                return Ok(());
            }
            context
                .print(&row, || format!("{}\n{}", describe(&evaluation.standing), training(&row)))
        })?;
    }
    bar.finish_and_clear();
    if lines.is_empty() { Ok(()) } else { context.print(&(), || table(HEADER, 1, lines)) }
}

fn trained_on<'a>(of: &Evaluation, file: &Path, evaluator: &'a Evaluator) -> Option<Vec<&'a str>> {
    let run = Provenance::of(of.script.as_ref()?, file)?;
    let met = evaluator.opponents().iter().filter(|it| run.was_trained_on(&it.player));
    Some(met.map(|it| it.name.as_str()).collect())
}

fn training(row: &Row) -> String {
    match row.trained_on.as_deref() {
        _ if row.evaluation.script.is_none() => String::new(),
        None => "There is no record of whether the script was trained on them.".to_owned(),
        Some([]) => "The script was trained on none of them.".to_owned(),
        Some(names) => {
            let names = names.iter().map(|name| short_name(name)).join(", ");
            format!("The script was trained on {names}.")
        }
    }
}

const HEADER: [&str; 8] = [
    "Script",
    "Score",
    "Win rate",
    "95% interval",
    "W-D-L",
    "Reward",
    "Size",
    "Opponents trained on",
];

fn cells(Row { evaluation, trained_on }: &Row) -> Vec<String> {
    let row = &evaluation.standing;
    vec![
        short_name(&row.name),
        number(row.score, 3),
        percent(row.win_rate),
        row.shown_interval(),
        row.record.to_string(),
        number(evaluation.reward, 3),
        number(row.instructions.map(|size| size as f64), 0),
        trained_on.as_ref().map_or("unknown".to_owned(), |names| names.len().to_string()),
    ]
}

fn describe(row: &Standing) -> String {
    let breakdown = |title, parts: &[Results]| {
        let cells =
            |it: &Results| vec![short_name(&it.name), it.record.to_string(), percent(it.win_rate)];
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
        row.shown_interval(),
        row.games,
        row.independent_games,
        row.score,
    )
}
