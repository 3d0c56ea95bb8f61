use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use stratagem::microrts::script::{LanguageName, Script};
use stratagem::microrts::space::{Grammar, describe_feature};

use super::{Sized, all_scripts, find, grammar, sequences, space};
use crate::support::{failure, json_lines};

fn standard() -> Grammar {
    Grammar::standard(LanguageName::Microlanguage)
}

fn lift_all() -> String {
    let space = space(standard(), 2, "");
    space.space().constraints().iter().map(|it| format!("lifted({}).", it.name)).collect()
}

fn canonical(text: &str) -> String {
    text.parse::<Script>().unwrap().to_string()
}

/// Every statement of the small grammar below, written out without the converter.
fn statements(room: usize, levels: usize) -> Sized {
    let mut all = vec![("u.idle()".to_owned(), 1), ("u.harvest(2)".to_owned(), 1)];
    let blocks = |header: usize| match room.checked_sub(header).zip(levels.checked_sub(1)) {
        Some((room, levels)) => sequences(&statements(room, levels), room),
        None => Vec::new(),
    };
    all.extend(
        blocks(1).into_iter().map(|(body, size)| (format!("for(Unit u){{{body}}}"), size + 1)),
    );
    let sides = [vec![("e".to_owned(), 0)], blocks(2)].concat();
    for ((then, first), (otherwise, second)) in iproduct!(&sides, &sides) {
        if first + second > 0 {
            let branch = format!("if(u.canAttack()) then {{{then}}} else {{{otherwise}}}");
            all.push((branch, 2 + first + second));
        }
    }
    all
}

#[test]
fn a_small_grammar_gives_exactly_what_brute_force_does() {
    let whole = Grammar::built_in("microlanguage").unwrap();
    let structure = whole.text().split("C ->").next().unwrap();
    let small = grammar(&format!("{structure}C -> idle() | harvest(2)\nB -> canAttack()")).unwrap();
    let expected: BTreeSet<_> =
        sequences(&statements(6, 4), 6).iter().map(|(text, _)| canonical(text)).collect();
    assert!(expected.len() > 1_500, "{}", expected.len());
    assert!(small.facts().contains("unrestricted"));
    assert_eq!(all_scripts(&space(small, 6, &lift_all())), expected);

    // A rule that never ends adds no program, but makes the solver follow the automaton.
    let endless = "C -> idle() | harvest(2) | harvest(3) N\nB -> canAttack()\nN -> idle() N";
    let followed = grammar(&format!("{structure}{endless}")).unwrap();
    assert!(!followed.facts().contains("unrestricted"));
    assert_eq!(all_scripts(&space(followed, 6, &lift_all())), expected);
}

#[test]
fn each_block_follows_its_own_rule() {
    let nested = "S -> for A end | for idle() harvest(1) end\n\
                  A -> idle() | if isBuilder() then harvest(1) else A end | if canAttack() then T end moveAway()\n\
                  T -> attack(Closest) | ε";
    let expected = [
        "for(Unit u){u.idle()}",
        "for(Unit u){u.idle() u.harvest(1)}",
        "for(Unit u){if(u.isBuilder()) then {u.harvest(1)} else {u.idle()}}",
        "for(Unit u){if(u.canAttack()) then {u.attack(Closest)} u.moveAway()}",
    ];
    let found = all_scripts(&space(grammar(nested).unwrap(), 7, &lift_all()));
    assert_eq!(found, expected.map(canonical).into());
}

