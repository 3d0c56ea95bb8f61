//! `stratagem chess ablation`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::json;
use stratagem::chess::input::{Reader, Selection, fingerprint_of};
use stratagem::chess::learn::Ablation;
use stratagem::chess::measure::{Shown, TestSet, positions_from};
use stratagem::note;
use stratagem::runs::RunFolder;
use stratagem::stats::Sample;

use super::options::{EngineOptions, GameOptions, WeakEngineOptions, parse_share};
use crate::cli::context::Context;
use crate::cli::tables::{number, table};

const MAX_POSITIONS: usize = 100_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many rules each of the eight systems tests
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    rules: u64,
    /// The recall bound
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = parse_share)]
    min_recall: f64,
    /// The precision bound [default: the precision of any legal move]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    min_precision: Option<f64>,
    /// The most positions in the test set, which comes from a fifth of the games
    #[arg(long, value_name = "N", default_value_t = 400)]
    test_positions: usize,
    /// Keep the result in this run folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    weak_engine: WeakEngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let budget = context.budget(None, Some(args.rules))?;
    let settings =
        [args.engine.settings(), args.weak_engine.plain().settings(&args.engine.plain())];
    let engines = [
        args.engine.start(settings[0].clone(), &budget)?,
        args.engine.start(settings[1].clone(), &budget)?,
    ];
    let mut reader =
        Reader::new(&args.input, budget.clone()).continuing(args.out.as_deref(), &budget)?;
    let bounded =
        Selection { positions: Some(MAX_POSITIONS), distinct: true, ..Selection::default() };
    let defaults = if reader.may_choose_sample() { bounded } else { Selection::default() };
    let examples = reader.examples(&args.input.selection(defaults)?)?;
    reader.ensure_uninterrupted()?;
    let mut settings = json!({
        "examples": fingerprint_of(&examples), "seed": args.input.seed, "engines": settings, "clamp": args.engine.clamp,
        "rules": args.rules, "bounds": [Some(args.min_recall), args.min_precision], "test_positions": args.test_positions,
    });
    reader.record_in(&mut settings);
    let (training, mut test) = Ablation::split(examples, args.input.seed);
    test.truncate(args.test_positions);
    ensure!(!test.is_empty(), "the test set is empty; give at least five games");
    let folder =
        args.out.map(|path| RunFolder::open(&path, "chess ablation", &settings)).transpose()?;

    note!("Learning with eight systems.");
    let mut ablation = Ablation::learn(&training, args.min_recall, args.min_precision, &budget)?;
    let test_positions = test.len();
    let test_games = test.iter().map(|example| example.fingerprint).unique().count();
    let mut test_set = TestSet::new(test);
    for engine in &engines {
        note!("Scoring {test_positions} positions with {}.", engine.describe());
        test_set.score(engine, args.engine.clamp, usize::MAX, &budget)?;
        ensure!(budget.expired().is_none(), "interrupted; the scores so far are in the cache");
        ablation.measure(&test_set);
    }
    let engines = engines.map(|engine| engine.describe());
    let mut output = json!(ablation);
    output["test_positions"] = test_positions.into();
    output["test_games"] = test_games.into();
    output["engines"] = json!(engines);
    output["comparisons"] = json!(ablation.comparisons());
    folder.map(|folder| folder.save_result(&output)).transpose()?;
    context.print(&output, || {
        text(&ablation, &positions_from(test_positions, Some(test_games)), &engines)
    })
}

fn text(ablation: &Ablation, test_set: &str, [strong, weak]: &[String; 2]) -> String {
    let mean = |sample: &Option<Sample>| {
        let error = sample.and_then(|it| it.standard_error());
        let shown = Shown::number(sample.map(|it| it.mean), error, sample.map(|it| it.count));
        shown.with_decimals(1).to_string()
    };
    let systems = ablation.systems.iter().map(|system| {
        let counts =
            [system.name.clone(), system.rules_tested.to_string(), system.rules_kept.to_string()];
        counts
            .into_iter()
            .chain(system.divergence.iter().chain(&system.over_random).map(mean))
            .collect()
    });
    let p_value = |p: &Option<f64>| {
        if p.is_some_and(|p| p < 0.001) { "<0.001".to_owned() } else { number(*p, 3) }
    };
    let comparisons = ablation.comparisons().into_iter().map(|test| {
        let p_values = test.p.iter().chain(&test.p_over_random).map(p_value);
        [test.change.to_owned(), test.without, test.with].into_iter().chain(p_values).collect()
    });
    let measures = ["strong", "weak", "strong, over random", "weak, over random"];
    format!(
        "{} training positions, and a test set of {test_set} that were held back; bounds of {:.3} on recall and {:.3} on precision.\n\
         Strong: {strong}. Weak: {weak}.\n\nMean divergence of the rules kept, ± its standard error over those rules:\n\n{}\n\n\
         One-sided Welch's t-tests that a change lowers it (p):\n\n{}",
        ablation.training_positions,
        ablation.bounds.min_recall,
        ablation.bounds.min_precision,
        table([&["system", "tested", "kept"][..], &measures].concat(), 1, systems),
        table([&["change", "without", "with"][..], &measures].concat(), 3, comparisons),
    )
}
