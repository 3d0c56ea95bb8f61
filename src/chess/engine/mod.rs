//! UCI engines: a pool of processes that score moves, and a cache of the scores on disk.
//!
//! ```no_run
//! use stratagem::budget::Budget;
//! use stratagem::chess::engine::{Engine, EngineSettings};
//! use stratagem::chess::rules::Position;
//!
//! let engine = Engine::start(EngineSettings::default())?;
//! let position = Position::default();
//! let scores = engine.scores(position.chess(), position.moves(), &Budget::unlimited())?;
//! assert_eq!(scores.len(), 20);
//! # Ok::<(), stratagem::chess::engine::EngineError>(())
//! ```

mod cache;
mod options;
mod process;
mod settings;
mod sparring;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Deserialize, Serialize};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use self::cache::Cache;
pub use self::options::{BaselineOptions, BotOptions, EngineOptions, WeakEngineOptions};
use self::process::{Answer, Process};
#[doc(hidden)]
pub use self::settings::{EngineSettings, Limit};
use crate::budget::{Budget, StopReason};
use crate::runs::RunError;
use crate::source::FileError;

/// An engine could not give an answer.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(
        "cannot find the engine `{command}`; install it (Debian: apt install stockfish) or give its path"
    )]
    NotFound { command: String },
    #[error("cannot start the engine `{command}`: {cause}")]
    Start { command: String, cause: std::io::Error },
    #[error("the engine `{command}` exited before it sent `{awaited}`; {}", match last_words.as_str() {
        "" => "check that it speaks UCI".to_owned(),
        words => format!("its last words were:\n{words}"),
    })]
    Died { command: String, awaited: &'static str, last_words: String },
    #[error(
        "the engine `{command}` cannot search, and says: {complaint}\nCheck its arguments and options; lc0 takes its network as WeightsFile=FILE"
    )]
    Refused { command: String, complaint: String },
    #[error(
        "the engine `{command}` sent no `{awaited}` in {}; check that it speaks UCI, or allow it more time{}",
        humantime::format_duration(*waited),
        if *awaited == "bestmove" { ". An engine such as lc0 needs a limit in nodes, not depth" } else { "" }
    )]
    Silent { command: String, awaited: &'static str, waited: Duration },
    #[error("the engine `{command}` has no option `{option}`; {remedy}")]
    UnknownOption { command: String, option: String, remedy: String },
    #[error("the engine `{command}` gave no {lacking} for `{position}`")]
    Incomplete { command: String, lacking: &'static str, position: String },
    #[error("{} is a cache of version {version}, from a newer Stratagem; upgrade, or use another cache folder", path.display())]
    NewerCache { path: PathBuf, version: u32 },
    #[error("there is no cache folder for this user; give one with --cache")]
    NoCacheFolder,
    #[error("{0}; use another cache folder")]
    Cache(#[from] FileError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("the engine was stopped because {0}")]
    Stopped(StopReason),
}

/// What a move is worth to the side that makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// The mover mates in so many moves, counting this one; if negative, is mated.
    #[serde(rename = "mate")]
    Mate(i32),
}

impl Score {
    /// In centipawns within `±limit`; a mate is worth the limit.
    pub fn clamped(self, limit: i32) -> i32 {
        self.rank().clamp(-limit, limit)
    }

    /// Orders scores: any mate beats any material, and a quick mate a slow one.
    pub fn rank(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns,
            Self::Mate(moves) => moves.signum() * i32::MAX - moves,
        }
    }

    /// From the engine's verdict on the position after the move.
    fn before_reply(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves @ 1..) => Self::Mate(-moves),
            Self::Mate(moves) => Self::Mate(1_i32.saturating_sub(moves)),
        }
    }
}

/// One engine at one setting. Threads share it, and each gets a process of its own.
pub struct Engine {
    settings: EngineSettings,
    name: String,
    idle: Mutex<Vec<Process>>,
    cache: Cache,
}

impl Engine {
    /// Starts one process, to check the settings. Scores are remembered in memory only.
    pub fn start(settings: EngineSettings) -> Result<Self, EngineError> {
        Self::start_within(settings, &Budget::unlimited())
    }

    /// Like [`start`](Self::start), but gives up on a slow engine when `budget` expires.
    pub fn start_within(settings: EngineSettings, budget: &Budget) -> Result<Self, EngineError> {
        let process = Process::start(&settings, budget)?;
        let name = process.name.clone();
        Ok(Self { settings, name, idle: Mutex::new(vec![process]), cache: Cache::default() })
    }

