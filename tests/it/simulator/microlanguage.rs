//! What is particular to the Microlanguage: forfeits, nested loops and close combat.

use std::collections::BTreeSet;

use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{Bot, Game, Map, Outcome, Simulator};
use stratagem::source::Source;

const RUSH: &str = "u.idle() u.harvest(1) u.train(Worker,EnemyDir,100) u.attack(Closest)";

fn program(body: &str) -> Script {
    format!("for(Unit u){{{body}}}").parse().unwrap()
}

#[test]
fn a_program_forfeits_where_the_reference_throws() {
    let (map, mut simulator) = (Map::bases_and_workers(8).unwrap(), Simulator::new());
    let mut forfeit = |text: &str| {
        let script: Script = text.parse().unwrap();
        let outcome = simulator.play(&Game::new(&map, &script, Bot::PassiveAI));
        let (side, crash) = simulator.crash()?;
        assert_eq!((side, outcome.winner), (0, Some(1)));
        Some((outcome.cycles, crash.to_string()))
    };
    let (cycle, reason) = forfeit("if(HasNumberOfUnits(Worker,1)) then {u.harvest(1)}").unwrap();
    assert!(cycle == 0 && reason.contains("outside every `for`"), "{reason}");
    // A build looks at its unit only once it can be paid for, and a base costs more than the stock.
    assert_eq!(forfeit("u.build(Base,Up,2)"), None);
    // The second worker is born on the top row, and is the only one left to build.
    let text = "for(Unit u){u.train(Worker,Up,2) u.harvest(1) u.build(Barracks,Up,1)}";
    let (cycle, reason) = forfeit(text).unwrap();
    assert!(cycle >= 50 && reason.contains("off the top"), "{cycle}: {reason}");
    assert_eq!(forfeit(&text.replace("Barracks,Up", "Barracks,EnemyDir")), None);
}

/// With twenty units, eight loops would take 20^8 steps a cycle if each ran in full.
#[test]
fn nested_loops_play_as_one() {
    let body = "if(HasNumberOfWorkersHarvesting(2)) then {u.moveToUnit(Enemy,Farthest)} \
                else {u.harvest(3)} u.train(Worker,Right,20)";
    let nested = (1..8).fold(body.to_owned(), |inner, _| format!("for(Unit u){{{inner}}}"));
    let (map, mut simulator) = (Map::bases_and_workers(16).unwrap(), Simulator::new());
    let [flat, nested] = [body, &nested].map(program);
    let mut digest = |script| simulator.digest(&Game::new(&map, script, Bot::PassiveAI));
    let game = digest(&flat);
    assert!(game.0.sides[0].harvested > 10);
    assert_eq!(digest(&nested), game);
}

/// The interpreter takes units 64 at a time.
#[test]
fn counts_hold_in_an_army_of_more_than_64() {
    let worker = |id: u32| {
        let place = format!(r#"x="{}" y="{}""#, id % 10 * 2, id / 10 * 2 - 10);
        format!(
            r#"<rts.units.Unit type="Worker" ID="{id}" player="0" {place} resources="0" hitpoints="1"/>"#
        )
    };
    let army = (100..180).map(worker).collect::<String>() + "</units>";
    let xml = Map::bases_and_workers(32).unwrap().to_xml().replace("</units>", &army);
    let map = Map::parse(&Source::new("army.xml", &xml)).unwrap();
    let script = program("if(HaveQtdUnitsAttacking(70)) then {u.harvest(2)} u.attack(Farthest)");
    let game = Game { max_cycles: 100, ..Game::new(&map, &script, Bot::PassiveAI) };
    let mut harvesters = BTreeSet::new();
    Simulator::new().watch(&game, |frame| {
        harvesters.extend(frame.issued.iter().filter(|it| it.command == Some(0)).map(|it| it.unit));
    });
    // The map's own worker and the first 69 of the army attack.
    assert_eq!(harvesters, BTreeSet::from([169, 170]));
}

/// The points of a worker rush that starts with `prefix` against one that does not.
fn points_with(prefix: &str) -> f64 {
    let (own, plain) = (program(&format!("{prefix} {RUSH}")), program(RUSH));
    let points = |outcome: Outcome, side| outcome.winner.map_or(0.5, |it| f64::from(it == side));
    let both_sides = |size| {
        let (map, mut simulator) = (Map::bases_and_workers(size).unwrap(), Simulator::new());
        points(simulator.play(&Game::new(&map, &own, &plain)), 0)
            + points(simulator.play(&Game::new(&map, &plain, &own)), 1)
    };
    (7..=16).map(both_sides).sum()
}

#[test]
fn close_combat_wins_fights_between_equal_armies() {
    assert_eq!(points_with(""), 10.0);
    let points = points_with("u.strike() u.keepDistance(1) u.hold() u.ambush() u.stalk()");
    assert!(points >= 18.0, "{points} of 20");
}

#[test]
fn a_stalker_kills_a_rushing_worker_and_lives() {
    let (map, rusher) = (Map::bases_and_workers(8).unwrap(), program("u.idle() u.attack(Closest)"));
    let winner = |prefix: &str| {
        let own = program(&format!("{prefix} u.idle() u.attack(Closest)"));
        Simulator::new().play(&Game::new(&map, &own, &rusher)).winner
    };
    assert_eq!(winner("u.strike() u.hold()"), None);
    assert_eq!(winner("u.strike() u.hold() u.ambush() u.stalk()"), Some(0));
}
