//! Playing one game on whichever backend suits it.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ArenaError, Player};
use crate::budget::Budget;
use crate::microrts::bridge::{
    Bridge, BridgeError, Clock, Forfeit, JavaBot, JavaGame, Report, Seat,
};
use crate::microrts::sim::{self, Frame, Game, Map, Outcome, Simulator, UnitTable};

thread_local! {
    static SIMULATOR: Cell<Option<Box<Simulator>>> = const { Cell::new(None) };
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Backend {
    /// Our simulator.
    Native,
    /// The Java engine, with scripts played by our interpreter.
    Java,
    /// The Java engine, with scripts played by the official interpreter.
    Official,
}

/// How games are played. The default is the competition's way, on the fastest backend.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(rename = "utt")]
    pub table: UnitTable,
    /// `None` for the competition's limit for the map's size.
    pub max_cycles: Option<u32>,
    /// `None` for the simulator where it has both players, and Java elsewhere.
    pub backend: Option<Backend>,
    pub clock: Clock,
    /// As in [`Game`]. It belongs to one game, and so is no part of a run's stored settings.
    #[serde(skip)]
    pub id_offset: u32,
}

impl Rules {
    /// The longest game that may be asked for.
    pub const MAX_CYCLES: u32 = 1_000_000;

    /// How many ID offsets can give different games. Java's hash sets start with as many buckets.
    pub const ID_OFFSETS: u32 = 16;

    /// When a game on `map` is drawn.
    pub(crate) fn cycle_limit(&self, map: &Map) -> u32 {
        self.max_cycles.unwrap_or(map.cycle_limit())
    }

    /// The game of two native players under these rules.
    pub fn game<'a>(&self, map: &'a Map, players: [sim::Player<'a>; 2]) -> Game<'a> {
        let max_cycles = self.cycle_limit(map);
        Game { map, players, table: self.table, max_cycles, id_offset: self.id_offset }
    }

    pub(super) fn backend_for(&self, players: [&Player; 2]) -> Result<Backend, ArenaError> {
        match (self.backend, players.iter().find(|player| player.native().is_none())) {
            (Some(Backend::Native), Some(bot)) => Err(ArenaError::NotNative(bot.to_string())),
            (Some(backend), _) => Ok(backend),
            (None, Some(_)) => Ok(Backend::Java),
            (None, None) => Ok(Backend::Native),
        }
    }
}

/// A game's result.
#[derive(Debug, Clone, PartialEq)]
pub struct Played {
    pub outcome: Outcome,
    pub backend: Backend,
    /// Set if the loser crashed or ran out of time.
    pub forfeit: Option<Forfeit>,
    /// On the Java backends, the [`Report::cpu`] of the game.
    pub jvm_cpu: Option<Duration>,
    /// For each side, as in [`Simulator::actions`]. The official interpreter gives no counts.
    pub actions: [Vec<u32>; 2],
    /// A hash of the moves made, to tell apart games of one backend that end alike.
    pub trail: u64,
}

/// Plays games. Share one between threads; its JVMs start when first needed and end with it.
#[derive(Debug, Default)]
pub struct Arena {
    bridge: Bridge,
}

impl Arena {
    pub fn new(bridge: Bridge) -> Self {
        Self { bridge }
    }

    pub fn bridge(&self) -> &Bridge {
        &self.bridge
    }

    /// Finds out before any game whether `player` can play under `rules`.
    pub fn check(&self, player: &Player, rules: Rules) -> Result<(), ArenaError> {
        let backend = rules.backend_for([player; 2])?;
        if backend != Backend::Native {
            self.bridge.start()?;
            self.bridge.check(seat(player, backend, &mut None))?;
        }
        Ok(())
    }

    pub fn play(
        &self,
        map: &Map,
        players: [&Player; 2],
        rules: Rules,
    ) -> Result<Played, ArenaError> {
        self.play_within(map, players, rules, &self.until_interrupted())
    }

    /// Abandons the game soon after `budget` has expired, with an error that
    /// [is an interrupt](ArenaError::is_interrupt).
    pub fn play_within(
        &self,
        map: &Map,
        players: [&Player; 2],
        rules: Rules,
        budget: &Budget,
    ) -> Result<Played, ArenaError> {
        self.run(map, players, rules, budget, None)
    }

    fn until_interrupted(&self) -> Budget {
        Budget::unlimited().interrupted_by(self.bridge.interrupt().clone())
    }

    /// Plays a game, and shows `observer` all that happens in it.
    pub fn watch(
        &self,
        map: &Map,
        players: [&Player; 2],
        rules: Rules,
        mut observer: impl FnMut(&Frame),
    ) -> Result<Played, ArenaError> {
        self.run(map, players, rules, &self.until_interrupted(), Some(&mut observer))
    }

    fn run(
        &self,
        map: &Map,
        players: [&Player; 2],
        rules: Rules,
        budget: &Budget,
        observer: Option<&mut dyn FnMut(&Frame)>,
    ) -> Result<Played, ArenaError> {
        let backend = rules.backend_for(players)?;
        if let (Backend::Native, [Some(first), Some(second)]) =
            (backend, players.map(Player::native))
        {
            let played = simulate(&rules.game(map, [first, second]), budget, observer);
            return played.ok_or(BridgeError::Interrupted.into());
        }
        let [first, second] = &mut [None, None];
        let seats = [seat(players[0], backend, first), seat(players[1], backend, second)];
        let Rules { table, clock, id_offset, .. } = rules;
        let max_cycles = rules.cycle_limit(map);
        let game = JavaGame { map, seats, table, max_cycles, id_offset, clock };
        let Report { outcome, forfeit, cpu, actions, trail } =
            self.bridge.run(&game, budget, observer)?;
        Ok(Played { outcome, backend, forfeit, jvm_cpu: Some(cpu), actions, trail })
    }
}

/// Plays on this thread's simulator; `None` if `budget` expires first.
fn simulate(
    game: &Game,
    budget: &Budget,
    observer: Option<&mut dyn FnMut(&Frame)>,
) -> Option<Played> {
    let mut simulator = SIMULATOR.take().unwrap_or_default();
    let played = simulator.run(game, Some(budget), observer).map(|outcome| Played {
        outcome,
        backend: Backend::Native,
        forfeit: simulator.crash().map(Forfeit::from),
        jvm_cpu: None,
        trail: simulator.trail(),
        actions: [0, 1].map(|side| simulator.actions(side).to_vec()),
    });
    SIMULATOR.set(Some(simulator));
    played
}

/// A built-in bot is played by its Java class, which is kept in `class`.
fn seat<'a>(player: &'a Player, backend: Backend, class: &'a mut Option<JavaBot>) -> Seat<'a> {
    match player {
        Player::Script(script) if backend == Backend::Official => Seat::OfficialScript(script),
        Player::Script(script) => Seat::Script(script),
        Player::Bot(bot) => Seat::Bot(class.insert((*bot).into())),
        Player::Java(bot) => Seat::Bot(bot),
    }
}
