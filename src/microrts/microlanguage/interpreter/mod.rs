//! The interpreter, which plays as the reference interpreter does.
//!
//! Each cycle has two stages. A [`Pass`] through the program assigns commands to units, and then
//! the idle units' commands are turned into actions. The reference assigns every unit in every
//! cycle. Here a busy unit is visited only while its assignment could change that of an idle one,
//! through a limit, a count or the budget, or could throw.

mod code;
mod combat;
mod conditions;
mod execute;
mod hazards;
mod outlook;
mod pass;
mod platoon;
mod targets;

use self::code::Code;
use self::outlook::Outlook;
use self::pass::{Pass, Scratch};
use super::Program;
use crate::microrts::sim::engine::{Classes, World};
use crate::microrts::sim::players::Turn;
use crate::microrts::sim::{Controller, Crash, Playable};

#[derive(Default)]
pub struct Interpreter {
    code: Code,
    outlook: Outlook,
    scratch: Scratch,
}

impl Playable for Program {
    type Controller = Interpreter;

    fn load(&self, Interpreter { code, outlook, scratch }: &mut Interpreter) {
        code.compile(self);
        *outlook = Outlook::default();
        scratch.reset(code);
    }
}

impl Controller for Interpreter {
    #[inline]
    fn decide(&mut self, world: &mut World, side: usize) -> Result<bool, Crash> {
        self.outlook.refresh(&self.code, world, side);
        let may_throw = self.outlook.may_throw(world, side);
        if may_throw || world.sides[side].idle_classes & self.outlook.assignable != 0 {
            self.take_turn(Turn::begin(world, side), may_throw)?;
        }
        // The cells that this cycle's orders claim can cut a path, and so change an assignment.
        Ok(may_throw && world.sides[..2].iter().any(|side| !side.idle.is_empty()))
    }

    fn uses(&self) -> Classes {
        code::classes(code::kinds(self.code.reach))
    }

    fn times_the_enemy(&self) -> bool {
        self.code.is_extended
    }

    fn is_watchful(&self, world: &World, side: usize) -> bool {
        hazards::is_ahead(&self.code, world, side)
    }

    fn actions(&self) -> &[u32] {
        &self.scratch.counts
    }

    /// `stalk` tells even cycles from odd ones.
    fn write_memory(&self, world: &World, words: &mut Vec<u64>) {
        words.extend(self.code.is_extended.then_some(u64::from(world.time % 2)));
    }
}

impl Interpreter {
    fn take_turn(&mut self, mut turn: Turn, may_throw: bool) -> Result<(), Crash> {
        let Self { code, outlook, scratch } = self;
        let result = Pass::run(&mut turn, code, outlook, scratch, may_throw).and_then(|()| {
            execute::carry_out(&mut turn, &scratch.combat.orders, &scratch.assignments)
        });
        turn.end();
        result
    }
}
