//! The JVMs that stay up between games.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::game::{Break, Frames};
use super::jvm::Jvm;
use super::runtime::Runtime;
use super::{BridgeError, Fault, Forfeit, JavaBot, JavaGame, Report, Seat};
use crate::budget::{Budget, Interrupt};
use crate::microrts::sim::{Bot, Frame, Outcome};

const INTERPRETER: &str = "ai.synthesis.dslForScriptGenerator.DslAI";

/// The Java engine. Nothing is fetched, compiled or started until it is needed. Any number of
/// threads may play at once; each game in progress has a JVM of its own.
#[derive(Debug, Default)]
pub struct Bridge {
    own_classpath: Option<String>,
    interrupt: Interrupt,
    runtime: Mutex<Option<Arc<Runtime>>>,
    idle: Mutex<Vec<Jvm>>,
    /// The jar of each bot that has been found usable.
    jars: Mutex<HashMap<JavaBot, String>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Bridge {
    /// The packaged engine, or a user's own build on `classpath`.
    pub fn new(classpath: Option<String>) -> Self {
        Self { own_classpath: classpath, ..Self::default() }
    }

    /// Games in progress end with [`BridgeError::Interrupted`] when `interrupt` is raised.
    pub fn interrupted_by(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// The user's own classpath, as given.
    pub fn own_classpath(&self) -> Option<&str> {
        self.own_classpath.as_deref()
    }

    /// Makes sure that games can be played, and gives the engine's classpath.
    pub fn start(&self) -> Result<String, BridgeError> {
        let jvm = self.take_jvm()?;
        locked(&self.idle).push(jvm);
        Ok(self.runtime()?.engine.clone())
    }

    /// Makes sure that `seat` can be taken.
    pub fn check(&self, seat: Seat) -> Result<(), BridgeError> {
        self.jar_for(seat).map(drop)
    }

    /// What ends the games in progress.
    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub fn play(&self, game: &JavaGame) -> Result<Report, BridgeError> {
        self.run(game, &Budget::unlimited(), None)
    }

    /// Plays a game, and then shows `observer` all that happened. It ends with
    /// [`BridgeError::Interrupted`] soon after `budget` has expired.
    pub fn run(
        &self,
        game: &JavaGame,
        budget: &Budget,
        observer: Option<&mut dyn FnMut(&Frame)>,
    ) -> Result<Report, BridgeError> {
        let mut frames = Frames::new();
        let report =
            self.play_recording(game, budget, observer.is_some().then_some(&mut frames))?;
        if let Some(observer) = observer {
            frames.iter().for_each(|(state, issued)| observer(&Frame { state, issued }));
        }
        Ok(report)
    }

    /// A JVM can be killed from outside, so a game gets a second one before anyone is blamed.
    fn play_recording(
        &self,
        game: &JavaGame,
        budget: &Budget,
        mut frames: Option<&mut Frames>,
    ) -> Result<Report, BridgeError> {
        let is_abandoned = || self.interrupt.is_raised() || budget.expired().is_some();
        if is_abandoned() {
            return Err(BridgeError::Interrupted);
        }
        let jars = [self.jar_for(game.seats[0])?, self.jar_for(game.seats[1])?];
        let mut is_retry = false;
        loop {
            let mut jvm = if is_retry { self.new_jvm()? } else { self.take_jvm()? };
            match jvm.play(game, &jars, frames.as_deref_mut(), &is_abandoned) {
                Ok(report) => {
                    // The JVM halts when a player of its own fails.
                    let is_remote = |it: &Forfeit| matches!(game.seats[it.side], Seat::Script(_));
                    let survives = report.forfeit.as_ref().is_none_or(is_remote);
                    locked(&self.idle).extend(survives.then_some(jvm));
                    return Ok(report);
                }
                Err(Break::Other(error)) => return Err(error),
                Err(Break::Socket(cause)) if is_retry => {
                    return blame(game, &cause).ok_or_else(|| jvm.stopped(cause));
                }
                Err(Break::Socket(_)) => is_retry = true,
            }
            frames.iter_mut().for_each(|frames| frames.clear());
        }
    }

    fn jar_for(&self, seat: Seat) -> Result<String, BridgeError> {
        match seat {
            Seat::Script(_) => Ok(String::new()),
            Seat::Bot(bot) => self.checked_jar(bot),
            Seat::OfficialScript(script) if script.as_synpros().is_none() => {
                Err(BridgeError::NotSynProS)
            }
            Seat::OfficialScript(_) => {
                let interpreter =
                    JavaBot { class: INTERPRETER.to_owned(), ..Bot::PassiveAI.into() };
                self.checked_jar(&interpreter).map_err(|error| match error {
                    BridgeError::UnusableBot { .. } => BridgeError::NoInterpreter,
                    other => other,
                })
            }
        }
    }

    fn checked_jar(&self, bot: &JavaBot) -> Result<String, BridgeError> {
        if let Some(jar) = locked(&self.jars).get(bot) {
            return Ok(jar.clone());
        }
        let mut jvm = self.take_jvm()?;
        let jar = bot.jar()?;
        let problem = jvm.problem_with(&jar, &bot.class).map_err(|cause| jvm.stopped(cause))?;
        locked(&self.idle).push(jvm);
        if !problem.is_empty() {
            return Err(BridgeError::UnusableBot { bot: bot.to_string(), problem });
        }
        locked(&self.jars).insert(bot.clone(), jar.clone());
        Ok(jar)
    }

    fn runtime(&self) -> Result<Arc<Runtime>, BridgeError> {
        match &mut *locked(&self.runtime) {
            Some(runtime) => Ok(runtime.clone()),
            empty => Ok(empty.insert(Runtime::prepare(self.own_classpath())?.into()).clone()),
        }
    }

    fn take_jvm(&self) -> Result<Jvm, BridgeError> {
        let idle = locked(&self.idle).pop();
        idle.map_or_else(|| self.new_jvm(), Ok)
    }

    /// The first question shows that the JVM is up, so that no bot is blamed if it is not.
    fn new_jvm(&self) -> Result<Jvm, BridgeError> {
        let mut jvm = Jvm::start(&*self.runtime()?).map_err(BridgeError::Start)?;
        let passive = JavaBot::from(Bot::PassiveAI);
        jvm.problem_with("", &passive.class).map_err(|cause| jvm.stopped(cause))?;
        Ok(jvm)
    }
}

/// A JVM that died without a word is the fault of a user's bot, if just one was playing.
fn blame(game: &JavaGame, cause: &io::Error) -> Option<Report> {
    let side = match game.seats.map(|seat| matches!(seat, Seat::Bot(bot) if bot.is_foreign())) {
        [true, false] => 0,
        [false, true] => 1,
        _ => return None,
    };
    let (fault, reason) = match cause.kind() {
        io::ErrorKind::WouldBlock => (Fault::Timeout, "the JVM froze, twice"),
        _ => (Fault::Crash, "the JVM died, twice"),
    };
    Some(Report {
        outcome: Outcome { winner: Some(1 - side), cycles: 0, sides: Default::default() },
        forfeit: Some(Forfeit { side, fault, reason: reason.to_owned() }),
        cpu: Duration::ZERO,
        actions: Default::default(),
        trail: 0,
    })
}
