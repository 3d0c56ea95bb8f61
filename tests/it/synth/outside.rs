use std::fs;
use std::path::Path;

use serde_json::Value;

use super::arguments;
use crate::support::{failure, json};

const RUSH: &str = "harvest(1) train(Worker,10,EnemyDir) attack(Worker,closest)";

/// Writes an optimiser that keeps what it hears, and runs `answer` for each ask.
fn write_optimiser(folder: &Path, answer: &str) {
    let text = format!(
        "#!/bin/sh\nwhile read -r line; do\n  printf '%s\\n' \"$line\" >> heard.jsonl\n  \
         case \"$line\" in *'\"ask\"'*) asks=$((asks + 1)); {answer} ;; esac\ndone\n"
    );
    fs::write(folder.join("optimiser.sh"), text).unwrap();
}

fn with_optimiser(options: &str) -> Vec<&str> {
    [arguments("run", options), vec!["--no-referee", "--optimiser", "sh optimiser.sh"]].concat()
}

fn heard(folder: &Path) -> Vec<Value> {
    let text = fs::read_to_string(folder.join("heard.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_program_is_told_results_and_errors_and_its_best_script_wins() {
    let folder = tempfile::tempdir().unwrap();
    let scripts = format!(r#"["harvest(1)", "harvest(", "for(Unit u){{u.idle()}}", "{RUSH}"]"#);
    write_optimiser(folder.path(), &format!(r#"echo '{{"scripts": {scripts}}}'"#));
    let result = json(folder.path(), &with_optimiser("--games 4000 --seed 7"));
    assert!(result["script"].as_str().unwrap().contains("attack(Worker,closest)"), "{result}");
    assert!((3_000..=4_000).contains(&result["games"].as_u64().unwrap()), "{result}");

    let heard = heard(folder.path());
    assert_eq!(
        (&heard[0]["task"]["seed"], &heard[0]["task"]["max_instructions"]),
        (&7.into(), &10.into())
    );
    let first = heard[2]["results"].as_array().unwrap();
    let errors: Vec<_> = first.iter().map(|told| told["error"].is_string()).collect();
    assert_eq!(errors, [false, true, true, false]);
    assert!(first[3]["fitness"].as_f64() > first[0]["fitness"].as_f64());
    assert_eq!(first[3]["acted"], serde_json::json!([true, true, true]));
    let results = heard.iter().filter_map(|message| message["results"].as_array());
    let renewed = results.into_iter().find(|told| told[0]["panel"] != first[0]["panel"]).unwrap();
    assert_eq!((renewed.len(), &renewed[0]["script"]), (1, &RUSH.into()));
}

#[test]
fn a_program_that_fails_ends_the_run_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let answer = format!(r#"[ $asks = 1 ] && echo '{{"scripts": ["{RUSH}"]}}' || echo thinking"#);
    write_optimiser(folder.path(), &answer);
    let message = failure(folder.path(), &with_optimiser("--games 4000"), 1);
    assert!(message.contains("wrote `thinking`") && message.contains("stderr"), "{message}");
    assert!(fs::read_to_string(folder.path().join("run/script.txt")).unwrap().contains("attack"));
    assert!(
        failure(folder.path(), &arguments("run", "--games 4000 --no-referee"), 1)
            .contains("optimiser")
    );
}

#[test]
fn a_silent_program_does_not_outlast_the_time() {
    let folder = tempfile::tempdir().unwrap();
    write_optimiser(folder.path(), "sleep 600");
    assert!(failure(folder.path(), &with_optimiser("--time 3s"), 1).contains("before any script"));
}
