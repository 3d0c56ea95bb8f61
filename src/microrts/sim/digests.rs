//! Checksums of a game, for comparing engines.

use std::fmt::Write;

use itertools::Itertools;

use super::{Frame, Game, Outcome, Simulator, State, UnitAction};

const PERIOD: u32 = 100;

/// CRC-32 checksums, each in eight hexadecimal digits.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Digests {
    /// Of the state at every hundredth cycle before the end, then of the final state.
    pub states: Vec<String>,
    /// Of every action that started and is not a wait.
    pub orders: String,
}

/// Takes the checksums of a game from its frames, whichever engine plays it.
#[derive(Default)]
pub struct DigestRecorder {
    states: Vec<String>,
    orders: crc32fast::Hasher,
    latest: State,
}

impl DigestRecorder {
    pub fn record(&mut self, frame: &Frame) {
        while (self.states.len() as u32 + 1) * PERIOD < frame.state.time {
            self.states.push(state_digest(&self.latest));
        }
        self.latest.clone_from(frame.state);
        self.orders.update(order_lines(frame).as_bytes());
    }

    /// The last frame must have been the final state.
    pub fn finish(mut self, is_forfeited: bool) -> Digests {
        // A forfeit comes in the middle of a cycle, whose checksum has been taken by then.
        if is_forfeited && self.latest.time == (self.states.len() as u32 + 1) * PERIOD {
            self.states.push(state_digest(&self.latest));
        }
        self.states.push(state_digest(&self.latest));
        Digests { states: self.states, orders: format!("{:08x}", self.orders.finalize()) }
    }
}

impl Simulator {
    /// Plays a game and takes its checksums.
    pub fn digest(&mut self, game: &Game) -> (Outcome, Digests) {
        let mut recorder = DigestRecorder::default();
        let outcome = self.watch(game, |frame| recorder.record(frame));
        (outcome, recorder.finish(self.crash().is_some()))
    }
}

fn state_digest(state: &State) -> String {
    let mut text = state.resources.iter().join(",");
    for unit in state.units.iter().sorted_by_key(|unit| (unit.y, unit.x)) {
        let owner = unit.owner.map_or(-1, |side| side as i32);
        let (x, y, kind) = (unit.x, unit.y, unit.kind);
        _ = write!(text, ";{x},{y},{kind},{owner},{},{}", unit.hit_points, unit.resources);
    }
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn order_lines(frame: &Frame) -> String {
    let started = frame.issued.iter().filter(|it| !matches!(it.action, UnitAction::Wait(_)));
    started
        .sorted_by_key(|it| (it.y, it.x))
        .dedup_by(|a, b| a.unit == b.unit)
        .map(|it| format!("{} {} {} {} {}\n", frame.state.time, it.side, it.x, it.y, it.action))
        .collect()
}
