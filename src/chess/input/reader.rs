//! Reading the files of games or puzzles: within a budget, and saying how it goes.

mod progress;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use self::progress::Progress;
use super::puzzles::ThemeSampler;
use super::records::read_labelled_moves;
use super::{
    Counts, Example, Game, InputError, InputOptions, NearestNames, PartRead, Puzzle, PuzzleSampler,
    Reading, Sampler, Selection, Skipped, Watch, labelled, read_annotated_games, read_games,
    read_puzzles,
};
use crate::budget::{Budget, StopReason};
use crate::runs::{RunError, RunView, fingerprint};
use crate::{note, output};

/// The input gave no sample.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Run(#[from] RunError),
    /// Only in strict reading.
    #[error("{0}")]
    Skipped(Skipped),
    #[error("{why}")]
    NoExamples { why: String },
    #[error("interrupted while reading, so there is nothing to save")]
    Interrupted,
    #[error(
        "the input of the run in --out could not be read again, because {0}; the run is unchanged, \
         and needs more time to go on"
    )]
    NotReadAgain(StopReason),
}

impl ReadError {
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::Usage(_))
    }
}

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// The setting in which a run folder says how much of its input it stands on.
const SETTING: &str = "read";

/// What a run that is continued had read.
#[derive(Clone, Copy, PartialEq)]
enum Earlier {
    All,
    Records(u64),
    /// All of it, and its folder is from before samples were bounded and distinct.
    Unrecorded,
}

/// One pass over the input.
pub struct Reader {
    options: InputOptions,
    budget: Budget,
    /// Ends reading sooner, once more of it would hardly make the sample larger.
    when_sated: Option<Budget>,
    earlier: Option<Earlier>,
    /// Until the player of `--player` is met.
    nearest_names: Option<NearestNames>,
    /// Off where a bar would be drawn over the output.
    pub shows_progress: bool,
    /// Set by reading, if it did not reach the end.
    pub part_read: Option<PartRead>,
}

impl Reader {
    pub fn new(options: impl Into<InputOptions>, budget: Budget) -> Self {
        let options = options.into();
        options.files().for_each(|path| output::protect(path));
        let nearest_names = options.player.as_deref().map(NearestNames::new);
        Self {
            options,
            budget,
            when_sated: None,
            earlier: None,
            nearest_names,
            shows_progress: true,
            part_read: None,
        }
    }

    pub fn when_sated(self, budget: Budget) -> Self {
        Self { when_sated: Some(budget), ..self }
    }

    /// If `folder` holds a run, reads just what that did, for which it has all of `budget`.
    pub fn continuing(self, folder: Option<&Path>, budget: &Budget) -> Result<Self> {
        let Some(run) = folder.and_then(|path| RunView::open(path).ok()) else { return Ok(self) };
        let earlier = match &run.settings::<Value>()?[SETTING] {
            Value::Null => Earlier::Unrecorded,
            read => read.as_u64().map_or(Earlier::All, Earlier::Records),
        };
        Ok(Self { budget: budget.clone(), when_sated: None, earlier: Some(earlier), ..self })
    }

    /// Whether the run's sample may be one that its folder could not have had before.
    pub fn may_choose_sample(&self) -> bool {
        self.earlier != Some(Earlier::Unrecorded)
    }

    /// Notes in a run's `settings` how much was read.
    pub fn record_in(&self, settings: &mut Value) {
        if self.may_choose_sample() {
            settings[SETTING] = self.part_read.map_or("all".into(), |part| part.records.into());
        }
    }

    /// Refuses to go on after Ctrl-C, for a run that would be tied to the little that was read.
    pub fn ensure_uninterrupted(&self) -> Result<()> {
        let interrupted =
            self.part_read.is_some_and(|it| it.stop_reason == StopReason::Interrupted);
        if interrupted { Err(ReadError::Interrupted) } else { Ok(()) }
    }

    /// Streams the games, each with its comments and variations. A puzzle is a game of one move.
    pub fn for_each_annotated_game<E: From<ReadError>>(
        &mut self,
        mut visit: impl FnMut(&Game) -> Result<(), E>,
    ) -> Result<(), E> {
        self.games(true, |game| game.map_or(Ok(()), &mut visit).map(|()| false))
    }

    pub fn for_each_example<E: From<ReadError>>(
        &mut self,
        selection: &Selection,
        mut visit: impl FnMut(Example) -> Result<(), E>,
    ) -> Result<Counts, E> {
        let mut sampler = Sampler::new(selection);
        self.games(false, |game| {
            sampler.add(game).into_iter().try_for_each(&mut visit)?;
            Ok::<_, E>(sampler.is_sated())
        })?;
        let (rest, counts) = sampler.finish();
        rest.into_iter().try_for_each(visit)?;
        Ok(counts)
    }

    /// All the examples, of which there must be some.
    pub fn examples(&mut self, selection: &Selection) -> Result<Vec<Example>> {
        let mut examples = Vec::new();
        let counts = self.for_each_example(selection, |example| {
            examples.push(example);
            Ok::<_, ReadError>(())
        })?;
        if examples.is_empty() {
            return Err(ReadError::NoExamples {
                why: why_none(selection, counts) + &self.name_hint(),
            });
        }
        Ok(examples)
    }

