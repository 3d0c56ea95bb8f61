//! A tournament's tables, derived from its games alone.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{GameRecord, Player, Rating, Record, Tournament, synpros_score};
use crate::microrts::bridge::Fault;
use crate::microrts::script::Script;
use crate::stats::{Interval, win_rate_interval};

/// One player's row.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standing {
    /// From 1, by score. Equal scores share a rank. It is 0 outside a ranking.
    #[serde(skip_serializing_if = "is_unranked")]
    pub rank: usize,
    pub name: String,
    pub player: Player,
    /// `None` for a bot, whose score is its win rate.
    pub instructions: Option<usize>,
    pub games: u64,
    /// The games, without those that repeat another move for move.
    pub independent_games: u64,
    #[serde(flatten)]
    pub record: Record,
    /// The mean over maps.
    pub win_rate: f64,
    /// At 95%, from the independent games.
    pub interval: Interval,
    /// The SynProS final score: the mean of the map scores.
    pub score: f64,
    /// Only in a ranking.
    #[serde(flatten)]
    pub rating: Option<Rating>,
    pub crashes: u64,
    pub timeouts: u64,
    /// On each map where it has played.
    pub maps: Vec<Results>,
    /// Against each player that it has met: its row of the cross-table.
    pub opponents: Vec<Results>,
}

fn is_unranked(rank: &usize) -> bool {
    *rank == 0
}

/// A player's results on one map or against one opponent.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Results {
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    pub win_rate: f64,
    pub score: f64,
}

#[derive(Clone)]
pub(super) struct Counts {
    by_map: Vec<Record>,
    /// The record against each player met, and how many of its games are independent.
    by_opponent: BTreeMap<usize, (Record, u64)>,
    crashes: u64,
    timeouts: u64,
}

impl Counts {
    pub fn against(&self, opponent: usize) -> (Record, u64) {
        self.by_opponent.get(&opponent).copied().unwrap_or_default()
    }
}

impl Tournament {
    /// Everyone's results in `games`, the best first.
    pub fn standings(&self, games: &[GameRecord]) -> Vec<Standing> {
        let counts = self.count(games);
        let ratings = self.ratings(&counts);
        let row = |(at, counts)| Standing {
            rating: ratings.get::<usize>(at).copied(),
            ..self.standing(at, counts)
        };
        let mut rows = counts.iter().enumerate().map(row).collect_vec();
        // Rounded, so that the order of a sum cannot split a tie.
        let key = |row: &Standing| -(row.score * 1e9).round() as i64;
        rows.sort_by_key(key);
        for place in 0..rows.len() {
            rows[place].rank = 1 + rows.partition_point(|row| key(row) < key(&rows[place]));
        }
        rows
    }

    /// One player's row, without rank or rating.
    pub(super) fn standing_of(&self, index: usize, games: &[GameRecord]) -> Standing {
        self.standing(index, &self.count(games)[index])
    }

    fn count(&self, games: &[GameRecord]) -> Vec<Counts> {
        let entrants = self.lineup.all().count();
        let nothing = Counts {
            by_map: vec![Record::default(); self.maps.len()],
            by_opponent: BTreeMap::new(),
            crashes: 0,
            timeouts: 0,
        };
        let mut all = vec![nothing; entrants];
        // Games that were stored without their trail can only be told apart by how they ended.
        let (has_trails, mut seen) =
            (games.iter().all(|it| it.trail.is_some()), FxHashSet::default());
        for GameRecord { key, winner, cycles, trail, forfeit, .. } in games {
            let trail = trail.as_ref().filter(|_| has_trails);
            let is_new = seen.insert((key.map, key.players, winner, cycles, trail));
            for side in 0..2 {
                let (counts, result) = (&mut all[key.players[side]], Record::of(*winner, side));
                counts.by_map[key.map] += result;
                let against = counts.by_opponent.entry(key.players[1 - side]).or_default();
                *against = (against.0 + result, against.1 + u64::from(is_new));
                let fault = forfeit.as_ref().filter(|it| it.side == side).map(|it| it.fault);
                counts.crashes += u64::from(fault == Some(Fault::Crash));
                counts.timeouts += u64::from(fault == Some(Fault::Timeout));
            }
        }
        all
    }

    fn standing(&self, index: usize, counts: &Counts) -> Standing {
        let entrant = self.lineup.get(index);
        let instructions = entrant.player.script().map(Script::instructions);
        let score = |win_rate| synpros_score(win_rate, instructions.unwrap_or(0));
        let results = |(name, &record): (&String, &Record)| {
            let (name, win_rate) = (name.clone(), record.win_rate());
            (record.games() > 0).then_some(Results {
                name,
                record,
                win_rate,
                score: score(win_rate),
            })
        };
        let map_names = self.maps.iter().map(|map| &map.name);
        let maps = map_names.zip(&counts.by_map).filter_map(results).collect_vec();
        let met = counts.by_opponent.iter().map(|(at, (it, _))| (&self.lineup.get(*at).name, it));
        let record: Record = counts.by_map.iter().copied().sum();
        let win_rate =
            maps.iter().fold(0.0, |sum, map| sum + map.win_rate) / maps.len().max(1) as f64;
        let independent = counts.by_opponent.values().map(|(_, independent)| independent).sum();
        Standing {
            rank: 0,
            name: entrant.name.clone(),
            player: entrant.player.clone(),
            instructions,
            games: record.games(),
            independent_games: independent,
            record,
            win_rate,
            interval: win_rate_interval(win_rate * independent as f64, independent),
            score: score(win_rate),
            rating: None,
            crashes: counts.crashes,
            timeouts: counts.timeouts,
            maps,
            opponents: met.filter_map(results).collect(),
        }
    }
}
