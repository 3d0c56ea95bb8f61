//! The Java engine and the simulator play the same games.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::{env, fs};

use itertools::iproduct;
use rand::seq::IndexedRandom;
use serde_json::Value;
use stratagem::microrts::arena::{Arena, Backend, NamedMap, Player, Rules};
use stratagem::microrts::bridge::Bridge;
use stratagem::microrts::sim::{Bot, DigestRecorder, Digests, Map, Outcome, UnitTable};
use stratagem::microrts::space::{ScriptSpace, SpaceSettings};
use stratagem::seed::stream;
use strum::VariantArray;

use crate::simulator::random::random_script;
use crate::support::{json_lines, reference_data};

const MAPS: [&str; 5] = [
    "basesWorkers8x8A",
    "FourBasesWorkers8x8",
    "NoWhereToRun9x8",
    "TwoBasesBarracks16x16",
    "builtin12x12",
];

fn map(name: &str) -> Map {
    NamedMap::find(name, None).unwrap().map
}

fn on(backend: Backend) -> Rules {
    Rules { backend: Some(backend), ..Rules::default() }
}

fn digest(arena: &Arena, map: &Map, players: [&Player; 2], rules: Rules) -> (Outcome, Digests) {
    let mut recorder = DigestRecorder::default();
    let played = arena.watch(map, players, rules, |frame| recorder.record(frame)).unwrap();
    (played.outcome, recorder.finish(played.forfeit.is_some()))
}

/// Scripts as the search makes them, scripts with every oddity of the language, and the bots.
fn players() -> Vec<Player> {
    let mut players: Vec<_> = Bot::VARIANTS.iter().copied().map(Player::Bot).collect();
    let space = ScriptSpace::new(&SpaceSettings::default()).unwrap();
    let collect = |script, _: &_| {
        players.push(Player::Script(script));
        if players.len() < 40 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    space.generate(1, collect).unwrap();
    let mut random = stream(1, &[]);
    players.extend((0..20).map(|_| Player::Script(random_script(&mut random))));
    players
}

fn compare_with_the_simulator(arena: &Arena, backend: Backend, games: usize) {
    let (maps, players, mut random) = (MAPS.map(map), players(), stream(2, &[]));
    let mut decided = 0;
    for game in 0..games {
        let pair = [(); 2].map(|()| players.choose(&mut random).unwrap());
        let table = if game % 4 == 0 { UnitTable::Original } else { UnitTable::Finetuned };
        let rules = |backend| Rules { table, max_cycles: Some(2000), ..on(backend) };
        let map = &maps[game % maps.len()];
        let native = digest(arena, map, pair, rules(Backend::Native));
        assert_eq!(digest(arena, map, pair, rules(backend)), native, "game {game}: {pair:?}");
        decided += usize::from(native.0.winner.is_some());
    }
    assert!(decided > games / 4, "the games show too little: {decided} were decided");
}

#[test]
fn both_backends_agree_on_generated_scripts() {
    compare_with_the_simulator(&Arena::default(), Backend::Java, 120);
}

/// The JVM gets each script as a `.ser` stream, so this also shows that our entries load and play.
#[test]
fn the_official_interpreter_agrees_on_our_entries() {
    match env::var("STRATAGEM_OFFICIAL_CLASSPATH") {
        Ok(classpath) => {
            compare_with_the_simulator(
                &Arena::new(Bridge::new(Some(classpath))),
                Backend::Official,
                20,
            );
        }
        Err(_) => {
            writeln!(std::io::stderr(), "skipped: STRATAGEM_OFFICIAL_CLASSPATH is not set").unwrap()
        }
    }
}

#[test]
fn both_backends_count_the_same_actions() {
    let script = "harvest(1) train(Worker,9,Up) attack(Worker,closest) attack(Heavy,closest)";
    let (arena, map) = (Arena::default(), map("builtin"));
    let players = [&script.parse().unwrap(), &Player::Bot(Bot::LightRush)];
    let [native, java] =
        [Backend::Native, Backend::Java].map(|it| arena.play(&map, players, on(it)).unwrap());
    assert_eq!((&java.actions, java.outcome), (&native.actions, native.outcome));
    assert!(matches!(java.actions[0][..], [(1..), (1..), (1..), 0]));
    assert!(!java.jvm_cpu.unwrap().is_zero());
}

/// Named by its class, a champion is asked in every cycle. Both bots move at random when they are
/// blocked, which is rare in these games, so each way is tried until it meets a game of the other.
#[test]
fn skipping_lulls_changes_no_game() {
    let arena = Arena::default();
    let bots = [["Coac", "ai.coac.CoacAI"], ["mayari", "mayariBot.mayari"]];
    let rules = Rules::default();
    let maps = ["basesWorkers8x8A", "basesWorkers16x16A"].map(map);
    for (names, map, bot) in iproduct!(bots, &maps, [Bot::PassiveAI, Bot::LightRush]) {
        let play =
            |name: &str| digest(&arena, map, [&name.parse().unwrap(), &Player::Bot(bot)], rules);
        let (mut skipping, mut asking) = (Vec::new(), Vec::new());
        let met = (0..20).any(|_| {
            skipping.push(play(names[0]));
            asking.push(play(names[1]));
            skipping.iter().any(|game| asking.contains(game))
        });
        assert!(met, "{names:?} against {bot}");
    }
}

#[test]
fn the_recorded_games_match() {
    let Some(path) = reference_data("microrts/games.jsonl") else { return };
    let all = fs::read_to_string(path).unwrap();
    let sample = all
        .lines()
        .enumerate()
        .filter(|(at, line)| at % 12 == 0 || line.contains(r#""overspend":true"#));
    let lines: Vec<_> = sample.map(|(_, line)| line).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, lines.join("\n")).unwrap();
    let batch = file.path().to_str().unwrap();
    let command = ["microrts", "play", "--batch", batch, "--digests", "--backend", "java"];
    let results = json_lines(Path::new("."), &command);
    assert_eq!(results.len(), lines.len());
    for (result, line) in results.iter().zip(lines) {
        let recorded: Value = serde_json::from_str(line).unwrap();
        for key in ["id", "winner", "cycles", "digests", "orders"] {
            assert_eq!(result[key], recorded[key], "{key} of {}", recorded["id"]);
        }
    }
}
