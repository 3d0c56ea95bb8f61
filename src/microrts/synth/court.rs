//! Playing a synthesis's games, and judging cards by them.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::SynthSettings;
use super::card::{Card, Cell, Fixture};
use super::league::League;
use super::signal::signal;
use crate::budget::Budget;
use crate::microrts::arena::{Arena, ArenaError, Player, Record, simulate};
use crate::microrts::bridge::BridgeError;
use crate::microrts::script::Script;
use crate::microrts::sim::{self, Game};

const SCARCE_JAVA_GAMES: u32 = 1_500;
/// About as much as one side against one of two Java bots is worth.
const MISSED_TARGET: f64 = 0.1;

pub struct Court<'a> {
    pub settings: &'a SynthSettings,
    pub arena: &'a Arena,
    /// Once it has expired no Java game starts, since one can take minutes.
    pub budget: Budget,
    filled_games: AtomicU64,
    playing_nanos: AtomicU64,
    /// A moving average over Java games.
    java_nanos: AtomicU64,
}

impl<'a> Court<'a> {
    pub fn new(settings: &'a SynthSettings, arena: &'a Arena, budget: Budget) -> Self {
        Self {
            settings,
            arena,
            budget,
            filled_games: AtomicU64::new(0),
            playing_nanos: AtomicU64::new(0),
            java_nanos: AtomicU64::new(0),
        }
    }

    /// The games that [`fill`](Self::fill) has played since the last call.
    pub fn take_games(&self) -> u64 {
        self.filled_games.swap(0, Ordering::Relaxed)
    }

    /// The time spent in games since the last call, summed over threads.
    pub fn take_playing_time(&self) -> Duration {
        Duration::from_nanos(self.playing_nanos.swap(0, Ordering::Relaxed))
    }

    /// Whether the time allows so few Java games that none should go to replays or long shots.
    pub fn is_java_scarce(&self) -> bool {
        let game = Duration::from_nanos(self.java_nanos.load(Ordering::Relaxed));
        let cores = rayon::current_num_threads() as u32;
        self.budget.time().is_some_and(|time| game * SCARCE_JAVA_GAMES / cores > time)
    }

    /// Plays the card's fixtures at `indices` side by side. `player` is the card's script.
    pub fn play(
        &self,
        league: &League,
        player: &Player,
        card: &mut Card,
        indices: &[usize],
    ) -> Result<(), ArenaError> {
        let games = indices
            .par_iter()
            .map(|index| self.play_one(league, player, card.cells[*index].fixture));
        for ((game, actions), index) in
            games.collect::<Result<Vec<_>, _>>()?.into_iter().zip(indices)
        {
            let cell = &mut card.cells[*index];
            *cell = Cell {
                record: cell.record + game.record,
                signal_sum: cell.signal_sum + game.signal_sum,
                ..game
            };
            card.acted
                .iter_mut()
                .zip(actions)
                .for_each(|(acted, count)| *acted += u64::from(count > 0));
        }
        Ok(())
    }

    /// The game, and how many actions each of the script's commands gave in it.
    fn play_one(
        &self,
        league: &League,
        player: &Player,
        fixture: Fixture,
    ) -> Result<(Cell, Vec<u32>), ArenaError> {
        let Fixture { opponent, map, side, .. } = fixture;
        if fixture.is_java && self.budget.expired().is_some() {
            return Err(BridgeError::Interrupted.into());
        }
        let (map, rules) = (&self.settings.maps[map].map, self.settings.rules);
        let (opponent, max_cycles) =
            (league.member(opponent), rules.max_cycles.unwrap_or(map.cycle_limit()));
        let start = Instant::now();
        let mut played = match (player, &opponent.player) {
            (Player::Script(own), Player::Script(other)) if opponent.has_reflexes => {
                let players = seated(side, own.into(), sim::Player::WithReflexes(other));
                simulate(&Game { map, players, table: rules.table, max_cycles, id_offset: 0 }, None)
            }
            (own, other) => self.arena.play(map, seated(side, own, other), rules)?,
        };
        let nanos = start.elapsed().as_nanos() as u64;
        self.playing_nanos.fetch_add(nanos, Ordering::Relaxed);
        if fixture.is_java {
            self.java_nanos.store(
                (7 * self.java_nanos.load(Ordering::Relaxed) + nanos) / 8,
                Ordering::Relaxed,
            );
        }

        let outcome = played.outcome;
        let tallies =
            outcome.sides.map(|tally| (tally.material.to_bits(), tally.harvested, tally.destroyed));
        let game = Cell {
            fixture,
            record: Record::of(outcome.winner, side),
            signal_sum: signal(&outcome, side, max_cycles),
            ending: FxBuildHasher.hash_one((outcome.cycles, tallies)) as u32,
        };
        Ok((game, std::mem::take(&mut played.actions[side])))
    }

    /// Aligns each card, and plays its missing native games and Java ones up to `java_rounds`.
    pub fn fill(
        &self,
        league: &League,
        cards: Vec<&mut Card>,
        java_rounds: u64,
    ) -> Result<(), ArenaError> {
        cards.into_par_iter().with_max_len(1).try_for_each(|card| {
            card.align(league);
            let missing = card.cells.iter().enumerate().flat_map(|(index, cell)| {
                let wanted = if cell.fixture.is_java { java_rounds } else { 1 };
                (cell.record.games()..wanted).map(move |_| index)
            });
            let missing: Vec<_> = missing.collect();
            self.play(league, &Player::Script(card.script.clone()), card, &missing)?;
            self.filled_games.fetch_add(missing.len() as u64, Ordering::Relaxed);
            Ok(())
        })
    }

    /// What the search maximises: the signal times the objective's factor, less a little for each
    /// instruction and more for each command that never acts.
    pub fn fitness(&self, league: &League, card: &Card) -> f64 {
        let idle = card.acted.iter().filter(|games| **games == 0).count();
        let signal = card.mean(league, |it| it.focus, |cell| cell.signal() - cell.luck());
        self.fitness_for(&card.script, signal - 0.004 * idle as f64)
    }

    pub fn fitness_for(&self, script: &Script, signal: f64) -> f64 {
        self.settings.objective.factor(script) * (signal - 0.001 * script.instructions() as f64)
    }

    /// What the user wants: the win rate times the objective's factor. In self-play the rushes and
    /// named scripts are a small part of the league, so failing any of them costs extra.
    pub fn score(&self, league: &League, card: &Card) -> f64 {
        let win_rate =
            card.mean(league, |it| it.share, |cell| cell.record.win_rate() - cell.luck());
        let missed = if self.settings.is_self_play() { card.missed_targets() } else { 0.0 };
        let penalty = if missed > 0.0 { MISSED_TARGET + 2.0 * MISSED_TARGET * missed } else { 0.0 };
        self.settings.objective.factor(&card.script) * (win_rate - penalty)
    }

    /// Orders cards by score, then by shortness, then by fitness.
    pub fn rank(&self, league: &League, card: &Card) -> impl Ord + use<> {
        let fixed = |value: f64| (value * 1e9).round() as i64;
        let shortness = std::cmp::Reverse(card.script.instructions());
        (fixed(self.score(league, card)), shortness, fixed(self.fitness(league, card)))
    }
}

fn seated<T>(side: usize, own: T, other: T) -> [T; 2] {
    if side == 0 { [own, other] } else { [other, own] }
}
