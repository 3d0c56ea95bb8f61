//! Random scripts in the whole language, the forms outside the function table included.

use itertools::Itertools;
use rand::Rng;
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
