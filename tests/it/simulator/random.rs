//! Random scripts in the whole of each language, the forms outside its grammar included.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use stratagem::microrts::script::Script;
use stratagem::seed::Random;

const COMMANDS: &[&str] = &[
    "attack(T,B?)",
    "attack(T,B?)",
    "build(H,S,E?)",
    "harvest(N?)",
    "moveToUnit(T,P,B?)",
    "train(T,N,E)",
    "moveaway(T?)",
];
const RARE_COMMANDS: &[&str] = &["cluster(T)", "moveToCoord(T,N,N?)", "moveOnceToCoord(T,S,N,N?)"];
const CONDITIONS: &[&str] = &[
    "HaveEnemiesinUnitsRange(T?)",
    "HaveUnitsinEnemyRange(T?)",
    "HaveUnitsStrongest(T?)",
    "HaveEnemiesStrongest(T?)",
    "HaveUnitsToDistantToEnemy(T,N?)",
    "HaveQtdUnitsbyType(T,N)",
    "HaveQtdEnemiesbyType(T,N)",
    "HaveQtdUnitsAttacking(T,N)",
    "HaveQtdUnitsHarversting(N)",
    "IsPlayerInPosition(D)",
];
/// Most scripts get these, so that their games have an economy and armies.
const BACKBONE: &[&str] =
    &["build(Barrack,S,E?)", "harvest(N?)", "train(Worker,N,E)", "train(T,N,E)", "attack(All,B?)"];

pub fn random_script(random: &mut Random) -> Script {
    let mut statements = (0..random.random_range(1..6))
        .map(|_| match random.random_bool(0.3) {
            true => format!("for(u) ({})", several(random, step)),
            false => step(random),
        })
        .collect_vec();
    for pattern in BACKBONE {
        if random.random_bool(0.8) {
            statements.push(call(pattern, random));
        }
    }
    if random.random_bool(0.5) {
        statements.shuffle(random);
    }
    statements.join(" ").parse().unwrap()
}

const UNIT_COMMANDS: &[&str] = &[
    "u.train(U,E,N)",
    "u.build(Z,E,S)",
    "u.harvest(N)",
    "u.attack(B)",
    "u.idle()",
    "u.moveToUnit(P,B)",
    "u.moveAway()",
];
const CLOSE_COMBAT: &[&str] =
    &["u.strike()", "u.hold()", "u.ambush()", "u.stalk()", "u.keepDistance(S)"];
const UNIT_CONDITIONS: &[&str] = &[
    "HasNumberOfUnits(K,N)",
    "HasLessNumberOfUnits(K,N)",
    "OpponentHasNumberOfUnits(K,N)",
    "HaveQtdUnitsAttacking(N)",
    "HasNumberOfWorkersHarvesting(N)",
    "u.HasUnitWithinDistanceFromOpponent(N)",
    "u.HasUnitInOpponentRange()",
    "u.OpponentHasUnitInPlayerRange()",
    "u.HasUnitThatKillsInOneAttack()",
    "u.OpponentHasUnitThatKillsUnitInOneAttack()",
    "u.is(K)",
    "u.isBuilder()",
    "u.canAttack()",
    "u.canHarvest()",
];
const UNIT_BACKBONE: &[&str] = &[
    "u.train(Worker,E,N)",
    "u.train(U,E,N)",
    "u.build(Barracks,E,S)",
    "u.harvest(N)",
    "u.attack(B)",
];

/// A Microlanguage program, with close-combat commands if `is_extended`. A few use `u` outside
/// every loop.
pub fn random_program(random: &mut Random, is_extended: bool) -> Script {
    let mut body = (0..random.random_range(1..4)).map(|_| nested(random, 3)).collect_vec();
    for pattern in UNIT_BACKBONE {
        if random.random_bool(0.8) {
            body.push(call(pattern, random));
        }
    }
    if random.random_bool(0.3) {
        body.shuffle(random);
    }
    for pattern in CLOSE_COMBAT.iter().filter(|_| is_extended) {
        body.insert(random.random_range(0..2), call(pattern, random));
    }
    let outside = match random.random_bool(0.1) {
        true => format!("if(HasNumberOfUnits(Worker,4)) then {{{}}}", nested(random, 1)),
        false => String::new(),
    };
    format!("for(Unit u){{{}}} {outside}", body.join(" ")).parse().unwrap()
}

fn nested(random: &mut Random, depth: u32) -> String {
    let block = |random: &mut Random| {
        (0..random.random_range(1..3)).map(|_| nested(random, depth - 1)).join(" ")
    };
    match if depth == 0 { 0 } else { random.random_range(0..5) } {
        0 | 1 => call(pick(UNIT_COMMANDS, random), random),
        2 => format!("for(Unit u){{{}}}", block(random)),
        form => {
            let condition = call(pick(UNIT_CONDITIONS, random), random);
            let branch = format!("if({condition}) then {{{}}}", block(random));
            if form == 3 { branch } else { format!("{branch} else {{{}}}", block(random)) }
        }
    }
}

fn several(random: &mut Random, one: fn(&mut Random) -> String) -> String {
    (0..random.random_range(1..4)).map(|_| one(random)).join(" ")
}

fn step(random: &mut Random) -> String {
    if random.random_bool(0.6) {
        return command(random);
    }
    let sign = pick(&["", "!"], random);
    let condition = call(pick(CONDITIONS, random), random);
    let branch = format!("if({sign}{condition}) then({})", several(random, command));
    if random.random() { format!("{branch} else({})", several(random, command)) } else { branch }
}

fn command(random: &mut Random) -> String {
    let patterns = if random.random_bool(0.06) { RARE_COMMANDS } else { COMMANDS };
    call(pick(patterns, random), random)
}

/// Fills in the one-letter arguments of a pattern; `?` may become `u`.
fn call(pattern: &str, random: &mut Random) -> String {
    let (name, arguments) = pattern.trim_end_matches(')').split_once('(').unwrap();
    let u = if arguments.ends_with('?') && random.random_bool(0.8) { ",u" } else { "" };
    let mut arguments = arguments.trim_end_matches('?').split(',').map(|argument| {
        let values: &[&str] = match argument {
            "T" => &["Worker", "Worker", "Light", "Ranged", "Heavy", "All"],
            "B" => &["closest", "farthest", "lessHealthy", "mostHealthy", "strongest", "weakest"],
            "H" => &["Base", "Barrack"],
            "U" => &["Worker", "Light", "Ranged", "Heavy"],
            "Z" => &["Base", "Barracks", "Barracks"],
            "K" => &["Base", "Barracks", "Worker", "Worker", "Light", "Ranged", "Heavy"],
            "P" => &["Ally", "Enemy"],
            "D" => &["Up", "Down", "Left", "Right"],
            "E" => &["Up", "Down", "Left", "Right", "EnemyDir"],
            "S" => &["1", "2", "3"],
            "N" => &["0", "1", "2", "2", "3", "3", "4", "5", "7", "10", "25"],
            _ => return argument,
        };
        pick(values, random)
    });
    format!("{name}({}{u})", arguments.join(","))
}

fn pick<'a>(values: &[&'a str], random: &mut Random) -> &'a str {
    values.choose(random).unwrap()
}
