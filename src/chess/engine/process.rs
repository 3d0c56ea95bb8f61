//! One engine process, with a deadline on every read.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use shakmaty::uci::UciMove;

use super::{EngineError, EngineSettings, Score, ensure_time_left};
use crate::budget::Budget;
use crate::child::Tethered;
use crate::source::closest;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// How often a waiting thread looks at the budget.
const BUDGET_CHECK: Duration = Duration::from_millis(100);

/// The lines of a dead engine's stderr that are shown.
const LAST_WORDS: usize = 3;

/// One thread makes scores repeatable. The table has Stockfish's usual size: a smaller one is
/// quicker to clear, but changes a few scores.
const DEFAULT_OPTIONS: [(&str, &str); 2] = [("Threads", "1"), ("Hash", "16")];

/// The end of a search, from the point of view of the side to move.
pub(super) struct Answer {
    /// The last exact one.
    pub score: Option<Score>,
    pub best_move: Option<UciMove>,
}

pub(super) struct Process {
    pub name: String,
    command: String,
    child: Tethered,
    lines: Receiver<String>,
    /// The end of its stderr, once that is closed.
    last_words: Receiver<String>,
}

fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(stream).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned())
}

impl Process {
    pub fn start(settings: &EngineSettings, budget: &Budget) -> Result<Self, EngineError> {
        let mut process = Self::spawn(settings)?;
        let (mut name, mut options) = (settings.command.clone(), Vec::new());
        let timeout = settings.timeout.min(HANDSHAKE_TIMEOUT);
        process.ask("uci\n", "uciok", timeout, budget, |line| {
            if let Some(own_name) = line.strip_prefix("id name ") {
                own_name.clone_into(&mut name);
            } else if let Some(option) = line.strip_prefix("option name ") {
                options.extend(option.split(" type ").next().map(str::to_owned));
            }
        })?;
        process.name = name;
        let request = option_commands(settings, &options)? + "isready\n";
        process.ask(&request, "readyok", settings.timeout, budget, |_| {})?;
        Ok(process)
    }

    fn spawn(settings: &EngineSettings) -> Result<Self, EngineError> {
        let (program, arguments) = settings.locate()?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let failed = |cause| EngineError::Start { command: settings.command.clone(), cause };
        let mut child = Tethered::spawn(&mut command).map_err(failed)?;
        let mut output = lines_of(child.stdout.take().expect("stdout is piped"));
        let errors = lines_of(child.stderr.take().expect("stderr is piped"));
        let ((sender, lines), (at_end, last_words)) = (mpsc::sync_channel(256), mpsc::channel());
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        thread::spawn(move || at_end.send(errors.tail(LAST_WORDS).join("\n")));
        let command = settings.command.clone();
        Ok(Self { name: String::new(), command, child, lines, last_words })
    }

    /// Searches `position` (`FEN [moves …]`) with nothing remembered from earlier searches.
    pub fn search(
        &mut self,
        position: &str,
        settings: &EngineSettings,
        budget: &Budget,
    ) -> Result<Answer, EngineError> {
        self.ask("ucinewgame\nisready\n", "readyok", settings.timeout, budget, |_| {})?;
        let request = format!("position fen {position}\ngo {}\n", settings.limit);
        let mut score = None;
        let last = self.ask(&request, "bestmove", settings.timeout, budget, |line| {
            score = main_line_score(line).or(score);
        })?;
        let best_move = last.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        Ok(Answer { score, best_move })
    }

    /// Sends `request`, and gives the line that starts with `awaited`; `note` sees those before it.
    fn ask(
        &mut self,
        request: &str,
        awaited: &'static str,
        timeout: Duration,
        budget: &Budget,
        mut note: impl FnMut(&str),
    ) -> Result<String, EngineError> {
        let died = || EngineError::Died {
            command: self.command.clone(),
            awaited,
            last_words: self.last_words.recv_timeout(BUDGET_CHECK).unwrap_or_default(),
        };
        let input = self.child.stdin.as_mut().expect("stdin is piped");
        input.write_all(request.as_bytes()).map_err(|_| died())?;
        let started = Instant::now();
        while started.elapsed() < timeout {
            match self.lines.recv_timeout(BUDGET_CHECK) {
                Ok(line) if line.starts_with(awaited) => return Ok(line),
                // lc0 answers so, and no further, if it cannot load its network.
                Ok(line) if awaited == "bestmove" && line.starts_with("error ") => {
                    return Err(EngineError::Refused {
                        command: self.command.clone(),
                        complaint: line,
                    });
                }
                Ok(line) => note(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(died()),
            }
            ensure_time_left(budget)?;
        }
        Err(EngineError::Silent { command: self.command.clone(), awaited, waited: timeout })
    }
}

fn option_commands(settings: &EngineSettings, offered: &[String]) -> Result<String, EngineError> {
    let spelled = |name: &str| offered.iter().find(|option| option.eq_ignore_ascii_case(name));
    let defaults = DEFAULT_OPTIONS.into_iter().filter(|(name, _)| spelled(name).is_some());
    let chosen = settings.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let set = |(name, value): (&str, &str)| {
        let name = spelled(name).ok_or_else(|| EngineError::UnknownOption {
            command: settings.command.clone(),
            option: name.to_owned(),
            remedy: match closest(name, offered.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("its options are: {}", offered.join(", ")),
            },
        })?;
        Ok(format!("setoption name {name} value {}\n", value.replace(['\r', '\n'], " ")))
    };
    defaults.chain(chosen).map(set).collect()
}

/// The score in an `info` line, unless it is only a bound, as it often is when a node limit cuts
/// a search short. Other fields are passed over, since engines add their own.
fn main_line_score(line: &str) -> Option<Score> {
    let fields =
        line.strip_prefix("info ")?.split_whitespace().take_while(|word| *word != "string");
    if fields.clone().any(|word| word == "lowerbound" || word == "upperbound") {
        return None;
    }
    let mut score = None;
    for window in fields.tuple_windows() {
        match window {
            ("multipv", rank, _) if rank != "1" => return None,
            ("score", "cp", value) => score = value.parse().ok().map(Score::Centipawns),
            ("score", "mate", value) => score = value.parse().ok().map(Score::Mate),
            _ => {}
        }
    }
    score
}
