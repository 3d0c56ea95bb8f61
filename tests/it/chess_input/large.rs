//! Input that is too long to finish. An endless pipe stands for it, so a command that ignored its
//! deadline would never end.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use stratagem::chess::input::{Sampler, Selection, Split};
use stratagem::chess::learn::built_in_games;

use super::archives::pzstd;
use crate::support;

const GAMES: &[u8] = include_bytes!("../../../grammars/chess/games.pgn");

fn start(folder: &Path, command: &str) -> Child {
    let mut command = support::stratagem(folder, &command.split(' ').collect::<Vec<_>>());
    command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn start_on_endless(folder: &Path, command: &str, text: &[u8]) -> Child {
    let (mut child, frame) = (start(folder, command), pzstd(text));
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || while input.write_all(&frame).is_ok() {});
    child
}

fn result_of(child: Child) -> Value {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn every_command_stops_reading_in_time_and_says_how_much_it_read() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle =
        "a,6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1,a2b2 h2h3 b2a2 d1d8,,,,,mate\n".repeat(50);
    for (command, input, place) in [
        ("examples --games - --time 1s", GAMES, "/part_read"),
        ("eval tactics --games - --no-engine --time 1s", GAMES, "/part_read"),
        ("eval tactics --puzzles - --theme mate --time 1s", puzzle.as_bytes(), "/part_read"),
        ("explain tactics --games - -o out.pgn --time 1s", GAMES, "/part_read"),
        ("explain tactics --games - --habits --depth 1 --cache c --time 3s", GAMES, "/part_read"),
        ("learn --games - --no-engine --per-game 5 --time 3s", GAMES, "/evaluation/part_read"),
    ] {
        let result = result_of(start_on_endless(folder.path(), &format!("chess {command}"), input));
        let part = result.pointer(place).unwrap();
        assert!(
            part["stop_reason"] == "time_limit" && part["bytes"].as_u64() > Some(0),
            "{command}: {part}"
        );
    }
}

#[test]
fn the_first_ctrl_c_ends_a_read_that_has_shown_its_progress() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        start_on_endless(folder.path(), "chess eval tactics --games - --no-engine", GAMES);
    let mut news = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(news.next().unwrap().unwrap().starts_with("Reading: "));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let result = result_of(child);
    assert!(result["stop_reason"] == "interrupted" && result["positions"].as_u64() > Some(0));
}

#[test]
fn a_pipe_that_falls_silent_does_not_hold_up_the_deadline() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), "chess examples --games - --time 2s");
    let mut input = child.stdin.take().unwrap();
    input.write_all(GAMES).unwrap();
    assert_eq!(result_of(child)["part_read"]["records"], 160);
}

#[test]
fn a_run_on_part_of_a_file_goes_on_with_the_same_part() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("long.pgn.zst"), pzstd(GAMES).repeat(1000)).unwrap();
    let learn = |time| {
        let options = "--per-game 5 --no-engine --rules 20 --patience 2 --out run --time";
        result_of(start(folder, &format!("chess learn --games long.pgn.zst {options} {time}")))
    };
    let (first, second) = (learn("3s"), learn("60s"));
    let part = &first["evaluation"]["part_read"];
    assert!(part["bytes"].as_u64() < part["of_bytes"].as_u64(), "{part}");
    assert_eq!(second["evaluation"]["part_read"]["records"], part["records"]);
    assert!(first["playbook"].as_str().unwrap().contains("Only the first"));
}

fn sample(selection: &Selection, games: usize, repeats: usize) -> Vec<(String, u64)> {
    let (mut sampler, mut examples) = (Sampler::new(selection), Vec::new());
    for game in (0..repeats).flat_map(|_| built_in_games().take(games)) {
        examples.extend(sampler.add(Ok(&game)));
    }
    examples.extend(sampler.finish().0);
    examples.iter().map(|example| (example.position.fen(), example.game)).collect()
}

#[test]
fn repeats_of_a_game_neither_crowd_out_others_nor_count_as_new_games() {
    for positions in [Some(50), Some(5000), None] {
        let selection =
            Selection { per_game: Some(4), positions, distinct: true, ..Selection::default() };
        let once = sample(&selection, 40, 1);
        assert!(once.len() >= 50);
        assert_eq!(sample(&selection, 40, 3), once);
    }
}

#[test]
fn few_games_give_more_positions_each_and_many_give_one() {
    let plain = Selection { split: Some(Split::Test), ..Selection::default() };
    let filled = Selection { at_least: 30, ..plain.clone() };
    assert!(sample(&plain, 30, 1).len() < 20 && sample(&filled, 30, 1).len() >= 30);
    assert_eq!(sample(&filled, 160, 1), sample(&plain, 160, 1));
}
