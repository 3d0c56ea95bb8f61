//! MicroRTS as a game for self-play, and a space of scripts as its oracle.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rand::RngExt;
use rustc_hash::FxBuildHasher;
use strum::VariantArray;

use super::{SynthError, SynthSettings, opening};
use crate::budget::Budget;
use crate::microrts::arena::{Arena, Player, Record, Rules};
use crate::microrts::microlanguage::{Command, Statement};
use crate::microrts::script::{LanguageName, Script};
use crate::microrts::space::{Grammar, ScriptSpace};
use crate::search::psro::{Game, Opponent, Oracle, Parts, Payoff};
use crate::search::{Candidate, Sketch, Space};
use crate::seed::Random;

/// What a game against a Java bot counts for in the length of a turn.
const JAVA_COST: u64 = 40;
/// Java bots get this many times the time of the simulator's games.
const JAVA_TIME: u64 = 3;

pub struct Contest<'a> {
    settings: &'a SynthSettings,
    arena: &'a Arena,
    /// For each language, the values that a perturbed script may have.
    grammars: Vec<Grammar>,
    /// The time in games on the simulator and in those against Java bots, summed over threads.
    playing_nanos: [AtomicU64; 2],
}

pub fn opponent(player: &Player) -> Opponent<Player> {
    let plain = Opponent::plain(player.clone());
    if player.is_native() { plain } else { Opponent { cost: JAVA_COST, is_random: true, ..plain } }
}

impl<'a> Contest<'a> {
    pub fn new(settings: &'a SynthSettings, arena: &'a Arena) -> Self {
        let grammars = LanguageName::VARIANTS.iter().copied().map(Grammar::standard).collect();
        Self { settings, arena, grammars, playing_nanos: Default::default() }
    }

    /// The time spent in games, summed over threads.
    pub fn playing_time(&self) -> Duration {
        Duration::from_nanos(self.playing_nanos.iter().map(|it| it.load(Ordering::Relaxed)).sum())
    }
}

impl Game for Contest<'_> {
    type Player = Player;
    type Error = SynthError;

    fn starts(&self) -> usize {
        2 * self.settings.maps.len()
    }

    fn variations(&self, players: [&Player; 2]) -> u32 {
        let heeds_ids = |player: &Player| player.native().is_some_and(|it| it.heeds_ids());
        if players.into_iter().any(heeds_ids) { Rules::ID_OFFSETS } else { 1 }
    }

    fn play(
        &self,
        mut players: [&Player; 2],
        start: usize,
        variation: u32,
        budget: &Budget,
    ) -> Result<Option<Payoff>, SynthError> {
        let (map, side) = (&self.settings.maps[start / 2].map, start % 2);
        let rules = Rules { id_offset: variation % Rules::ID_OFFSETS, ..self.settings.rules };
        players.rotate_left(side);
        let started = Instant::now();
        let played = match self.arena.play_within(map, players, rules, budget) {
            Err(error) if error.is_interrupt() => return Ok(None),
            played => played?,
        };
        let is_java = !players.iter().all(|player| player.is_native());
        self.playing_nanos[usize::from(is_java)]
            .fetch_add(started.elapsed().as_nanos() as u64, Ordering::Relaxed);

        let outcome = played.outcome;
        let tallies = outcome.sides.map(|it| (it.material.to_bits(), it.harvested, it.destroyed));
        let acted =
            played.actions[side].iter().zip(0..Parts::BITS).filter(|(count, _)| **count > 0);
        Ok(Some(Payoff {
            points: Record::of(outcome.winner, side).win_rate() as f32,
            reward: outcome.reward(side, rules.max_cycles.unwrap_or(map.cycle_limit())) as f32,
            ending: FxBuildHasher.hash_one((outcome.cycles, tallies)) as u32,
            used: acted.map(|(_, index)| 1 << index).sum(),
        }))
    }

    fn affords_costly_games(&self) -> bool {
        let [native, java] = self.playing_nanos.each_ref().map(|it| it.load(Ordering::Relaxed));
        java <= JAVA_TIME * native
    }

    fn perturb(&self, player: &Player, random: &mut Random) -> Player {
        let Some(script) = player.script() else { return player.clone() };
        let tuning = &self.settings.tuning;
        let vary =
            |script, grammar: &Grammar| grammar.variant(&script, tuning.perturbation, random);
        let mut script = self.grammars.iter().fold(script.clone(), vary);
        if let Script::Microlanguage(program) = &mut script
            && random.random_bool(tuning.close_combat_share)
        {
            let close_combat = [Command::Strike, Command::Hold, Command::Ambush];
            program
                .statements
                .insert(0, Statement::For(close_combat.map(Statement::Command).into()));
        }
        Player::Script(script)
    }

    fn niche(&self, player: &Player) -> Result<u32, SynthError> {
        match opening::of(player, &self.settings.maps[0].map, self.settings.rules, self.arena) {
            // No game follows an interrupt.
            Err(error) if error.is_interrupt() => Ok(0),
            opening => Ok(opening?),
        }
    }

    fn interpretability(&self, player: &Player) -> f64 {
        player.script().map_or(1.0, |script| self.settings.objective.factor(script))
    }

    fn size(&self, player: &Player) -> usize {
        player.script().map_or(0, Script::instructions)
    }
}

pub fn has_part(parts: Parts, index: usize) -> bool {
    parts >> index & 1 == 1
}

impl Oracle<Player> for ScriptSpace {
    fn space(&self) -> &Space {
        self.space()
    }

    fn player(&self, candidate: &Candidate) -> Player {
        Player::Script(self.script(candidate))
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        if random.random_bool(0.8) { self.outline(random) } else { self.blank(random) }
    }

    fn edit(
        &self,
        (parent, used): (&Candidate, Parts),
        donor: &Candidate,
        edits: usize,
        random: &mut Random,
    ) -> Sketch {
        // Not always, since a hard constraint may need an idle command.
        let drops_idle = random.random_bool(0.8);
        self.edit((parent, donor), |command| drops_idle && !has_part(used, command), edits, random)
    }
}
