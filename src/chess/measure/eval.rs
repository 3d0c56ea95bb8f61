//! One run of `chess eval`: from options to figures, and the folder that keeps them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::by_position::Examples;
use super::{Evaluation, LearnedFrom, Record, TestSet, ThemeFigures, UnknownTheme};
use crate::budget::{Budget, Interrupt, StopReason};
use crate::chess::engine::{
    BaselineOptions, Engine, EngineError, EngineOptions, WeakEngineOptions,
};
use crate::chess::input::{InputOptions, ReadError, Reader, Selection, fingerprint_of};
use crate::chess::rules::{RuleSet, RulesError};
use crate::note;
use crate::runs::{RunError, RunFolder, fingerprint};

/// Unless `positions` is given. It keeps memory flat on any input.
const MAX_POSITIONS: usize = 500_000;
const MAX_CLAMP: i32 = 30_000;

/// The shares of the time after which reading ends, the weak engine, and the strong one. The rest
/// is for matching the rules.
const READING: f64 = 0.4;
const WEAK_SCORING: f64 = 0.55;
const SCORING: f64 = 0.92;

/// The most of the time left after reading that goes to the baseline's engine.
const BASELINE: f64 = 0.25;

/// The fields are the command line's options.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EvalOptions {
    /// As for [`RuleSet::from_text_or_file`].
    pub rules: PathBuf,
    pub by_clause: bool,
    pub theme: Option<String>,
    pub no_engine: bool,
    pub weak: bool,
    #[serde(with = "crate::budget::optional_time")]
    pub time: Option<Duration>,
    pub out: Option<PathBuf>,
    #[serde(flatten)]
    pub input: InputOptions,
    #[serde(flatten)]
    pub engine: EngineOptions,
    #[serde(flatten)]
    pub weak_engine: WeakEngineOptions,
    #[serde(flatten)]
    pub baseline: BaselineOptions,
}

#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Theme(#[from] UnknownTheme),
    #[error("--theme needs --puzzles or --examples")]
    ThemeOfGames,
    #[error("--clamp must be from 1 to {MAX_CLAMP}")]
    Clamp,
}

impl EvalError {
    /// Whether the options are at fault, whatever the files hold.
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::ThemeOfGames | Self::Clamp)
            || matches!(self, Self::Read(error) if error.is_bad_usage())
    }
}

/// The figures, and what they were measured on.
#[derive(Debug)]
pub struct EvalOutcome {
    pub figures: EvalFigures,
    pub(super) rules: RuleSet,
    pub(super) examples: Examples,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum EvalFigures {
    Moves(Box<MoveFigures>),
    Theme(ThemeFigures),
}

/// The figures of the playbook on all positions stand at the top too, where a sweep looks for them.
#[derive(Debug, Clone, Serialize)]
pub struct MoveFigures {
    pub divergence: Option<f64>,
    pub move_match: Option<f64>,
    #[serde(flatten)]
    pub evaluation: Evaluation,
    pub weak: Option<Evaluation>,
    pub stop_reason: Option<StopReason>,
}

/// Scores rules against the moves played, or as definitions of a theme. Once `interrupt` is raised,
/// the figures stand on what was done by then.
pub fn evaluate(options: &EvalOptions, interrupt: Interrupt) -> Result<EvalOutcome, EvalError> {
    let EvalOptions { input, out, .. } = options;
    let theme = options.theme.as_deref().or((!input.examples.is_empty()).then_some("concept"));
    if theme.is_some() && input.puzzles.is_empty() && input.examples.is_empty() {
        return Err(EvalError::ThemeOfGames);
    }
    if !(1..=MAX_CLAMP).contains(&options.engine.clamp) {
        return Err(EvalError::Clamp);
    }
    let budget = Budget::new(options.time, None).interrupted_by(interrupt);
    let rules = RuleSet::from_text_or_file(&options.rules)?;
    let rules = if options.by_clause { rules.by_clause() } else { rules };
    let reader = Reader::new(input.clone(), budget.until_share(READING));
    let reader = reader.continuing(out.as_deref(), &budget)?;
    let selection = if reader.may_choose_sample() {
        let selection = input.test_selection()?;
        let positions = selection.positions.or(Some(MAX_POSITIONS));
        Selection { positions, distinct: theme.is_some(), ..selection }
    } else {
        input.selection(Selection::default())?
    };
    let job = Job { options, rules, reader, selection, budget };
    match theme {
        Some(theme) => job.score_theme(theme),
        None => job.score_moves(),
    }
}

struct Job<'a> {
    options: &'a EvalOptions,
    rules: RuleSet,
    reader: Reader,
    selection: Selection,
    budget: Budget,
}

