mod microlanguage;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use stratagem::microrts::script::Script;
use stratagem::microrts::space::{Grammar, ScriptSpace, SpaceSettings, describe_feature};
use stratagem::search::{Candidate, Proposer};
use stratagem::seed::stream;
use stratagem::source::{Diagnostic, Source};

use crate::support::{failure, json_lines, text};

fn grammar(text: &str) -> Result<Grammar, Diagnostic> {
    Grammar::parse(&Source::new("mine.cfg", text))
}

fn space(grammar: Grammar, max_instructions: usize, constraints: &str) -> ScriptSpace {
    let constraints = vec![Source::new("mine.lp", constraints)];
    ScriptSpace::new(&SpaceSettings {
        grammar,
        max_instructions,
        constraints,
        ..Default::default()
    })
    .unwrap()
}

fn lift_all() -> String {
    let standard = ScriptSpace::new(&SpaceSettings::default()).unwrap();
    standard
        .space()
        .constraints()
        .iter()
        .map(|constraint| format!("lifted({}).", constraint.name))
        .collect()
}

fn all_scripts(space: &ScriptSpace) -> BTreeSet<String> {
    let mut scripts = BTreeSet::new();
    let collect = |candidate: Candidate| {
        assert!(
            scripts.insert(space.script(&candidate).to_string()),
            "a script has two answer sets"
        );
        ControlFlow::Continue(())
    };
    assert!(Proposer::new(space.space()).unwrap().enumerate(collect).unwrap());
    scripts
}

fn find(space: &ScriptSpace, text: &str) -> Option<Candidate> {
    let script: Script = text.parse().unwrap();
    let nearest = space.nearest(&script, &mut Proposer::new(space.space()).unwrap()).unwrap();
    nearest.filter(|candidate| space.script(candidate) == script)
}

/// Texts with their sizes.
type Sized = Vec<(String, usize)>;

fn sequences(items: &Sized, room: usize) -> Sized {
    let mut all = Vec::new();
    for (first, size) in items.iter().filter(|(_, size)| *size <= room) {
        all.push((first.clone(), *size));
        let rests = sequences(items, room - size).into_iter();
        all.extend(rests.map(|(rest, more)| (format!("{first} {rest}"), size + more)));
    }
    all
}

/// Every step of the small grammar below, written out without the converter.
fn steps(u: &str, room: usize) -> Sized {
    let commands = vec![
        (format!("harvest(1{u})"), 1),
        ("train(Worker,2,Up)".into(), 1),
        ("train(Worker,3,Up)".into(), 1),
    ];
    let mut steps = commands.clone();
    for ((then, size), not) in
        sequences(&commands, room - 2).into_iter().cartesian_product(["", "!"])
    {
        let branch = format!("if({not}HaveUnitsinEnemyRange(Worker{u})) then({then})");
        let others = sequences(&commands, room - 2 - size).into_iter();
        steps.extend(
            others.map(|(other, more)| (format!("{branch} else({other})"), 2 + size + more)),
        );
        steps.push((branch, 2 + size));
    }
    steps
}

#[test]
fn a_small_grammar_gives_exactly_what_brute_force_does() {
    let synpros = Grammar::built_in("synpros").unwrap();
    let structure = synpros.text().split("Command ->").next().unwrap();
    let small = format!(
        "{structure}Command -> harvest(1,u) | train(Worker,2..3,Up)\nB -> HaveUnitsinEnemyRange(Worker,u)"
    );
    let mut statements = steps("", 5);
    let bodies = sequences(&steps(",u", 4), 4).into_iter();
    statements.extend(bodies.map(|(body, size)| (format!("for(u) ({body})"), size + 1)));
    let expected: BTreeSet<_> =
        sequences(&statements, 5).into_iter().map(|(script, _)| script).collect();
    assert!(expected.len() > 2_000);
    assert_eq!(all_scripts(&space(grammar(&small).unwrap(), 5, &lift_all())), expected);
}

