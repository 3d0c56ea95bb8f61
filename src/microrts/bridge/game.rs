//! One game in the JVM: what is asked for, the conversation, and the report.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::cache_folder;
use super::codec::garbled;
use super::jvm::Jvm;
use super::{BridgeError, JavaBot};
use crate::microrts::script::Script;
use crate::microrts::sim::{Crash, Interpreter, Issued, Map, Outcome, State, Tally, UnitTable};

/// The first word of a request, and of the JVM's messages, as in Wire.java.
const CHECK: i32 = 1;
const PLAY: i32 = 2;
const CHECKED: i32 = 1;
const DECIDE: i32 = 2;
const FRAME: i32 = 3;
const FINISHED: i32 = 4;
const FORFEITED: i32 = 5;
const ALIVE: i32 = 6;

/// The kinds of player, as in Seat.java.
const REMOTE: i32 = 0;
const BOT: i32 = 1;
const OFFICIAL_INTERPRETER: i32 = 2;
const STEADY_BOT: i32 = 3;

/// The first word of an answer to `DECIDE`, as in Seat.java.
const ASK_WHEN_IDLE: i32 = 0;
const ASK_NEXT_CYCLE: i32 = 1;
const RESIGN: i32 = 2;

/// Who plays one side.
#[derive(Debug, Clone, Copy)]
pub enum Seat<'a> {
    /// A script, played by our interpreter.
    Script(&'a Script),
    /// A script, played by the official interpreter in the JVM.
    OfficialScript(&'a Script),
    Bot(&'a JavaBot),
}

#[derive(Debug, Clone, Copy)]
pub struct JavaGame<'a> {
    pub map: &'a Map,
    pub seats: [Seat<'a>; 2],
    pub table: UnitTable,
    pub max_cycles: u32,
    /// As in [`Game`](crate::microrts::sim::Game).
    pub id_offset: u32,
    pub clock: Clock,
}

/// How long a Java bot may think.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// The time for each cycle. The engine's tournaments tolerate 20 ms more, and so do we.
    pub budget_ms: u32,
    /// How far a bot may go over in a whole game before it loses. The competition allows none,
    /// but then a busy machine decides games.
    pub overtime_ms: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { budget_ms: 100, overtime_ms: 10_000 }
    }
}

/// A game that a player lost by failing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub side: usize,
    pub fault: Fault,
    /// The exception and its place, or what else is known.
    pub reason: String,
}

