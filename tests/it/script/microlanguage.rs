use std::fs;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;
use stratagem::microrts::microlanguage::{
    Argument, Branch, Call, MAX_DEPTH, MAX_NESTED_LOOPS, Parameter, Policy, Program, Statement,
};
use stratagem::microrts::script::{Heading, LanguageName, MAX_INSTRUCTIONS, Script, Team};
use stratagem::microrts::sim::Kind;
use stratagem::seed::stream;
use strum::VariantArray;

use super::{damaged, script};
use crate::support::{failure, json, shared_data};

const LINE: &str = "for(Unit u){u.train(Worker,Up,6) if(u.is(Worker)) then \
                    {if(HasNumberOfUnits(Base,1)) then {u.harvest(2)}} else {u.idle()} u.attack(Closest)}";
const STORED: &str = "S;For_S;S;S_S;S;C;Train;Worker;Up;6;S;S_S;S;If_B_then_S_else_S;B;is_Type;Worker;\
                      S;If_B_then_S;B;HasNumberOfUnits;Base;1;S;C;Harvest;2;S;C;Idle;S;C;Attack;Closest";
const BRACED: &str = "\
for(Unit u){
    u.train(Worker,Up,6)
    if(u.is(Worker)) then {
        if(HasNumberOfUnits(Base,1)) then {
            u.harvest(2)
        }
    } else {
        u.idle()
    }
    u.attack(Closest)
}";
const INDENTED: &str = "\
for(Unit u)
    u.train(Worker, Up, 6)
    if(u.is_Type(Worker)) then
        if(u.hasNumberOfUnits(Base, 1)) then
            u.harvest(2)
    else
        u.idle()
    u.attack(Closest)";

fn stored(script: &Script) -> String {
    script.as_microlanguage().unwrap().stored()
}

fn random_call<T: Call>(random: &mut impl RngExt) -> T {
    let function = T::FUNCTIONS.choose(random).unwrap();
    let argument = |parameter: &Parameter| match parameter {
        Parameter::Type => Argument::Type(*Kind::VARIANTS[1..].choose(random).unwrap()),
        Parameter::Direction => Argument::Direction(*Heading::VARIANTS.choose(random).unwrap()),
        Parameter::Number => Argument::Number(random.random_range(-1..8)),
        Parameter::Team => Argument::Team(*Team::VARIANTS.choose(random).unwrap()),
        Parameter::Policy => Argument::Policy(*Policy::VARIANTS.choose(random).unwrap()),
    };
    T::assemble(function, &function.parameters.iter().map(argument).collect::<Vec<_>>()).unwrap()
}

/// Statements of every kind, nested up to `depth` deep.
pub fn random_block(random: &mut impl RngExt, depth: usize) -> Vec<Statement> {
    (0..random.random_range(0..5))
        .map(|_| match random.random_range(0..6) {
            0 if depth > 0 => Statement::For(random_block(random, depth - 1)),
            1 | 2 if depth > 0 => Statement::If(Branch {
                condition: random_call(random),
                then: random_block(random, depth - 1),
                otherwise: random_block(random, depth - 1),
            }),
            _ => Statement::Command(random_call(random)),
        })
        .collect()
}

#[test]
fn each_form_prints_as_it_was_written() {
    assert_eq!(script(STORED).to_string(), LINE);
    assert_eq!(script(LINE).indented(), BRACED);
    assert_eq!(stored(&script(BRACED)), STORED);
    assert_eq!((script(LINE).instructions(), script(LINE).command_count()), (9, 4));
    assert_eq!(script(LINE).language(), LanguageName::Microlanguage);
}

#[test]
fn other_spellings_read_the_same() {
    let spellings = [
        INDENTED.to_owned(),
        INDENTED.replace(" then", ":").replace("else", "else:").replace("u)", "u):"),
        INDENTED.replace("    ", "\t").replace('\n', " \r\n\r\n"),
        format!("\u{feff}```java\n// title\n{}\n```\n", BRACED.replace("6)", "6); e")),
        BRACED.replace(" then", "").replace('{', "\n{").replace("} else", "}\nelse"),
        BRACED.replace("    ", ""),
        LINE.to_lowercase(),
        STORED.replace(';', "; ") + ";\r\n",
        STORED.replace("S;C;Idle", "S;S_S;S;S_S;S;Empty;S;C;Idle;S;Empty"),
    ];
    for spelling in spellings {
        assert_eq!(script(&spelling), script(LINE), "{spelling}");
    }
    let chain = "for(Unit u){if(u.canHarvest()) then {e} else {if(u.canAttack()) then {u.idle()} \
                 else {u.moveAway()}}}";
    for word in ["elif", "else if"] {
        let text = format!(
            "for(Unit u):\n if u.canHarvest(): e\n {word} u.canAttack():\n  u.idle()\n else: u.moveAway()"
        );
        assert_eq!(script(&text).to_string(), chain);
    }
}

