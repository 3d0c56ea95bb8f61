//! Map files.

use rand::RngExt;
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{Bot, Game, Map, Simulator};
use stratagem::seed::stream;
use stratagem::source::{Diagnostic, Source};

fn sample() -> String {
    Map::bases_and_workers(6).unwrap().to_xml()
}

fn parse(text: &str) -> Result<Map, Diagnostic> {
    Map::parse(&Source::new("map.xml", text))
}

#[test]
fn a_generated_map_reads_back() {
    for size in [6, 8, 16, Map::MAX_SIDE] {
        let map = Map::bases_and_workers(size).unwrap();
        assert_eq!(parse(&map.to_xml()).unwrap(), map);
    }
    assert!(Map::bases_and_workers(5).unwrap_err().to_string().contains("6 to 254"));
}

#[test]
fn terrain_may_be_compressed_or_laid_out_in_rows() {
    let with = |terrain: &str| parse(&sample().replace(&"0".repeat(36), terrain)).unwrap();
    let map = with("A14B2A20");
    assert!(map.is_wall(2, 2) && map.is_wall(3, 2) && !map.is_wall(4, 2));
    assert_eq!(map, with("\r\n000000\r\n000000\r\n001100\r\n000000\r\n000000\r\n000000\r\n"));
}

#[test]
fn the_oldest_maps_name_a_type_in_the_element() {
    let old = sample().replace("rts.units.Unit type=\"Worker\"", "rts.units.Worker");
    assert!(old != sample() && parse(&old) == parse(&sample()));
}

#[test]
fn a_side_without_units_loses_after_one_cycle() {
    let map = parse(&sample().replace("player=\"1\"", "player=\"0\"")).unwrap();
    let script: Script = "train(Worker,5,EnemyDir)".parse().unwrap();
    let outcome = Simulator::new().play(&Game::new(&map, &script, Bot::WorkerRush));
    assert_eq!((outcome.winner, outcome.cycles), (Some(0), 1));
}

#[test]
fn faults_are_pointed_at() {
    for (from, to, token, words) in [
        ("width=\"6\"", "width=\"255\"", "255", "from 1 to 254"),
        ("width=\"6\"", "width=\"7\"", "terrain", "needs 42"),
        ("<terrain>0", "<terrain>x", "terrain", "unknown symbol"),
        ("<terrain>0", "<terrain>A99999999999", "terrain", "unknown symbol"),
        ("<terrain>0", "<terrain>1", "rts.units.Unit", "already at (0, 0)"),
        ("\"Worker\"", "\"Wroker\"", "Wroker", "did you mean `Worker`"),
        ("x=\"5\"", "x=\"6\"", "6", "from 0 to 5"),
        ("ID=\"5\"", "ID=\"4\"", "rts.units.Unit", "a second unit has the ID 4"),
        ("player=\"-1\"", "player=\"0\"", "0", "it must be -1"),
        (" hitpoints=\"10\"", "", "rts.units.Unit", "has no `hitpoints`"),
        ("<rts.Player ID=\"1\" resources=\"5\"/>", "", "players", "has 1 players"),
        ("</units>", "</unit>", "<", "not well-formed XML"),
    ] {
        let error = parse(&sample().replacen(from, to, 1)).unwrap_err();
        assert!(error.token() == token && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(parse(&"<a>".repeat(200_000)).is_err());
}

#[test]
fn damaged_files_are_refused_or_play() {
    let (random, mut simulator, mut played) = (&mut stream(3, &[]), Simulator::new(), 0);
    for _ in 0..5000 {
        let mut text: Vec<char> = sample().chars().collect();
        for _ in 0..random.random_range(1..3) {
            let at = random.random_range(0..text.len());
            let symbol = "01259-AB<>\"é \n".chars().nth(random.random_range(0..14)).unwrap();
            if random.random() { text[at] = symbol } else { text.insert(at, symbol) }
        }
        match parse(&String::from_iter(text)) {
            Ok(map) => {
                played += 1;
                assert!(
                    simulator.play(&Game::new(&map, Bot::LightRush, Bot::WorkerDefense)).cycles > 0
                );
            }
            Err(error) => assert!(error.to_string().contains("map.xml")),
        }
    }
    assert!(played > 50);
}
