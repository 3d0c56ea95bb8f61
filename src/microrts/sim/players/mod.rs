//! The players: scripts and the built-in bots.

mod bot;
mod commands;
mod conditions;
mod crew;
mod program;
mod reach;
mod reflexes;
mod turn;

pub use bot::Bot;
pub use program::Program;

use self::bot::BotPlayer;
use super::Player;
use super::engine::{Classes, World};

/// One side's player. It keeps the memory of both sorts, to be used again in the next game.
#[derive(Default)]
pub struct Seat {
    plays_script: bool,
    has_reflexes: bool,
    program: Program,
    bot: BotPlayer,
}

impl Seat {
    pub fn take(&mut self, player: Player) {
        self.plays_script = !matches!(player, Player::Bot(_));
        self.has_reflexes = matches!(player, Player::WithReflexes(_));
        match player {
            Player::Script(script) | Player::WithReflexes(script) => self.program.compile(script),
            Player::Bot(bot) => self.bot.reset(bot),
        }
    }

    /// Adds this side's orders to the world's. Returns whether the player has to be asked again
    /// in the next cycle even if no action ends in it.
    pub fn decide(&mut self, world: &mut World, side: usize) -> bool {
        if self.has_reflexes {
            reflexes::react(world, side);
        }
        if self.plays_script {
            self.program.decide(world, side);
            self.program.runs_every_cycle()
        } else {
            self.bot.decide(world, side)
        }
    }

    /// The classes of unit that the player may ever give an action.
    pub fn uses(&self) -> Classes {
        match (self.plays_script, self.has_reflexes) {
            (_, true) => Classes::MAX,
            (true, _) => self.program.uses(),
            (false, _) => self.bot.uses(),
        }
    }

    /// How many actions each command of the script has given.
    pub fn actions(&self) -> &[u32] {
        if self.plays_script { self.program.actions() } else { &[] }
    }

    /// Appends all that the player remembers.
    pub fn write_memory(&self, words: &mut Vec<u64>) {
        if self.plays_script {
            words.push(self.program.memory_changes());
        } else {
            self.bot.write_memory(words);
        }
    }
}
