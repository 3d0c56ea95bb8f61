//! A game as `templates/replay.js` reads it: only what changes, unit by unit.

use indexmap::IndexMap;
use serde::Serialize;

use super::board::Terrain;
use super::trace::action_type;
use crate::microrts::sim::{Frame, Map, Pending, Unit, UnitAction, UnitTable};

const NO_COMMAND: i64 = -1;

#[derive(Serialize)]
pub(super) struct Recording {
    terrain: Terrain,
    /// The cycle, then each side's resources.
    stocks: Vec<(u32, i32, i32)>,
    /// By the units' IDs.
    units: IndexMap<u32, Life>,
    #[serde(skip)]
    table: UnitTable,
}

#[derive(Serialize)]
struct Life {
    kind: &'static str,
    owner: Option<usize>,
    full_health: i32,
    died: Option<u32>,
    /// The fields are listed in the page's script.
    changes: Vec<[i64; 11]>,
    #[serde(skip)]
    last_seen: u32,
    #[serde(skip)]
    command: Option<usize>,
}

impl Recording {
    pub fn new(map: &Map, table: UnitTable) -> Self {
        Self { terrain: Terrain::of(map), stocks: Vec::new(), units: IndexMap::new(), table }
    }

    pub fn record(&mut self, &Frame { state, issued }: &Frame) {
        let [first, second] = state.resources;
        if self.stocks.last().is_none_or(|last| (last.1, last.2) != (first, second)) {
            self.stocks.push((state.time, first, second));
        }
        for unit in &state.units {
            let life = self.units.entry(unit.id).or_insert_with(|| Life::of(unit, self.table));
            let mut pending = unit.pending;
            if let Some(order) = issued.iter().rfind(|order| order.unit == unit.id) {
                pending = Some(Pending { action: order.action, since: state.time });
                life.command = order.command;
            }
            life.see(unit, pending, state.time, self.table);
        }
        for life in self.units.values_mut().filter(|life| life.last_seen < state.time) {
            life.died.get_or_insert(state.time);
        }
    }
}

impl Life {
    fn of(unit: &Unit, table: UnitTable) -> Self {
        Self {
            kind: unit.kind.into(),
            owner: unit.owner,
            full_health: table.stats(unit.kind).hit_points,
            died: None,
            changes: Vec::new(),
            last_seen: 0,
            command: None,
        }
    }

    fn see(&mut self, unit: &Unit, pending: Option<Pending>, time: u32, table: UnitTable) {
        self.last_seen = time;
        let (x, y) = (unit.x.into(), unit.y.into());
        let [verb, since, length, to_x, to_y] = match pending {
            // One wait after another is not a change.
            None | Some(Pending { action: UnitAction::Wait(_), .. }) => [0; 5],
            Some(Pending { action, since }) => {
                let ((to_x, to_y), length) =
                    (action.target(unit.x, unit.y), table.duration(unit.kind, action));
                [action_type(action).into(), since.into(), length.into(), to_x.into(), to_y.into()]
            }
        };
        let command = pending.and(self.command).map_or(NO_COMMAND, |command| command as i64);
        let (health, load) = (unit.hit_points.into(), unit.resources.into());
        let change = [time.into(), x, y, health, load, verb, since, length, to_x, to_y, command];
        if self.changes.last().is_none_or(|last| last[1..] != change[1..]) {
            self.changes.push(change);
        }
    }
}
