//! Round robins and gauntlets: who plays whom, and playing the games that are missing.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use itertools::{Itertools, iproduct};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::{Arena, ArenaError, Entrant, NamedMap, Played, Player, Rules};
use crate::budget::Budget;
use crate::microrts::bridge::Forfeit;

/// The default rounds with a Java bot, whose games are slow and differ anyway.
const JAVA_ROUNDS: u32 = 5;
const MAX_ROUNDS: u32 = 1_000_000;

/// Neighbouring ID offsets often give the same game, so a round's is this far from the last one's.
const OFFSET_STRIDE: u32 = 7;

/// Every pair meets on every map, once from each side in each round. The engine's own tournaments
/// never restart the numbering of units, so the rounds go through all ID offsets.
#[derive(Debug, Clone)]
pub struct Tournament {
    pub(super) lineup: Lineup,
    pub(super) maps: Arc<[NamedMap]>,
    pub(super) rules: Rules,
}

/// Who takes part. Games name a player by its place in `players` followed by `opponents`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    pub players: Vec<Entrant>,
    /// If there are any, the players meet only these, and not each other.
    pub opponents: Vec<Entrant>,
}

impl Lineup {
    pub fn all(&self) -> impl Iterator<Item = &Entrant> {
        self.players.iter().chain(&self.opponents)
    }

    /// # Panics
    /// If there is no player at `index`.
    pub fn get(&self, index: usize) -> &Entrant {
        self.players.get(index).unwrap_or_else(|| &self.opponents[index - self.players.len()])
    }

    pub(super) fn pairs(&self) -> Vec<(usize, usize)> {
        let players = 0..self.players.len();
        if self.opponents.is_empty() {
            players
                .flat_map(|first| {
                    (first + 1..self.players.len()).map(move |second| (first, second))
                })
                .collect()
        } else {
            iproduct!(players.clone(), players.end..self.all().count()).collect()
        }
    }
}

/// Which game of a tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameKey {
    pub round: u32,
    pub map: usize,
    pub players: [usize; 2],
}

impl GameKey {
    fn id_offset(self) -> u32 {
        self.round % Rules::ID_OFFSETS * OFFSET_STRIDE % Rules::ID_OFFSETS
    }
}

/// A finished game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    #[serde(flatten)]
    pub key: GameKey,
    /// Folders of format 1 have none: all their games had the offset 0.
    #[serde(default)]
    pub id_offset: u32,
    /// The winning side, or `None` for a draw.
    pub winner: Option<usize>,
    pub cycles: u32,
    /// The [`Played::trail`](super::Played::trail), in hexadecimal. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
}

impl GameRecord {
    pub(super) fn of(key: GameKey, played: &Played) -> Self {
        Self {
            key,
            id_offset: key.id_offset(),
            winner: played.outcome.winner,
            cycles: played.outcome.cycles,
            trail: Some(format!("{:016x}", played.trail)),
            forfeit: played.forfeit.clone(),
        }
    }
}

impl Tournament {
    /// Players or maps that share a name are told apart by `#2`, `#3` and so on.
    pub fn new(
        mut lineup: Lineup,
        mut maps: Vec<NamedMap>,
        rules: Rules,
    ) -> Result<Self, ArenaError> {
        if maps.is_empty() || lineup.pairs().is_empty() {
            return Err(ArenaError::TooFew);
        }
        let entrants = lineup.players.iter_mut().chain(&mut lineup.opponents);
        make_distinct(entrants.map(|entrant| &mut entrant.name));
        make_distinct(maps.iter_mut().map(|map| &mut map.name));
        Ok(Self { lineup, maps: maps.into(), rules })
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn maps(&self) -> &[NamedMap] {
        &self.maps
    }

    /// Finds out before any game whether every player can play.
    pub fn check(&self, arena: &Arena) -> Result<(), ArenaError> {
        self.lineup.all().try_for_each(|entrant| arena.check(&entrant.player, self.rules))
    }

    pub(crate) fn games_per_round(&self) -> usize {
        2 * self.maps.len() * self.lineup.pairs().len()
    }

    /// The rounds `given`, or else the default.
    pub(super) fn rounds(&self, given: Option<NonZeroU32>) -> Result<u32, ArenaError> {
        let rounds = given.map_or_else(|| self.default_rounds(), NonZeroU32::get);
        let too_many = ArenaError::OverLimit { what: "rounds", most: MAX_ROUNDS };
        (rounds <= MAX_ROUNDS).then_some(rounds).ok_or(too_many)
    }

    /// Among native players, as many rounds as can differ.
    pub(crate) fn default_rounds(&self) -> u32 {
        let native = self.lineup.all().map(|entrant| Player::native(&entrant.player));
        match native.collect::<Option<Vec<_>>>() {
            None => JAVA_ROUNDS,
            Some(players) if players.iter().any(|it| it.heeds_ids()) => Rules::ID_OFFSETS,
            Some(_) => 1,
        }
    }

    /// The games of `rounds` rounds, in the order in which they are started.
    pub fn schedule(&self, rounds: u32) -> impl Iterator<Item = GameKey> + Send + use<> {
        let games = iproduct!(0..rounds, 0..self.maps.len(), self.lineup.pairs());
        games.flat_map(|(round, map, (first, second))| {
            [[first, second], [second, first]].map(|players| GameKey { round, map, players })
        })
    }

    /// Plays on all cores the games that are not among `finished`, until `budget` expires, and
    /// gives them all. `on_game` hears of each new game as it ends.
    pub fn play(
        &self,
        arena: &Arena,
        rounds: u32,
        budget: &Budget,
        finished: Vec<GameRecord>,
        on_game: impl Fn(&GameRecord) -> Result<(), ArenaError> + Sync,
    ) -> Result<Vec<GameRecord>, ArenaError> {
        let done: HashSet<_> = finished.iter().map(|game| game.key).collect();
        let games = Mutex::new(finished);
        let missing = self.schedule(rounds).filter(|key| !done.contains(key));
        missing.take_while(|_| budget.expired().is_none()).par_bridge().try_for_each(|key| {
            let game = match self.play_one(arena, key, budget) {
                Err(error) if error.is_interrupt() => return Ok(()),
                played => GameRecord::of(key, &played?),
            };
            on_game(&game).map(|()| games.lock().expect("a push cannot panic").push(game))
        })?;
        let games = games.into_inner().expect("a push cannot panic").into_iter();
        Ok(games.filter(|game| game.key.round < rounds).sorted_by_key(|game| game.key).collect())
    }

    pub(super) fn play_one(
        &self,
        arena: &Arena,
        key: GameKey,
        budget: &Budget,
    ) -> Result<Played, ArenaError> {
        let players = key.players.map(|index| &self.lineup.get(index).player);
        let rules = Rules { id_offset: key.id_offset(), ..self.rules };
        arena.play_within(&self.maps[key.map].map, players, rules, budget)
    }
}

fn make_distinct<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for name in names {
        let (given, mut copy) = (name.clone(), 1);
        while !taken.insert(name.clone()) {
            copy += 1;
            *name = format!("{given}#{copy}");
        }
    }
}