#[test]
fn recursion_and_overlapping_calls_mean_what_they_say() {
    let lifted = lift_all();
    let numbers = |text: &str| {
        let scripts = all_scripts(&space(grammar(text).unwrap(), 3, &lifted));
        scripts.iter().map(|script| script.matches(char::is_numeric).join("")).join(" ")
    };
    assert_eq!(numbers("S -> S harvest(2) | harvest(1)"), "1 12 122");
    assert_eq!(numbers("S -> harvest(1) S | harvest(2)"), "112 12 2");
    assert_eq!(numbers("S -> S S | harvest(1)"), "1 11 111");
    assert_eq!(numbers("A -> harvest(1) B | ε\nB -> harvest(2) A"), "12");
    assert_eq!(numbers("S -> harvest(1..2) | harvest(N) harvest(4)\nN -> 2 | 3"), "1 2 24 34");
}

#[test]
fn each_hard_constraint_alone_rules_out_its_example() {
    let examples = [
        ("no_attack", "harvest(1)"),
        ("absent_units", "attack(Light,closest)"),
        ("no_barracks", "train(Light,1,Up) attack(Light,closest)"),
        ("idle_barracks", "build(Barrack,1,Up) attack(Worker,closest)"),
        ("idle_soldiers", "build(Barrack,1,Up) train(Light,1,Up) attack(Worker,closest)"),
        ("moves_to_itself", "moveToUnit(Worker,Ally,closest) attack(Worker,closest)"),
        ("never_stronger", "if(HaveUnitsStrongest(Worker)) then(attack(Worker,closest))"),
        ("loop_without_u", "for(u) (train(Worker,1,Up)) attack(Worker,closest)"),
        ("repeated_command", "for(u) (attack(Worker,closest,u) attack(Worker,closest,u))"),
        (
            "same_branches",
            "if(HaveQtdUnitsHarversting(1)) then(attack(Worker,closest)) else(attack(Worker,closest))",
        ),
    ];
    let standard = space(Grammar::synpros(), 5, "");
    let named = standard.space().constraints().iter().map(|constraint| constraint.name.name());
    assert_eq!(
        named.filter(|name| *name != "negated_else").collect_vec(),
        examples.map(|(name, _)| name)
    );
    for (name, script) in examples {
        assert!(find(&standard, script).is_none(), "{name}");
        assert!(
            find(&space(Grammar::synpros(), 5, &format!("lifted({name}).")), script).is_some(),
            "{name}"
        );
    }
    for live in [
        "harvest(1) harvest(1) attack(Worker,closest) attack(Worker,weakest)",
        "if(HaveQtdEnemiesbyType(Heavy,1)) then(attack(Worker,closest)) attack(Worker,closest)",
        "for(u) (attack(Worker,closest,u) train(Worker,1,Up)) attack(Worker,closest)",
    ] {
        assert!(find(&standard, live).is_some(), "{live}");
    }
}

#[test]
fn a_negated_branch_with_an_else_is_written_the_other_way_round() {
    let both_ways = "S -> if N then harvest(1) else attack(Worker,closest) end\n\
                     N -> B | not B\nB -> HaveQtdUnitsHarversting(1)";
    let count = |lifted| all_scripts(&space(grammar(both_ways).unwrap(), 4, lifted)).len();
    assert_eq!((count(""), count("lifted(negated_else).")), (1, 2));
}

#[test]
fn features_describe_the_script() {
    let script = "for(u) (if(!HaveUnitsToDistantToEnemy(Worker,5,u)) then(harvest(2,u))) attack(Worker,weakest)";
    let features = find(&space(Grammar::synpros(), 10, ""), script).unwrap().features;
    let words = features.into_iter().map(describe_feature).sorted().collect_vec();
    let expected = [
        "has attack with weakest",
        "has attack(worker)",
        "has harvest",
        "has harvest before attack(worker)",
        "has harvest in a loop",
        "has harvest with a number from 2",
        "has haveUnitsToDistantToEnemy in a loop",
        "runs harvest where haveUnitsToDistantToEnemy is false",
        "tests for an enemy within a distance from 5",
        "tests haveUnitsToDistantToEnemy",
    ];
    assert_eq!(words, expected);
}

#[test]
fn the_nearest_script_lowers_numbers_that_only_the_wide_grammar_has() {
    let text = "harvest(50) train(Worker,100,EnemyDir) attack(Worker,closest)";
    let strict = space(Grammar::synpros(), 10, "");
    let nearest =
        strict.nearest(&text.parse().unwrap(), &mut Proposer::new(strict.space()).unwrap());
    let lowered = strict.script(&nearest.unwrap().unwrap()).to_string();
    assert_eq!(lowered, "harvest(4) train(Worker,10,EnemyDir) attack(Worker,closest)");
    let wide = Grammar::parse(&Grammar::built_in("synpros-100").unwrap()).unwrap();
    assert!(find(&space(wide, 4, ""), text).is_some());
}

