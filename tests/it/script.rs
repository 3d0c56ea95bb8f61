pub mod microlanguage;
mod naming;

use std::assert_matches;
use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;
use stratagem::microrts::script::{MAX_INSTRUCTIONS, Script, ScriptError};
use stratagem::microrts::synpros::{Program, SerError};
use stratagem::seed::stream;

use crate::simulator::random::random_script;
use crate::support::{failure, json, shared_data, text};

const LINE: &str = "harvest(1) for(u) (if(!HaveUnitsStrongest(Heavy,u)) then(moveaway(Worker,u)) \
                    else(attack(Worker,closest,u)) train(Worker,4,Right))";
const INDENTED: &str = "\
harvest(1)
for(u):
    if not HaveUnitsStrongest(Heavy,u):
        moveaway(Worker,u)
    else:
        attack(Worker,closest,u)
    train(Worker,4,Right)";

fn script(text: &str) -> Script {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn both_notations_print_as_they_were_written() {
    assert_eq!(script(INDENTED).to_string(), LINE);
    assert_eq!(script(LINE).indented(), INDENTED);
    assert_eq!(script(LINE).instructions(), 7);
}

#[test]
fn other_spellings_read_the_same() {
    let spellings = [
        LINE.replace("then(", "(").replace("else(", "("),
        LINE.replace(',', ", ").replace(") ", ")\n  "),
        LINE.replace("harvest(1)", "(e) harvest(1); (ε)"),
        LINE.to_uppercase(),
        INDENTED.replace("    ", "\t"),
        INDENTED.replace(' ', "\u{a0}"),
        format!("\u{feff}# title\n\n{}  // note\n", INDENTED.replace('\n', "  \r\n\r\n")),
        "harvest(1) for(u) { if(not HaveUnitsStrongest(Heavy,u)) begin-then{ moveaway(Worker,u) \
         }end-then begin-else{ attack(Worker,closest,u) }end-else train(Worker,4,Right) }"
            .to_owned(),
    ];
    for spelling in spellings {
        assert_eq!(script(&spelling), script(LINE), "{spelling}");
    }
}

#[test]
fn empty_blocks_survive_every_notation() {
    for line in ["(e)", "for(u) ((e))", "if(HaveQtdUnitsHarversting(1)) then((e)) else(harvest(1))"]
    {
        assert_eq!(script(&script(line).indented()).to_string(), line);
        assert_eq!(from_ser("entry", &to_ser(&script(line))).unwrap().to_string(), line);
    }
}

#[test]
fn errors_point_at_the_token_and_name_the_remedy() {
    let cases = [
        ("atack(Worker,closest)", 1, "atack", "`attack`"),
        ("harvest(1)\nbuild(Barracks,1,Up)", 2, "Barracks", "`Barrack`"),
        ("if(HaveQtdUnitsHarvesting(1)) then((e))", 1, "HaveQtdUnitsHarvesting", "Harversting"),
        ("attack(Worker,nearby)", 1, "nearby", "farthest"),
        ("attack(Worker)", 1, ")", "attack(TYPE,BEHAVIOUR[,u])"),
        ("harvest(1,2)", 1, "2", "harvest(COUNT[,u])"),
        ("harvest(99999999999)", 1, "99999999999", "whole number"),
        ("harvest(-1)", 1, "-", "whole number"),
        ("for(u) (harvest(1)", 1, "(", "add `)`"),
        ("harvest(1))", 1, ")", "remove"),
        ("for(u) (for(u) (harvest(1)))", 1, "for", "top level"),
        ("for(u):\nharvest(1)", 2, "harvest", "indent"),
        ("for(u):\n    harvest(1)\n  harvest(2)", 3, "harvest", "four spaces"),
        ("for(u):\n  if HaveQtdUnitsHarversting(1):\n    (e)\nelse:\n  (e)", 4, "else", "`if`"),
        ("# nothing", 1, "", "(e)"),
    ];
    for (text, line, token, remedy) in cases {
        let error = text.parse::<Script>().unwrap_err();
        assert_eq!((error.line(), error.token()), (line, token), "{error}");
        assert!(error.remedy().contains(remedy), "{error}");
    }
}

#[test]
fn the_longest_script_round_trips_and_a_longer_one_is_refused() {
    let longest = script(&"harvest(1) ".repeat(MAX_INSTRUCTIONS));
    assert_eq!(from_ser("entry", &to_ser(&longest)).unwrap(), longest);
    let error = format!("{longest} harvest(1)").parse::<Script>().unwrap_err();
    assert!(error.problem().contains("limit"));
}

#[test]
fn random_scripts_round_trip() {
    let mut random = stream(1, &[]);
    for _ in 0..300 {
        let original = random_script(&mut random);
        assert_eq!(script(&original.to_string()), original);
        assert_eq!(script(&original.indented()), original);
        assert_eq!(from_ser("entry", &to_ser(&original)).unwrap(), original);
    }
}

fn damaged(original: &[u8], random: &mut impl RngExt) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..bytes.len());
        match random.random_range(0..4) {
            0 => bytes[at] = random.random(),
            1 => bytes[at] = *original.choose(random).unwrap(),
            2 => bytes.insert(at, *original.choose(random).unwrap()),
            _ => bytes.truncate(at + 1),
        }
    }
    bytes
}