#[test]
fn each_hard_constraint_alone_rules_out_its_example() {
    let examples = [
        ("outside_loop", "if(u.canAttack()) then {for(Unit u){u.idle()}}"),
        ("no_attack", "for(Unit u){u.harvest(1)}"),
        ("wrong_producer", "for(Unit u){u.build(Light,Up,1) u.idle()}"),
        ("zero", "for(Unit u){u.harvest(0) u.idle()}"),
        ("absent_units", "for(Unit u){if(u.is(Heavy)) then {u.idle()}}"),
        ("no_barracks", "for(Unit u){u.train(Light,Up,1) u.idle()}"),
        ("idle_barracks", "for(Unit u){u.build(Barracks,Up,1) u.idle()}"),
        ("synonym", "for(Unit u){if(u.canHarvest()) then {u.idle()}}"),
        ("lone_loop", "for(Unit u){for(Unit u){u.idle()}}"),
        (
            "triple_loop",
            "for(Unit u){u.harvest(1) for(Unit u){u.harvest(2) for(Unit u){u.idle()}}}",
        ),
        ("after_attack", "for(Unit u){u.attack(Closest) u.train(Worker,Up,2) u.harvest(1)}"),
        ("repeated_command", "for(Unit u){u.idle() u.idle()}"),
        ("same_branches", "for(Unit u){if(u.isBuilder()) then {u.idle()} else {u.idle()}}"),
    ];
    let strict = space(standard(), 7, "");
    let named = strict.space().constraints().iter().map(|constraint| constraint.name.name());
    assert_eq!(named.collect_vec(), examples.map(|(name, _)| name));
    for (name, script) in examples {
        assert!(find(&strict, script).is_none(), "{name}");
        if name != "outside_loop" && name != "lone_loop" {
            assert!(
                find(&space(standard(), 7, &format!("lifted({name}).")), script).is_some(),
                "{name}"
            );
        }
    }
    let loops = || grammar("S -> S S | for S end | idle()").unwrap();
    let count = |lifted| all_scripts(&space(loops(), 3, lifted)).len();
    assert_eq!([count(""), count("lifted(lone_loop)."), count("lifted(outside_loop).")], [1, 2, 4]);
    for live in [
        "for(Unit u){if(u.isBuilder()) then {u.attack(Closest)} else {u.idle()} u.moveAway()}",
        "for(Unit u){if(u.isBuilder()) then {e} else {u.attack(Closest)} u.harvest(1)}",
        "for(Unit u){if(u.HasUnitInOpponentRange()) then {for(Unit u){u.attack(Weakest)}} u.harvest(1)}",
        "if(HasNumberOfUnits(Worker,3)) then {for(Unit u){u.attack(Closest)}} for(Unit u){u.harvest(1)}",
    ] {
        assert!(find(&strict, live).is_some(), "{live}");
    }
}

#[test]
fn features_describe_the_program() {
    let script = "for(Unit u){if(u.HasUnitInOpponentRange()) then {e} else {u.attack(Weakest)} u.idle() u.harvest(2)}";
    let features = find(&space(standard(), 8, ""), script).unwrap().features;
    let expected = [
        "has attack",
        "has attack before harvest",
        "has attack with weakest",
        "has harvest",
        "has harvest with a number from 2",
        "has idle",
        "has idle before harvest",
        "runs attack where a test of nearness is false",
        "tests hasUnitInOpponentRange",
    ];
    assert_eq!(features.into_iter().map(describe_feature).sorted().collect_vec(), expected);
}

#[test]
fn grammar_errors_point_at_the_token() {
    for (text, token, says) in [
        ("S -> for idle() attack(Nearest) end", "Nearest", "Closest"),
        ("S -> for idle() train(Worker,6,Up) end", "6", "EnemyDir"),
        ("S -> for idle()", "for", "still open"),
        ("S -> for if idle() then idle() end end", "idle", "cannot stand here"),
        ("S -> for if not isBuilder() then idle() end end", "not", "cannot stand here"),
        ("S -> for if isBuilder() idle() end end", "if", "no `then`"),
        ("S -> idle() S moveAway() | idle()", "S", "inside itself"),
    ] {
        let error = grammar(text).unwrap_err();
        assert_eq!(error.token(), token, "{error}");
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn generated_programs_are_distinct_nested_and_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["microrts", "generate", "-n", "200", "--language", "microlanguage"];
    let lines = json_lines(folder.path(), &arguments);
    let scripts: Vec<Script> =
        lines.iter().map(|line| line["script"].as_str().unwrap().parse().unwrap()).collect();
    assert_eq!(scripts.iter().unique().count(), 200);
    assert!(scripts.iter().all(|script| script.language() == LanguageName::Microlanguage));
    assert_eq!(scripts.iter().map(Script::instructions).max(), Some(17));
    assert!(scripts.iter().flat_map(Script::lines).any(|line| line.depth >= 3));
    let clash = [&arguments[..], &["--grammar", "synpros-100"]].concat();
    assert!(failure(folder.path(), &clash, 2).contains("--language synpros"));
}
