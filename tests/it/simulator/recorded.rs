//! Games recorded from the official engine.

use std::collections::HashMap;

use serde::Deserialize;
use stratagem::microrts::bridge::Package;
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{Digests, Game, Map, Player, Simulator, UnitTable};

use crate::support::reference_data;

#[derive(Deserialize)]
struct Record {
    id: String,
    map: String,
    utt: UnitTable,
    p0: String,
    p1: String,
    max_cycles: u32,
    winner: i32,
    cycles: u32,
    digests: Vec<String>,
    orders: String,
}

fn matches(simulator: &mut Simulator, map: &Map, record: &Record) -> bool {
    let names = [&record.p0, &record.p1];
    let scripts = names.map(|name| name.parse::<Script>().ok());
    let players = [0, 1].map(|side| match &scripts[side] {
        Some(script) => Player::Script(script),
        None => Player::Bot(names[side].parse().unwrap()),
    });
    let game =
        Game { map, players, table: record.utt, max_cycles: record.max_cycles, id_offset: 0 };
    let (outcome, digests) = simulator.digest(&game);
    outcome.winner == record.winner.try_into().ok()
        && outcome.cycles == record.cycles
        && digests == Digests { states: record.digests.clone(), orders: record.orders.clone() }
        && simulator.play(&game) == outcome
}

#[test]
fn reference_games_match_to_the_cycle() {
    let Some(path) = reference_data("microrts/games.jsonl") else { return };
    let folder = Package::obtain().unwrap().maps();
    let mut maps = HashMap::new();
    let mut simulator = Simulator::new();
    let mut different = Vec::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let record: Record = serde_json::from_str(line).unwrap();
        let read = || Map::read(&folder.join(&record.map)).unwrap();
        if !matches(&mut simulator, maps.entry(record.map.clone()).or_insert_with(read), &record) {
            different.push(record.id);
        }
    }
    assert!(different.is_empty(), "{} differ: {different:?}", different.len());
}
