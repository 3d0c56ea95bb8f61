//! `stratagem chess eval`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use stratagem::budget::StopReason;
use stratagem::chess::input::Selection;
use stratagem::chess::measure::{Evaluation, Record, TestSet, ThemeFigures};
use stratagem::chess::rules::RuleSet;
use stratagem::runs::{RunFolder, fingerprint};

use super::options::{EngineOptions, GameOptions, WeakEngineOptions, fingerprint_of};
use super::tables;
use crate::cli::context::{Context, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones
    rules: PathBuf,
    /// Score each clause as a rule of its own
    #[arg(long)]
    by_clause: bool,
    /// Score the rules as definitions of this theme, on the two-move puzzles
    #[arg(long, requires = "puzzles")]
    theme: Option<String>,
    /// Leave out divergence, and so need no engine
    #[arg(long, conflicts_with = "weak")]
    no_engine: bool,
    /// Also measure divergence under the weak engine; any --weak-* option implies it
    #[arg(long)]
    weak: bool,
    /// Stop scoring after this long; divergence then stands on the positions scored so far
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Keep the result in this run folder, for `stratagem report`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    weak_engine: WeakEngineOptions,
}

/// The playbook's figures stand at the top too, where a sweep looks for them.
#[derive(Serialize)]
struct Output<'a> {
    divergence: Option<f64>,
    move_match: Option<f64>,
    #[serde(flatten)]
    evaluation: &'a Evaluation,
    weak: &'a Option<Evaluation>,
    stop_reason: Option<StopReason>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let budget = context.budget(args.time, None)?;
    let rules = RuleSet::read(&args.rules)?;
    let rules = if args.by_clause { rules.by_clause() } else { rules };
    let selection = args.input.selection(Selection::default())?;
    if let Some(theme) = &args.theme {
        return score_theme(&args, &rules, &selection, theme, context);
    }
    let strong = (!args.no_engine).then(|| args.engine.settings());
    let wants_weak = !args.no_engine && (args.weak || args.weak_engine.is_given());
    let weak = wants_weak.then(|| args.weak_engine.settings(&args.engine));
    let start = |settings: &Option<_>| {
        settings.clone().map(|settings| args.engine.start(settings)).transpose()
    };
    let (strong_engine, weak_engine) = (start(&strong)?, start(&weak)?);
    let (examples, _) = args.input.examples(&selection)?;
    let settings = json!({ "examples": fingerprint_of(&examples), "engine": strong, "weak": weak, "clamp": args.engine.clamp });
    let folder = open_folder(&args, &rules, settings)?;

    let mut test_set = TestSet::new(examples);
    let mut stop_reason = None;
    let mut score = |engine, test_set: &mut TestSet, share| {
        let stopped =
            test_set.score(engine, args.engine.clamp, usize::MAX, &budget.until_share(share))?;
        stop_reason = stopped.or(stop_reason);
        anyhow::Ok(test_set.evaluate(&rules))
    };
    let weak = weak_engine.as_ref().map(|engine| score(engine, &mut test_set, 0.3)).transpose()?;
    let evaluation = match &strong_engine {
        Some(engine) => score(engine, &mut test_set, 1.0)?,
        None => test_set.evaluate(&rules),
    };
    stop_reason.inspect(|reason| eprintln!("Scoring stopped early because {reason}."));
    let playbook = &evaluation.playbook;
    let (divergence, move_match) = (playbook.divergence, playbook.move_match);
    let output =
        Output { divergence, move_match, evaluation: &evaluation, weak: &weak, stop_reason };
    if let Some(folder) = folder {
        Record { weak: weak.clone(), ..Record::of_playbook(&rules, &test_set, evaluation.clone()) }
            .save(&folder)?;
        folder.save_result(&output)?;
    }
    context.print(&output, || {
        [&evaluation]
            .into_iter()
            .chain(&weak)
            .map(tables::evaluation)
            .collect::<Vec<_>>()
            .join("\n")
    })
}

fn score_theme(
    args: &Args,
    rules: &RuleSet,
    selection: &Selection,
    theme: &str,
    context: &Context,
) -> Result<()> {
    let puzzles = args.input.two_move_puzzles(selection)?;
    let figures = ThemeFigures::measure(rules, &puzzles, theme)?;
    let settings = json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
    if let Some(folder) = open_folder(args, rules, settings)? {
        Record::of_theme(rules, figures.clone()).save(&folder)?;
        folder.save_result(&figures)?;
    }
    context.print(&figures, || tables::theme(&figures))
}

fn open_folder(
    args: &Args,
    rules: &RuleSet,
    mut settings: serde_json::Value,
) -> Result<Option<RunFolder>> {
    settings["rules"] = fingerprint(rules.to_string()).into();
    Ok(args.out.as_ref().map(|path| RunFolder::open(path, "chess eval", &settings)).transpose()?)
}
