//! The Java engine and the simulator play the same games.

use std::assert_matches;
use std::ops::ControlFlow;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use stratagem::budget::Budget;
use stratagem::microrts::arena::{Arena, Backend, NamedMap, Player, Rules};
use stratagem::microrts::bridge::Bridge;
use stratagem::microrts::sim::{Bot, DigestRecorder, Digests, Frame, Map, Outcome, UnitTable};
use stratagem::microrts::space::{ScriptSpace, SpaceSettings};
use stratagem::seed::stream;
use strum::VariantArray;

use crate::simulator::random::{random_program, random_script};
use crate::simulator::recorded::{OWN_GAMES, replay, shared_games};
use crate::support::peer;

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

fn compare_with_the_simulator(arena: &Arena, backend: Backend, players: &[Player], games: usize) {
    let (maps, mut random) = (MAPS.map(map), stream(2, &[]));
    let mut decided = 0;
    for game in 0..games {
        let pair = [(); 2].map(|()| players.choose(&mut random).unwrap());
        let table = if game % 4 == 0 { UnitTable::Original } else { UnitTable::Finetuned };
        let id_offset = game as u32 % 19;
        let rules = |backend| Rules { table, id_offset, max_cycles: Some(2000), ..on(backend) };
        let map = &maps[game % maps.len()];
        let native = digest(arena, map, pair, rules(Backend::Native));
        assert_eq!(digest(arena, map, pair, rules(backend)), native, "game {game}: {pair:?}");
        decided += usize::from(native.0.winner.is_some());
    }
    assert!(decided > games / 4, "the games show too little: {decided} were decided");
}

#[test]
fn both_backends_agree_on_generated_scripts() {
    let (mut players, mut random) = (players(), stream(3, &[]));
    players.extend((0..45).map(|at| Player::Script(random_program(&mut random, at % 3 == 0))));
    compare_with_the_simulator(&Arena::default(), Backend::Java, &players, 150);
}

/// The JVM gets each script as a `.ser` stream, so this also shows that our entries load and play.
#[test]
#[ignore = "needs a MicroRTS with ai.synthesis in STRATAGEM_OFFICIAL_CLASSPATH"]
fn the_official_interpreter_agrees_on_our_entries() {
    let arena = Arena::new(Bridge::new(Some(peer("STRATAGEM_OFFICIAL_CLASSPATH"))));
    compare_with_the_simulator(&arena, Backend::Official, &players(), 20);
}

#[test]
fn the_official_backend_refuses_the_microlanguage() {
    let program = "for(Unit u){u.harvest(1)}".parse().unwrap();
    let played = Arena::default().play(&map("builtin"), [&program; 2], on(Backend::Official));
    assert!(played.unwrap_err().to_string().contains("only SynProS"));
}

#[test]
fn frames_name_the_same_commands_on_both_backends() {
    let (arena, map) = (Arena::default(), map("builtin"));
    let players = [
        "harvest(1) attack(Worker,closest) train(Worker,3,Down)",
        "for(Unit u){u.harvest(1) u.train(Worker,Up,3) u.attack(Closest)}",
    ];
    let players: [Player; 2] = players.map(|text| text.parse().unwrap());
    let [native, java] = [Backend::Native, Backend::Java].map(|backend| {
        let mut commands = Vec::new();
        let note = |frame: &Frame| {
            commands.extend(frame.issued.iter().filter_map(|it| Some((it.unit, it.command?))));
        };
        arena.watch(&map, players.each_ref(), on(backend), note).unwrap();
        commands
    });
    assert_eq!(java, native);
    assert!((0..3).all(|command| java.iter().any(|it| it.1 == command)));
}

/// The searching bot would take minutes over this game.
#[test]
fn a_java_game_is_abandoned_at_its_deadline() {
    let (arena, players) =
        (Arena::default(), ["NaiveMCTS".parse().unwrap(), Player::Bot(Bot::PassiveAI)]);
    arena.check(&players[0], Rules::default()).unwrap();
    let budget = Budget::new(Some(Duration::from_millis(300)), None);
    let played =
        arena.play_within(&map("builtin64x64"), players.each_ref(), Rules::default(), &budget);
    assert!(played.unwrap_err().is_interrupt());
}

#[test]
fn both_backends_count_the_same_actions() {
    let script = "harvest(1) train(Worker,9,Up) attack(Worker,closest) attack(Heavy,closest)";
    let (arena, map) = (Arena::default(), map("builtin"));
    let players = [&script.parse().unwrap(), &Player::Bot(Bot::LightRush)];
    let [native, java] =
        [Backend::Native, Backend::Java].map(|it| arena.play(&map, players, on(it)).unwrap());
    assert_eq!((&java.actions, java.outcome), (&native.actions, native.outcome));
    assert_matches!(java.actions[0][..], [(1..), (1..), (1..), 0]);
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

const ON_JAVA: [&str; 3] = ["--digests", "--backend", "java"];

#[test]
fn our_recorded_games_match() {
    replay(OWN_GAMES, &ON_JAVA);
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_games_match() {
    let is_odd = |line: &str| line.contains(r#""overspend":true"#) || line.contains("crashed");
    let all = shared_games();
    let sample = all.lines().enumerate().filter(|(at, line)| at % 12 == 0 || is_odd(line));
    replay(&sample.map(|(_, line)| line).join("\n"), &ON_JAVA);
}
