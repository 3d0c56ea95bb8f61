//! CPU time for the reference games of the `table` group, on one thread and without digests.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Player, Rules};
use stratagem::microrts::sim::{Map, UnitTable};

use crate::clock::cpu_time;
use crate::{official, shared};

/// The open maps and basesWorkers24x24A, each with the most games to play on it.
const MAPS: [(&str, usize); 9] = [
    ("8x8/basesWorkers8x8A.xml", 146),
    ("8x8/FourBasesWorkers8x8.xml", 83),
    ("NoWhereToRun9x8.xml", 106),
    ("16x16/basesWorkers16x16A.xml", 80),
    ("16x16/TwoBasesBarracks16x16.xml", 40),
    ("24x24/basesWorkers24x24A.xml", 39),
    ("DoubleGame24x24.xml", 6),
    ("BWDistantResources32x32.xml", 8),
    ("BroodWar/(4)BloodBath.scmB.xml", 4),
];
const WARM_UP_GAMES: usize = 100;
/// The two sides take turns this often, so that a change in the machine's load hits both.
const TURNS: usize = 4;
const NATIVE_TIME_PER_TURN: Duration = Duration::from_millis(80);

#[derive(Deserialize)]
struct Record {
    group: String,
    map: String,
    utt: UnitTable,
    p0: String,
    p1: String,
    max_cycles: u32,
}

struct Case {
    players: [Player; 2],
    rules: Rules,
}

pub fn run(arena: &Arena, only: &str) -> Result<()> {
    let text = std::fs::read_to_string(shared("microrts/games.jsonl")?)?;
    let records: Vec<Record> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let (map, warm_up) = load(&records, (MAPS[0].0, WARM_UP_GAMES))?;
    official_time(arena, &map.map, &warm_up)?;
    println!("| Map | Games | Official, ms a game | Simulator, µs a game | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    for entry in MAPS.into_iter().filter(|(name, _)| name.contains(only)) {
        let (NamedMap { name, map }, cases) = load(&records, entry)?;
        let (mut theirs, mut ours) = (0.0, 0.0);
        for part in cases.chunks(cases.len().div_ceil(TURNS)) {
            theirs += official_time(arena, &map, part)?;
            ours += native_time(arena, &map, &cases)? * part.len() as f64 / cases.len() as f64;
        }
        let games = cases.len();
        let (millis, micros) = (theirs * 1e3 / games as f64, ours * 1e6 / games as f64);
        println!("| {name} | {games} | {millis:.1} | {micros:.1} | {:.0} |", theirs / ours);
    }
    Ok(())
}

fn load(records: &[Record], (map, games): (&str, usize)) -> Result<(NamedMap, Vec<Case>)> {
    let chosen = records.iter().filter(|it| it.group == "table" && it.map == map).take(games);
    let cases = chosen.map(|record| {
        let players = [Entrant::find(&record.p0)?.player, Entrant::find(&record.p1)?.player];
        let max_cycles = Some(record.max_cycles);
        Ok(Case { players, rules: Rules { table: record.utt, max_cycles, ..Rules::default() } })
    });
    Ok((NamedMap::find(map, None)?, cases.collect::<Result<_>>()?))
}

/// Seconds on the JVM's game thread; its compiler and garbage collector are not charged.
fn official_time(arena: &Arena, map: &Map, cases: &[Case]) -> Result<f64> {
    let mut seconds = 0.0;
    for Case { players, rules } in cases {
        let played = arena.play(map, players.each_ref(), official(*rules))?;
        let ours = arena.play(map, players.each_ref(), *rules)?;
        ensure!(played.outcome == ours.outcome, "the outcomes differ: {played:?}, {ours:?}");
        seconds += played.jvm_cpu.context("the JVM gave no time")?.as_secs_f64();
    }
    Ok(seconds)
}

/// The mean seconds for all the cases, compiling the scripts included.
fn native_time(arena: &Arena, map: &Map, cases: &[Case]) -> Result<f64> {
    let thread_time = || cpu_time(libc::RUSAGE_THREAD);
    let (start, mut rounds) = (thread_time(), 0);
    while thread_time() - start < NATIVE_TIME_PER_TURN {
        for Case { players, rules } in cases {
            black_box(arena.play(map, players.each_ref(), *rules)?);
        }
        rounds += 1;
    }
    Ok((thread_time() - start).as_secs_f64() / f64::from(rounds))
}
