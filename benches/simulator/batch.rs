//! Recorded games, and the CPU time that the whole process of `microrts play --batch` takes for them.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::clock::cpu_time;
use crate::shared;

/// The batch lists the games again and again up to about this many cycles, so that it runs for long
/// enough to be timed. Each copy is read, played and printed like any other line.
const CYCLES: u32 = 10_000_000;

#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(skip_serializing)]
    pub group: String,
    pub map: String,
    pub utt: u8,
    pub max_cycles: u32,
    pub p0: String,
    pub p1: String,
    #[serde(skip_serializing)]
    pub winner: i32,
    #[serde(skip_serializing)]
    pub cycles: u32,
}

/// The games of one `group` in a file of the reference data.
pub fn recorded(file: &str, group: &str) -> Result<Vec<Record>> {
    let text = std::fs::read_to_string(shared(file)?)?;
    let records: Vec<Record> = text.lines().map(serde_json::from_str).try_collect()?;
    Ok(records.into_iter().filter(|record| record.group == group).collect())
}

/// Prints the head of a table, and gives the function that prints a row from the seconds of the peer
/// and ours.
pub fn table(peer: &str) -> impl Fn(&str, usize, f64, f64) {
    println!("| Map | Games | {peer}, ms a game | `play --batch`, µs a game | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    |name, games, theirs, ours| {
        let (millis, micros) = (theirs * 1e3 / games as f64, ours * 1e6 / games as f64);
        println!("| {name} | {games} | {millis:.1} | {micros:.0} | {:.0} |", theirs / ours);
    }
}

/// For one copy of `games`.
pub fn our_seconds(games: &[&Record]) -> Result<f64> {
    let copies = CYCLES.div_ceil(games.iter().map(|game| game.cycles).sum()) as usize;
    let lines: Vec<_> = games.iter().map(serde_json::to_string).try_collect()?;
    let batch = tempfile::NamedTempFile::new()?;
    std::fs::write(&batch, (lines.join("\n") + "\n").repeat(copies))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_stratagem"));
    command.args(["microrts", "play", "--json", "--jobs", "1", "--batch"]).arg(batch.path());
    let before = cpu_time(libc::RUSAGE_CHILDREN);
    let output = command.stderr(Stdio::inherit()).output()?;
    let seconds = (cpu_time(libc::RUSAGE_CHILDREN) - before).as_secs_f64();
    let results = String::from_utf8(output.stdout)?;
    ensure!(results.lines().count() == games.len() * copies, "the batch failed");
    for (result, Record { winner, cycles, .. }) in results.lines().zip(games.iter().cycle()) {
        let recorded = format!(r#""winner":{winner},"cycles":{cycles},"#);
        ensure!(result.contains(&recorded), "{result} is not the recorded game");
    }
    Ok(seconds / copies as f64)
}
