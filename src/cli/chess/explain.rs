//! `stratagem chess explain`.

mod games;
mod habits;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;
use stratagem::budget::Budget;
use stratagem::chess::explain::{Advice, english_in};
use stratagem::chess::input::read_positions;
use stratagem::chess::rules::RuleSet;
use stratagem::source::Source;
use stratagem::{note, output};

use super::options::{EngineOptions, GameOptions};
use crate::cli::context::{Context, bad_usage, parse_time};

const TIME_FOR_HABITS: Duration = Duration::from_secs(60);

/// The share of the time for writing annotated games, where habits follow.
const ANNOTATING_SHARE: f64 = 0.4;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones. With no other input, it is put into English
    rules: PathBuf,
    /// Explain one position: a FEN, which `moves ...` may follow
    #[arg(long, conflicts_with_all = ["games", "puzzles", "habits", "out"])]
    fen: Option<String>,
    /// List how often each rule is followed and what it costs; --player implies this
    #[arg(long)]
    habits: bool,
    /// Write the annotated games here: a .pgn file, or a folder for annotated.pgn [default: stdout]
    #[arg(long, short, value_name = "PATH", requires = "games")]
    out: Option<PathBuf>,
    /// The time for everything, reading included [default: for habits, 60s; else no limit]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    games: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let rules = RuleSet::read(&args.rules)?;
    let wants_habits = args.habits || args.games.player.is_some();
    if let Some(fen) = &args.fen {
        let position = read_positions(&Source::new("--fen", fen))?.pop();
        let advice = Advice::new(&rules, &position.ok_or_else(|| bad_usage("--fen is empty"))?);
        context.print(&advice, || &advice)
    } else if wants_habits {
        let mut budget = context.budget(args.time, None)?;
        if let Some(out) = &args.out {
            if args.games.files().any(|path| path.as_os_str() == "-") {
                output::check(&games::path_for(out))?;
                return Err(bad_usage(
                    "habits and --out each read the games, so they need a file, not stdin",
                ));
            }
            let written = games::save(&args, &rules, out, budget.until_share(ANNOTATING_SHARE))?;
            note!("{written}");
        }
        if args.time.is_none() {
            budget = Budget::new(Some(TIME_FOR_HABITS), None).interrupted_by(budget.interrupt());
        }
        let habits = habits::measure(&args, &rules, &budget)?;
        context.print(&habits, || habits::text(&habits))
    } else if let Some(out) = &args.out {
        let written = games::save(&args, &rules, out, context.budget(args.time, None)?)?;
        context.print(&written, || &written)
    } else if args.games.is_given() {
        games::print(&args, &rules, context)
    } else {
        print_english(&rules, context)
    }
}

/// The playbook in order, then the concepts. Each sentence covers the helpers that it needs.
fn print_english(rules: &RuleSet, context: &Context) -> Result<()> {
    let playbook = rules.playbook().iter().map(|rule| rule.predicate());
    let concepts = rules.predicates().iter().filter(|it| !it.is_rule() && !rules.is_helper(it));
    let sentences =
        playbook.chain(concepts).map(|it| (it.name(), english_in(rules, it))).collect_vec();
    let listed =
        sentences.iter().map(|(name, english)| json!({ "name": name, "english": english }));
    context.print(&json!({ "rules": listed.collect_vec() }), || {
        let numbered = sentences
            .iter()
            .zip(1..)
            .map(|((name, english), number)| format!("{number}. {name}: {english}"));
        numbered.format("\n").to_string()
    })
}
