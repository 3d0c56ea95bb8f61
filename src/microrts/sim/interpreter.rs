//! The script interpreter, playing in a game that another engine runs.

use rustc_hash::FxHashMap;

use super::engine::{Slot, Terrain, World};
use super::players::Program;
use super::{Issued, Map, State, Unit, UnitTable};
use crate::microrts::script::Script;

#[derive(Debug, thiserror::Error)]
#[error("unit {id} at ({x}, {y}) does not fit the map, or its owner is not player 0 or 1")]
pub struct StateError {
    id: u32,
    x: u8,
    y: u8,
}

/// A script as one player of one game. It remembers its harvesters from call to call.
pub struct Interpreter {
    world: World,
    terrain: Terrain,
    program: Program,
    side: usize,
    slots: FxHashMap<u32, Slot>,
    issued: Vec<Issued>,
}

impl Interpreter {
    /// # Panics
    /// If `side` is not 0 or 1.
    pub fn new(script: &Script, map: &Map, table: UnitTable, side: usize) -> Self {
        assert!(side < 2, "a game has the sides 0 and 1");
        let (mut world, mut program) = (World::new(), Program::default());
        world.table = table;
        program.compile(script);
        let terrain = map.terrain.clone();
        Self { world, terrain, program, side, slots: FxHashMap::default(), issued: Vec::new() }
    }

    /// Whether [`decide`](Self::decide) must also be called in cycles with no idle unit.
    pub fn runs_every_cycle(&self) -> bool {
        self.program.runs_every_cycle()
    }

    /// The script's requests in the order of issue, ending with a wait for each unit left idle.
    pub fn decide(&mut self, state: &State) -> Result<&[Issued], StateError> {
        self.world.clear_board(&self.terrain, state);
        for unit @ &Unit { id, x, y, owner, .. } in &state.units {
            if self.terrain.is_wall(x.into(), y.into()) || owner > Some(1) {
                return Err(StateError { id, x, y });
            }
            let slot = *self.slots.entry(id).or_insert(self.world.pieces.len() as Slot);
            self.world.place(slot, unit);
        }
        self.program.decide(&mut self.world, self.side);
        self.issued.clear();
        self.issued.extend(self.world.requests(self.side).map(|(_, issued)| issued));
        Ok(&self.issued)
    }
}
