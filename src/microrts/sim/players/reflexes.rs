//! Close combat as hand-written bots have it and no script can: a unit strikes only an enemy that
//! will still be there when the blow lands, and lets an approaching one walk into its range.

use super::{Controller, Crash, Playable, Seat, Turn};
use crate::microrts::script::{Script, with_program};
use crate::microrts::sim::engine::{Cell, Classes, Goal, Order, Piece, Slot, World};
use crate::microrts::sim::{Kind, UnitAction};

pub struct WithReflexes<'a>(pub &'a Script);

#[derive(Default)]
pub struct Reflexes(Seat);

impl Playable for WithReflexes<'_> {
    type Controller = Reflexes;

    fn load(&self, Reflexes(seat): &mut Reflexes) {
        with_program!(self.0, program => _ = seat.take(program));
    }
}

impl Controller for Reflexes {
    fn decide(&mut self, world: &mut World, side: usize) -> Result<bool, Crash> {
        react(world, side);
        self.0.occupant().decide(world, side)
    }

    fn uses(&self) -> Classes {
        Classes::MAX
    }

    fn actions(&self) -> &[u32] {
        self.0.actions()
    }

    fn write_memory(&self, world: &World, words: &mut Vec<u64>) {
        self.0.0[0].write_memory(world, words);
    }
}

/// Gives an order to each idle fighter that has an enemy unit in range, or one on its way there.
fn react(world: &mut World, side: usize) {
    let mut turn = Turn::begin(world, side);
    for at in 0..turn.idle().len() {
        let slot = turn.idle()[at];
        if let Some(action) = reflex(&turn, slot) {
            turn.give(Order { slot, action, command: None });
        }
    }
}

fn reflex(turn: &Turn, slot: Slot) -> Option<UnitAction> {
    let is_mobile = |piece: &&Piece| !matches!(piece.kind, Kind::Base | Kind::Barracks);
    let own = Some(turn.piece(slot)).filter(is_mobile)?;
    let (reach, now) = (Goal::around(own.cell, turn.range(slot)), turn.world.time);
    let blow = turn.world.table.duration(own.kind, UnitAction::Attack { x: 0, y: 0 });
    // How long to wait, the target's health, and where to aim.
    let chance = |enemy: &Piece| -> Option<(u32, i32, Cell)> {
        let heading = match enemy.action {
            UnitAction::Move(direction) if enemy.due > now => Some(enemy.cell.step(direction)),
            _ => None,
        };
        match heading {
            _ if reach.contains(enemy.cell) && heading.is_none_or(|_| enemy.due > now + blow) => {
                Some((0, enemy.hit_points, enemy.cell))
            }
            Some(cell) if reach.contains(cell) => Some((enemy.due - now, enemy.hit_points, cell)),
            _ => None,
        }
    };
    let enemies = turn.enemies().slots.iter().map(|&enemy| turn.piece(enemy)).filter(is_mobile);
    let (wait, _, cell) = enemies.filter_map(chance).min_by_key(|it| (it.0, it.1))?;
    Some(match wait {
        0 => UnitAction::Attack { x: cell.x() as u8, y: cell.y() as u8 },
        _ => UnitAction::Wait(wait as i32),
    })
}
