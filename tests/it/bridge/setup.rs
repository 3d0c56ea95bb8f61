//! `microrts setup` and `doctor`.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{failure, json, stratagem};

#[test]
fn several_processes_can_set_up_one_empty_cache() {
    let home = tempfile::tempdir().unwrap();
    let start = |_| {
        let mut setup = stratagem(home.path(), &["microrts", "setup", "--json"]);
        setup.env("XDG_CACHE_HOME", home.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        setup.spawn().unwrap()
    };
    let outputs = [(); 3].map(start).map(|child| child.wait_with_output().unwrap());
    for output in &outputs {
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.stdout, outputs[0].stdout);
    }
    let result: Value = serde_json::from_slice(&outputs[0].stdout).unwrap();
    assert!(Path::new(result["maps"].as_str().unwrap()).join("NoWhereToRun9x8.xml").is_file());
    assert!(result["classpath"].as_str().unwrap().ends_with("microrts.jar"));
}

#[test]
fn a_wrong_archive_or_classpath_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("other.tar.gz"), "not the package").unwrap();
    let cases = [
        (["--archive", "other.tar.gz"], "SHA-256"),
        (["--microrts", "absent.jar"], "does not exist"),
        (["--microrts", "."], "does not compile"),
    ];
    for (option, message) in cases {
        let error = failure(scratch.path(), &[["microrts", "setup"], option].concat(), 1);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn doctor_plays_a_game_on_the_engine() {
    json(Path::new("."), &["microrts", "setup"]);
    let report = json(Path::new("."), &["doctor"]);
    let checks = report["checks"].as_array().unwrap();
    let engine = checks.iter().find(|check| check["name"] == "microrts").unwrap();
    assert_eq!(engine["ok"], true, "{engine}");
}

#[test]
fn without_tools_native_games_run_and_the_rest_names_the_remedy() {
    let home = tempfile::tempdir().unwrap();
    let run = |words: &[&str]| {
        let mut command = stratagem(home.path(), words);
        let output = command.env_clear().env("HOME", home.path()).env("PATH", "").output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let play = |bot, map| run(&["microrts", "play", bot, "PassiveAI", "--map", map]);
    let cases = [
        (play("WorkerRush", "builtin"), true, "wins"),
        (play("Coac", "builtin"), false, "default-jdk-headless"),
        (play("WorkerRush", "basesWorkers8x8A"), false, "python3-pip"),
        (run(&["doctor"]), true, "missing  javac"),
    ];
    for ((succeeded, printed), should_succeed, message) in cases {
        assert!(succeeded == should_succeed && printed.contains(message), "{printed}");
    }
}
