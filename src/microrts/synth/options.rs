//! A synthesis as users ask for it, from the command line or from another language.

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::prior::read_model;
use super::{
    COMMAND, Event, Objective, Optimiser, ProgramOptimiser, Progress, SynthError, SynthResult,
    SynthRun, SynthSettings, Synthesis, Tuning, upgrade,
};
use crate::budget::{Budget, Interrupt};
use crate::microrts::arena::{Entrant, GameOptions, NamedMap};
use crate::microrts::script::{LanguageName, Script};
use crate::microrts::space::SpaceOptions;
use crate::microrts::study;
use crate::note;
use crate::runs::{RunFolder, RunView};
use crate::search::Method;
use crate::search::psro::MetaStrategy;
use crate::source::Source;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The options of `microrts synth`, under the same names.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SynthOptions {
    #[serde(flatten)]
    pub game: GameOptions,
    #[serde(flatten)]
    pub space: SpaceOptions,
    pub opponents: Vec<String>,
    pub test_opponents: Vec<String>,
    pub league: bool,
    pub meta_strategy: MetaStrategy,
    #[serde(with = "crate::budget::optional_time")]
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub method: Method,
    /// The command of a program that proposes the scripts.
    pub optimiser: Option<String>,
    pub seed: u64,
    pub objective: ObjectiveName,
    pub study: Option<PathBuf>,
    pub start: Vec<String>,
    pub model: Option<PathBuf>,
    pub without: Part,
    pub tune: Vec<String>,
    pub no_referee: bool,
    pub out: Option<PathBuf>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ObjectiveName {
    /// The competition's size factor, which is 1 up to 10 instructions.
    #[default]
    Synpros,
    /// One over the number of instructions.
    PerInstruction,
}

/// A part of the method that can be left out.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Part {
    #[default]
    Nothing,
    /// The linear model, with its prior.
    Model,
    Prior,
    /// The features of two calls together.
    Pairs,
}

/// A result, and the folder that holds it.
#[derive(Debug, Clone, Serialize)]
pub struct Synthesised {
    #[serde(flatten)]
    pub result: SynthResult,
    #[serde(skip)]
    pub folder: PathBuf,
}

/// A best response to one player.
#[derive(Debug, Clone, Serialize)]
pub struct Exploited {
    #[serde(flatten)]
    pub found: Synthesised,
    pub target: String,
    /// The first script that took more than half the points. It is not known against a Java bot,
    /// where the win rate in training counts self-play too.
    pub first_beaten: Option<Progress>,
}

impl SynthOptions {
    /// Searches on the present rayon pool. `optimiser` takes the place of the one that the options name.
    pub fn run(
        &self,
        interrupt: Interrupt,
        optimiser: Option<&mut dyn Optimiser>,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<Synthesised, SynthError> {
        self.run_as(self.settings(None)?, interrupt, optimiser, on_event)
    }

    /// Searches for what beats `target`, in its language unless the options name another.
    pub fn exploit(
        &self,
        target: &str,
        interrupt: Interrupt,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<Exploited, SynthError> {
        let target = Entrant::find(target)?;
        let settings = self.settings(target.player.script().map(Script::language))?;
        let settings = SynthSettings { opponents: vec![target.clone()], ..settings };
        let found = self.run_as(settings, interrupt, None, on_event)?;
        let mut progress = SynthRun::load(&RunView::open(&found.folder)?)?.progress.into_iter();
        let first_beaten = progress.find(|now| now.win_rate > 0.5 && target.player.is_native());
        Ok(Exploited { found, target: target.player.to_string(), first_beaten })
    }

    fn run_as(
        &self,
        mut settings: SynthSettings,
        interrupt: Interrupt,
        optimiser: Option<&mut dyn Optimiser>,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<Synthesised, SynthError> {
        let mut program = self.optimiser.as_deref().map(ProgramOptimiser::new);
        let optimiser: Option<&mut dyn Optimiser> = match optimiser {
            Some(given) => Some(given),
            None => program.as_mut().map(|it| it as _),
        };
        settings.optimiser = optimiser.as_ref().map(|it| it.name());
        let time = self.time.or(self.games.is_none().then_some(DEFAULT_TIME));
        let budget = Budget::new(time, self.games).interrupted_by(interrupt);
        let arena = self.game.arena(budget.interrupt());
        let synthesis = Synthesis::prepare(&settings, &arena, &budget)?;
        let upgraded = |_, saved| SynthSettings::upgraded_identity(saved);
        let mut folder =
            RunFolder::start(self.out.as_deref(), COMMAND, &settings.identity(), upgraded)?;
        upgrade(&mut folder, &budget)?;
        let result = synthesis.run_with(optimiser, &folder, &budget, on_event)?;
        Ok(Synthesised { result, folder: folder.path().to_owned() })
    }

    /// `language` is the one to take if the options name none.
    fn settings(&self, language: Option<LanguageName>) -> Result<SynthSettings, SynthError> {
        let mut tuning =
            self.tune.iter().try_fold(Tuning::default(), |all, change| all.with(change))?;
        (tuning.method, tuning.seed) = (self.method, self.seed);
        tuning.use_model = self.without != Part::Model;
        tuning.self_play.meta_strategy = self.meta_strategy;
        let mut space = self.space.read(language)?;
        space.pair_features = self.without != Part::Pairs;
        let [opponents, test_opponents] =
            Entrant::find_sets([&self.opponents, &self.test_opponents])?;
        let maps = if self.game.map.is_empty() {
            note!("No map was given: using the generated map builtin8x8.");
            vec![NamedMap::find("builtin8x8", None)?]
        } else {
            self.game.find_maps()?
        };
        let model = match &self.model {
            Some(path) => Some(read_model(&Source::read(path)?, &maps, &space.grammar)?),
            None => (self.without == Part::Prior).then(Default::default),
        };
        Ok(SynthSettings {
            opponents,
            test_opponents,
            league: self.league,
            rules: self.game.rules()?,
            objective: self.objective()?,
            space,
            starts: self
                .start
                .iter()
                .map(|given| Script::from_text_or_file(given))
                .try_collect()?,
            model,
            tuning,
            referee: !self.no_referee,
            ..SynthSettings::new(maps)
        })
    }

    fn objective(&self) -> Result<Objective, SynthError> {
        let Some(path) = &self.study else {
            return Ok(match self.objective {
                ObjectiveName::Synpros => Objective::Synpros,
                ObjectiveName::PerInstruction => Objective::PerInstruction,
            });
        };
        let model = study::Model::read(path)?;
        if model.simulated {
            note!("{} was fitted on simulated answers, not on people's.", path.display());
        }
        Ok(Objective::Study(model))
    }
}
