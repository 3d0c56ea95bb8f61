//! Which engine to run, and how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::EngineError;

/// Debian installs engines here, which is often not on `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// Where a search ends. There is no limit by time, which would make scores vary from run to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    #[strum(to_string = "depth {0}")]
    Depth(u32),
    #[strum(to_string = "nodes {0}")]
    Nodes(u64),
}

/// An engine's command line, UCI options and search limit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct EngineSettings {
    /// A program's name or path, with any arguments, quoted as in a shell.
    pub command: String,
    /// `Threads` is 1 and `Hash` 16 unless they are set here.
    pub options: BTreeMap<String, String>,
    pub limit: Limit,
    /// How long one search may take.
    #[serde(skip)]
    pub timeout: Duration,
}

impl Default for EngineSettings {
    /// The strong setting: Stockfish at depth 8.
    fn default() -> Self {
        Self {
            command: "stockfish".to_owned(),
            options: BTreeMap::new(),
            limit: Limit::Depth(8),
            timeout: Duration::from_secs(30),
        }
    }
}

impl EngineSettings {
    /// The weak setting: Stockfish at depth 1.
    pub fn weak() -> Self {
        Self { limit: Limit::Depth(1), ..Self::default() }
    }

    /// The program's path and its arguments.
    pub fn locate(&self) -> Result<(PathBuf, Vec<String>), EngineError> {
        let not_found = || EngineError::NotFound { command: self.command.clone() };
        let words = if Path::new(&self.command).is_file() {
            vec![self.command.clone()]
        } else {
            shlex::split(&self.command).ok_or_else(not_found)?
        };
        let (name, arguments) = words.split_first().ok_or_else(not_found)?;
        let program =
            which::which(name).or_else(|_| which::which(Path::new(GAMES_FOLDER).join(name)));
        Ok((program.map_err(|_| not_found())?, arguments.to_vec()))
    }

    /// All that the scores depend on. A rebuilt engine or a replaced network often keeps its name,
    /// so each file that the settings mention counts with its size and date.
    pub(super) fn identity(&self, name: &str) -> Result<Value, EngineError> {
        let (program, arguments) = self.locate()?;
        let values = arguments.iter().filter_map(|argument| argument.rsplit('=').next());
        let files = values.chain(self.options.values().map(String::as_str)).map(Path::new);
        let stamps: Vec<_> = (files.chain([program.as_path()]))
            .filter_map(|path| path.metadata().ok().filter(|file| file.is_file()))
            .map(|file| (file.len(), file.modified().ok()))
            .collect();
        Ok(json!({
            "name": name,
            "arguments": arguments,
            "options": self.options,
            "limit": self.limit,
            "files": stamps,
        }))
    }
}
