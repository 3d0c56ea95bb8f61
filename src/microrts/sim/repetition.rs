//! Noticing that a game goes round in circles, and so is drawn.

use super::UnitAction;
use super::engine::World;
use super::players::Controller;

/// The cycles without progress before the first snapshot.
const FIRST_WAIT: u32 = 10;

/// Brent's method: each state is compared with a snapshot, which is renewed at doubling intervals.
#[derive(Default)]
pub struct Repetition {
    progress: u64,
    wait: u32,
    renew_at: u32,
    /// A cheap summary of the snapshot, which most other states do not share.
    key: Option<[u32; 3]>,
    snapshot: Vec<u64>,
    current: Vec<u64>,
}

impl Repetition {
    /// Whether the game was in this state before. Call it before the players act.
    #[inline]
    pub fn is_repeated(&mut self, world: &World, players: [&dyn Controller; 2]) -> bool {
        if self.progress != world.progress {
            (self.progress, self.key) = (world.progress, None);
            (self.wait, self.renew_at) = (FIRST_WAIT, world.time + 3 * FIRST_WAIT);
            return false;
        }
        let first_idle = |side: usize| world.sides[side].idle.first().map_or(u32::MAX, |&it| it);
        let key = Some([world.layout, first_idle(0), first_idle(1)]);
        if self.key == key {
            describe(world, players, &mut self.current);
            if self.current == self.snapshot {
                return true;
            }
        }
        if world.time >= self.renew_at {
            describe(world, players, &mut self.snapshot);
            self.wait = self.wait.saturating_mul(2);
            (self.key, self.renew_at) = (key, world.time.saturating_add(2 * self.wait));
        }
        false
    }
}

/// All that can change without progress and bears on the future. The order in which pending
/// actions were issued is left out: it matters only between actions that make progress.
fn describe(world: &World, players: [&dyn Controller; 2], words: &mut Vec<u64>) {
    words.clear();
    for (side, player) in world.sides.iter().zip(players) {
        words.extend(side.units.slots.iter().map(|&slot| {
            let piece = world.piece(slot);
            let remaining = piece.due.saturating_sub(world.time) as u8;
            let [verb, first, second] = match piece.action {
                _ if remaining == 0 => [0; 3],
                UnitAction::Wait(_) => [0; 3],
                UnitAction::Move(direction) => [1, direction as u8, 0],
                UnitAction::Harvest(direction) => [2, direction as u8, 0],
                UnitAction::Return(direction) => [3, direction as u8, 0],
                UnitAction::Produce(direction, kind) => [4, direction as u8, kind as u8],
                UnitAction::Attack { x, y } => [5, x, y],
            };
            let [x, y] = piece.cell.0.to_le_bytes();
            let (label, free) = (piece.label as u8, piece.free);
            u64::from_le_bytes([x, y, remaining, verb, first, second, label, free])
        }));
        player.write_memory(world, words);
    }
}
