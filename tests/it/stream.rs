//! `play --batch -`, in a dialogue with the program that writes its lines.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::stratagem;

#[test]
fn each_line_is_answered_before_the_next_and_a_bad_one_ends_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let words = ["microrts", "play", "--batch", "-", "--map", "builtin", "--json"];
    let mut command = stratagem(scratch.path(), &words);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &[u8]| -> Value {
        input.write_all(&[line, b"\r\n"].concat()).unwrap();
        answers.next().unwrap().unwrap().parse().unwrap()
    };
    assert_eq!(ask("\u{feff}{\"p0\": \"WorkerRush\", \"p1\": \"(e)\"}".as_bytes())["winner"], 0);

    let long = vec![b'x'; 3 << 20];
    let faults: [(&[u8], Value, &str); 6] = [
        (b"\n{\"p0\": ", json!(3), "stdin:3:"),
        (br#"{"id": "a", "p0": "atack(Worker)", "p1": "(e)"}"#, json!("a"), "`attack`"),
        (br#"{"id": 70, "p0": "(e)", "p1": "(e)", "utt": 3}"#, json!(70), "stdin:5:"),
        (br#"{"p0": "-", "p1": "(e)"}"#, json!(6), "stdin holds the games"),
        (b"\xff\x00", json!(7), "stdin:7:"),
        (&long, json!(8), "bytes in a line"),
    ];
    for (line, id, message) in faults {
        let answer = ask(line);
        assert_eq!(answer["id"], id);
        assert!(answer["error"].as_str().unwrap().contains(message), "{answer}");
    }
    for (script, winner) in [("attack(Worker,closest)", 0), ("(e)", -1)] {
        fs::write(scratch.path().join("mine.txt"), script).unwrap();
        assert_eq!(ask(br#"{"p0": "mine.txt", "p1": "PassiveAI"}"#)["winner"], winner);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_long_stream_keeps_its_order() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("games.jsonl");
    let line = |at| json!({"p0": "(e)", "p1": "(e)", "max_cycles": at}).to_string() + "\n";
    fs::write(&path, (1..=10_000).map(line).collect::<String>()).unwrap();
    let words = ["microrts", "play", "--batch", "-", "--map", "builtin", "--json", "--jobs", "3"];
    let output = stratagem(scratch.path(), &words).stdin(fs::File::open(path).unwrap()).output();
    let output = output.unwrap();
    let cycles =
        output.stdout.lines().map(|it| it.unwrap().parse::<Value>().unwrap()["cycles"].take());
    assert!(output.status.success() && cycles.eq((1..=10_000).map(Value::from)));
}