#[test]
fn errors_come_from_the_right_parser_and_point_at_the_token() {
    let cases = [
        ("for(Unit u){ u.idle()", 1, "{", "add `}`"),
        ("for(Unit u){u.idle()}}", 1, "}", "remove"),
        ("for(Unit u){\nu.atack(Closest)}", 2, "atack", "`attack`"),
        ("for(Unit u){u.attack(Random)}", 1, "Random", "Closest"),
        ("for(Unit u){u.train(Worker,4,Up)}", 1, "4", "EnemyDir"),
        ("for(Unit u){u.train(Resource,Up,1)}", 1, "Resource", "Base"),
        ("for(Unit u){u.harvest()}", 1, ")", "whole number"),
        ("for(Unit u){u.harvest(99999999999)}", 1, "99999999999", "whole number"),
        ("for(Unit u){u.idle(1)}", 1, "1", "`u.idle()`"),
        ("for(u){u.idle() u.harvest(1)}", 1, "u", "`for(Unit u)`"),
        ("for(Unit u){if(!u.canAttack()) then {e}}", 1, "!", "else"),
        ("for(Unit u){if(u.canAttack() && u.canHarvest()) then {e}}", 1, "&", "nest"),
        ("for(Unit u)\nu.idle()", 2, "u", "indent"),
        ("for(Unit u)\n    u.idle()\n  u.idle()", 3, "u", "four spaces"),
        ("for(Unit u)\n  if(u.canAttack())\n    e\nelse\n  e", 4, "else", "`if`"),
        ("S;For_S;S;C;Harvest", 1, "", "cut short"),
        ("S;For_S;C;Idle", 1, "C", "`S` precedes"),
        ("S;For_S;S;C;Idel", 1, "Idel", "`Idle`"),
        ("S;For_S;S;C;Attack;Random", 1, "Random", "Closest"),
        ("S;Empty;S;Empty", 1, "S", "S_S"),
        ("For_S;S;C;Idle", 1, "For_S", "starts with `S;`"),
        ("for(u) (harvest(1,u) u.idle())", 1, "u", "moveaway"),
    ];
    for (text, line, token, remedy) in cases {
        let error = text.parse::<Script>().unwrap_err();
        assert_eq!((error.line(), error.token()), (line, token), "{error}");
        assert!(error.remedy().contains(remedy), "{error}");
    }
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    let nested = |header: &str, depth| format!("{}e{}", header.repeat(depth), "}".repeat(depth));
    let forms: [(&dyn Fn(usize) -> String, usize); 5] = [
        (&|depth| nested("for(Unit u){", depth), MAX_NESTED_LOOPS),
        (&|depth| nested("if(u.canAttack()) then {", depth), MAX_DEPTH),
        (&|depth| "S;If_B_then_S;B;CanAttack;".repeat(depth) + "S;Empty", MAX_DEPTH),
        (&|size| "u.idle() ".repeat(size), MAX_INSTRUCTIONS),
        (&|size| "S;S_S;".repeat(size) + &"S;C;Idle;".repeat(size) + "S;Empty", MAX_INSTRUCTIONS),
    ];
    for (text, limit) in forms {
        let largest = script(&text(limit));
        assert_eq!(script(&stored(&largest)), largest);
        for size in [limit + 1, 50_000] {
            let error = text(size).parse::<Script>().unwrap_err();
            assert!(error.problem().contains(&format!("limit of {limit}")), "{}", error.problem());
        }
    }
}

#[test]
fn random_programs_round_trip() {
    let mut random = stream(3, &[]);
    for _ in 0..300 {
        let original = Script::from(Program { statements: random_block(&mut random, 3) });
        let braceless = original.indented().replace(['{', '}'], "").replace(" else ", "else");
        for text in [original.to_string(), original.indented(), stored(&original), braceless] {
            assert_eq!(script(&text), original, "{text}");
        }
    }
}

#[test]
fn damaged_input_is_refused_or_reads_as_a_script() {
    let (mut random, mut read) = (stream(4, &[]), 0);
    for _ in 0..4000 {
        let original = [LINE, STORED, BRACED, INDENTED].choose(&mut random).unwrap();
        match String::from_utf8_lossy(&damaged(original.as_bytes(), &mut random)).parse::<Script>()
        {
            Ok(changed) => {
                assert_eq!(script(&changed.to_string()), changed);
                read += 1;
            }
            Err(error) => assert!(error.to_string().contains(&format!("script:{}:", error.line()))),
        }
    }
    assert!((20..2000).contains(&read), "{read}");
}

#[test]
fn english_follows_the_interpreter_rather_than_the_names() {
    let text = "for(Unit u){if(u.canHarvest()) then {u.moveAway()} else {u.idle()}} u.idle()";
    let english = "\
For each of your units in turn:
    If this unit can harvest:
        This unit, if it can get closer, walks back to your farthest base.
    Otherwise:
        This unit, if it can fight and has an enemy in range, attacks it.
Forfeit the game: outside every loop there is no unit to order.";
    assert_eq!(script(text).english(), english);
}

#[test]
fn convert_writes_the_forms_that_the_language_has() {
    let scratch = tempfile::tempdir().unwrap();
    let convert = |given, form| ["microrts", "convert", given, "--to", form, "-o", "out"];
    let result = json(scratch.path(), &convert(INDENTED, "stored"));
    assert_eq!((&result["script"], &result["instructions"]), (&STORED.into(), &9.into()));
    assert!(failure(scratch.path(), &convert(LINE, "ser"), 1).contains("--to stored"));
    assert!(failure(scratch.path(), &convert("harvest(1)", "stored"), 1).contains("--to ser"));
    assert_eq!(fs::read_to_string(scratch.path().join("out")).unwrap().trim_end(), STORED);
}

#[test]
#[ignore = "needs ../shared"]
fn published_programs_read() {
    let path = shared_data("microlanguage/programs.jsonl");
    let listed = Script::load_all(&path).unwrap();
    assert_eq!(listed.len(), 210);
    for (line, read) in fs::read_to_string(path).unwrap().lines().zip(listed) {
        let record: Value = serde_json::from_str(line).unwrap();
        let tokens = record["program"].as_str().unwrap().split(';');
        let weight = |token| match token {
            "C" | "For_S" => 1,
            "B" => 2,
            _ => 0,
        };
        assert_eq!(read.script.instructions(), tokens.map(weight).sum::<usize>(), "{line}");
        assert_eq!(script(&read.script.indented()), read.script);
    }
}
