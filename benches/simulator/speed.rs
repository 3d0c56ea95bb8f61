//! CPU time for the recorded games between scripts of the strict function table: the whole process of
//! `microrts play --batch` against the game thread of a warm JVM with the official interpreter.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Rules};

use crate::batch::{Record, our_seconds, recorded, table};
use crate::official;

/// The open maps and basesWorkers24x24A.
const MAPS: [&str; 9] = [
    "8x8/basesWorkers8x8A.xml",
    "8x8/FourBasesWorkers8x8.xml",
    "NoWhereToRun9x8.xml",
    "16x16/basesWorkers16x16A.xml",
    "16x16/TwoBasesBarracks16x16.xml",
    "24x24/basesWorkers24x24A.xml",
    "DoubleGame24x24.xml",
    "BWDistantResources32x32.xml",
    "BroodWar/(4)BloodBath.scmB.xml",
];
/// The JVM plays a map's games untimed until it has spent this long on them, and the first map's
/// for five times as long. By then its compiler is at rest.
const WARM_UP_SECONDS: f64 = 4.0;

pub fn run(arena: &Arena, only: &str) -> Result<()> {
    let records = recorded("microrts/games.jsonl", "table")?;
    let (row, mut warm_up) = (table("Official"), 5.0 * WARM_UP_SECONDS);
    for path in MAPS.into_iter().filter(|path| path.contains(only)) {
        let map = NamedMap::find(path, None)?;
        let games = records.iter().filter(|record| record.map == path).collect_vec();
        ensure!(!games.is_empty(), "no game was recorded on {path}");
        let mut replays = games.iter().cycle();
        while warm_up > 0.0 {
            warm_up -= official_seconds(arena, &map, replays.next().expect("it is endless"))?;
        }
        warm_up = WARM_UP_SECONDS;
        let theirs = games.iter().map(|it| official_seconds(arena, &map, it)).sum::<Result<_>>()?;
        row(&map.name, games.len(), theirs, our_seconds(&games)?);
    }
    Ok(())
}

/// On the JVM's game thread; its compiler and garbage collector are not charged.
fn official_seconds(arena: &Arena, map: &NamedMap, record: &Record) -> Result<f64> {
    let players = [Entrant::find(&record.p0)?.player, Entrant::find(&record.p1)?.player];
    let table = record.utt.try_into().map_err(anyhow::Error::msg)?;
    let rules = Rules { table, max_cycles: Some(record.max_cycles), ..Rules::default() };
    let played = arena.play(&map.map, players.each_ref(), official(rules))?;
    ensure!(played.outcome.cycles == record.cycles, "{played:?} is not the recorded game");
    Ok(played.jvm_cpu.context("the JVM gave no time")?.as_secs_f64())
}
