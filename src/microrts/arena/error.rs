//! Why games could not be arranged or played.

use std::path::PathBuf;

use crate::microrts::bridge::BridgeError;
use crate::microrts::script::ScriptError;
use crate::microrts::sim::MapError;
use crate::runs::RunError;
use crate::source::{Diagnostic, FileError};

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Input(#[from] Diagnostic),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Bridge(#[from] BridgeError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("`{given}` is not a script, a file or a bot's name; {remedy}")]
    UnknownPlayer { given: String, remedy: String },
    #[error("{} holds Java classes; name the bot in it as JAR:CLASS", .0.display())]
    NoClass(PathBuf),
    #[error("there is no map `{given}`, as a file or under {}; {remedy}", folder.display())]
    UnknownMap { given: String, folder: PathBuf, remedy: String },
    #[error("several maps are called `{given}`; give one of {}", paths.join(", "))]
    AmbiguousMap { given: String, paths: Vec<String> },
    #[error("{0} runs only on the Java engine; leave out --backend native")]
    NotNative(String),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("name a map, as in `--map basesWorkers8x8A`")]
    NoMap,
    #[error("one game takes one map; for several, play a tournament")]
    SeveralMaps,
    #[error("there may be at most {most} {what}")]
    OverLimit { what: &'static str, most: u32 },
    #[error("name at least two players, or a player and an opponent")]
    TooFew,
    #[error("{file}, line {line}: {cause}")]
    AtLine { file: String, line: usize, cause: Box<Self> },
    #[error("{}, line {line}: this game is not of this tournament; remove the line", path.display())]
    StrayGame { path: PathBuf, line: usize },
}

impl ArenaError {
    /// Whether the options are at fault, whatever the files hold.
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::NoMap | Self::SeveralMaps | Self::OverLimit { .. } | Self::TooFew)
    }

    /// Whether a game was cut short by the bridge's interrupt.
    pub fn is_interrupt(&self) -> bool {
        matches!(self, Self::Bridge(BridgeError::Interrupted))
    }
}
