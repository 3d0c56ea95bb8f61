//! `stratagem chess learn`.

mod output;
mod search_options;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::engine::{Engine, EngineSettings};
use stratagem::chess::input::{Example, Game, Games, Sampler, Selection};
use stratagem::chess::learn::{Bias, Learned, Learner, Progress, Settings, built_in_games};
use stratagem::runs::{RunFolder, fingerprint};

use self::output::Output;
use self::search_options::SearchOptions;
use super::options::{BotOptions, EngineOptions, GameOptions, fingerprint_of};
use crate::cli::context::{Context, parse_time};
use crate::cli::run_folder::OutOption;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The share of the time in which a bot plays.
const PLAYING_SHARE: f64 = 0.4;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Learn a definition of this theme from the two-move puzzles, instead of a playbook
    #[arg(long, requires = "puzzles")]
    theme: Option<String>,
    /// A bias file, or a built-in bias: playbook, theme, 2023 or 2022 [default: playbook, or theme]
    #[arg(long, value_name = "FILE")]
    bias: Option<PathBuf>,
    /// The time for everything, the engine's work included [default: 60s, unless --rules is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Test this many of the solver's rules; without --time, the result depends on the seed alone
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rules: Option<u64>,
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

/// One run of the command.
struct Job<'a> {
    args: &'a Args,
    bias: Bias,
    settings: Settings,
    budget: Budget,
    context: &'a Context,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let time = args.time.or(args.rules.is_none().then_some(DEFAULT_TIME));
    let (default_bias, defaults) = match args.theme {
        Some(_) => ("theme", Settings::for_themes()),
        None => ("playbook", Settings::default()),
    };
    let job = Job {
        args: &args,
        budget: context.budget(time, args.rules)?,
        bias: match &args.bias {
            Some(name) => Bias::load(name)?,
            None => Bias::built_in(default_bias).expect("it is built in"),
        },
        settings: args.search.settings(Settings {
            seed: args.input.seed,
            clamp: args.engine.clamp,
            ..defaults
        }),
        context,
    };
    let player = (!args.input.is_given()).then(|| Engine::PLAYER.to_owned());
    let many =
        Selection { player, per_game: Some(20), positions: Some(100_000), ..Selection::default() };
    let selection = args.input.selection(many)?;
    match &args.theme {
        Some(theme) => job.theme(theme, &selection),
        None => job.playbook(&selection),
    }
}

impl Job<'_> {
    fn theme(&self, theme: &str, selection: &Selection) -> Result<()> {
        let puzzles = self.args.input.two_move_puzzles(selection)?;
        stratagem::chess::measure::label_puzzles(&puzzles, theme)?;
        let source = json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
        self.in_folder(source, |learner, _| Ok(learner.theme(puzzles, theme, &self.budget)?))
    }

    fn playbook(&self, selection: &Selection) -> Result<()> {
        let Args { input, bot, engine, no_engine, .. } = self.args;
        let scorer = (!no_engine).then(|| engine.settings());
        let running = scorer.clone().map(|settings| engine.start(settings)).transpose()?;
        let learn = |learner: Learner, examples| {
            Ok(learner.playbook(examples, running.as_ref(), &self.budget)?)
        };
        if let Some(settings) = bot.settings(engine) {
            let source = json!({ "bot": settings, "games": bot.bot_games, "selection": selection, "engine": scorer });
            return self.against_bot(settings, source, selection, learn);
        }
        let examples = if input.is_given() {
            input.examples(selection)?.0
        } else {
            eprintln!(
                "No input was given, so these are the built-in games of a weakened Stockfish."
            );
            sample(built_in_games(), selection)?
        };
        let source = json!({ "examples": fingerprint_of(&examples), "engine": scorer });
        self.in_folder(source, |learner, _| learn(learner, examples))
    }

    /// Has the bot play the games that the folder lacks, and learns from them all.
    fn against_bot(
        &self,
        settings: EngineSettings,
        source: Value,
        selection: &Selection,
        learn: impl FnOnce(Learner, Vec<Example>) -> Result<Learned>,
    ) -> Result<()> {
        let bot = Engine::start(settings)?;
        self.in_folder(source, |learner, folder| {
            let (games, budget) = (self.args.bot.bot_games, self.budget.until_share(PLAYING_SHARE));
            let pgn = bot.spar(games, self.settings.seed, folder, &budget)?;
            let games: Vec<_> =
                Games::new("the bot's games", pgn.as_bytes()).flatten().flatten().collect();
            eprintln!("{} played {} games.", bot.describe(), games.len());
            learn(learner, sample(games, selection)?)
        })
    }

    /// Opens the run folder, and learns unless it holds the finished result for this budget.
    fn in_folder(
        &self,
        source: Value,
        learn: impl FnOnce(Learner, &RunFolder) -> Result<Learned>,
    ) -> Result<()> {
        let settings = json!({ "source": source, "bias": fingerprint(self.bias.text()), "search": self.settings });
        let folder = self.args.out.open("chess learn", &settings)?;
        let limits = (self.budget.time().map(|time| time.as_secs_f64()), self.budget.count());
        let finished = folder.result::<Output>()?.filter(|output| {
            output.work.stop_reason != StopReason::Interrupted
                && (output.time_limit, output.rule_limit) == limits
        });
        let output = match finished {
            Some(output) => output,
            None => {
                let learner = Learner::new(&self.bias, self.settings.clone());
                let learned = learn(learner.saving_in(&folder).reporting_to(&report), &folder)?;
                Output::save(learned, limits, &folder)?
            }
        };
        self.context.print(&output, || output.text())?;
        if output.work.stop_reason == StopReason::Interrupted {
            self.args.out.print_resume_hint(&folder);
        }
        Ok(())
    }
}

fn sample(games: impl IntoIterator<Item = Game>, selection: &Selection) -> Result<Vec<Example>> {
    let mut sampler = Sampler::new(selection);
    let mut examples: Vec<_> = games.into_iter().flat_map(|game| sampler.add(Ok(&game))).collect();
    let (rest, counts) = sampler.finish();
    examples.extend(rest);
    anyhow::ensure!(!examples.is_empty(), super::options::why_none(selection, counts));
    Ok(examples)
}

fn report(progress: Progress) {
    match progress {
        Progress::Tested { rules } => eprintln!("Tested {rules} of the solver's rules."),
        Progress::Improved(point) => eprintln!(
            "{:6.1} s  step {:4}  {:2} rules  {:2} literals  cost {:.3}",
            point.seconds, point.step, point.rules, point.literals, point.cost
        ),
        Progress::Scoring => eprintln!("Scoring held-back positions with the engine."),
    }
}
