//! `microrts export`. The exported interpreters are a second implementation, so these tests also
//! check the native ones on the Java engine.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;
use std::process::Command;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use serde_json::Value;
use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Player, Rules};
use stratagem::microrts::bridge::jdk_tool;
use stratagem::microrts::export::{ClassName, ExportedBot};
use stratagem::microrts::microlanguage::{Program, Statement};
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{DigestRecorder, Digests, Map, UnitTable};
use stratagem::seed::{Random, stream};

use crate::script::microlanguage::random_block;
use crate::simulator::random::random_script;
use crate::support::{failure, json, shared_data};

const SYNPROS: &str = "harvest(1) train(Worker,6,EnemyDir) for(u) (attack(Worker,closest,u))";
const MICROLANGUAGE: &str =
    "for(Unit u){u.train(Worker,EnemyDir,9) u.harvest(2) u.attack(Closest)}";

/// Gives a random program's games an economy and armies.
const BACKBONE: &str = "for(Unit u){u.build(Barracks,EnemyDir,1) u.train(Worker,EnemyDir,4) \
    u.train(Ranged,EnemyDir,2) u.train(Light,Left,5) u.harvest(2) u.attack(Closest)}";

const MAPS: [&str; 10] = [
    "basesWorkers8x8A",
    "FourBasesWorkers8x8",
    "NoWhereToRun9x8",
    "basesWorkers8x8Obstacle",
    "basesWorkersBarracks8x8",
    "melee8x8Mixed6",
    "TwoBasesBarracks16x16",
    "builtin6x6",
    "builtin10x10",
    "builtin12x12",
];

fn random_program(random: &mut Random) -> Script {
    let mut program: Program = BACKBONE.parse().unwrap();
    program.statements.insert(0, Statement::For(random_block(random, 3)));
    program.into()
}

/// A bot in `folder` that plays each script on its map.
fn exported<'a>(
    arena: &Arena,
    folder: &Path,
    class: &str,
    scripts: impl Iterator<Item = (&'a NamedMap, Script)>,
) -> Player {
    let mut bot = ExportedBot::new(class.parse().unwrap(), Script::default());
    scripts.for_each(|(map, script)| bot.add(map, script).unwrap());
    let jar = folder.join(format!("{class}.jar"));
    fs::write(&jar, bot.jar(arena).unwrap()).unwrap();
    Entrant::find(&format!("{}:{class}", jar.display())).unwrap().player
}

/// The winner, the cycles, whether the loser crashed, and the digests.
fn play(
    arena: &Arena,
    map: &Map,
    players: [&Player; 2],
    rules: Rules,
) -> (Option<usize>, u32, bool, Digests) {
    let mut recorder = DigestRecorder::default();
    let played = arena.watch(map, players, rules, |frame| recorder.record(frame)).unwrap();
    let crashed = played.forfeit.is_some();
    (played.outcome.winner, played.outcome.cycles, crashed, recorder.finish(crashed))
}

/// Exports bots with a random script for each map, and plays them and their scripts side by side.
fn compare_with_the_simulator(seed: u64, draw: fn(&mut Random) -> Script) {
    let (arena, scratch) = (Arena::default(), tempfile::tempdir().unwrap());
    let mut random = stream(seed, &[]);
    let maps = MAPS.map(|name| NamedMap::find(name, None).unwrap());
    let bots = ["First", "Second", "Third", "Fourth"].map(|class| {
        let scripts = maps.each_ref().map(|_| draw(&mut random));
        (exported(&arena, scratch.path(), class, maps.iter().zip(scripts.clone())), scripts)
    });
    let mut decided = 0;
    for ((at, map), [first, second]) in
        iproduct!(maps.iter().enumerate(), bots.iter().array_combinations())
    {
        let scripts = [first, second].map(|(_, scripts)| Player::Script(scripts[at].clone()));
        let rules = Rules {
            table: UnitTable::try_from(random.random_range(1..=2)).unwrap(),
            max_cycles: Some(1500),
            id_offset: random.random_range(0..16),
            ..Rules::default()
        };
        let native = play(&arena, &map.map, scripts.each_ref(), rules);
        let [one, other] = &scripts;
        assert_eq!(
            play(&arena, &map.map, [&first.0, &second.0], rules),
            native,
            "{}\n{one}\n{other}",
            map.name
        );
        decided += usize::from(native.0.is_some() && !native.2);
    }
    assert!(decided >= 15, "only {decided} games were fought to the end");
}

