//! Runs that are cut short.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use stratagem::chess::rules::RuleSet;

use super::run;
use crate::support;

/// Starts `command`, and waits for a line of its stderr that has `news`.
fn start_until(folder: &Path, command: &str, news: &str) -> Child {
    let mut child = support::stratagem(folder, &command.split(' ').collect::<Vec<_>>());
    let mut child = child.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(news)));
    child
}

#[test]
fn a_finished_playbook_stays_until_there_is_a_better_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = "chess learn --method ilp --no-engine --per-game 10 --patience 2 --out run --rules";
    let finished = run(folder, &format!("{learn} 100"));
    assert_eq!(
        [&finished["stop_reason"], &finished["testing_stop_reason"]],
        ["stalled", "count_limit"]
    );
    let files = || {
        ["playbook.pl", "result.json", "record.json"]
            .map(|it| fs::read(folder.join("run").join(it)).unwrap())
    };
    let before = files();
    let child = start_until(folder, &format!("{learn} 500000"), "Continuing");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait_with_output().unwrap();
    assert!(files() == before);
}

#[test]
fn the_playbook_is_saved_when_nobody_reads_the_output_any_more() {
    for signal in [Signal::INT, Signal::HUP] {
        let folder = tempfile::tempdir().unwrap();
        let command =
            "chess learn --no-engine --per-game 5 --rules 100000000 --patience 1000000 --out run";
        let mut child = start_until(folder.path(), command, "step");
        drop((child.stdout.take(), child.stderr.take()));
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(child.wait().unwrap().success());
        assert!(RuleSet::read(&folder.path().join("run/playbook.pl")).unwrap().size() > 0);
    }
}

#[test]
fn however_short_the_time_there_is_a_playbook() {
    let folder = tempfile::tempdir().unwrap();
    let result = run(folder.path(), "chess learn --no-engine --per-game 5 --time 1ms");
    assert!(result["literals"].as_u64() > Some(0) && result["stop_reason"] == "time_limit");
}

#[test]
fn a_stalled_engine_behind_a_wrapper_ends_with_us() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    rustix::fs::mkfifoat(rustix::fs::CWD, folder.join("alive"), 0o600.into()).unwrap();
    fs::write(folder.join("wrapper.sh"), "sleep 600 > alive\necho ended\n").unwrap();
    let mut child = support::stratagem(folder, &["chess", "learn", "--engine", "sh wrapper.sh"]);
    let mut child = child.spawn().unwrap();
    let mut alive = fs::File::open(folder.join("alive")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    // The pipe ends when its one writer, the engine, does.
    assert_eq!(alive.read(&mut [0]).unwrap(), 0);
}