    /// The examples for `theme`: puzzles, or else labelled moves, of which the positive ones get it.
    pub fn theme_examples(&mut self, selection: &Selection, theme: &str) -> Result<Vec<Puzzle>> {
        if self.options.examples.is_empty() {
            let mut sampler = ThemeSampler::new(selection, theme);
            self.stream(read_puzzles, |puzzle| {
                puzzle.into_iter().for_each(|it| sampler.add(it));
                Ok::<_, ReadError>(sampler.is_sated())
            })?;
            return Ok(sampler.finish());
        }
        labelled::check_name(theme)?;
        let mut sampler = PuzzleSampler::new(selection);
        self.stream(read_labelled_moves, |record| {
            record.iter().flat_map(|it| it.examples_of(theme)).for_each(|it| sampler.add(it));
            Ok::<_, ReadError>(sampler.is_sated())
        })?;
        labelled::completed(sampler.finish(), selection)
    }

    /// To end a message with, if `--player` matched nobody.
    pub fn name_hint(&self) -> String {
        let Some(nearest) = &self.nearest_names else { return String::new() };
        match nearest.names().map(|name| format!("\"{name}\"")).join(", ") {
            names if names.is_empty() => "; the games name no players".to_owned(),
            names => format!("; nobody has that name, and the nearest are {names}"),
        }
    }

    fn games<E: From<ReadError>>(
        &mut self,
        annotated: bool,
        mut visit: impl FnMut(Result<&Game, &Skipped>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let (options, mut nearest) = (self.options.clone(), self.nearest_names.take());
        let open = |path: &Path, watch: &Watch| -> Box<dyn Iterator<Item = Reading<Game>>> {
            match (options.puzzles.is_empty(), annotated) {
                (true, true) => Box::new(read_annotated_games(path, watch)),
                (true, false) => Box::new(read_games(path, watch)),
                (false, _) => {
                    Box::new(read_puzzles(path, watch).map_ok(|it| it.map(Puzzle::into_game)))
                }
            }
        };
        self.stream(open, |game| {
            if let (Ok(game), Some(names), Some(player)) = (&game, &mut nearest, &options.player) {
                names.add(game);
                nearest.take_if(|_| {
                    shakmaty::Color::ALL.iter().any(|it| game.is_played_by(*it, player))
                });
            }
            visit(game.as_ref())
        })?;
        self.nearest_names = nearest;
        Ok(())
    }

    /// `visit` says whether its sample is sated.
    fn stream<T, E: From<ReadError>, Records: Iterator<Item = Reading<T>>>(
        &mut self,
        open: impl Fn(&Path, &Watch) -> Records,
        mut visit: impl FnMut(Result<T, Skipped>) -> Result<bool, E>,
    ) -> Result<(), E> {
        if !self.options.is_given() {
            return Err(ReadError::Usage("give --games FILE or --puzzles FILE".into()).into());
        }
        let files: Vec<&PathBuf> = self.options.files().collect();
        let watch = Watch::new(self.budget.clone());
        let progress = Progress::new(&files, &watch, self.shows_progress);
        let mut progress = progress.map_err(|error| ReadError::Input(error.into()))?;
        let mut stop_reason = None;
        for record in files.iter().flat_map(|path| open(path, &watch)) {
            let record = record.map_err(ReadError::Input)?;
            if let (Err(skipped), true) = (&record, self.options.strict) {
                return Err(ReadError::Skipped(skipped.clone()).into());
            }
            progress.count(record.as_ref().err());
            let is_sated = visit(record)?;
            if self.earlier == Some(Earlier::Records(progress.records)) {
                stop_reason = Some(StopReason::TimeLimit);
                break;
            }
            if is_sated && self.when_sated.as_ref().is_some_and(|it| watch.stop_by(it)) {
                break;
            }
        }
        self.part_read = progress.finish(stop_reason.or(watch.stopped()));
        self.part_read.inspect(|part| note!("{part}"));
        if let Some(reason) = watch.stopped().filter(|_| self.earlier.is_some()) {
            return Err(ReadError::NotReadAgain(reason).into());
        }
        Ok(())
    }
}

/// Says which filters left no example.
pub fn why_none(selection: &Selection, Counts { games, skipped, .. }: Counts) -> String {
    let filters = [
        selection.player.as_ref().map(|name| format!("--player {name:?}")),
        selection.min_elo.map(|elo| format!("--min-elo {elo}")),
        selection.max_elo.map(|elo| format!("--max-elo {elo}")),
        Some(format!("--min-ply {}", selection.min_ply)),
        selection.max_ply.map(|ply| format!("--max-ply {ply}")),
        selection.split.map(|_| "--split".to_owned()),
    ];
    let filters = filters.into_iter().flatten().join(", ");
    format!(
        "no examples: {games} games were read and {skipped} skipped, and no move passes {filters}"
    )
}

/// Stands for examples in a run's settings, wherever they were read from.
pub fn fingerprint_of(examples: &[impl Display]) -> String {
    fingerprint(examples.iter().join("\n"))
}
