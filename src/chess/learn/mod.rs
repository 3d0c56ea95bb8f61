//! Learns playbooks and scorecards from games, and definitions of themes from puzzles.
//!
//! A [`Bias`] becomes a clingo program whose answer sets are rules ([`RuleSpace`]). A [`Learner`]
//! has the [shared search](crate::search) find the rule that best answers a list's remaining errors,
//! again and again, and chooses among its best lists on held-back games. [`learn`] does all that
//! from files to a run folder.
//!
//! ```
//! use stratagem::budget::Budget;
//! use stratagem::chess::input::Selection;
//! use stratagem::chess::learn::{Bias, Learner, Settings, built_in_games};
//!
//! let some = Selection { per_game: Some(2), ..Selection::default() };
//! let examples = built_in_games().zip(0..).flat_map(|(game, n)| some.examples_of(&game, n)).collect();
//! let bias = Bias::built_in("playbook").unwrap();
//! let settings = Settings { max_rules: 2, patience: 2, ..Settings::default() };
//! let learned = Learner::new(&bias, settings).playbook(examples, None, &Budget::new(None, Some(500)))?;
//! let evaluation = learned.record.evaluation.unwrap();
//! assert!(evaluation.overall().figures.move_match > evaluation.baselines.random.move_match);
//! # Ok::<(), stratagem::chess::learn::LearnError>(())
//! ```

mod ablation;
mod bias;
mod body;
mod costs;
mod generate;
mod held_back;
mod ilp;
mod job;
mod learner;
mod playbook;
mod scorecard;
mod session;
mod settings;
mod space;
mod table;
mod testing;

use std::path::PathBuf;

pub(crate) use self::learner::Learned;
#[doc(hidden)]
pub use self::{
    ablation::Ablation,
    bias::Bias,
    learner::{Learner, Work},
    settings::Settings,
    space::RuleSpace,
    testing::Bounds,
};
pub use bias::SpaceOptions;
pub use generate::{GenerateOptions, GeneratedRule, generate};
pub use job::{Form, LearnOptions, Outcome, Part, SearchOptions, learn};
pub use learner::Progress;
pub use settings::Method;

use super::engine::EngineError;
use super::input::{Game, Games, ReadError};
use super::measure::UnknownTheme;
use crate::budget::StopReason;
use crate::runs::RunError;
use crate::search::SearchError;
use crate::solver::SolverError;
use crate::source::{Diagnostic, FileError};

/// Nothing could be learned.
#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("there is no bias file {}; the built-in biases are {built_in}", name.display())]
    NoBias { name: PathBuf, built_in: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Bias(#[from] Diagnostic),
    #[error(transparent)]
    Solver(#[from] SolverError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Theme(#[from] UnknownTheme),
    #[error(
        "no rule is worth its size on {examples} training examples: {tested} rules were tested until \
         {stopped}; give more examples or time, a wider bias, fewer constraints, or lower bounds"
    )]
    NothingFound { examples: usize, tested: usize, stopped: StopReason },
}

impl LearnError {
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::Usage(_) | Self::Read(ReadError::Usage(_)))
    }
}

/// Games of a weakened Stockfish, who is called [`Engine::PLAYER`](super::engine::Engine::PLAYER).
pub fn built_in_games() -> impl Iterator<Item = Game> {
    let pgn = include_bytes!("../../../grammars/chess/games.pgn");
    Games::new("the built-in games", &pgn[..]).flatten().flatten()
}
