//! Games recorded on the official engine, with each language's own interpreter.

use std::fs;

use serde_json::Value;

use crate::support::{json_lines, shared_data};

/// Our scripts on the built-in maps. SynProS was played by the official interpreter (MicroRTS at
/// 72f2fd9), and the Microlanguage by its reference interpreter (LocalLearnerIJCAI at 888cd7b).
pub const OWN_GAMES: &str = include_str!("recorded.jsonl");

pub fn shared_games() -> String {
    ["microrts/games.jsonl", "microrts/games-id-offset.jsonl", "microlanguage/games.jsonl"]
        .map(|path| fs::read_to_string(shared_data(path)).unwrap())
        .concat()
}

/// Plays `games` through `play --batch` with `options`, and compares all that it gives.
pub fn replay(games: &str, options: &[&str]) {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("games.jsonl"), games).unwrap();
    let command = [&["microrts", "play", "--batch", "games.jsonl"], options].concat();
    let results = json_lines(scratch.path(), &command);
    assert_eq!(results.len(), games.lines().count());
    let compared = if options.contains(&"--digests") { 5 } else { 3 };
    for (result, line) in results.iter().zip(games.lines()) {
        let recorded: Value = serde_json::from_str(line).unwrap();
        for key in &["id", "winner", "cycles", "digests", "orders"][..compared] {
            assert_eq!(result[key], recorded[key], "{key} of {}", recorded["id"]);
        }
        assert_eq!(result["forfeit"]["side"], recorded["crashed"], "{}", recorded["id"]);
    }
}

/// Without digests the simulator takes its short cuts, so both ways are played.
fn replay_natively(games: &str) {
    replay(games, &["--digests"]);
    replay(games, &[]);
}

#[test]
fn our_games_match_to_the_cycle() {
    replay_natively(OWN_GAMES);
}

#[test]
#[ignore = "needs ../shared"]
fn reference_games_match_to_the_cycle() {
    replay_natively(&shared_games());
}