    /// Also keeps the scores under `folder`, which several runs may use at once.
    pub fn cached_in(self, folder: &Path) -> Result<Self, EngineError> {
        // Stockfish ends a search to a depth with an exact score.
        let is_exact =
            self.name.starts_with("Stockfish") && matches!(self.settings.limit, Limit::Depth(_));
        let cache = Cache::open(folder, &self.settings.identity(&self.name)?, is_exact)?;
        Ok(Self { cache, ..self })
    }

    /// The engine's own name, its flags and options, and its limit. Files go by their names alone.
    pub fn describe(&self) -> String {
        let arguments = self.settings.locate().map(|(_, arguments)| arguments).unwrap_or_default();
        let flags = arguments.iter().filter_map(|argument| argument.split_once('='));
        let options = self.settings.options.iter().map(|(name, value)| (&**name, &**value));
        let setting = |(name, value): (&str, &str)| {
            let file = Path::new(value).file_name().filter(|_| Path::new(value).is_file());
            format!(", {name}={}", file.map_or(value.into(), |it| it.to_string_lossy()))
        };
        let settings: String = flags.chain(options).map(setting).collect();
        format!("{}{settings}, {}", self.name, self.settings.limit)
    }

    /// The score of each of `moves`, from a fresh search of the position after it.
    pub fn scores(
        &self,
        chess: &Chess,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<Vec<Score>, EngineError> {
        ensure_time_left(budget)?;
        let fen = Fen::from_position(chess, EnPassantMode::Legal);
        let score = |legal: &Move| {
            let mut next = chess.clone();
            next.play_unchecked(*legal);
            if next.legal_moves().is_empty() {
                return Ok(if next.is_check() { Score::Mate(1) } else { Score::Centipawns(0) });
            }
            let position = format!("{fen} moves {}", legal.to_uci(CastlingMode::Standard));
            if let Some(known) = self.cache.get(&position) {
                return Ok(known);
            }
            let reply = self.search(&position, budget)?.score;
            let score =
                reply.ok_or_else(|| self.incomplete("exact score", &position))?.before_reply();
            self.cache.insert(position, score)?;
            Ok(score)
        };
        moves.iter().map(score).collect()
    }

    /// The move that the engine plays after `moves` from `start`.
    pub fn choose(
        &self,
        start: &Chess,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<Move, EngineError> {
        let mut position = Fen::from_position(start, EnPassantMode::Legal).to_string();
        let mut chess = start.clone();
        for (index, legal) in moves.iter().enumerate() {
            let separator = if index == 0 { " moves " } else { " " };
            position += &format!("{separator}{}", legal.to_uci(CastlingMode::Standard));
            chess.play_unchecked(*legal);
        }
        let chosen = self.search(&position, budget)?.best_move;
        let legal = chosen.and_then(|uci| uci.to_move(&chess).ok());
        legal.ok_or_else(|| self.incomplete("legal move", &position))
    }

    /// Searches on an idle process. One that dies or falls silent is replaced, once.
    fn search(&self, position: &str, budget: &Budget) -> Result<Answer, EngineError> {
        ensure_time_left(budget)?;
        let search_on = |process: Option<Process>| {
            let mut process = process.map_or_else(|| Process::start(&self.settings, budget), Ok)?;
            let answer = process.search(position, &self.settings, budget)?;
            self.idle.lock().expect("no thread panics with the pool").push(process);
            Ok(answer)
        };
        let idle = self.idle.lock().expect("no thread panics with the pool").pop();
        match search_on(idle) {
            Err(EngineError::Died { .. } | EngineError::Silent { .. }) => search_on(None),
            outcome => outcome,
        }
    }

    fn incomplete(&self, lacking: &'static str, position: &str) -> EngineError {
        let command = self.settings.command.clone();
        EngineError::Incomplete { command, lacking, position: position.to_owned() }
    }
}

fn ensure_time_left(budget: &Budget) -> Result<(), EngineError> {
    budget.expired().map_or(Ok(()), |reason| Err(EngineError::Stopped(reason)))
}

/// Does an engine's `work` on `items`, in order and on all cores, until the budget stops it.
/// Gives the results of the items finished by then, and why it stopped.
pub(crate) fn until_stopped<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T, EngineError> + Sync,
) -> Result<(Vec<T>, Option<StopReason>), EngineError> {
    let failed = AtomicBool::new(false);
    let pending = items.iter().enumerate().take_while(|_| !failed.load(Ordering::Relaxed));
    let attempt =
        |(index, item)| (index, work(item).inspect_err(|_| failed.store(true, Ordering::Relaxed)));
    let mut results: Vec<_> = pending.par_bridge().map(attempt).collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    let mut done = Vec::new();
    for (_, result) in results {
        match result {
            Ok(value) => done.push(value),
            Err(EngineError::Stopped(reason)) => return Ok((done, Some(reason))),
            Err(error) => return Err(error),
        }
    }
    Ok((done, None))
}
