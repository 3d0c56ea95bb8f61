//! A whole tournament, from a user's options to its folder and its result.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arena, ArenaError, Entrant, GameOptions, GameRecord, Lineup, Standing, Tournament};
use crate::budget::{Budget, Interrupt, StopReason};
use crate::note;
use crate::runs::RunFolder;
use crate::table::short_name;

/// The options of `microrts tournament`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TournamentOptions {
    /// Each as for [`Entrant::find_set`].
    pub players: Vec<String>,
    /// If there are any, the players meet only these.
    pub opponents: Vec<String>,
    pub rounds: Option<NonZeroU32>,
    #[serde(with = "crate::budget::optional_time")]
    pub time: Option<Duration>,
    pub out: Option<PathBuf>,
    #[serde(flatten)]
    pub game: GameOptions,
}

#[derive(Debug, Clone, Serialize)]
pub struct TournamentResult {
    pub games: usize,
    pub scheduled: usize,
    pub rounds: u32,
    pub stop_reason: StopReason,
    /// The first player's figures, for sweeps to compare.
    pub win_rate: f64,
    pub score: f64,
    pub instructions: Option<usize>,
    pub standings: Vec<Standing>,
    /// The maps' names, in the order given.
    #[serde(skip)]
    pub maps: Vec<String>,
    #[serde(skip)]
    pub folder: PathBuf,
}

impl TournamentOptions {
    /// Plays the games that the folder lacks, on the cores of the current rayon pool.
    pub fn run(&self, interrupt: Interrupt) -> Result<TournamentResult, ArenaError> {
        let [players, opponents] = Entrant::find_sets([&self.players, &self.opponents])?;
        let (maps, rules) = (self.game.find_maps()?, self.game.rules()?);
        let tournament = Tournament::new(Lineup { players, opponents }, maps, rules)?;
        let budget = Budget::new(self.time, None).interrupted_by(interrupt.clone());
        tournament.run(self.out.as_deref(), &self.game.arena(interrupt), self.rounds, &budget)
    }
}

impl Tournament {
    pub(crate) fn run(
        &self,
        out: Option<&Path>,
        arena: &Arena,
        rounds: Option<NonZeroU32>,
        budget: &Budget,
    ) -> Result<TournamentResult, ArenaError> {
        let rounds = self.rounds(rounds)?;
        self.check(arena)?;
        let settings = self.settings(arena)?;
        let upgrade = |_, saved| settings.upgrade(saved);
        let mut folder = RunFolder::start(out, Self::COMMAND, &settings, upgrade)?;
        folder.finish_upgrade(&[])?;

        let scheduled = self.games_per_round() * rounds as usize;
        let bar = ProgressBar::new(scheduled as u64);
        let games = self.play_in(&folder, arena, rounds, budget, |game| {
            self.describe_forfeit(game).inspect(|forfeit| bar.suspend(|| note!("{forfeit}")));
            bar.inc(1);
        });
        bar.finish_and_clear();
        let games = games?;

        let unfinished = budget.expired().filter(|_| games.len() < scheduled);
        let standings = self.standings(&games);
        let first = standings.iter().find(|row| row.name == self.lineup.get(0).name);
        let &Standing { win_rate, score, instructions, .. } = first.expect("all have a row");
        let result = TournamentResult {
            games: games.len(),
            scheduled,
            rounds,
            stop_reason: unfinished.unwrap_or(StopReason::CountLimit),
            win_rate,
            score,
            instructions,
            standings,
            maps: self.maps.iter().map(|map| map.name.clone()).collect(),
            folder: folder.path().to_owned(),
        };
        let was_finished = |saved: Value| saved["games"] == saved["scheduled"];
        if unfinished.is_none() || !folder.result()?.is_some_and(was_finished) {
            folder.save_result(&result)?;
            for (name, text) in self.tables(&games, &result.standings) {
                folder.write(name, text)?;
            }
        }
        Ok(result)
    }

    /// A sentence about the crash or time-out that ended `game`, if one did.
    pub(super) fn describe_forfeit(&self, game: &GameRecord) -> Option<String> {
        let forfeit = game.forfeit.as_ref()?;
        let name = |side: usize| short_name(&self.lineup.get(game.key.players[side]).name);
        let (loser, winner) = (name(forfeit.side), name(1 - forfeit.side));
        let (map, fault) = (&self.maps[game.key.map].name, forfeit.fault);
        let place = format!("against {winner} on {map} at cycle {}", game.cycles);
        Some(format!("{loser} {fault} {place}: {}", forfeit.reason))
    }
}
