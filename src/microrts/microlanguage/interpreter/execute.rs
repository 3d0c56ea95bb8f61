//! Turning the idle units' assignments into actions.

use super::hazards::{NO_SITE, fixed_direction};
use super::targets;
use crate::microrts::microlanguage::Policy;
use crate::microrts::script::{Direction, Heading, Team};
use crate::microrts::sim::engine::{Cell, DIRECTIONS, Goal, Order, Piece, Slot};
use crate::microrts::sim::players::Turn;
use crate::microrts::sim::{Crash, Kind, UnitAction};

/// A command that applies. Its target is chosen only if the unit is idle.
#[derive(Clone, Copy)]
pub enum Task {
    Produce(Kind, Heading),
    Harvest,
    Attack(Policy),
    /// Attacks the first enemy in range.
    Idle,
    Go(Cell),
    /// The action of a close-combat command.
    Fight(UnitAction),
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub slot: Slot,
    pub task: Task,
    /// The command's place in reading order.
    pub command: Option<u16>,
}

/// Gives the orders `first` as they are, and then those of the assignments.
#[inline]
pub fn carry_out(
    turn: &mut Turn,
    first: &[Order],
    assignments: &[Assignment],
) -> Result<(), Crash> {
    first.iter().for_each(|&order| turn.give(order));
    let mut budget = turn.uncommitted();
    for (at, &Assignment { slot, task, command }) in assignments.iter().enumerate() {
        let Some(action) = act(turn, slot, task) else { continue };
        let order = Order { slot, action, command };
        // A claim on the cell before the first makes the next search for a path throw.
        if matches!(action, UnitAction::Produce(..))
            && turn.cell_claimed(order).is_none()
            && assignments[at + 1..].iter().any(|later| seeks_path(turn, later))
        {
            return Err(NO_SITE);
        }
        turn.give_unless_clashing(order, &mut budget);
    }
    Ok(())
}

#[inline(always)]
fn act(turn: &mut Turn, slot: Slot, task: Task) -> Option<UnitAction> {
    let Piece { cell, resources, kind: own_kind, .. } = *turn.piece(slot);
    match task {
        Task::Produce(kind, heading) if own_kind == Kind::Worker => {
            let site = direction(turn, cell, heading).map(|direction| cell.step(direction));
            turn.build(slot, kind, site.unwrap_or_else(|| turn.building_site(cell, None)))
        }
        Task::Produce(kind, heading) => match direction(turn, cell, heading) {
            Some(direction) if turn.world.grid.is_free(cell.step(direction)) => {
                turn.may_produce(kind).then_some(UnitAction::Produce(direction, kind))
            }
            _ => turn.train_anywhere(slot, kind),
        },
        Task::Harvest => {
            let places = if resources > 0 { turn.bases() } else { turn.world.piles() };
            turn.haul(slot, places.nearest(cell)?)
        }
        Task::Attack(policy) => {
            turn.attack(slot, targets::choose(turn, Team::Enemy, policy, slot)?)
        }
        Task::Idle => {
            let reach = Goal::around(cell, turn.range(slot));
            turn.enemies().cells.iter().find(|&&enemy| reach.contains(enemy)).map(|it| it.attack())
        }
        Task::Fight(action) => Some(action),
        Task::Go(end) => turn.step(slot, Goal::around(end, 0)),
    }
}

#[cold]
fn seeks_path(turn: &Turn, &Assignment { slot, task, .. }: &Assignment) -> bool {
    let own = turn.piece(slot);
    match task {
        Task::Produce(..) => own.kind == Kind::Worker,
        Task::Harvest | Task::Go(_) => true,
        Task::Attack(policy) => {
            targets::choose(turn, Team::Enemy, policy, slot).is_some_and(|it| {
                !Goal::around(turn.piece(it).cell, turn.range(slot)).contains(own.cell)
            })
        }
        Task::Idle | Task::Fight(_) => false,
    }
}

/// Where a heading points, if that cell looks free. Off the side of the map it does unless the
/// neighbouring row has a wall there.
fn direction(turn: &Turn, from: Cell, heading: Heading) -> Option<Direction> {
    let grid = &turn.world.grid;
    let Some(direction) = fixed_direction(heading) else {
        let distance = |direction: &Direction| {
            let cell = from.step(*direction);
            turn.enemies().cells.iter().map(|enemy| enemy.squared_distance(cell)).min()
        };
        return DIRECTIONS
            .into_iter()
            .filter(|&it| grid.is_free(from.step(it)))
            .min_by_key(distance);
    };
    let cell = from.step(direction);
    let looks_free = grid.is_free(cell)
        || !grid.contains(cell) && grid.wrapped(cell).is_some_and(|cell| !grid.is_wall(cell));
    looks_free.then_some(direction)
}
