//! `stratagem chess learn`.

mod output;
mod search_options;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::engine::Engine;
use stratagem::chess::input::{Example, Game, Games, PartRead, Puzzle, Sampler, Selection};
use stratagem::chess::learn::{Bias, Learned, Learner, Progress, Settings, built_in_games};
use stratagem::chess::measure::{LearnedFrom, label_puzzles};
use stratagem::note;
use stratagem::runs::{RunFolder, fingerprint};

use self::output::Output;
use self::search_options::SearchOptions;
use super::options::{BotOptions, EngineOptions, GameOptions};
use super::reader::{Reader, fingerprint_of, why_none};
use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The share of the time in which a bot plays.
const PLAYING_SHARE: f64 = 0.4;

/// The share of the time for reading, and the most while the filters leave too few examples.
const READING_SHARES: [f64; 2] = [0.1, 0.5];

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// An ordered list of rules: the first that applies decides
    Playbook,
    /// Rules with points: the move with most is played
    Scorecard,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to learn from games
    #[arg(long, value_enum, default_value_t = Form::Playbook)]
    form: Form,
    /// Learn a definition of this theme from the two-move puzzles, instead of a playbook
    #[arg(long, requires = "puzzles")]
    theme: Option<String>,
    /// A bias file, or a built-in bias: playbook, scorecard, theme, 2023 or 2022 [default: that of --form, or theme]
    #[arg(long, value_name = "FILE")]
    bias: Option<PathBuf>,
    /// The time for everything, reading and the engine's work included [default: 60s, unless --rules is given]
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
    let (default_bias, defaults) = match (&args.theme, args.form) {
        (Some(_), Form::Playbook) => ("theme", Settings::for_themes()),
        (Some(_), Form::Scorecard) => {
            return Err(bad_usage("a theme has no points; leave out --form or --theme"));
        }
        (None, Form::Playbook) => ("playbook", Settings::default()),
        (None, Form::Scorecard) => ("scorecard", Settings::for_scorecards()),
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
    let [sated, hungry] = READING_SHARES.map(|share| job.budget.until_share(share));
    let reader = Reader::new(&args.input, hungry).when_sated(sated);
    let reader = reader.continuing(args.out.given(), &job.budget)?;
    let selection = args.input.selection(Selection {
        player,
        per_game: Some(20),
        positions: Some(100_000),
        distinct: reader.may_choose_sample(),
        ..Selection::default()
    })?;
    match &args.theme {
        Some(theme) => job.theme(theme, reader, &selection),
        None => job.playbook(reader, &selection),
    }
}

impl Job<'_> {
    fn theme(&self, theme: &str, mut reader: Reader, selection: &Selection) -> Result<()> {
        let puzzles = reader.two_move_puzzles(selection)?;
        reader.ensure_uninterrupted()?;
        label_puzzles(&puzzles, theme)?;
        let source = json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
        self.in_folder(source, &reader, |learner, folder| {
            LearnedFrom::from_iter(puzzles.iter().map(Puzzle::fingerprint)).save(folder)?;
            Ok(learner.theme(puzzles, theme, &self.budget_left())?)
        })
    }

    fn playbook(&self, mut reader: Reader, selection: &Selection) -> Result<()> {
        let Args { input, bot, engine, no_engine, .. } = self.args;
        let scorer = (!no_engine).then(|| engine.settings());
        let running = scorer.clone().map(|it| engine.start(it, &self.budget)).transpose()?;
        let learn = |learner: Learner, folder: &RunFolder, examples: Vec<Example>| {
            LearnedFrom::from_iter(examples.iter().map(|it| it.fingerprint)).save(folder)?;
            let learn = match self.args.form {
                Form::Playbook => Learner::playbook,
                Form::Scorecard => Learner::scorecard,
            };
            Ok(learn(&learner, examples, running.as_ref(), &self.budget_left())?)
        };
        if let Some(settings) = bot.settings(engine) {
            let source = json!({ "bot": settings, "games": bot.bot_games, "selection": selection, "engine": scorer });
            let bot = Engine::start_within(settings, &self.budget)?;
            return self.in_folder(source, &reader, |learner, folder| {
                learn(learner, folder, sample(self.games_of(&bot, folder)?, selection)?)
            });
        }
        let examples = if input.is_given() {
            reader.examples(selection)?
        } else {
            note!("No input was given, so these are the built-in games of a weakened Stockfish.");
            sample(built_in_games(), selection)?
        };
        reader.ensure_uninterrupted()?;
        let source = json!({ "examples": fingerprint_of(&examples), "engine": scorer });
        self.in_folder(source, &reader, |learner, folder| learn(learner, folder, examples))
    }

    /// Has the bot play the games that the folder lacks, and gives them all.
    fn games_of(&self, bot: &Engine, folder: &RunFolder) -> Result<Vec<Game>> {
        let (games, budget) = (self.args.bot.bot_games, self.budget.until_share(PLAYING_SHARE));
        let pgn = bot.spar(games, self.settings.seed, folder, &budget)?;
        let games: Vec<_> =
            Games::new("the bot's games", pgn.as_bytes()).flatten().flatten().collect();
        note!("{} played {} games.", bot.describe(), games.len());
        Ok(games)
    }

    /// The learner shares out its time among its stages, so its clock starts with the examples.
    fn budget_left(&self) -> Budget {
        let time = self.budget.time().map(|time| time.saturating_sub(self.budget.elapsed()));
        Budget::new(time, self.budget.count()).interrupted_by(self.budget.interrupt())
    }

    /// Opens the run folder, and learns unless it holds the finished result for this budget.
    fn in_folder(
        &self,
        source: Value,
        reader: &Reader,
        learn: impl FnOnce(Learner, &RunFolder) -> Result<Learned>,
    ) -> Result<()> {
        let mut settings = json!({ "source": source, "bias": fingerprint(self.bias.text()), "search": self.settings });
        if self.args.form == Form::Scorecard {
            settings["form"] = "scorecard".into();
        }
        reader.record_in(&mut settings);
        let folder = self.args.out.open("chess learn", &settings)?;
        let limits = (self.budget.time().map(|time| time.as_secs_f64()), self.budget.count());
        let output = match folder.result::<Output>()? {
            Some(earlier) if earlier.is_finished_for(limits) => earlier,
            earlier => {
                let learner = Learner::new(&self.bias, self.settings.clone());
                let mut learned = learn(learner.saving_in(&folder).reporting_to(&report), &folder)?;
                note_part_read(&mut learned, reader.part_read);
                Output::new(&learned, limits, &folder).save_over(earlier, &learned, &folder)?
            }
        };
        if output.work.stop_reason == StopReason::Interrupted {
            self.args.out.print_resume_hint(&folder);
        }
        self.context.print(&output, || output.text())
    }
}

fn note_part_read(Learned { record, .. }: &mut Learned, part_read: Option<PartRead>) {
    record.evaluation.iter_mut().for_each(|it| it.provenance.part_read = part_read);
    record.theme.iter_mut().for_each(|it| it.provenance.part_read = part_read);
}

fn sample(games: impl IntoIterator<Item = Game>, selection: &Selection) -> Result<Vec<Example>> {
    let mut sampler = Sampler::new(selection);
    let mut examples: Vec<_> = games.into_iter().flat_map(|game| sampler.add(Ok(&game))).collect();
    let (rest, counts) = sampler.finish();
    examples.extend(rest);
    anyhow::ensure!(!examples.is_empty(), why_none(selection, counts));
    Ok(examples)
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
