//! One run of `chess learn`: from options, through the run folder, to the saved result.

mod annotation;
mod options;
mod outcome;

use std::num::NonZeroU64;
use std::time::Duration;

use serde_json::{Value, json};

pub use self::options::{Form, LearnOptions, Part, SearchOptions};
pub use self::outcome::Outcome;
use super::{Bias, LearnError, Learned, Learner, Progress, RuleSpace, Settings, built_in_games};
use crate::budget::{Budget, Interrupt};
use crate::chess::engine::Engine;
use crate::chess::input::{
    Example, Game, Games, PartRead, Puzzle, ReadError, Reader, Sampler, Selection, fingerprint_of,
    why_none,
};
use crate::chess::measure::{LearnedFrom, label_puzzles};
use crate::chess::profile::{Norms, median_rating};
use crate::chess::rules::RuleSet;
use crate::note;
use crate::runs::{RunFolder, RunView};

type Result<T> = std::result::Result<T, LearnError>;

/// The name of a concept that is given none.
const CONCEPT: &str = "concept";

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The share of the time in which a bot plays.
const PLAYING_SHARE: f64 = 0.4;

/// The share of the time for reading, and the most while the filters leave too few examples.
const READING_SHARES: [f64; 2] = [0.1, 0.5];

struct Job<'a> {
    options: &'a LearnOptions,
    bias: Bias,
    settings: Settings,
    budget: Budget,
    on_progress: &'a dyn Fn(Progress),
}

/// Learns a playbook, a scorecard, a theme or a concept, and saves it in a run folder. Once
/// `interrupt` is raised, it saves and returns the best so far.
pub fn learn(
    options: &LearnOptions,
    interrupt: Interrupt,
    on_progress: &dyn Fn(Progress),
) -> Result<Outcome> {
    let LearnOptions { input, out, .. } = options;
    let usage = |problem: &str| Err(LearnError::Usage(problem.to_owned()));
    let theme = options.theme.as_deref().or((!input.examples.is_empty()).then_some(CONCEPT));
    let (default_bias, defaults) = match (theme, options.form) {
        _ if options.bot.bot.is_some() && input.is_given() => {
            return usage("--bot plays its own games; leave it out, or the files");
        }
        (Some(_), _) if input.puzzles.is_empty() && input.examples.is_empty() => {
            return usage("--theme needs --puzzles or --examples");
        }
        (Some(_), Form::Scorecard) => {
            return usage("a theme or concept has no points; leave out --form");
        }
        (Some(_), Form::Playbook) => ("theme", Settings::for_themes()),
        (None, Form::Playbook) => ("playbook", Settings::default()),
        (None, Form::Scorecard) => ("scorecard", Settings::for_scorecards()),
    };
    let time = options.time.or(options.rules.is_none().then_some(DEFAULT_TIME));
    let budget = Budget::new(time, options.rules.map(NonZeroU64::get)).interrupted_by(interrupt);

    // A run that is continued keeps the defaults that it began with.
    let run = out.as_deref().and_then(|path| RunView::open(path).ok());
    let saved: Value = run.map(|run| run.settings()).transpose()?.unwrap_or_default();
    let method = serde_json::from_value(saved["search"]["method"].clone());
    let settings = options.search.settings(Settings {
        method: method.unwrap_or(defaults.method),
        patience: saved["search"]["patience"].as_u64().unwrap_or(defaults.patience),
        seed: input.seed,
        clamp: options.engine.clamp,
        ..defaults
    })?;
    let bias = options.space.read(default_bias)?.or_former(saved["bias"].as_str());
    if bias.is_constrained() {
        // Constraints that clash are refused before there is a folder.
        RuleSpace::new(&bias, &budget)?;
    }

    let job = Job { options, bias, settings, budget, on_progress };
    let player = (!input.is_given()).then(|| Engine::PLAYER.to_owned());
    let [sated, hungry] = READING_SHARES.map(|share| job.budget.until_share(share));
    let reader = Reader::new(input.clone(), hungry).when_sated(sated);
    let reader = reader.continuing(out.as_deref(), &job.budget)?;
    let selection = input.selection(Selection {
        player,
        per_game: Some(20),
        positions: Some(100_000),
        distinct: reader.may_choose_sample(),
        ..Selection::default()
    })?;
    match theme {
        Some(theme) => job.theme(theme, reader, &selection),
        None => job.playbook(reader, &selection),
    }
}