impl From<(usize, Crash)> for Forfeit {
    fn from((side, crash): (usize, Crash)) -> Self {
        Self { side, fault: Fault::Crash, reason: crash.to_string() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    #[strum(to_string = "crashed")]
    Crash,
    #[strum(to_string = "timed out")]
    Timeout,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub outcome: Outcome,
    pub forfeit: Option<Forfeit>,
    /// The CPU time of the JVM's game thread from the first cycle to the last: the engine and the
    /// Java players, without their preparation, the JIT compiler or our interpreter.
    pub cpu: Duration,
    /// For each side that our interpreter played, its [`Interpreter::actions`].
    pub actions: [Vec<u32>; 2],
    /// A hash of the moves that were ordered.
    pub trail: u64,
}

/// The sides that are played in this process.
#[derive(Default)]
struct Remotes {
    interpreters: [Option<Interpreter>; 2],
    /// Their latest requests. The JVM does not know which commands gave them.
    orders: Vec<Issued>,
    crash: Option<(usize, Crash)>,
}

pub(super) type Frames = Vec<(State, Vec<Issued>)>;

/// Why a conversation ended early.
pub(super) enum Break {
    Socket(io::Error),
    Other(BridgeError),
}

impl From<io::Error> for Break {
    fn from(cause: io::Error) -> Self {
        Self::Socket(cause)
    }
}

impl Jvm {
    /// Why the class cannot be a player; empty if it can.
    pub fn problem_with(&mut self, jar: &str, class: &str) -> io::Result<String> {
        self.put([CHECK]);
        self.put_bytes(jar);
        self.put_bytes(class);
        self.send()?;
        if self.words()? == [CHECKED] { self.text() } else { Err(garbled()) }
    }

    /// Plays `game`. `jars` has the jar of each side that is a bot.
    pub fn play(
        &mut self,
        game: &JavaGame,
        jars: &[String; 2],
        mut frames: Option<&mut Frames>,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Result<Report, Break> {
        let mut remotes = self.begin(game, jars, frames.is_some())?;
        let mut state = State::default();
        let (winner, forfeit) = loop {
            if is_abandoned() {
                return Err(Break::Other(BridgeError::Interrupted));
            }
            match (self.words()?, &mut frames) {
                ([DECIDE], _) => self.answer(&mut remotes, &mut state)?,
                ([FRAME], Some(frames)) => {
                    self.read_state(&mut state)?;
                    let mut issued = self.read_issued()?;
                    for issued in &mut issued {
                        let mut own = remotes.orders.iter().filter(|it| it.unit == issued.unit);
                        let order = own.find(|it| it.requested == issued.requested);
                        issued.command = order.and_then(|it| it.command);
                    }
                    frames.push((state.clone(), issued));
                }
                ([FINISHED], _) => {
                    let winner = usize::try_from(self.words::<1>()?[0]).ok();
                    break (winner, remotes.crash.map(Forfeit::from));
                }
                ([FORFEITED], _) => {
                    let [side, fault] = self.words()?;
                    let fault = if fault == 0 { Fault::Crash } else { Fault::Timeout };
                    let forfeit = Forfeit { side: side as usize, fault, reason: self.text()? };
                    break (Some(1 - forfeit.side), Some(forfeit));
                }
                ([ALIVE], _) => {}
                _ => return Err(garbled().into()),
            }
        };
        let (cpu, trail) = (Duration::from_nanos(self.long()?), self.long()?);
        let totals = self.words::<4>()?.map(i32::cast_unsigned);
        self.read_state(&mut state)?;
        let sides = [0, 1].map(|side| Tally {
            material: state.material(side, game.table),
            harvested: totals[2 * side],
            destroyed: totals[2 * side + 1],
        });
        let outcome = Outcome { winner, cycles: state.time, sides };
        if let Some(frames) = frames {
            frames.push((state, Vec::new()));
        }
        let actions =
            remotes.interpreters.map(|it| it.map_or(Vec::new(), |it| it.actions().to_vec()));
        Ok(Report { outcome, forfeit, cpu, actions, trail })
    }

    fn long(&mut self) -> io::Result<u64> {
        let [high, low] = self.words()?.map(|word| u64::from(word.cast_unsigned()));
        Ok(high << 32 | low)
    }

    /// Sends the game, and gives the interpreters of the sides that are played here.
    fn begin(
        &mut self,
        game: &JavaGame,
        jars: &[String; 2],
        watched: bool,
    ) -> Result<Remotes, Break> {
        let limits = [game.max_cycles, game.clock.budget_ms, game.clock.overtime_ms];
        self.put([PLAY, game.table.number().into()]);
        self.put(limits.map(|limit| limit.min(1 << 30) as i32));
        self.put([watched.into(), game.id_offset.cast_signed()]);
        let mut remotes = Remotes::default();
        for (side, seat) in game.seats.into_iter().enumerate() {
            match seat {
                Seat::Script(script) => {
                    self.put([REMOTE]);
                    remotes.interpreters[side] =
                        Some(Interpreter::new(script, game.map, game.table, side));
                }
                Seat::OfficialScript(script) => {
                    self.put([OFFICIAL_INTERPRETER]);
                    let program =
                        script.as_synpros().ok_or(Break::Other(BridgeError::NotSynProS))?;
                    self.put_bytes(program.to_ser());
                }
                Seat::Bot(bot) => {
                    let folder =
                        cache_folder().map_err(Break::Other)?.join("bots").join(&bot.class);
                    self.put([if bot.is_steady() { STEADY_BOT } else { BOT }]);
                    self.put_bytes(&jars[side]);
                    self.put_bytes(&bot.class);
                    self.put_bytes(folder.display().to_string());
                }
            }
        }
        self.put_map(game.map);
        self.send()?;
        Ok(remotes)
    }

    fn answer(&mut self, remotes: &mut Remotes, state: &mut State) -> Result<(), Break> {
        let [asked] = self.words()?;
        self.read_state(state)?;
        remotes.orders.clear();
        for side in (0..2).filter(|side| asked >> side & 1 == 1) {
            let interpreter = remotes.interpreters[side].as_mut().ok_or_else(garbled)?;
            let decision = interpreter.decide(state).map_err(|e| Break::Other(e.into()))?;
            match decision.orders {
                Ok(orders) => {
                    self.put([if decision.is_watchful { ASK_NEXT_CYCLE } else { ASK_WHEN_IDLE }]);
                    self.put_orders(orders);
                    remotes.orders.extend(orders);
                }
                Err(crash) => {
                    self.put([RESIGN]);
                    remotes.crash.get_or_insert((side, crash));
                }
            }
        }
        Ok(self.send()?)
    }
}
