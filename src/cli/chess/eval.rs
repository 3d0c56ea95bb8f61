//! `stratagem chess eval`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::engine::Engine;
use stratagem::chess::input::{Reader, Selection, fingerprint_of};
use stratagem::chess::measure::{Evaluation, Record, TestSet, ThemeFigures};
use stratagem::chess::rules::RuleSet;
use stratagem::note;
use stratagem::runs::{RunFolder, fingerprint};

use super::options::{BaselineOptions, EngineOptions, GameOptions, WeakEngineOptions};
use super::{learned_from, tables};
use crate::cli::context::{Context, parse_time};

/// Unless `--positions` is given. It keeps memory flat on any input.
const MAX_POSITIONS: usize = 500_000;

/// The shares of the time after which reading ends, the weak engine, and the strong one. The rest
/// is for matching the rules.
const READING: f64 = 0.4;
const WEAK_SCORING: f64 = 0.55;
const SCORING: f64 = 0.92;

/// The most of the time left after reading that goes to the engine of `--baseline`.
const BASELINE: f64 = 0.25;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones
    rules: PathBuf,
    /// Score each clause as a rule of its own
    #[arg(long)]
    by_clause: bool,
    /// Score the rules as definitions of this theme, on the puzzles that `chess learn` would take
    #[arg(long, requires = "puzzles")]
    theme: Option<String>,
    /// Leave out divergence, and so need no engine
    #[arg(long, conflicts_with = "weak")]
    no_engine: bool,
    /// Also measure divergence under the weak engine; any --weak-* option implies it
    #[arg(long)]
    weak: bool,
    /// The time for everything; the figures then stand on what was read and scored in it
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
    #[command(flatten)]
    baseline: BaselineOptions,
}

/// The figures of the playbook on all positions stand at the top too, where a sweep looks for them.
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
    let reader = Reader::new(&args.input, budget.until_share(READING));
    let mut reader = reader.continuing(args.out.as_deref(), &budget)?;
    let selection = if reader.may_choose_sample() {
        let selection = args.input.test_selection()?;
        let positions = selection.positions.or(Some(MAX_POSITIONS));
        Selection { positions, distinct: args.theme.is_some(), ..selection }
    } else {
        args.input.selection(Selection::default())?
    };
    if let Some(theme) = &args.theme {
        return score_theme(&args, &rules, (reader, &selection), theme, &budget, context);
    }
    let strong = (!args.no_engine).then(|| args.engine.settings());
    let wants_weak = !args.no_engine && (args.weak || args.weak_engine.plain().is_given());
    let weak = wants_weak.then(|| args.weak_engine.plain().settings(&args.engine.plain()));
    let start = |settings: &Option<_>| {
        settings.clone().map(|settings| args.engine.start(settings, &budget)).transpose()
    };
    let (strong_engine, weak_engine) = (start(&strong)?, start(&weak)?);
    let baseline = args.baseline.plain().settings(&args.engine.plain());
    let baseline_engine =
        baseline.clone().map(|it| Engine::start_within(it, &budget)).transpose()?;
    let examples = reader.examples(&selection)?;
    let folder = open_folder(&args, &rules, &reader, || {
        let mut settings = json!({ "examples": fingerprint_of(&examples), "engine": strong, "weak": weak, "clamp": args.engine.clamp });
        baseline.inspect(|baseline| settings["baseline"] = json!(baseline));
        settings
    })?;

    let mut test_set = TestSet::new(examples).for_rules_from(learned_from(&args.rules)?);
    let mut stop_reason = reader.part_read.map(|part| part.stop_reason);
    if let Some(engine) = baseline_engine {
        stop_reason =
            test_set.consult(&engine, &budget.for_share_of_rest(BASELINE))?.or(stop_reason);
    }
    let mut measure = |engine: Option<_>, test_set: &mut TestSet, share: f64| {
        let scoring = budget.until_share(share);
        let score = |engine| test_set.score(engine, args.engine.clamp, usize::MAX, &scoring);
        let unscored = engine.map(score).transpose()?.flatten();
        let matching = budget.until_share(share + 1.0 - SCORING);
        let (mut evaluation, unmatched) = test_set.evaluate_within(&rules, &matching);
        evaluation.provenance.part_read = reader.part_read;
        if unscored.is_some() {
            evaluation.withhold_unreliable_scores();
        }
        stop_reason = unmatched.or(unscored).or(stop_reason);
        anyhow::Ok(evaluation)
    };
    let weak = weak_engine
        .as_ref()
        .map(|it| measure(Some(it), &mut test_set, WEAK_SCORING))
        .transpose()?;
    let evaluation = measure(strong_engine.as_ref(), &mut test_set, SCORING)?;
    stop_reason.inspect(|reason| note!("Measuring stopped early because {reason}."));
    let overall = evaluation.overall().figures;
    let (divergence, move_match) = (overall.divergence, overall.move_match);
    let output =
        Output { divergence, move_match, evaluation: &evaluation, weak: &weak, stop_reason };
    if let Some(folder) = folder {
        let record = Record::of_playbook(&rules, &test_set, evaluation.clone());
        save(&folder, &Record { weak: weak.clone(), ..record }, &output)?;
    }
    context.print(&output, || {
        tables::evaluation(&evaluation) + &weak.as_ref().map(tables::scores).unwrap_or_default()
    })
}

fn score_theme(
    args: &Args,
    rules: &RuleSet,
    (mut reader, selection): (Reader, &Selection),
    theme: &str,
    budget: &Budget,
    context: &Context,
) -> Result<()> {
    let puzzles = reader.theme_examples(selection, theme)?;
    let mut figures = ThemeFigures::measure(rules, &puzzles, theme, budget)?;
    let measured = puzzles[..figures.puzzles].iter().map(|puzzle| puzzle.fingerprint());
    figures.provenance.trained_on = learned_from(&args.rules)?.map(|it| it.count_among(measured));
    figures.provenance.part_read = reader.part_read;
    let settings = || json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
    if let Some(folder) = open_folder(args, rules, &reader, settings)? {
        save(&folder, &Record::of_theme(rules, figures.clone()), &figures)?;
    }
    context.print(&figures, || tables::theme(&figures))
}

fn open_folder(
    args: &Args,
    rules: &RuleSet,
    reader: &Reader,
    settings: impl FnOnce() -> Value,
) -> Result<Option<RunFolder>> {
    let Some(path) = &args.out else { return Ok(None) };
    let mut settings = settings();
    settings["rules"] = fingerprint(rules.to_string()).into();
    reader.record_in(&mut settings);
    Ok(Some(RunFolder::open(path, "chess eval", &settings)?))
}

/// Saves a result, unless the folder has one that got further.
fn save(folder: &RunFolder, record: &Record, result: &impl Serialize) -> Result<()> {
    let extent = |record: &Record| match (&record.evaluation, &record.theme) {
        (Some(evaluation), _) => (evaluation.scored_positions, evaluation.positions),
        (None, theme) => (0, theme.as_ref().map_or(0, |theme| theme.puzzles)),
    };
    if Record::load(folder)?.is_some_and(|earlier| extent(&earlier) > extent(record)) {
        note!("{} keeps its earlier result, which got further.", folder.path().display());
        return Ok(());
    }
    record.save(folder)?;
    Ok(folder.save_result(result)?)
}
