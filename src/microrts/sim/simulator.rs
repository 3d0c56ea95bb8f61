//! Playing whole games.

use super::engine::{Classes, Slot, World};
use super::players::{Controller, Crash, Seat, with_playable};
use super::repetition::Repetition;
use super::{Frame, Game, Issued, Outcome, State};
use crate::budget::Budget;

/// The cycles played between two looks at the clock.
const CLOCK_PERIOD: u32 = 256;

/// Plays games one after another. Keep one for each thread: once its buffers have grown, a game
/// allocates nothing.
#[derive(Default)]
pub struct Simulator {
    referee: Referee,
    seats: [Seat; 2],
}

/// All of a game but its players.
#[derive(Default)]
struct Referee {
    world: World,
    repetition: Repetition,
    crash: Option<(usize, Crash)>,
}

impl Simulator {
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays a game. One that comes back to an earlier state ends there, with the outcome that
    /// it would have at the cycle limit.
    pub fn play(&mut self, game: &Game) -> Outcome {
        self.run(game, None, None).expect("only a budget ends a game early")
    }

    /// Plays a game to its last cycle, and shows `observer` all that happens.
    pub fn watch(&mut self, game: &Game, mut observer: impl FnMut(&Frame)) -> Outcome {
        self.run(game, None, Some(&mut observer)).expect("only a budget ends a game early")
    }

    /// [`watch`](Self::watch) if there is an observer, and otherwise [`play`](Self::play).
    /// The game is abandoned, with `None`, soon after `budget` has expired.
    pub fn run(
        &mut self,
        game: &Game,
        budget: Option<&Budget>,
        observer: Option<&mut dyn FnMut(&Frame)>,
    ) -> Option<Outcome> {
        let Self { referee, seats: [first, second] } = self;
        referee.world.start(&game.map.terrain, game.map.start(), game.table, game.id_offset);
        referee.crash = None;
        let mut cycles = 0u32;
        let mut has_time = || {
            cycles += 1;
            !cycles.is_multiple_of(CLOCK_PERIOD) || budget.is_none_or(|it| it.expired().is_none())
        };
        let limit = game.max_cycles;
        if let Some(observer) = observer {
            with_playable!(game.players[0], playable => _ = first.take(playable));
            with_playable!(game.players[1], playable => _ = second.take(playable));
            referee.watch(first.occupant(), second.occupant(), limit, &mut has_time, observer)?;
        } else {
            with_playable!(game.players[0], playable => {
                let first = first.take(playable);
                with_playable!(game.players[1], playable => {
                    referee.play(first, second.take(playable), limit, &mut has_time)?
                })
            });
        }
        Some(referee.outcome())
    }

    /// How often each command of a side's script had a say in the last game, in reading order;
    /// nothing for a bot. SynProS counts actions. The Microlanguage counts assignments, but leaves
    /// out those to busy units that could make no difference.
    ///
    /// A command that had none can be removed, and the game stays the same. [`play`](Self::play)
    /// stops counting when the game repeats; [`watch`](Self::watch) counts to the end.
    pub fn actions(&self, side: usize) -> &[u32] {
        self.seats[side].actions()
    }

    /// A hash of the last game's moves. With the outcome, it tells whether two games were the same.
    pub fn trail(&self) -> u64 {
        self.referee.world.trail
    }

    /// The side that forfeited the last game, and why.
    pub fn crash(&self) -> Option<(usize, Crash)> {
        self.referee.crash
    }
}

impl Referee {
    #[inline(never)]
    fn play(
        &mut self,
        first: &mut impl Controller,
        second: &mut impl Controller,
        limit: u32,
        has_time: &mut impl FnMut() -> bool,
    ) -> Option<()> {
        let used = [
            if second.times_the_enemy() { Classes::MAX } else { first.uses() },
            if first.times_the_enemy() { Classes::MAX } else { second.uses() },
        ];
        while self.world.time < limit {
            has_time().then_some(())?;
            if self.repetition.is_repeated(&self.world, [first, second]) {
                self.world.time = limit;
                break;
            }
            let Some(restless) = self.decide(first, second) else { break };
            self.world.issue(used);
            if !self.advance(restless, limit) {
                break;
            }
        }
        Some(())
    }

    fn watch(
        &mut self,
        first: &mut dyn Controller,
        second: &mut dyn Controller,
        limit: u32,
        has_time: &mut impl FnMut() -> bool,
        observer: &mut dyn FnMut(&Frame),
    ) -> Option<()> {
        let mut state = State::default();
        let mut requests: (Vec<Slot>, Vec<Issued>) = Default::default();
        while self.world.time < limit {
            has_time().then_some(())?;
            self.world.describe(&mut state);
            let Some(restless) = self.decide(first, second) else { break };
            requests.extend((0..2).flat_map(|side| self.world.requests(side)));
            self.world.issue([Classes::MAX; 2]);
            let (slots, issued) = &mut requests;
            for (slot, issued) in slots.drain(..).zip(issued.iter_mut()) {
                issued.action = self.world.piece(slot).action;
            }
            observer(&Frame { state: &state, issued });
            issued.clear();
            if !self.advance(restless, limit) {
                break;
            }
        }
        self.world.describe(&mut state);
        observer(&Frame { state: &state, issued: &[] });
        Some(())
    }

    /// Whether the next cycle has to be played even if no action ends in it; `None` after a crash.
    #[inline(always)]
    fn decide(
        &mut self,
        first: &mut (impl Controller + ?Sized),
        second: &mut (impl Controller + ?Sized),
    ) -> Option<bool> {
        let Self { world, crash, .. } = self;
        let first = first.decide(world, 0).map_err(|why| *crash = Some((0, why))).ok()?;
        let second = second.decide(world, 1).map_err(|why| *crash = Some((1, why))).ok()?;
        Some(first | second)
    }

    /// Goes to the next cycle that matters. Returns whether both sides still have units.
    #[inline(always)]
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
        let winner = self.crash.map(|(side, _)| 1 - side).or_else(|| world.winner());
        Outcome { winner, cycles: world.time, sides: [world.tally(0), world.tally(1)] }
    }
}