#[test]
fn damaged_input_is_refused_or_reads_as_a_script() {
    let (mut random, saved) = (stream(2, &[]), to_ser(&script(LINE)));
    for _ in 0..2000 {
        let text = damaged([LINE, INDENTED].choose(&mut random).unwrap().as_bytes(), &mut random);
        let from_text = String::from_utf8_lossy(&text).parse().map_err(ScriptError::Syntax);
        for outcome in [from_text, from_ser("entry", &damaged(&saved, &mut random))] {
            match outcome {
                Ok(read) => assert_eq!(script(&read.to_string()), read),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
}

#[test]
fn a_circular_or_foreign_stream_is_refused() {
    let fault = |bytes: &[u8]| match from_ser("entry", bytes) {
        Err(ScriptError::Ser { fault, .. }) => fault,
        other => panic!("{other:?}"),
    };
    // The last byte is the root's null `nextCommand`, and the root has the sixth handle.
    let mut bytes = to_ser(&script("harvest(1)"));
    bytes.splice(bytes.len() - 1.., [0x71, 0, 0x7e, 0, 5]);
    assert_matches!(fault(&bytes), SerError::TooLarge);
    let at = bytes.windows(5).position(|window| window == b"S1DSL").unwrap();
    bytes[at] = b'X';
    assert_matches!(fault(&bytes), SerError::Foreign { .. });
    assert_matches!(fault(b"harvest(1)"), SerError::NotAStream);
}

#[test]
fn english_follows_the_interpreter_rather_than_the_names() {
    let text = "if(HaveUnitsToDistantToEnemy(Light,3,u)) then(moveaway(Light,u)) \
                for(u) (if(!HaveUnitsinEnemyRange(Worker,u)) then(attack(Worker,lessHealthy,u)))";
    let english = "\
If one of your light units is within 3 cells of an enemy:
    Each light unit walks back to your farthest base.
For each of your units in turn:
    Unless this unit is a worker that is in an enemy's attack range:
        This unit, if it is an empty-handed worker, goes to attack the enemy with the lowest maximum hit points.";
    assert_eq!(script(text).english(), english);
}

#[test]
fn convert_goes_through_every_notation() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &[&str]| json(scratch.path(), &[&["microrts", "convert"], words].concat());
    run(&[LINE, "--to", "indented", "-o", "(4)a.txt"]);
    run(&["(4)a.txt", "--to", "ser", "-o", "a.ser"]);
    let result = run(&["a.ser", "--to", "line"]);
    assert_eq!((&result["script"], &result["instructions"]), (&LINE.into(), &7.into()));
    let printed = text(scratch.path(), &["microrts", "convert", "a.ser", "--to", "indented"]);
    assert_eq!(printed.trim_end(), INDENTED);
    let missing = failure(scratch.path(), &["microrts", "convert", "(4)b.txt", "--to", "line"], 1);
    assert!(missing.contains("cannot read (4)b.txt"), "{missing}");
}

#[test]
fn only_what_the_function_table_has_is_an_entry() {
    assert!(script(LINE).is_entry());
    let outside = [
        "harvest(5)",
        "harvest(1,u)",
        "cluster(Light)",
        "attack(All,closest)",
        "build(Base,1,EnemyDir)",
        "for(u) (moveaway(Light))",
        "for(u) (train(Light,2,Up,u))",
        "if(HaveQtdUnitsbyType(Light,11)) then((e))",
        "for(Unit u){u.idle()}",
    ];
    for text in outside {
        assert!(!script(text).is_entry(), "{text}");
    }
    let scratch = tempfile::tempdir().unwrap();
    let words = ["microrts", "convert", "harvest(2) harvest(9)", "--to", "ser", "-o", "a.ser"];
    let note = failure(scratch.path(), &words, 0);
    assert!(note.contains("does not have harvest(9)."), "{note}");
    assert_eq!(json(scratch.path(), &words)["entry"], false);
}

#[test]
fn no_command_writes_onto_its_input() {
    let scratch = tempfile::tempdir().unwrap();
    let map = stratagem::microrts::sim::Map::bases_and_workers(8).unwrap().to_xml();
    let inputs = [("a.txt", LINE), ("m.xml", &map)];
    inputs.iter().for_each(|(name, text)| fs::write(scratch.path().join(name), text).unwrap());
    for words in [
        "microrts convert a.txt --to english -o ./a.txt",
        "microrts replay a.txt PassiveAI --map m.xml -o m.xml",
    ] {
        let error = failure(scratch.path(), &words.split(' ').collect::<Vec<_>>(), 1);
        assert!(error.contains("input"), "{error}");
    }
    for (name, text) in inputs {
        assert_eq!(fs::read_to_string(scratch.path().join(name)).unwrap(), text);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn published_scripts_read() {
    let folder = shared_data("microrts");
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    for block in read("wild.txt").split("\n\n") {
        assert!(script(block).instructions() > 0);
    }
    for line in read("rivals.jsonl").lines() {
        let rival: Value = serde_json::from_str(line).unwrap();
        let parsed = script(rival["script"].as_str().unwrap());
        assert_eq!(rival["instructions"], parsed.instructions(), "{line}");
    }
    for entry in fs::read_dir(folder.join("ser")).unwrap() {
        let load = |path: &Path| Script::load(path).unwrap();
        let path = entry.unwrap().path();
        assert_eq!(load(&path), load(&path.with_extension("txt")));
    }
}

fn to_ser(script: &Script) -> Vec<u8> {
    script.as_synpros().unwrap().to_ser()
}

fn from_ser(name: &str, bytes: &[u8]) -> Result<Script, ScriptError> {
    Program::from_ser(name, bytes).map(Script::from)
}
