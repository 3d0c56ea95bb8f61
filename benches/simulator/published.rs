//! CPU time for the games between published Microlanguage programs: the whole process of
//! `microrts play --batch` against the game thread of a warm JVM with the reference interpreter.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use stratagem::microrts::bridge::{Package, jdk_tool};

use crate::batch::{Record, our_seconds, recorded, table};

pub fn run(classpath: &str) -> Result<()> {
    let records = recorded("microlanguage/games.jsonl", "published")?;
    let mut by_map = BTreeMap::<_, Vec<_>>::new();
    records.iter().for_each(|record| by_map.entry(&record.map).or_default().push(record));

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/simulator/Stopwatch.java");
    let mut java = Command::new(jdk_tool("java")?);
    java.args(["-cp", classpath]).arg(source).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut java = java.spawn()?;
    let (input, output) = java.stdin.take().zip(java.stdout.take()).context("no pipes")?;
    let mut reference = Reference { input, output: BufReader::new(output) };
    let maps = Package::obtain()?.maps();
    // The JVM warms up on all of them.
    for record in &records {
        reference.seconds(&maps, record)?;
    }

    let row = table("Reference");
    let (mut all_theirs, mut all_ours) = (0.0, 0.0);
    for (map, games) in by_map {
        let theirs = games.iter().map(|it| reference.seconds(&maps, it)).sum::<Result<f64>>()?;
        let ours = our_seconds(&games)?;
        row(map, games.len(), theirs, ours);
        (all_theirs, all_ours) = (all_theirs + theirs, all_ours + ours);
    }
    row("all", records.len(), all_theirs, all_ours);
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
