//! Playing whole games.

use super::engine::{Classes, Slot, World};
use super::players::Seat;
use super::repetition::Repetition;
use super::{Frame, Game, Issued, Outcome, State};

/// Plays games one after another. Keep one for each thread: once its buffers have grown, a game
/// allocates nothing.
pub struct Simulator {
    world: World,
    seats: [Seat; 2],
    repetition: Repetition,
}

impl Default for Simulator {
    fn default() -> Self {
        Self::new()
    }
}

impl Simulator {
    pub fn new() -> Self {
        Self { world: World::new(), seats: Default::default(), repetition: Repetition::default() }
    }

    /// Plays a game. One that comes back to an earlier state ends there, with the outcome that
    /// it would have at the cycle limit.
    pub fn play(&mut self, game: &Game) -> Outcome {
        self.start(game);
        let used = self.seats.each_ref().map(Seat::uses);
        while self.world.time < game.max_cycles {
            if self.repetition.is_repeated(&self.world, &self.seats) {
                self.world.time = game.max_cycles;
                break;
            }
            let restless = self.decide();
            self.world.issue(used);
            if !self.advance(restless, game.max_cycles) {
                break;
            }
        }
        self.outcome()
    }

    /// Plays a game to its last cycle, and shows `observer` all that happens.
    pub fn watch(&mut self, game: &Game, mut observer: impl FnMut(&Frame)) -> Outcome {
        self.watch_dyn(game, &mut observer)
    }

    fn watch_dyn(&mut self, game: &Game, observer: &mut dyn FnMut(&Frame)) -> Outcome {
        self.start(game);
        let mut state = State::default();
        let mut requests: (Vec<Slot>, Vec<Issued>) = Default::default();
        while self.world.time < game.max_cycles {
            self.world.describe(&mut state);
            let restless = self.decide();
            requests.extend((0..2).flat_map(|side| self.world.requests(side)));
            self.world.issue([Classes::MAX; 2]);
            let (slots, issued) = &mut requests;
            for (slot, issued) in slots.drain(..).zip(issued.iter_mut()) {
                issued.action = self.world.piece(slot).action;
            }
            observer(&Frame { state: &state, issued });
            issued.clear();
            if !self.advance(restless, game.max_cycles) {
                break;
            }
        }
        self.world.describe(&mut state);
        observer(&Frame { state: &state, issued: &[] });
        self.outcome()
    }

    /// How many actions each command of a side's script gave in the last game, in the order of
    /// `Script::commands`; nothing for a bot.
    ///
    /// A command that gave none can be removed, and the game stays the same. [`play`](Self::play)
    /// stops counting when the game repeats; [`watch`](Self::watch) counts to the end.
    pub fn actions(&self, side: usize) -> &[u32] {
        self.seats[side].actions()
    }

    fn start(&mut self, game: &Game) {
        self.world.start(&game.map.terrain, game.map.start(), game.table);
        for (seat, player) in self.seats.iter_mut().zip(game.players) {
            seat.take(player);
        }
    }

    /// Returns whether the next cycle has to be played even if no action ends in it.
    fn decide(&mut self) -> bool {
        self.seats[0].decide(&mut self.world, 0) | self.seats[1].decide(&mut self.world, 1)
    }

    /// Goes to the next cycle that matters. Returns whether both sides still have units.
    fn advance(&mut self, restless: bool, limit: u32) -> bool {
        let world = &mut self.world;
        // The engine notices only after one cycle that a map has no units for a side.
        let next =
            if restless || world.is_over() { Some(world.time + 1) } else { world.next_event() };
        world.advance(next.map_or(limit, |next| next.min(limit)));
        !world.is_over()
    }

    fn outcome(&self) -> Outcome {
        let world = &self.world;
        let sides = [world.tally(0), world.tally(1)];
        Outcome { winner: world.winner(), cycles: world.time, sides }
    }
}
