//! Long commands whose terminal or pipe goes away.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{signal, wait_until};
use crate::support::stratagem;

const ENDLESS: [&str; 10] = [
    "microrts",
    "tournament",
    "WorkerRush",
    "LightRush",
    "--map",
    "builtin8x8",
    "--rounds",
    "1000000",
    "--out",
    "out",
];

fn bytes_of_games(folder: &Path) -> u64 {
    fs::metadata(folder.join("out/games.jsonl")).map_or(0, |file| file.len())
}

#[test]
fn a_run_is_saved_when_its_reader_has_gone() {
    for signals in [&[libc::SIGINT][..], &[libc::SIGHUP, libc::SIGHUP, libc::SIGTERM]] {
        let scratch = tempfile::tempdir().unwrap();
        let (reader, writer) = io::pipe().unwrap();
        let mut command = stratagem(scratch.path(), &ENDLESS);
        let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        BufReader::new(reader).read_line(&mut String::new()).unwrap();
        wait_until(|| bytes_of_games(scratch.path()) > 0);
        signals.iter().for_each(|it| signal(child.id(), *it));
        assert_eq!(child.wait().unwrap().code(), Some(0));
        let result: Value =
            fs::read_to_string(scratch.path().join("out/result.json")).unwrap().parse().unwrap();
        assert_eq!(result["stop_reason"], "interrupted");
    }
}

#[test]
fn under_nohup_a_run_outlives_its_terminal() {
    let scratch = tempfile::tempdir().unwrap();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_stratagem")).args(ENDLESS).current_dir(scratch.path());
    let mut child = nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| bytes_of_games(scratch.path()) > 0);
    signal(child.id(), libc::SIGHUP);
    let enough = bytes_of_games(scratch.path()) + 200_000;
    wait_until(|| {
        assert_eq!(child.try_wait().unwrap(), None);
        bytes_of_games(scratch.path()) > enough
    });
    signal(child.id(), libc::SIGTERM);
    assert!(child.wait().unwrap().success());
}
