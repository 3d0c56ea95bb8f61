//! The interface of a native player, and the built-in bots.
//!
//! A new language or bot implements [`Playable`] on its definition and [`Controller`] on what it
//! keeps during a game. The game loop is compiled once for each pair of controllers.

mod bot;
mod turn;

use std::any::Any;

pub use bot::Bot;
pub use turn::Turn;

use super::engine::{Classes, World};

/// A script or bot that the simulator can play.
pub trait Playable {
    type Controller: Controller + Default;

    /// Readies `controller` for a new game. It may come from an earlier one, with its buffers.
    fn load(&self, controller: &mut Self::Controller);

    /// Whether its play can depend on the units' IDs, and so on a game's ID offset.
    fn heeds_ids(&self) -> bool {
        false
    }
}

/// One side's player during a game.
pub trait Controller: Any + Send {
    /// Adds this side's orders to the world's. It is called in each cycle in which an action ends,
    /// and returns whether it has to be called in the next cycle even if none does.
    fn decide(&mut self, world: &mut World, side: usize) -> Result<bool, Crash>;

    /// The classes of unit that it may ever give an action.
    fn uses(&self) -> Classes;

    /// Whether it looks at how long the enemy's units will wait. If not, a unit that will never get
    /// an action is not woken after each wait.
    fn times_the_enemy(&self) -> bool {
        false
    }

    /// After [`decide`](Self::decide): whether it may have to be asked before one of its own units
    /// is idle again. Another engine asks only then, unless this says otherwise.
    fn is_watchful(&self, _world: &World, _side: usize) -> bool {
        true
    }

    /// For a script, the counts of [`Simulator::actions`](super::Simulator::actions).
    fn actions(&self) -> &[u32] {
        &[]
    }

    /// Appends all that it remembers from cycle to cycle, so that a repetition can be told.
    fn write_memory(&self, _world: &World, _words: &mut Vec<u64>) {}
}

/// Why a language's own interpreter would throw an exception, which forfeits the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Crash(pub &'static str);

/// Evaluates `$body` with `$playable` as what `$player` plays, whatever its type.
macro_rules! with_playable {
    ($player:expr, $playable:ident => $body:expr) => {
        match &$player {
            $crate::microrts::sim::Player::Script(script) => {
                $crate::microrts::script::with_program!(script, $playable => $body)
            }
            $crate::microrts::sim::Player::Bot($playable) => $body,
        }
    };
}
pub(super) use with_playable;

/// One side's controllers, one of each type that has played there. The latest is the first.
#[derive(Default)]
pub struct Seat(Vec<Box<dyn Controller>>);

impl Seat {
    pub fn take<P: Playable>(&mut self, playable: &P) -> &mut P::Controller {
        let known = self.0.iter().position(|it| (&**it as &dyn Any).is::<P::Controller>());
        let at = known.unwrap_or_else(|| {
            self.0.push(Box::<P::Controller>::default());
            self.0.len() - 1
        });
        self.0.swap(0, at);
        let controller = (&mut *self.0[0] as &mut dyn Any).downcast_mut();
        let controller = controller.expect("it was chosen by its type");
        playable.load(controller);
        controller
    }

    /// # Panics
    /// If nobody has taken the seat.
    pub fn occupant(&mut self) -> &mut dyn Controller {
        &mut *self.0[0]
    }

    pub fn actions(&self) -> &[u32] {
        self.0.first().map_or(&[], |controller| controller.actions())
    }
}