impl Job<'_> {
    fn theme(&self, theme: &str, mut reader: Reader, selection: &Selection) -> Result<Outcome> {
        let puzzles = reader.theme_examples(selection, theme)?;
        reader.ensure_uninterrupted()?;
        label_puzzles(&puzzles, theme)?;
        let source = json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
        self.in_folder(source, &reader, |learner, folder| {
            LearnedFrom::from_iter(puzzles.iter().map(Puzzle::fingerprint)).save(folder)?;
            learner.theme(puzzles, theme, &self.budget_left())
        })
    }

    fn playbook(&self, mut reader: Reader, selection: &Selection) -> Result<Outcome> {
        let LearnOptions { input, bot, engine, no_engine, .. } = self.options;
        let scorer = (!no_engine).then(|| engine.settings());
        let running = scorer.clone().map(|it| engine.start(it, &self.budget)).transpose()?;
        let learn = |learner: Learner, folder: &RunFolder, examples: Vec<Example>| {
            LearnedFrom::from_iter(examples.iter().map(|it| it.fingerprint)).save(folder)?;
            let (engine, budget) = (running.as_ref(), &self.budget_left());
            match self.options.form {
                Form::Playbook => learner.playbook(examples, engine, budget),
                Form::Scorecard => {
                    learner.scorecard_from(self.peers(&examples).as_ref(), examples, engine, budget)
                }
            }
        };
        if let Some(settings) = bot.settings(engine) {
            let source = json!({ "bot": settings, "games": bot.games(), "selection": selection, "engine": scorer });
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

    /// The scorecard that one rated player's starts from, unless the user chose another bias.
    fn peers(&self, examples: &[Example]) -> Option<RuleSet> {
        self.options.input.player.as_ref().filter(|_| self.options.space.bias.is_none())?;
        let peers = Norms::built_in(median_rating(examples.iter())?);
        note!("Starting from the scorecard of {}.", peers.group);
        Some(peers.scorecard())
    }

    /// Has the bot play the games that the folder lacks, and gives them all.
    fn games_of(&self, bot: &Engine, folder: &RunFolder) -> Result<Vec<Game>> {
        let (games, budget) = (self.options.bot.games(), self.budget.until_share(PLAYING_SHARE));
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
    ) -> Result<Outcome> {
        let mut settings =
            json!({ "source": source, "bias": self.bias.fingerprint(), "search": self.settings });
        self.bias.record_in(&mut settings);
        if self.options.form == Form::Scorecard {
            settings["form"] = "scorecard".into();
        }
        reader.record_in(&mut settings);
        let folder =
            RunFolder::start(self.options.out.as_deref(), "chess learn", &settings, |_, saved| {
                saved
            })?;
        let limits = (self.budget.time().map(|time| time.as_secs_f64()), self.budget.count());
        let outcome = match folder.result::<Outcome>()? {
            Some(earlier) if earlier.is_finished_for(limits) => earlier,
            earlier => {
                let learner = Learner::new(&self.bias, self.settings.clone());
                let mut learned =
                    learn(learner.saving_in(&folder).reporting_to(self.on_progress), &folder)?;
                note_part_read(&mut learned, reader.part_read);
                Outcome::new(&learned, limits, &folder).save_over(earlier, &learned, &folder)?
            }
        };
        Ok(outcome.found_in(&folder))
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
    if examples.is_empty() {
        return Err(ReadError::NoExamples { why: why_none(selection, counts) }.into());
    }
    Ok(examples)
}