/// The first game between scripts on each map of each file, since a jar has one script a map.
#[test]
#[ignore = "needs ../shared"]
fn exported_bots_play_the_recorded_games() {
    for file in
        ["microrts/games.jsonl", "microrts/games-id-offset.jsonl", "microlanguage/games.jsonl"]
    {
        let (arena, scratch) = (Arena::default(), tempfile::tempdir().unwrap());
        let text = fs::read_to_string(shared_data(file)).unwrap();
        let script = |game: &Value, side: &str| game[side].as_str()?.parse::<Script>().ok();
        let games = (text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()))
            .filter(|game| script(game, "p0").and(script(game, "p1")).is_some())
            .unique_by(|game| game["map"].to_string())
            .map(|game| (NamedMap::find(game["map"].as_str().unwrap(), None).unwrap(), game))
            .collect_vec();
        assert!(games.len() > 1);
        let bots = ["p0", "p1"].map(|side| {
            let scripts = games.iter().map(|(map, game)| (map, script(game, side).unwrap()));
            exported(&arena, scratch.path(), &side.to_uppercase(), scripts)
        });
        for (map, game) in &games {
            let number = |key: &str| game[key].as_u64().unwrap_or(0) as u32;
            let rules = Rules {
                table: UnitTable::try_from(number("utt") as u8).unwrap(),
                max_cycles: Some(number("max_cycles")),
                id_offset: number("id_offset"),
                ..Rules::default()
            };
            let (_, cycles, _, digests) = play(&arena, &map.map, bots.each_ref(), rules);
            assert!(cycles == game["cycles"] && digests.orders == game["orders"], "{game}");
        }
    }
}

#[test]
fn exported_synpros_plays_as_the_simulator_does() {
    compare_with_the_simulator(1, random_script);
}

#[test]
fn the_exported_microlanguage_plays_as_the_simulator_does() {
    compare_with_the_simulator(2, random_program);
}

fn export(folder: &Path, script: &str, class: &str, more: &[&str]) -> String {
    let jar = format!("{class}.jar");
    let words = ["microrts", "export", script, "--class", class, "-o", &jar];
    assert_eq!(json(folder, &[&words, more].concat())["player"], format!("{jar}:{class}"));
    jar
}

#[test]
fn two_jars_share_a_classpath_know_their_maps_and_start_each_game_afresh() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let maps =
        [7, 8, 9].map(|size| (format!("m{size}.xml"), Map::bases_and_workers(size).unwrap()));
    maps.iter().for_each(|(name, map)| fs::write(folder.join(name), map.to_xml()).unwrap());
    fs::create_dir(folder.join("each")).unwrap();
    fs::write(folder.join("each/builtin8x8.txt"), SYNPROS).unwrap();
    let own = ["--for", "m7.xml", "e", "--per-map", "each"];
    let jars =
        [export(folder, MICROLANGUAGE, "a.b.Bot", &own), export(folder, SYNPROS, "Bot", &[])];

    let (arena, mut expected) = (Arena::default(), String::new());
    for ((_, map), script) in maps.iter().zip(["e", SYNPROS, MICROLANGUAGE]) {
        let players = [script, SYNPROS].map(|text| text.parse::<Player>().unwrap());
        let outcome = arena.play(map, players.each_ref(), Rules::default()).unwrap().outcome;
        let winner = outcome.winner.map_or(-1, |side| side as i32);
        expected += &format!("{winner} {}\n", outcome.cycles).repeat(3);
    }
    let classpath = format!("{}:{}", jars.join(":"), arena.bridge().start().unwrap());
    let output = Command::new(jdk_tool("java").unwrap())
        .current_dir(folder)
        .args(["-XX:TieredStopAtLevel=1", "-cp", &classpath])
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/export/Rematches.java"))
        .args(["a.b.Bot", "Bot", "m7.xml", "m8.xml", "m9.xml"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");

    let [mut first, second] =
        jars.map(|jar| zip::ZipArchive::new(File::open(folder.join(jar)).unwrap()).unwrap());
    let shared: Vec<_> =
        first.file_names().flatten().filter(|name| second.index_for_name(name).is_some()).collect();
    assert_eq!(shared, ["META-INF/MANIFEST.MF"]);
    let source = read_to_string(first.by_name("src/a/b/Bot.java").unwrap()).unwrap();
    assert!(source.contains("\"    u.harvest(2)\",\n") && source.contains("// m7\n"), "{source}");
}

#[test]
fn what_cannot_be_exported_is_refused_and_nothing_is_written() {
    for name in ["", "my bot", "a..B", "1.Bot", "my.class.Bot", "Script", "rts.Bot", "A{}"] {
        assert!(name.parse::<ClassName>().is_err(), "{name}");
    }
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("a.txt"), SYNPROS).unwrap();
    let cases = [
        ("--class my-bot -o b.jar", 2, "org.example.MyBot"),
        ("--class ai.abstraction.LightRush -o b.jar", 1, "the engine has a bot"),
        ("--class Bot -o a.txt", 1, "input"),
        ("--class Bot -o b.jar --for builtin8x8 e --for builtin8x8 a.txt", 1, "cannot tell"),
        ("--class Bot -o b.jar --per-map .", 1, "a.txt names no map"),
    ];
    for (options, status, cause) in cases {
        let words: Vec<_> = "microrts export a.txt".split(' ').chain(options.split(' ')).collect();
        let error = failure(scratch.path(), &words, status);
        assert!(error.contains(cause), "{error}");
    }
    assert!(!scratch.path().join("b.jar").exists());
}
