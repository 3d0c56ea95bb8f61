//! Bots that fail, and JVMs that must not outlive us.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use stratagem::microrts::arena::{Arena, Entrant, Player, Rules};
use stratagem::microrts::bridge::{Clock, Fault};
use stratagem::microrts::sim::{Bot, Map};

use super::{eventually, stand_in};
use crate::support::{failure, json, stratagem};

#[test]
fn a_failing_bot_loses_and_the_next_game_is_unharmed() {
    let (arena, map) = (Arena::default(), Map::bases_and_workers(8).unwrap());
    let passive = Player::Bot(Bot::PassiveAI);
    let play = |name, overtime_ms| {
        let bot = Entrant::find(&stand_in(name)).unwrap().player;
        let clock = Clock { overtime_ms, ..Clock::default() };
        let rules = Rules { max_cycles: Some(100), clock, ..Rules::default() };
        arena.play(&map, [&passive, &bot], rules).unwrap()
    };
    let cases = [
        ("Throws", Fault::Crash, "on purpose at standin"),
        ("Recurses", Fault::Crash, "StackOverflowError"),
        ("ReturnsNull", Fault::Crash, "returned null"),
        ("Exits", Fault::Crash, "System.exit"),
        ("Halts", Fault::Crash, "died"),
        ("Hangs", Fault::Timeout, "its time"),
        ("Dawdles", Fault::Timeout, "its time"),
    ];
    for (name, fault, reason) in cases {
        let played = play(name, if fault == Fault::Timeout { 1500 } else { 60_000 });
        let forfeit = played.forfeit.unwrap();
        assert_eq!(
            (played.outcome.winner, forfeit.side, forfeit.fault),
            (Some(0), 1, fault),
            "{name}"
        );
        assert!(forfeit.reason.contains(reason), "{name}: {}", forfeit.reason);
    }
    let noisy = play("Chatters", 60_000);
    assert_eq!((noisy.outcome.cycles, noisy.forfeit), (100, None));
}

#[test]
fn a_bot_that_cannot_be_used_is_an_error() {
    let cases: [(&[&str], _); 5] = [
        (&[&stand_in("Absent")], "no such class"),
        (&["java.lang.String"], "does not extend"),
        (&["absent.jar:my.Bot"], "absent.jar"),
        (&["Coac", "--backend", "native"], "only on the Java engine"),
        (&["harvest(1)", "--backend", "official"], "ai.synthesis"),
    ];
    for (words, message) in cases {
        let command = [&["microrts", "play", "--map", "builtin", "PassiveAI"], words].concat();
        let error = failure(Path::new("."), &command, 1);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_competition_bot_loads() {
    let arena = Arena::default();
    for name in stratagem::microrts::bridge::JavaBot::names() {
        arena.check(&name.parse().unwrap(), Rules::default()).unwrap();
    }
    let game = json(Path::new("."), &["microrts", "play", "(e)", "coac", "--map", "builtin"]);
    assert_eq!((&game["winner"], &game["backend"]), (&1.into(), &"java".into()));
}

/// Starts `command` with a bot that hangs, and gives the process and its JVM's ID.
fn start_hanging(folder: &Path, command: &[&str]) -> (Child, String) {
    let bot = stand_in("SignsAndHangs");
    let game = [&bot, "PassiveAI", "--map", "builtin", "--overtime", "1h", "--jobs", "1"];
    let mut command = stratagem(folder, &[command, &game].concat());
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let read = || fs::read_to_string(folder.join("jvm.pid")).ok().filter(|pid| !pid.is_empty());
    (child, eventually(read))
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
}

#[test]
fn a_stuck_jvm_dies_with_its_parent() {
    let scratch = tempfile::tempdir().unwrap();
    let (mut parent, jvm) = start_hanging(scratch.path(), &["microrts", "play"]);
    assert!(is_running(&jvm));
    parent.kill().unwrap();
    parent.wait().unwrap();
    eventually(|| (!is_running(&jvm)).then_some(()));
}

#[test]
fn an_interrupted_game_is_not_recorded() {
    let scratch = tempfile::tempdir().unwrap();
    let (parent, jvm) = start_hanging(scratch.path(), &["microrts", "tournament", "--out", "run"]);
    assert!(
        Command::new("kill").args(["-INT", &parent.id().to_string()]).status().unwrap().success()
    );
    let output = parent.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Resume with"));
    assert_eq!(fs::read_to_string(scratch.path().join("run/games.jsonl")).unwrap(), "");
    assert!(!is_running(&jvm));
}
