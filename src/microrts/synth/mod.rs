//! Script synthesis: the search of [`crate::search`], scored by games.
//!
//! ```
//! use stratagem::budget::Budget;
//! use stratagem::microrts::arena::{Arena, Entrant, NamedMap};
//! use stratagem::microrts::synth::{COMMAND, SynthSettings, Synthesis};
//! use stratagem::runs::RunFolder;
//!
//! let mut settings = SynthSettings::new(vec![NamedMap::find("builtin8x8", None)?]);
//! settings.opponents = Entrant::find_all("LightRush")?;
//! settings.referee = false;
//! let (arena, budget) = (Arena::default(), Budget::new(None, Some(1_000)));
//! let synthesis = Synthesis::prepare(&settings, &arena, &budget)?;
//!
//! let place = tempfile::tempdir()?;
//! let folder = RunFolder::open(place.path(), COMMAND, &settings.identity())?;
//! assert_eq!(synthesis.run(&folder, &budget, |_| {})?.win_rate, 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closing;
mod contest;
mod iterations;
mod log;
mod measure;
mod opening;
mod options;
mod outside;
mod prior;
mod program;
mod provenance;
mod record;
mod run;
mod settings;
mod state;
mod summary;
mod tuning;
mod upgrade;

#[doc(hidden)]
pub use self::{
    prior::PriorOptions,
    provenance::Provenance,
    record::{Against, COMMAND, Evaluated, SynthRun},
    run::Synthesis,
    settings::SynthSettings,
};
pub(crate) use self::{
    program::ProgramOptimiser,
    record::Measured,
    settings::Objective,
    tuning::{Tuning, TuningError},
    upgrade::upgrade,
};
pub use options::{Exploited, ObjectiveName, Part, SynthOptions, Synthesised};
pub use outside::{Optimiser, OptimiserError, Task, Told};
pub use record::{Progress, SynthResult};

use std::path::PathBuf;

use super::arena::ArenaError;
use super::script::{LanguageName, Script, ScriptError};
use super::sim::{MapError, Outcome};
use super::space::SpaceError;
use super::study::StudyError;
use crate::runs::RunError;
use crate::search::SearchError;
use crate::source::FileError;

/// What a running synthesis has to say.
#[derive(Debug)]
pub enum Event<'a> {
    Progress(&'a Progress),
    /// A starting script is outside the space, and the nearest one inside is used.
    StartChanged {
        given: &'a Script,
        used: &'a Script,
    },
    /// Why the Java engine cannot confirm the result.
    NoReferee(&'a ArenaError),
}

#[derive(Debug, thiserror::Error)]
pub enum SynthError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Arena(#[from] ArenaError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Space(#[from] SpaceError),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Tuning(#[from] TuningError),
    #[error("the optimiser failed")]
    Optimiser(#[source] OptimiserError),
    #[error("an optimiser of your own chooses where it starts; leave out `--start`")]
    StartsBesideOptimiser,
    #[error("{games} games are too few to score one script; allow at least {needed}")]
    TooFewGames { games: u64, needed: u64 },
    #[error("the run ended before any script was scored; allow more time or games")]
    NothingScored,
    #[error(
        "the simulator and the Java engine disagree on {map} about\n  {}\n  {}\n\
         simulator: {:?}\nJava: {:?}\nIf the engine is unmodified, please report this.",
        players[0], players[1], outcomes[0], outcomes[1]
    )]
    Disagreement { map: String, players: [String; 2], outcomes: Box<[Outcome; 2]> },
    #[error("`{0:.100}` is both a test opponent and trained on; name it in one place only")]
    TestedOnTraining(String),
    #[error("a starting script is in another language than the search; add `--language {0}`")]
    OtherLanguage(LanguageName),
    #[error("a study measures SynProS scripts only; choose an `--objective` instead")]
    StudyNeedsSynProS,
    #[error("{} is from an earlier version; give it to `synth::upgrade` first", .0.display())]
    NotUpgraded(PathBuf),
}

impl SynthError {
    /// Whether the options are at fault, whatever the files hold.
    pub fn is_bad_usage(&self) -> bool {
        match self {
            Self::Arena(error) => error.is_bad_usage(),
            Self::Space(error) => error.is_bad_usage(),
            other => matches!(other, Self::Tuning(_) | Self::StartsBesideOptimiser),
        }
    }
}
