//! A tournament in a run folder: its settings, a copy of each map, and one record for each game.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Arena, ArenaError, Entrant, GameRecord, Lineup, MapStamp, Player, Rules, Tournament, load_maps,
    save_maps,
};
use crate::budget::Budget;
use crate::microrts::bridge::{Home, JavaBot};
use crate::runs::{RunFolder, RunView, fingerprint};
use crate::source::FileError;

const GAMES: &str = "games.jsonl";

/// All that a tournament's results depend on. The rounds are left out, so that more can be added.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TournamentSettings {
    #[serde(flatten)]
    lineup: Lineup,
    maps: Vec<MapStamp>,
    #[serde(flatten)]
    rules: Rules,
    microrts: Option<String>,
    /// The fingerprint of each user's jar, by the bot's name.
    jars: BTreeMap<String, String>,
}

impl TournamentSettings {
    /// Settings saved in format 1, in which players had other default names, with today's names.
    pub fn upgrade(&self, mut saved: Value) -> Value {
        let mut jars = serde_json::Map::new();
        let Lineup { players, opponents } = &self.lineup;
        for (list, entrants) in [("players", players), ("opponents", opponents)] {
            for (at, Entrant { name, .. }) in entrants.iter().enumerate() {
                let Some(old) = saved.pointer_mut(&format!("/{list}/{at}/name")) else { break };
                let old = std::mem::replace(old, name.as_str().into());
                let jar = old.as_str().and_then(|old| saved["jars"].get(old));
                jars.extend(jar.map(|jar| (name.clone(), jar.clone())));
            }
        }
        if let Some(old) = saved.get_mut("jars") {
            *old = jars.into();
        }
        saved
    }
}

impl Tournament {
    /// The command that tournament folders belong to.
    pub const COMMAND: &str = "microrts tournament";

    /// What to open this tournament's folder with.
    pub(crate) fn settings(&self, arena: &Arena) -> Result<TournamentSettings, ArenaError> {
        let mut jars = BTreeMap::new();
        for entrant in self.lineup.all() {
            if let Player::Java(JavaBot { home: Home::Path(jar), .. }) = &entrant.player
                && jar.is_file()
            {
                let bytes = std::fs::read(jar).map_err(FileError::reading(jar))?;
                jars.insert(entrant.name.clone(), fingerprint(bytes));
            }
        }
        Ok(TournamentSettings {
            lineup: self.lineup.clone(),
            maps: self.maps.iter().map(MapStamp::of).collect(),
            rules: self.rules,
            microrts: arena.bridge().own_classpath().map(str::to_owned),
            jars,
        })
    }

    /// As [`play`](Self::play), going on from the games in `folder` and saving each new one there.
    /// `on_game` first hears of the games that were there.
    pub(super) fn play_in(
        &self,
        folder: &RunFolder,
        arena: &Arena,
        rounds: u32,
        budget: &Budget,
        on_game: impl Fn(&GameRecord) + Sync,
    ) -> Result<Vec<GameRecord>, ArenaError> {
        save_maps(folder, &self.maps)?;
        let journal = folder.journal(GAMES)?;
        let finished = self.games_in(folder)?;
        finished.iter().filter(|game| game.key.round < rounds).for_each(&on_game);
        self.play(arena, rounds, budget, finished, |game| {
            journal.append(game)?;
            on_game(game);
            Ok(())
        })
    }

    /// The tournament in `folder`, finished or not, and its games. It needs no other file.
    pub fn load(folder: &RunView) -> Result<(Self, Vec<GameRecord>), ArenaError> {
        let TournamentSettings { lineup, maps, rules, .. } = folder.settings()?;
        let tournament = Self::new(lineup, load_maps(folder, maps)?, rules)?;
        let games = tournament.games_in(folder)?;
        Ok((tournament, games))
    }

    fn games_in(&self, folder: &RunView) -> Result<Vec<GameRecord>, ArenaError> {
        let games: Vec<GameRecord> = folder.records(GAMES)?;
        let entrants = self.lineup.all().count();
        let fits = |GameRecord { key, .. }: &GameRecord| {
            key.map < self.maps.len() && key.players.iter().all(|&player| player < entrants)
        };
        match games.iter().position(|game| !fits(game)) {
            Some(at) => {
                Err(ArenaError::StrayGame { path: folder.path().join(GAMES), line: at + 1 })
            }
            None => Ok(games.into_iter().unique_by(|game| game.key).collect()),
        }
    }
}
