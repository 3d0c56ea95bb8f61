//! The native MicroRTS simulator: the engine, its players' interface and the built-in bots.
//!
//! It agrees with the official engine to the cycle, quirks included.
//!
//! ```
//! use stratagem::microrts::script::Script;
//! use stratagem::microrts::sim::{Bot, Game, Map, Simulator};
//!
//! let map = Map::bases_and_workers(8)?;
//! let script: Script = "train(Worker,4,EnemyDir) attack(Worker,closest)".parse()?;
//! let outcome = Simulator::new().play(&Game::new(&map, &script, Bot::PassiveAI));
//! assert_eq!(outcome.winner, Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod digests;
pub(crate) mod engine;
mod game;
mod interpreter;
mod map;
pub(crate) mod players;
mod repetition;
mod simulator;
mod state;
mod units;

pub use digests::{DigestRecorder, Digests};
pub use game::{Frame, Game, Outcome, Player, Tally};
pub use interpreter::{Decision, Interpreter, StateError};
pub use map::{Map, MapError};
pub use players::{Bot, Controller, Crash, Playable};
pub use simulator::Simulator;
pub use state::{Issued, Pending, State, Unit, UnitAction};
pub(crate) use units::ATTACK_TIME;
pub use units::{Kind, Stats, UnitTable, UnknownTable};
