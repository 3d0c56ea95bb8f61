//! CPU time for the games between published Microlanguage programs: the whole process of
//! `microrts play --batch` against the game thread of a warm JVM with the reference interpreter.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use stratagem::microrts::bridge::{Package, jdk_tool};

use crate::clock::cpu_time;
use crate::shared;

const WARM_UP_GAMES: usize = 60;
/// Our batch lists each game this often, so that it runs for long enough to be timed. Each copy is
/// read, played and printed like any other line.
const COPIES: usize = 50;

#[derive(Serialize, Deserialize)]
struct Record {
    #[serde(skip_serializing)]
    group: String,
    map: String,
    utt: u8,
    max_cycles: u32,
    p0: String,
    p1: String,
    #[serde(skip_serializing)]
    winner: i32,
    #[serde(skip_serializing)]
    cycles: u32,
}

pub fn run(classpath: &str) -> Result<()> {
    let text = std::fs::read_to_string(shared("microlanguage/games.jsonl")?)?;
    let records: Vec<Record> = text.lines().map(serde_json::from_str).try_collect()?;
    let mut by_map = BTreeMap::<_, Vec<_>>::new();
    let published = || records.iter().filter(|it| it.group == "published");
    published().for_each(|record| by_map.entry(&record.map).or_default().push(record));

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/simulator/Stopwatch.java");
    let mut java = Command::new(jdk_tool("java")?);
    java.args(["-cp", classpath]).arg(source).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut java = java.spawn()?;
    let (input, output) = java.stdin.take().zip(java.stdout.take()).context("no pipes")?;
    let mut reference = Reference { input, output: BufReader::new(output) };
    let maps = Package::obtain()?.maps();
    for record in published().take(WARM_UP_GAMES) {
        reference.seconds(&maps, record)?;
    }

    println!("| Map | Games | Reference, ms a game | `play --batch`, µs a game | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    let row = |name: &str, games: usize, theirs: f64, ours: f64| {
        let (millis, micros) = (theirs * 1e3 / games as f64, ours * 1e6 / games as f64);
        println!("| {name} | {games} | {millis:.1} | {micros:.0} | {:.0} |", theirs / ours);
    };
    let (mut all_theirs, mut all_ours) = (0.0, 0.0);
    for (map, games) in by_map {
        let theirs = games.iter().map(|it| reference.seconds(&maps, it)).sum::<Result<f64>>()?;
        let ours = our_seconds(&games)?;
        row(map, games.len(), theirs, ours);
        (all_theirs, all_ours) = (all_theirs + theirs, all_ours + ours);
    }
    row("all", published().count(), all_theirs, all_ours);
    drop(reference);
    Ok(java.wait().map(drop)?)
}

struct Reference {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Reference {
    fn seconds(&mut self, maps: &Path, record: &Record) -> Result<f64> {
        let Record { map, utt, max_cycles, p0, p1, winner, cycles, .. } = record;
        writeln!(self.input, "{}\t{utt}\t{max_cycles}\t{p0}\t{p1}", maps.join(map).display())?;
        let mut answer = String::new();
        self.output.read_line(&mut answer)?;
        let nanos = answer.trim().strip_prefix(&format!("{winner} {cycles} "));
        Ok(nanos.context("the reference did not play the recorded game")?.parse::<f64>()? / 1e9)
    }
}

fn our_seconds(games: &[&Record]) -> Result<f64> {
    let lines: Vec<_> = games.iter().map(serde_json::to_string).try_collect()?;
    let batch = tempfile::NamedTempFile::new()?;
    std::fs::write(&batch, (lines.join("\n") + "\n").repeat(COPIES))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_stratagem"));
    command.args(["microrts", "play", "--json", "--jobs", "1", "--batch"]).arg(batch.path());
    let before = cpu_time(libc::RUSAGE_CHILDREN);
    let output = command.stderr(Stdio::inherit()).output()?;
    let seconds = (cpu_time(libc::RUSAGE_CHILDREN) - before).as_secs_f64();
    let results = String::from_utf8(output.stdout)?;
    ensure!(results.lines().count() == games.len() * COPIES, "the batch failed");
    for (result, Record { winner, cycles, .. }) in results.lines().zip(games.iter().cycle()) {
        let recorded = format!(r#""winner":{winner},"cycles":{cycles},"#);
        ensure!(result.contains(&recorded), "{result} is not the recorded game");
    }
    Ok(seconds / COPIES as f64)
}
