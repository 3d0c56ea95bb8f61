//! `chess teach`, with oracles and at a terminal.

use std::path::Path;

use rexpect::session::{PtySession, spawn_command};
use stratagem::chess::rules::{Query, RuleSet};
use stratagem::chess::teach::{Agreement, Lesson, Method, random_positions};

use crate::chess_rules::{position, rules};
use crate::support;

const ORACLES: &str = include_str!("../../results/chess/teach/oracles.pl");
const THREAT: &str = "k7/3P4/8/8/3r4/8/8/K7 b";
const FORK: &str = "8/5k2/2Q5/n7/2K5/8/8/8 w";

fn oracle(file: &RuleSet, name: &str) -> Query {
    Query::compile(file.predicates().iter().find(|it| it.name() == name).unwrap()).unwrap()
}

/// The finished lesson, whose definition must agree with the oracle.
fn taught(start: &str, oracle: &Query, method: Method, given: RuleSet) -> Lesson {
    let mut lesson = Lesson::new(position(start), method, given, 0);
    while let Some(question) = lesson.question().unwrap() {
        assert!(lesson.answers().len() < 200);
        let yes = oracle.holds(&question);
        lesson.answer(question, yes);
    }
    let text = RuleSet::new(vec![lesson.definition("learned").unwrap()]).to_string();
    let learned = Query::compile(&rules(&text).predicates()[0]).unwrap();
    let agreement =
        Agreement::measure(&learned, oracle, random_positions(1, Vec::new()).take(3000));
    assert!(agreement.disagreements == 0 && agreement.checked_positive > 10, "{text}{agreement:?}");
    lesson
}

#[test]
fn both_methods_learn_the_threat_and_then_a_five_literal_fork() {
    let oracles = rules(ORACLES);
    for method in [Method::Perturb, Method::Solver] {
        let threat = taught(THREAT, &oracle(&oracles, "threat"), method, RuleSet::default());
        let given = threat.file(&threat.definition("threat").unwrap());
        let fork = taught(FORK, &oracle(&oracles, "fork"), method, given);
        let definition = fork.definition("fork").unwrap();
        assert!(
            definition.clauses()[0].size() == 5 && definition.to_string().contains("threat("),
            "{definition}"
        );
        assert!(threat.answers().len() <= 16 && fork.answers().len() <= 20);
    }
}

#[test]
fn the_solver_learns_a_negation_and_a_concept_that_spans_a_move() {
    let loose =
        taught(THREAT, &oracle(&rules(ORACLES), "loose"), Method::Solver, RuleSet::default());
    assert!(loose.definition("loose").unwrap().to_string().contains("\\+ defended("));
    let pin = oracle(&RuleSet::tactics(), "pin");
    let pin = taught("4k3/8/8/4q3/8/8/8/R5K1 w", &pin, Method::Solver, RuleSet::default());
    assert!(pin.definition("pin").unwrap().is_rule());
    let skewer = oracle(&RuleSet::tactics(), "skewer");
    let skewer = taught("4q3/8/8/4k3/8/8/8/R5K1 w", &skewer, Method::Solver, RuleSet::default());
    assert!(skewer.definition("skewer").unwrap().is_rule() && skewer.answers().len() < 50);
}

#[test]
fn a_learned_discovered_check_covers_en_passant() {
    let concept = oracle(&RuleSet::tactics(), "discovered_check");
    let lesson = taught("4k3/8/8/8/8/8/4B3/4R1K1 w", &concept, Method::Solver, RuleSet::default());
    let learned = Query::compile(&lesson.definition("learned").unwrap()).unwrap();
    assert!(learned.holds(&position("7k/6b1/8/8/3Pp3/2K5/8/8 b - d3")));
}

/// Three pieces attack each other here, so many readings fit the first answers.
#[test]
fn a_reading_that_was_dropped_early_is_found_again() {
    let threat = oracle(&rules(ORACLES), "threat");
    let lesson = taught("rK6/7k/8/Q7/8/8/8/8 w", &threat, Method::Solver, RuleSet::default());
    assert!(lesson.answers().len() <= 16);
}

#[test]
fn a_disjunction_becomes_two_clauses() {
    let file = rules(
        "f(A, B) :- contents(_, _, B), legal_move(_, rook, A, B).
         f(A, B) :- contents(_, _, B), legal_move(_, knight, A, B).",
    );
    let lesson = taught(THREAT, &oracle(&file, "f"), Method::Perturb, RuleSet::default());
    assert_eq!(lesson.definition("f").unwrap().clauses().len(), 2);
}

#[test]
fn a_crowded_example_is_trimmed_first() {
    let threat = oracle(&rules(ORACLES), "threat");
    let lesson = taught("startpos moves e2e4 d7d5", &threat, Method::Perturb, RuleSet::default());
    assert!(lesson.answers()[0].trimming);
}

