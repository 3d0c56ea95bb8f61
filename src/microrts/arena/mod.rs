//! Players, maps, games on either backend, and tournaments.
//!
//! ```
//! use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Rules};
//!
//! let map = NamedMap::find("builtin8x8", None)?.map;
//! let script = Entrant::find("attack(Worker,closest)")?.player;
//! let bot = Entrant::find("PassiveAI")?.player;
//! let played = Arena::default().play(&map, [&script, &bot], Rules::default())?;
//! assert_eq!(played.outcome.winner, Some(0));
//! # Ok::<(), stratagem::microrts::arena::ArenaError>(())
//! ```

mod batch;
mod batch_line;
mod crew;
mod entrant;
mod error;
mod evaluator;
mod event_log;
mod fixture;
mod in_order;
mod map_copies;
mod maps;
mod options;
mod play;
mod player;
mod ratings;
mod run;
mod score;
mod standings;
mod stored;
mod tables;
mod tournament;

#[doc(hidden)]
pub use self::{
    batch::{BadLine, BatchReader},
    in_order::in_order,
    play::Played,
    score::size_factor,
    standings::Results,
};
pub(crate) use self::{
    event_log::Material,
    score::{Record, synpros_score},
    tournament::{GameKey, GameRecord, Lineup},
};
pub use entrant::Entrant;
pub use error::ArenaError;
pub use evaluator::{EvaluatedGame, Evaluation, Evaluator, EvaluatorOptions};
pub use event_log::{Change, Event, EventLog};
pub use fixture::{Extras, Fixture, GameResult};
pub(crate) use map_copies::{MapStamp, load_maps, save_maps};
pub use maps::NamedMap;
pub use options::GameOptions;
pub use play::{Arena, Backend, Rules};
pub use player::Player;
pub use ratings::Rating;
pub use run::{TournamentOptions, TournamentResult};
pub use standings::Standing;
pub use tables::GameRow;
pub use tournament::Tournament;
