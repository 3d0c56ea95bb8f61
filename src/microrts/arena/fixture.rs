//! A single game and its result.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arena, ArenaError, Backend, Entrant, EventLog, GameOptions, NamedMap, Rules};
use crate::microrts::bridge::Forfeit;
use crate::microrts::sim::DigestRecorder;

/// One game to play.
#[derive(Debug, Clone)]
pub struct Fixture {
    /// In a batch, the line's `id`, or else its number.
    pub id: Value,
    pub map: Arc<NamedMap>,
    pub players: [Arc<Entrant>; 2],
    pub rules: Rules,
}

/// What to give beside a game's result.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Checksums of the states and the orders.
    pub digests: bool,
    /// The [`EventLog`].
    pub events: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct GameResult {
    #[serde(skip_serializing_if = "Value::is_null")]
    pub id: Value,
    /// -1 for a draw, as in the engine.
    pub winner: i8,
    pub cycles: u32,
    pub backend: Backend,
    pub material: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digests: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<String>,
    #[serde(flatten)]
    pub log: Option<Box<EventLog>>,
}

impl Fixture {
    /// `players` are as for [`Entrant::find`].
    pub fn find([first, second]: [&str; 2], options: &GameOptions) -> Result<Self, ArenaError> {
        let players = [Entrant::find(first)?.into(), Entrant::find(second)?.into()];
        let (map, rules) = (options.find_map()?.into(), options.rules()?);
        Ok(Self { id: Value::Null, map, players, rules })
    }

    pub fn play(&self, arena: &Arena, extras: Extras) -> Result<GameResult, ArenaError> {
        let (map, players) = (&self.map.map, self.players.each_ref().map(|it| &it.player));
        let mut recorder = extras.digests.then(DigestRecorder::default);
        let new_log = || Box::new(EventLog::new(players.map(|it| it.script()), self.rules.table));
        let mut log = extras.events.then(new_log);
        let played = if extras.digests || extras.events {
            arena.watch(map, players, self.rules, |frame| {
                recorder.iter_mut().for_each(|recorder| recorder.record(frame));
                log.iter_mut().for_each(|log| log.record(frame));
            })?
        } else {
            arena.play(map, players, self.rules)?
        };
        let sums = recorder.map(|recorder| recorder.finish(played.forfeit.is_some()));
        let (digests, orders) = sums.map(|sums| (sums.states, sums.orders)).unzip();
        Ok(GameResult {
            id: self.id.clone(),
            winner: played.outcome.winner.map_or(-1, |side| side as i8),
            cycles: played.outcome.cycles,
            backend: played.backend,
            material: played.outcome.sides.map(|side| side.material),
            forfeit: played.forfeit,
            digests,
            orders,
            log,
        })
    }
}
