//! The units made and lost in a game.

use std::path::Path;

use itertools::{Itertools, iproduct};
use serde_json::json;
use stratagem::microrts::arena::{Arena, Change, Event, Extras, Fixture, GameOptions};
use stratagem::microrts::sim::UnitTable;

use crate::support::json;

const RUSH: &str = "harvest(1) train(Worker,9,EnemyDir) attack(Worker,closest)";

#[test]
fn events_name_their_statements_on_both_backends() {
    let play = |backend| {
        let words = ["microrts", "play", RUSH, "LightRush", "--map", "builtin", "--events"];
        json(Path::new("."), &[&words[..], &["--backend", backend]].concat())
    };
    let (native, java) = (play("native"), play("java"));
    assert_eq!([&native["events"], &native["timeline"]], [&java["events"], &java["timeline"]]);
    let events = native["events"].as_array().unwrap();
    let first = |event: &str, side: u8| {
        events.iter().find(|it| it["event"] == event && it["side"] == side).unwrap()
    };
    let made = ["cycle", "kind", "by_kind", "line", "statement"].map(|key| &first("made", 0)[key]);
    assert_eq!(json!(made), json!([50, "Worker", "Base", 2, "train(Worker,9,EnemyDir)"]));
    let lost = ["by_kind", "statement", "own_statement"].map(|key| &first("lost", 1)[key]);
    assert_eq!(json!(lost), json!(["Worker", "attack(Worker,closest)", null]));
}

#[test]
fn the_log_adds_up_to_the_outcome() {
    let players = [RUSH, "WorkerRush", "LightRush", "HeavyDefense", "RangedRush"];
    let mut losses = 0;
    for (map, first, second) in iproduct!(["builtin8x8", "builtin16x16"], players, players) {
        let options = GameOptions { map: vec![map.to_owned()], ..GameOptions::default() };
        let (fixture, arena) =
            (Fixture::find([first, second], &options).unwrap(), Arena::default());
        let game = fixture.play(&arena, Extras { events: true, digests: false }).unwrap();
        let log = game.log.unwrap();
        let players = fixture.players.each_ref().map(|it| &it.player);
        let outcome = arena.play(&fixture.map.map, players, fixture.rules).unwrap().outcome;
        for (side, tally) in outcome.sides.iter().enumerate() {
            let is_kill = |it: &&Event| it.event == Change::Lost && it.side != side;
            let kills = log.events.iter().filter(is_kill).collect_vec();
            let cost: i32 = kills.iter().map(|it| UnitTable::default().stats(it.kind).cost).sum();
            assert_eq!(cost.unsigned_abs(), tally.destroyed, "{first}, {second}");
            losses += kills.len();
        }
        assert!(log.events.iter().all(|it| it.by_unit.is_some()), "{first}, {second} on {map}");
        let end = log.timeline.last().unwrap();
        assert_eq!((end.cycle, [end.material_0, end.material_1]), (game.cycles, game.material));
    }
    assert!(losses > 200, "{losses}");
}