impl Job<'_> {
    fn score_moves(mut self) -> Result<EvalOutcome, EvalError> {
        let EvalOptions { engine, weak_engine, no_engine, .. } = self.options;
        let budget = &self.budget;
        let strong = (!no_engine).then(|| engine.settings());
        let wants_weak = !no_engine && (self.options.weak || weak_engine.is_given());
        let weak = wants_weak.then(|| weak_engine.settings(engine));
        let start = |settings: &Option<_>| {
            settings.clone().map(|settings| engine.start(settings, budget)).transpose()
        };
        let (strong_engine, weak_engine) = (start(&strong)?, start(&weak)?);
        let baseline = self.options.baseline.settings(engine);
        let baseline_engine =
            baseline.clone().map(|it| Engine::start_within(it, budget)).transpose()?;
        let examples = self.reader.examples(&self.selection)?;
        let folder = self.open_folder(|| {
            let mut settings = json!({
                "examples": fingerprint_of(&examples), "engine": strong, "weak": weak,
                "clamp": engine.clamp,
            });
            baseline.inspect(|baseline| settings["baseline"] = json!(baseline));
            settings
        })?;

        let mut test_set = TestSet::new(examples).for_rules_from(self.learned_from()?);
        let mut stop_reason = self.reader.part_read.map(|part| part.stop_reason);
        if let Some(engine) = baseline_engine {
            stop_reason =
                test_set.consult(&engine, &budget.for_share_of_rest(BASELINE))?.or(stop_reason);
        }
        let mut measure = |engine, share| {
            let (evaluation, stopped) = self.measure(engine, &mut test_set, share)?;
            stop_reason = stopped.or(stop_reason);
            Ok::<_, EvalError>(evaluation)
        };
        let weak = weak_engine.as_ref().map(|it| measure(Some(it), WEAK_SCORING)).transpose()?;
        let evaluation = measure(strong_engine.as_ref(), SCORING)?;
        stop_reason.inspect(|reason| note!("Measuring stopped early because {reason}."));
        let overall = evaluation.overall().figures;
        let (divergence, move_match) = (overall.divergence, overall.move_match);
        let figures = MoveFigures { divergence, move_match, evaluation, weak, stop_reason };
        if let Some(folder) = folder {
            let record = Record::of_playbook(&self.rules, &test_set, figures.evaluation.clone());
            save(&folder, &Record { weak: figures.weak.clone(), ..record }, &figures)?;
        }
        let examples = Examples::Moves(test_set);
        Ok(EvalOutcome { figures: EvalFigures::Moves(figures.into()), rules: self.rules, examples })
    }

    /// Has `engine` score the moves until `share` of the time is used, and then matches the rules.
    fn measure(
        &self,
        engine: Option<&Engine>,
        test_set: &mut TestSet,
        share: f64,
    ) -> Result<(Evaluation, Option<StopReason>), EngineError> {
        let (scoring, clamp) = (self.budget.until_share(share), self.options.engine.clamp);
        let score = |engine| test_set.score(engine, clamp, usize::MAX, &scoring);
        let unscored = engine.map(score).transpose()?.flatten();
        let matching = self.budget.until_share(share + 1.0 - SCORING);
        let (mut evaluation, unmatched) = test_set.evaluate_within(&self.rules, &matching);
        evaluation.provenance.part_read = self.reader.part_read;
        if unscored.is_some() {
            evaluation.withhold_unreliable_scores();
        }
        Ok((evaluation, unmatched.or(unscored)))
    }

    fn score_theme(mut self, theme: &str) -> Result<EvalOutcome, EvalError> {
        let puzzles = self.reader.theme_examples(&self.selection, theme)?;
        let mut figures = ThemeFigures::measure(&self.rules, &puzzles, theme, &self.budget)?;
        let measured = puzzles[..figures.puzzles].iter().map(|puzzle| puzzle.fingerprint());
        figures.provenance.trained_on = self.learned_from()?.map(|it| it.count_among(measured));
        figures.provenance.part_read = self.reader.part_read;
        let settings = || json!({ "theme": theme, "examples": fingerprint_of(&puzzles) });
        if let Some(folder) = self.open_folder(settings)? {
            save(&folder, &Record::of_theme(&self.rules, &puzzles, figures.clone()), &figures)?;
        }
        let examples = Examples::Puzzles(puzzles);
        Ok(EvalOutcome { figures: EvalFigures::Theme(figures), rules: self.rules, examples })
    }

    fn learned_from(&self) -> Result<Option<LearnedFrom>, RunError> {
        LearnedFrom::of_named(&self.options.rules)
    }

    fn open_folder(&self, settings: impl FnOnce() -> Value) -> Result<Option<RunFolder>, RunError> {
        let Some(path) = &self.options.out else { return Ok(None) };
        let mut settings = settings();
        settings["rules"] = fingerprint(self.rules.to_string()).into();
        self.reader.record_in(&mut settings);
        RunFolder::open(path, "chess eval", &settings).map(Some)
    }
}

impl LearnedFrom {
    /// Like [`of`](Self::of), but the built-in rules were learned from nothing.
    pub fn of_named(rules: &Path) -> Result<Option<Self>, RunError> {
        let is_built_in = !rules.exists() && rules != "-" && !RuleSet::is_text(rules);
        if is_built_in { Ok(Some(Self::default())) } else { Self::of(rules) }
    }
}

/// Saves a result, unless the folder has one that got further.
fn save(folder: &RunFolder, record: &Record, result: &impl Serialize) -> Result<(), RunError> {
    let extent = |record: &Record| match (&record.evaluation, &record.theme) {
        (Some(evaluation), _) => (evaluation.scored_positions, evaluation.positions),
        (None, theme) => (0, theme.as_ref().map_or(0, |theme| theme.puzzles)),
    };
    if Record::load(folder)?.is_some_and(|earlier| extent(&earlier) > extent(record)) {
        note!("{} keeps its earlier result, which got further.", folder.path().display());
        return Ok(());
    }
    record.save(folder)?;
    folder.save_result(result)
}