#[test]
fn grammar_errors_point_at_the_token() {
    for (text, token, says) in [
        ("S -> atack(Worker,closest)", "atack", "did you mean `attack`"),
        ("S -> attack(T,closest)\nT -> Worker | Hevy", "Hevy", "Heavy"),
        ("S -> attack(Worker)", "attack", "wrong number"),
        ("Start -> harvest(1) Strat", "Strat", "did you mean `Start`"),
        ("S -> for S end | harvest(1)", "S", "inside itself"),
        ("S -> for for harvest(1) end end", "for", "cannot stand here"),
        ("S -> for harvest(1)", "for", "still open"),
        ("S -> HaveQtdUnitsHarversting(1)", "HaveQtdUnitsHarversting", "cannot stand here"),
        ("S -> harvest(1..999999999)", "1", "limit of 1000"),
        ("S -> harvest(4..1)", "4", "not a range"),
        ("S -> harvest(1) S", "S", "gives no script"),
        ("My grammar\nS -> harvest(1)", "grammar", "expected `->`"),
    ] {
        let error = grammar(text).unwrap_err();
        assert_eq!(error.token(), token, "{error}");
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn mangled_grammars_are_read_or_refused() {
    let source = Grammar::built_in("synpros").unwrap();
    let words = source.text().split_inclusive([' ', '(', ',', '\n']).collect_vec();
    let mut random = stream(3, &[]);
    let mut mangle = |word| {
        if rand::RngExt::random_bool(&mut random, 0.01) {
            *words.choose(&mut random).unwrap()
        } else {
            word
        }
    };
    let accepted = (0..300)
        .filter(|_| grammar(&words.iter().map(|word| mangle(*word)).join("")).is_ok())
        .count();
    assert!((1..300).contains(&accepted), "{accepted}");
    let doubling =
        (0..60).map(|n| format!("R{n} -> R{0} R{0}\n", n + 1)).join("") + "R60 -> harvest(1)";
    assert!(grammar(&doubling).unwrap_err().problem().contains("limit"));
}

#[test]
fn generated_scripts_are_distinct_varied_and_seeded() {
    let folder = tempfile::tempdir().unwrap();
    let generate =
        |seed| json_lines(folder.path(), &["microrts", "generate", "-n", "300", "--seed", seed]);
    let lines = generate("1");
    let scripts: Vec<Script> =
        lines.iter().map(|line| line["script"].as_str().unwrap().parse().unwrap()).collect();
    assert!(
        lines
            .iter()
            .zip(&scripts)
            .all(|(line, script)| line["instructions"] == script.instructions())
    );
    assert_eq!(scripts.iter().unique().count(), 300);
    assert!(scripts.iter().map(Script::instructions).unique().count() >= 8);
    assert!(scripts.iter().all(|script| script.instructions() <= 10));
    assert!(
        scripts.iter().map(|script| &script.as_synpros().unwrap().statements[0]).unique().count()
            > 120
    );
    assert_eq!(lines, generate("1"));
    assert_ne!(lines, generate("2"));
}

#[test]
fn the_command_obeys_files_and_explains_a_clash() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("tiny.cfg", "\u{feff}S → attack(worker, closest | weakest)\r\n");
    let printed =
        text(folder.path(), &["microrts", "generate", "-n", "9", "--grammar", "tiny.cfg"]);
    assert_eq!(
        printed.lines().sorted().collect_vec(),
        ["attack(Worker,closest)", "attack(Worker,weakest)"]
    );

    write("mine.lp", ":- not uses(train,light).\n:- uses(harvest,_).\n:- uses(build,barrack).\n");
    let message = failure(folder.path(), &["microrts", "generate", "--constraints", "mine.lp"], 1);
    assert!(
        ["no_barracks", "mine.lp:1", "mine.lp:3"].iter().all(|part| message.contains(part)),
        "{message}"
    );
    assert!(!message.contains("mine.lp:2"), "{message}");
}
