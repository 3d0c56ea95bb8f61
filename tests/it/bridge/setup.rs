//! `microrts setup` and `doctor`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;
use stratagem::microrts::bridge::jdk_tool;
use stratagem::runs::fingerprint;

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

fn set_up_and_play(variables: &[(&str, &str)]) {
    let game = ["microrts", "play", "Coac", "PassiveAI", "--map", "builtin8x8"];
    for words in [&["microrts", "setup"][..], &game] {
        let output = stratagem(Path::new("."), words).envs(variables.to_vec()).output().unwrap();
        assert!(
            output.status.success(),
            "{variables:?}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn java_may_be_a_wrapper_script() {
    let home = tempfile::tempdir().unwrap();
    let wrapper = home.path().join("bin/java");
    let java = jdk_tool("java").unwrap();
    fs::create_dir(home.path().join("bin")).unwrap();
    fs::write(
        &wrapper,
        format!("#!/bin/sh\necho >\"$0.used\"\n'{}' \"$@\"\nexit $?\n", java.display()),
    )
    .unwrap();
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    set_up_and_play(&[("JAVA_HOME", home.path().to_str().unwrap())]);
    assert!(wrapper.with_extension("used").exists());
}

#[test]
fn the_environment_may_name_another_collector() {
    set_up_and_play(&[("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC -Xms2g")]);
    set_up_and_play(&[("_JAVA_OPTIONS", "-XX:+UseG1GC")]);
}

#[test]
fn a_cache_with_a_colon_is_filled_without_running_any_build_tool() {
    let home = tempfile::tempdir().unwrap();
    let [cache, log, temporary] =
        ["12:30/cache", "pip.log", ""].map(|name| home.path().join(name).display().to_string());
    set_up_and_play(&[
        ("XDG_CACHE_HOME", &cache),
        ("PIP_LOG", &log),
        ("TMPDIR", &temporary),
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
    ]);
    assert!(Path::new(&cache).join("stratagem/gym-microrts-0.6.0").is_dir());
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("gym-microrts-0.6.0.tar.gz") && !log.contains("Running command"), "{log}");
}

#[test]
fn the_archive_comes_from_where_pip_is_told_to_look() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("gym-microrts-0.6.0.tar.gz"), "not the package").unwrap();
    let mut setup = stratagem(home.path(), &["microrts", "setup"]);
    setup.env("XDG_CACHE_HOME", home.path()).env("PIP_FIND_LINKS", home.path());
    let error = String::from_utf8(setup.env("PIP_NO_INDEX", "1").output().unwrap().stderr).unwrap();
    assert!(
        error.contains(&format!("its SHA-256 is {}", fingerprint("not the package"))),
        "{error}"
    );
}
