//! `microrts replay`: the viewer, and the trace in the Java engine.

use std::process::Command;

use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Rules};

use super::{RUSH, click_at, middle_of, use_a_phone};
use crate::browser::Browser;
use crate::support::{failure, json};

/// WebDriver's codes for two keys.
const END: &str = "\u{e010}";
const HOME: &str = "\u{e011}";

const CYCLE: &str = "document.querySelector('.scrub').valueAsNumber";

#[test]
fn the_viewer_plays_steps_and_scrubs_with_the_acting_statements_lit() {
    let scratch = tempfile::tempdir().unwrap();
    let command = ["microrts", "replay", RUSH, "LightRush", "--map", "builtin8x8"];
    let result = json(scratch.path(), &command);
    assert_eq!(json(scratch.path(), &command)["file"], "replay-2.html");
    let browser = Browser::chromium();
    browser.open(&scratch.path().join("replay.html"));
    assert_eq!(browser.texts(".active code"), ["harvest(1)", "train(Worker,20,EnemyDir)"]);

    assert!(browser.texts(".material figure")[0].contains("Player 1: LightRush"));
    browser.click(".events summary");
    assert!(browser.texts(".events td")[1].starts_with("Player 0 made a Worker"));

    browser.click(".forward");
    assert!(browser.value(CYCLE).as_u64() > Some(0));
    browser.click(".back");
    assert_eq!(browser.value(CYCLE), 0);

    browser.click(".play");
    browser.wait_for(&format!("{CYCLE} > 5"));
    browser.click(".play");
    let paused_at = browser.value(CYCLE);
    browser.assert_sound();
    assert_eq!((browser.value(CYCLE), browser.texts(".play")), (paused_at, vec!["Play".into()]));

    browser.type_into(".scrub", END);
    assert_eq!(browser.texts(".clock"), [format!("Cycle {0} of {0}", result["cycles"])]);
    browser.type_into(".scrub", HOME);
    assert_eq!(browser.value(CYCLE), 0);

    let map = NamedMap::find("builtin8x8", None).unwrap().map;
    let [script, bot] = [RUSH, "LightRush"].map(|name| Entrant::find(name).unwrap().player);
    let mut states = Vec::new();
    let keep = |frame: &stratagem::microrts::sim::Frame| states.push(frame.state.clone());
    Arena::default().watch(&map, [&script, &bot], Rules::default(), keep).unwrap();
    let mut lit = Vec::new();
    for state in states.iter().rev().step_by(states.len() / 12) {
        let scrub = "document.querySelector('.scrub').dispatchEvent(new Event('input'))";
        browser.value(&format!("{CYCLE} = {}, {scrub}", state.time));
        let titles = browser.texts(".board .unit > title");
        let kinds: Vec<_> = titles.iter().filter_map(|title| title.split(',').next()).collect();
        assert_eq!(kinds, Vec::from_iter(state.units.iter().map(|unit| unit.kind.to_string())));
        lit.extend(browser.texts(".active code"));
    }
    assert!(lit.iter().any(|code| code == "attack(Worker,closest)"));
    assert!(lit.iter().all(|code| code != "attack(Heavy,closest)"));
}

#[test]
fn on_a_phone_a_picked_unit_is_followed_on_the_board_and_in_a_long_listing() {
    let scratch = tempfile::tempdir().unwrap();
    let padding = "u.build(Base,Up,0) ".repeat(40);
    let program = format!("for(Unit u){{u.train(Worker,Down,3) {padding} u.harvest(1)}}");
    let game = ["microrts", "replay", &program, "PassiveAI", "--map", "builtin32x32"];
    json(scratch.path(), &[&game[..], &["--backend", "java", "--max-cycles", "200"]].concat());
    let browser = Browser::chromium();
    use_a_phone(&browser);
    browser.open(&scratch.path().join("replay.html"));
    assert_eq!(browser.texts(".active code"), ["u.train(Worker,Down,3)", "u.harvest(1)"]);
    assert_eq!(browser.texts(".active .call"), ["train", "harvest"]);

    browser.value("document.querySelector('.stage').scrollIntoView()");
    let unit = |kind| {
        format!(
            "[...document.querySelectorAll('.unit')].find(it => it.textContent.startsWith('{kind}'))"
        )
    };
    let at_followed = format!(
        "document.elementFromPoint(...{})",
        middle_of("document.querySelector('.followed')")
    );
    for (kind, statement) in
        [("Worker", "line 43, u.harvest(1)"), ("Base", "line 2, u.train(Worker,Down,3)")]
    {
        click_at(&browser, &middle_of(&unit(kind)), 1);
        let caption = browser.texts(".picked").remove(0);
        assert!(caption.starts_with(kind) && caption.ends_with(statement), "{caption}");
        assert_eq!(browser.value(&format!("{at_followed}.closest('.followed') !== null")), true);
    }

    let view = "document.querySelector('.board').getAttribute('viewBox')";
    (0..4).for_each(|_| browser.click(".zoom-in"));
    assert_eq!(browser.value(view), "0.5 0.5 4 4");
    (0..3).for_each(|_| browser.click(".zoom-out"));
    assert_eq!(browser.value(view), "0 0 32 32");
    browser.assert_sound();
}

#[test]
fn the_engine_loads_a_trace_and_replays_it_to_the_same_states() {
    let scratch = tempfile::tempdir().unwrap();
    let engine = json(scratch.path(), &["microrts", "setup"]);
    let classpath = engine["classpath"].as_str().unwrap();
    let mut check = Command::new("java");
    check.current_dir(&scratch).args(["-XX:TieredStopAtLevel=1", "-cp", classpath]);
    check.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/report/CheckTrace.java"));
    let mut expected = String::new();
    for (table, first, second) in [("1", RUSH, "WorkerRush"), ("2", "RangedRush", "HeavyRush")] {
        let file = format!("{table}.xml");
        let game = ["microrts", "replay", first, second, "--map", "builtin10x10", "--utt", table];
        let result = json(scratch.path(), &[&game[..], &["-o", &file]].concat());
        expected += &format!("{} {}\n", result["winner"], result["cycles"]);
        check.args([table, &file]);
    }
    let output = check.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn an_unknown_kind_of_file_is_bad_usage() {
    let scratch = tempfile::tempdir().unwrap();
    let command = ["microrts", "replay", RUSH, RUSH, "--map", "builtin", "-o", "game.gif"];
    assert!(failure(scratch.path(), &command, 2).contains(".html for a page"));
}
