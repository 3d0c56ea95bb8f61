//! A script's interpreter, playing in a game that another engine runs.

use rustc_hash::FxHashMap;

use super::engine::{Slot, Terrain, World};
use super::players::Seat;
use super::{Crash, Issued, Map, State, Unit, UnitTable};
use crate::microrts::script::{Script, with_program};

#[derive(Debug, thiserror::Error)]
#[error("unit {id} at ({x}, {y}) does not fit the map, or its owner is not player 0 or 1")]
pub struct StateError {
    id: u32,
    x: u8,
    y: u8,
}

/// What a script does in one cycle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decision<'a> {
    /// Its requests in the order of issue, ending with a wait for each unit left idle.
    pub orders: Result<&'a [Issued], Crash>,
    /// Whether it must be asked in the next cycle even if it has no idle unit then. Once it says
    /// no, it need not be asked until it has one.
    pub is_watchful: bool,
}

/// A script as one player of one game. It keeps its memory from call to call.
pub struct Interpreter {
    world: World,
    terrain: Terrain,
    seat: Seat,
    side: usize,
    slots: FxHashMap<u32, Slot>,
    issued: Vec<Issued>,
}

impl Interpreter {
    /// # Panics
    /// If `side` is not 0 or 1.
    pub fn new(script: &Script, map: &Map, table: UnitTable, side: usize) -> Self {
        assert!(side < 2, "a game has the sides 0 and 1");
        let (mut world, mut seat) = (World::default(), Seat::default());
        world.table = table;
        with_program!(script, program => _ = seat.take(program));
        let terrain = map.terrain.clone();
        Self { world, terrain, seat, side, slots: FxHashMap::default(), issued: Vec::new() }
    }

    /// The counts of [`Simulator::actions`](super::Simulator::actions), so far.
    pub fn actions(&self) -> &[u32] {
        self.seat.actions()
    }

    pub fn decide(&mut self, state: &State) -> Result<Decision<'_>, StateError> {
        self.world.clear_board(&self.terrain, state);
        for unit @ &Unit { id, x, y, owner, .. } in &state.units {
            if self.terrain.is_wall(x.into(), y.into()) || owner > Some(1) {
                return Err(StateError { id, x, y });
            }
            let slot = *self.slots.entry(id).or_insert(self.world.pieces.len() as Slot);
            self.world.place(slot, unit);
        }
        let controller = self.seat.occupant();
        let result = controller.decide(&mut self.world, self.side);
        let is_watchful = controller.is_watchful(&self.world, self.side);
        self.issued.clear();
        self.issued.extend(self.world.requests(self.side).map(|(_, issued)| issued));
        Ok(Decision { orders: result.map(|_| &self.issued[..]), is_watchful })
    }
}