#[test]
fn a_saved_concept_serves_the_other_commands() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("o.pl"), ORACLES).unwrap();
    let teach = [
        "chess",
        "teach",
        "--start",
        THREAT,
        "--oracle",
        "o.pl:threat",
        "--method",
        "perturb",
        "--out",
        "run",
        "--check",
        "500",
    ];
    let result = support::json(folder, &teach);
    assert_eq!((&result["checked"], &result["disagreements"]), (&500.into(), &0.into()));
    assert!(result["counterexample"].is_null());
    assert_eq!(support::json(folder, &teach)["definition"], result["definition"]);
    std::fs::write(folder.join("p.epd"), "k7/3n4/8/8/8/8/8/K6R w\n").unwrap();
    let matched = support::json(folder, &["chess", "match", "run/concept.pl", "p.epd"]);
    assert_eq!(matched["playbook"], serde_json::json!(["h1d1", "h1h7"]));
    assert!(
        support::text(folder, &["chess", "explain", "run/concept.pl"]).contains("can legally go")
    );
    let wrong_start =
        ["chess", "teach", "--start", "k7/8/8/8/8/8/8/K7 w", "--oracle", "o.pl:threat"];
    assert!(support::failure(folder, &wrong_start, 1).contains("does not hold"));
}

#[test]
fn a_concept_beyond_the_vocabulary_ends_by_saying_so() {
    let folder = tempfile::tempdir().unwrap();
    let oracle = "deep(S, At) :- contents(S, rook, At), file(At, F), F >= 4, attacked(At).";
    std::fs::write(folder.path().join("o.pl"), oracle).unwrap();
    let start = "k7/8/5b2/8/3R4/8/8/7K b";
    let teach = [
        "chess",
        "teach",
        "--start",
        start,
        "--oracle",
        "o.pl:deep",
        "--method",
        "perturb",
        "--out",
        "run",
    ];
    let ending = support::text(folder.path(), &teach);
    assert!(
        ending.contains("this is not the concept") && ending.contains("a range of ranks or files"),
        "{ending}"
    );
    let result = support::json(folder.path(), &[&teach[..], &["--questions", "1"]].concat());
    assert!(result["counterexample"].is_string() && result["stop_reason"] == "space_exhausted");
}

fn terminal(folder: &Path) -> PtySession {
    let arguments = ["chess", "teach", "--start", THREAT, "--method", "perturb", "--out", "run"];
    spawn_command(support::stratagem(folder, &arguments), Some(120_000)).unwrap()
}

/// What the terminal shows up to the next prompt.
fn screen(terminal: &mut PtySession) -> String {
    terminal.exp_string("> ").unwrap().replace('\r', "")
}

fn reply(terminal: &mut PtySession, line: &str) -> String {
    terminal.send_line(line).unwrap();
    screen(terminal)
}

/// Answers as `teacher` would, up to the end of the lesson. Gives all that was shown.
fn answer_all(terminal: &mut PtySession, mut shown: String, teacher: &Query) -> String {
    while !shown.contains("No questions are left") {
        let fen = shown.lines().rfind(|line| line.contains(" - - ")).unwrap();
        shown += &reply(terminal, if teacher.holds(&position(fen)) { "y" } else { "No" });
    }
    shown
}

#[test]
fn a_person_answers_undoes_rejects_stops_resumes_and_names_the_concept() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = terminal(folder.path());
    let opening = screen(&mut first);
    assert!(
        opening.contains("Question 1") && opening.contains("[.]") && opening.contains("holds of"),
        "{opening}"
    );
    assert!(reply(&mut first, "maybe").contains("Please answer"));
    assert!(reply(&mut first, "u").contains("nothing to take back"));
    assert!(reply(&mut first, "y").contains("Question 2"));
    assert!(reply(&mut first, "r").contains("set aside"));
    assert!(reply(&mut first, "u").contains("Question 1"));
    let teacher = oracle(&rules(ORACLES), "threat");
    let asked = position(opening.lines().rfind(|line| line.contains(" - - ")).unwrap());
    reply(&mut first, if teacher.holds(&asked) { "y" } else { "n" });
    first.send_line("s").unwrap();
    assert!(first.exp_eof().unwrap().contains("Resume with"));

    let mut second = terminal(folder.path());
    let resumed = screen(&mut second);
    assert!(resumed.contains("Question 2"), "{resumed}");
    answer_all(&mut second, resumed, &teacher);
    assert!(reply(&mut second, "2 good").contains("is no name"));
    second.send_line("My Threat").unwrap();
    assert!(second.exp_eof().unwrap().contains("my_threat("));
    let saved = oracle(&RuleSet::read(&folder.path().join("run/concept.pl")).unwrap(), "my_threat");
    assert_eq!(
        Agreement::measure(&saved, &teacher, random_positions(2, Vec::new()).take(1000))
            .disagreements,
        0
    );
}

#[test]
fn a_contradiction_shows_both_answers() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = terminal(folder.path());
    screen(&mut terminal);
    let after_a_slip = reply(&mut terminal, "n");
    let shown = answer_all(&mut terminal, after_a_slip, &oracle(&rules(ORACLES), "threat"));
    let (_, clash) = shown.split_once("Two answers clash").expect(&shown);
    assert!(clash.contains(", yes:\n8 ") && clash.contains(", no:\n8 "), "{clash}");
}
