//! A script's opening, which is its niche in the search.

use crate::microrts::arena::{Arena, ArenaError, Player, Rules};
use crate::microrts::sim::{Kind, Map, UnitAction};

/// An opening lasts for one part in this many of the map's cycle limit.
const LENGTH_ONE_IN: u32 = 5;
/// Numbers of workers in one band count as the same opening.
const WORKER_BANDS: [usize; 6] = [1, 2, 3, 4, 6, 9];
/// A barracks is early if fewer units than this were made before it.
const EARLY: usize = 3;

/// A number for what `player` makes in a game against itself: its first type of soldier, the workers
/// before that, and whether the barracks is early. Against an idle opponent, a script could show an
/// opening that it never plays.
pub fn of(player: &Player, map: &Map, rules: Rules, arena: &Arena) -> Result<u32, ArenaError> {
    let max_cycles = Some((map.cycle_limit() / LENGTH_ONE_IN).min(rules.cycle_limit(map)));
    let (rules, mut made) = (Rules { max_cycles, backend: None, ..rules }, Vec::new());
    arena.watch(map, [player; 2], rules, |frame| {
        made.extend(frame.issued.iter().filter_map(|issued| match issued.action {
            UnitAction::Produce(_, kind) if issued.side == 0 => Some(kind),
            _ => None,
        }));
    })?;
    let is_soldier = |kind: &&Kind| kind.producer() == Some(Kind::Barracks);
    let before_soldiers = made.iter().take_while(|kind| !is_soldier(kind));
    let workers = before_soldiers.filter(|kind| **kind == Kind::Worker).count();
    let traits = match made.iter().find(is_soldier) {
        Some(kind) => {
            let is_early = made.iter().take(EARLY).any(|kind| *kind == Kind::Barracks);
            let band = WORKER_BANDS.partition_point(|least| *least <= workers);
            [*kind as u8, band as u8, is_early.into(), 0]
        }
        // With no soldiers to pay for, more workers are seldom worse.
        None => [0, (workers > EARLY).into(), 0, 0],
    };
    Ok(u32::from_le_bytes(traits))
}
