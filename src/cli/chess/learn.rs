//! `stratagem chess learn`.

mod search_options;

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use stratagem::budget::StopReason;
use stratagem::chess::input::InputOptions;
use stratagem::chess::learn::{Form, LearnOptions, Outcome, Progress, SpaceOptions, Work, learn};
use stratagem::note;

use self::search_options::SearchOptions;
use super::generate::SpaceFiles;
use super::options::{BotOptions, EngineOptions, GameOptions, one_of};
use super::tables;
use crate::cli::context::{Context, parse_time};
use crate::cli::run_folder::{OutOption, print_resume_hint};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to learn from games: an ordered list of rules, or rules with points
    #[arg(long, value_parser = one_of::<Form>(), default_value = "playbook")]
    form: Form,
    /// Learn a definition of this theme from --puzzles; with --examples, the concept's name
    #[arg(long, visible_alias = "concept", value_name = "NAME")]
    theme: Option<String>,
    /// Learn a concept from your own moves: EPD with `bm` (positive) and `am` (negative), or CSV with FEN, Move and Label
    #[arg(
        long,
        num_args = 1..,
        value_name = "FILE",
        conflicts_with_all = ["games", "puzzles", "bot", "min_elo", "max_elo", "player", "min_ply", "max_ply", "per_game"]
    )]
    examples: Vec<PathBuf>,
    /// A bias file, or a built-in bias: playbook, scorecard, theme, 2023 or 2022 [default: that of --form, or theme]
    #[arg(long, value_name = "FILE")]
    bias: Option<PathBuf>,
    #[command(flatten)]
    files: SpaceFiles,
    /// The time for everything, reading and the engine's work included [default: 60s, unless --rules is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Test this many of the solver's rules; without --time, the result depends on the seed alone
    #[arg(long, value_name = "N")]
    rules: Option<NonZeroU64>,
    /// Only estimate divergence, from material, and so need no engine
    #[arg(long)]
    no_engine: bool,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    bot: BotOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let SpaceFiles { background, constraints } = args.files;
    let options = LearnOptions {
        form: args.form,
        theme: args.theme,
        time: args.time,
        rules: args.rules,
        no_engine: args.no_engine,
        out: args.out.given().map(PathBuf::from),
        space: SpaceOptions { bias: args.bias, background, constraints },
        search: args.search.plain(),
        input: InputOptions { examples: args.examples, ..(&args.input).into() },
        bot: args.bot.plain(),
        engine: args.engine.plain(),
    };
    let outcome = learn(&options, context.interrupt()?, &report)?;
    if outcome.work.stop_reason == StopReason::Interrupted {
        print_resume_hint(outcome.path.parent().filter(|_| options.out.is_none()));
    }
    context.print(&outcome, || text(&outcome))
}

fn text(Outcome { playbook, path, work, evaluation, theme, .. }: &Outcome) -> String {
    let table = evaluation.as_ref().map(tables::evaluation).or(theme.as_ref().map(tables::theme));
    let Work { rules_tested, refinements_tested, stop_reason, .. } = work;
    format!(
        "{playbook}\n{}: {}\nTested {rules_tested} of the solver's rules and {refinements_tested} refinements, until {stop_reason}.\nWrote {}",
        work.figures_from(),
        table.unwrap_or_default(),
        path.display()
    )
}

fn report(progress: Progress) {
    match progress {
        Progress::Tested { rules } => note!("Tested {rules} of the solver's rules."),
        Progress::Improved(point) => note!(
            "{:6.1} s  step {:4}  {:2} rules  {:2} literals  cost {:.3}",
            point.seconds,
            point.step,
            point.rules,
            point.literals,
            point.cost
        ),
        Progress::Scoring => note!("Scoring held-back positions with the engine."),
    }
}
