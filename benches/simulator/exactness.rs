//! Comparing games with a peer in outcome, states and orders.

use std::fs::File;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};
use stratagem::microrts::arena::{Arena, Played, Rules};
use stratagem::microrts::bridge::jdk_tool;
use stratagem::microrts::sim::{DigestRecorder, Digests};
use stratagem::output;

use crate::cases::Case;
use crate::{official, shared};

pub fn against_official(arena: &Arena, cases: &[Case]) -> Result<()> {
    let agrees = |case: &Case| {
        let (theirs, digests) = digest(arena, case, official(case.rules))?;
        Ok(our_game(case)?
            .is_some_and(|ours| (ours.0.outcome, ours.1) == (theirs.outcome, digests)))
    };
    conclude(cases, &cases.par_iter().map(agrees).collect::<Result<Vec<_>>>()?)
}

/// The reference data has the program that takes the reference interpreter's digests.
pub fn against_reference(classpath: &str, cases: &[Case]) -> Result<()> {
    let batch = tempfile::NamedTempFile::new()?;
    std::fs::write(&batch, cases.iter().enumerate().map(|(id, case)| case.line(id)).join("\n"))?;
    // Written anew, since one packaged map is in a form that the engine no longer reads.
    let maps = tempfile::tempdir()?;
    for (name, map) in cases.iter().map(|case| &*case.map).unique_by(|(name, _)| name) {
        output::write(&maps.path().join(name), map.to_xml())?;
    }
    let mut probe = Command::new(jdk_tool("java")?);
    probe.args(["-cp", classpath]).arg(shared("microrts/Probe.java")?).arg("play");
    probe.arg(maps.path()).stdin(File::open(&batch)?).stderr(Stdio::inherit());
    let output = String::from_utf8(probe.output()?.stdout)?;
    let records: Vec<Value> = output.lines().map(serde_json::from_str).try_collect()?;
    ensure!(records.len() == cases.len(), "the reference played {} games", records.len());
    let agrees = |(case, record): (&Case, &Value)| {
        let theirs = ["winner", "cycles", "crashed", "digests", "orders"].map(|key| &record[key]);
        Ok(our_game(case)?.is_some_and(|(Played { outcome, forfeit, .. }, digests)| {
            let (winner, crashed) =
                (outcome.winner.map_or(-1, |it| it as i8), forfeit.map(|it| it.side));
            json!([winner, outcome.cycles, crashed, digests.states, digests.orders])
                == json!(theirs)
        }))
    };
    conclude(cases, &cases.par_iter().zip(&records).map(agrees).collect::<Result<Vec<_>>>()?)
}

/// `None` if the simulator's short cuts change the outcome.
fn our_game(case: &Case) -> Result<Option<(Played, Digests)>> {
    let arena = Arena::default();
    let quick = arena.play(&case.map.1, case.players.each_ref(), case.rules)?;
    Ok(Some(digest(&arena, case, case.rules)?).filter(|full| full.0.outcome == quick.outcome))
}

fn digest(arena: &Arena, case: &Case, rules: Rules) -> Result<(Played, Digests)> {
    let (players, mut recorder) = (case.players.each_ref(), DigestRecorder::default());
    let played = arena.watch(&case.map.1, players, rules, |frame| recorder.record(frame))?;
    let digests = recorder.finish(played.forfeit.is_some());
    Ok((played, digests))
}

fn conclude(cases: &[Case], verdicts: &[bool]) -> Result<()> {
    let different = verdicts.iter().positions(|same| !same).collect_vec();
    different.iter().for_each(|&id| println!("{}", cases[id].line(id)));
    println!(
        "{} games on {} maps, {} of them between scripts of the search; {} different",
        cases.len(),
        cases.iter().unique_by(|case| &case.map.0).count(),
        cases.iter().filter(|case| case.is_from_search).count(),
        different.len(),
    );
    ensure!(different.is_empty(), "the lines above are input for `microrts play --batch`");
    Ok(())
}
