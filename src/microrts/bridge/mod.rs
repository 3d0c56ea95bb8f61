//! The Java engine, in child JVMs.
//!
//! [`arena`](super::arena) is the usual way in. Directly:
//!
//! ```no_run
//! use stratagem::microrts::bridge::{Bridge, Clock, JavaBot, JavaGame, Seat};
//! use stratagem::microrts::sim::{Map, UnitTable};
//!
//! let (map, script) = (Map::bases_and_workers(8)?, "attack(Worker,closest)".parse()?);
//! let coac = JavaBot::named("Coac").unwrap();
//! let report = Bridge::new(None).play(&JavaGame {
//!     map: &map,
//!     seats: [Seat::Script(&script), Seat::Bot(&coac)],
//!     table: UnitTable::default(),
//!     max_cycles: map.cycle_limit(),
//!     id_offset: 0,
//!     clock: Clock::default(),
//! })?;
//! println!("{:?} in {:?}", report.outcome.winner, report.cpu);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod cache;
mod codec;
mod error;
mod game;
mod jvm;
mod package;
mod pool;
mod runtime;

pub use bots::{Home, JavaBot};
pub use error::{BridgeError, JDK_REMEDY, PIP_REMEDY};
pub use game::{Clock, Fault, Forfeit, JavaGame, Report, Seat};
pub use package::{Package, pip};
pub use pool::Bridge;
pub use runtime::{compile_against, jdk_tool};
