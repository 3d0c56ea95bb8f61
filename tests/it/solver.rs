use std::assert_matches;
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use stratagem::budget::{Budget, StopReason};
use stratagem::solver::{Literal, Outcome, Program, Query, Solver, SolverError, Term};
use stratagem::source::{Diagnostic, Source};

fn picks(text: &str) -> (Solver, Vec<Literal>) {
    let solver = Solver::new(&Program::default().with("test.lp", text), &[]).unwrap();
    let literals = solver.atoms("pick", 1).unwrap().into_iter().map(|(_, literal)| literal);
    (solver, literals.collect())
}

fn models(solver: &mut Solver, query: &Query) -> (Vec<String>, Outcome) {
    let mut found = Vec::new();
    let outcome = solver.solve(query, |model| {
        let mut shown = model.shown();
        shown.sort();
        found.push(format!("{shown:?}"));
        ControlFlow::Continue(())
    });
    (found, outcome.unwrap())
}

fn refusal(text: &str) -> SolverError {
    let program = Program::default().with("ours.lp", "{ pick(1..3) }.\n");
    let named =
        program.with_user_constraints(Source::new("mine.lp", text), |_| Some("broken ".into()));
    named.map_err(SolverError::from).and_then(|program| program.ground_guarded()).err().unwrap()
}

fn diagnostic(text: &str) -> Diagnostic {
    match refusal(text) {
        SolverError::Program(diagnostic) => diagnostic,
        other => panic!("{other}"),
    }
}

#[test]
fn assumptions_last_one_solve_and_nogoods_for_ever() {
    let (mut solver, pick) = picks("1 { pick(1..3) } 1.");
    assert_eq!(
        models(&mut solver, &Query { assume: &[pick[1]], ..Query::default() }).0,
        ["[pick(2)]"]
    );
    solver.forbid(&[!pick[0], !pick[1]]).unwrap();
    assert_eq!(models(&mut solver, &Query::default()).0.len(), 2);
}

#[test]
fn preferences_choose_the_first_model_even_after_a_solve_without_them() {
    let (mut solver, pick) = picks("2 { pick(1..9) } 2.");
    models(&mut solver, &Query::default());
    for (first, second) in [(6, 3), (0, 8), (4, 5)] {
        let query = Query { prefer: &[pick[first], pick[second], pick[1]], ..Query::default() };
        let expected =
            format!("[pick({}), pick({})]", first.min(second) + 1, first.max(second) + 1);
        assert_eq!(models(&mut solver, &query).0[0], expected);
    }
}

#[test]
fn weak_constraints_add_up() {
    let (mut solver, pick) = picks("1 { pick(1..3) } 1.");
    solver.add_weak_constraints(&[(pick[0], -5), (pick[1], -3)]).unwrap();
    assert_eq!(models(&mut solver, &Query::default()).0.last().unwrap(), "[pick(1)]");
    solver.add_weak_constraints(&[(pick[1], -3)]).unwrap();
    assert_eq!(models(&mut solver, &Query::default()).0.last().unwrap(), "[pick(2)]");
}

#[test]
fn a_model_can_prune_the_rest_of_its_solve() {
    let (mut solver, pick) = picks("1 { pick(1..3) } 1. { other(1..4) }.");
    let mut count = 0;
    let outcome = solver.solve(&Query::default(), |model| {
        count += 1;
        model.forbid(&[*pick.iter().find(|literal| model.holds(**literal)).unwrap()]);
        ControlFlow::Continue(())
    });
    assert_eq!((count, outcome.unwrap()), (3, Outcome::Exhausted));
}

#[test]
fn a_conflict_limit_is_not_mistaken_for_exhaustion() {
    let (mut solver, _) = picks("1 { in(P,1..7) } 1 :- P = 1..8. :- in(P,H), in(Q,H), P < Q.");
    let limited = Query { conflicts: Some(5), ..Query::default() };
    assert_eq!(models(&mut solver, &limited), (vec![], Outcome::OutOfConflicts));
    assert_eq!(models(&mut solver, &Query::default()), (vec![], Outcome::Exhausted));
}

#[test]
fn text_stays_text_in_a_term() {
    let text = "\"). evil. %\\ é\n";
    let term = Term::function("name", &[Term::string(text), Term::number(-3)]);
    let read: Term = term.to_string().parse().unwrap();
    assert_eq!(read.arguments()[0].as_string(), Some(text));
    assert_eq!((read.name(), read.arguments()[1].as_number()), ("name", Some(-3)));
}

#[test]
fn errors_point_into_the_users_file() {
    let misspelt = diagnostic("% mine\r\n:- pick(1), pik(2).\r\n");
    assert_eq!((misspelt.line(), misspelt.token()), (2, "pik(2)"));
    assert!(misspelt.to_string().contains("mine.lp:2:13"), "{misspelt}");
    assert!(diagnostic(":- not pick(X).").remedy().contains("'X' is unsafe"));
    assert!(diagnostic("a.\n:- pick(1)").problem().contains("syntax error"));
    assert!(diagnostic("a :- é.").problem().contains("lexer error"));
}

#[test]
fn a_users_file_runs_no_code_and_reads_no_file() {
    assert_eq!(diagnostic("a. #script (python) x #end.").token(), "#script");
    assert_eq!(diagnostic("%* a *% #include \"other.lp\".").token(), "#include");
    let harmless = Source::new("mine.lp", "% #script\nsays(\"#include\").");
    assert!(Program::default().with_user_file(harmless, |_| None).is_ok());
}

#[test]
fn limits_are_enforced() {
    assert!(diagnostic(&"f(".repeat(100_000)).problem().contains("limit of 100"));
    assert!(diagnostic(&format!("a({}1).", "-".repeat(100_000))).problem().contains("limit"));
    let flood = refusal("n(1..3000). pair(A,B) :- n(A), n(B).");
    assert_matches!(&flood, SolverError::TooLarge { sources } if sources == "mine.lp");
}

#[test]
fn a_file_that_would_fill_the_memory_is_refused() {
    for arguments in [8, 10] {
        let error =
            refusal(&format!("wide({}).", ["(a;b;c;d;e;f;g;h)"].repeat(arguments).join(",")));
        assert_matches!(error, SolverError::TooLarge { .. });
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_file_that_crashes_the_grounder_is_an_error() {
    // This division traps.
    let error = refusal("least(-2147483647-1). by(-1). q(X/Y) :- least(X), by(Y).");
    assert_matches!(&error, SolverError::Crashed { sources } if sources == "mine.lp");
}

#[test]
fn grounding_stops_with_the_budget() {
    let endless = Source::new("mine.lp", "n(1..999). :- n(A), n(B), n(C), n(D), A+B+C+D < 0.");
    let timed = Budget::new(Some(Duration::from_millis(50)), None);
    let interrupted = Budget::unlimited();
    interrupted.interrupt().raise();
    for (budget, why) in [(timed, StopReason::TimeLimit), (interrupted, StopReason::Interrupted)] {
        let program = Program::default().within(&budget).with_user_file(endless.clone(), |_| None);
        let error = program.unwrap().ground_guarded().err().unwrap();
        assert_matches!(error, SolverError::Stopped { reason, .. } if reason == why);
    }
}

#[test]
fn a_directive_that_would_be_ignored_is_refused_at_its_line() {
    for (statement, token) in [
        ("#program extra. :- pick(1).", "#program"),
        ("#program base(k).", "#program"),
        ("#minimize { X : pick(X) }.", "#minimize"),
        ("#maximise { X : pick(X) }.", "#maximise"),
        (":~ pick(1). [1]", ":~"),
        ("#heuristic pick(1). [1,true]", "#heuristic"),
        ("#project pick/1.", "#project"),
        ("#show pick/1.", "#show"),
    ] {
        let refused = diagnostic(&format!("% #show\r\nfine(\":~\").\r\n{statement}"));
        assert_eq!((refused.line(), refused.token()), (3, token));
    }
}

#[test]
fn the_other_directives_are_obeyed() {
    let ours = Program::default()
        .with("ours.lp", "#const n=3. kind(red). 1 { pick(1..n) } 1. #show pick/1.");
    let with = |text| ours.clone().with_user_constraints(Source::new("mine.lp", text), |_| None);
    for text in [
        "#program %* the usual *% base. :- not pick(2).",
        "#const two=2. :- not pick(two).",
        "#const n=2. [override] :- pick(1).",
        "#external on. [true] :- on, not pick(2).",
        "#edge (1,1) : not pick(2).",
        "#defined off/0. :- not off, #sum { X : pick(X) } != 2.",
        "-pick(1;3).",
    ] {
        let mut solver = with(text).unwrap().ground_guarded().unwrap();
        assert_eq!(models(&mut solver, &Query::default()).0, ["[pick(2)]"], "{text}");
    }
    assert!(with("#const red=1.").unwrap_err().problem().contains("`red`"));
}

#[test]
fn terms_come_back_whole_from_a_users_file() {
    let text = r#"t("a\"\n\\"; -2147483647-1; #inf; (); (1,); -f(-g); f'(_x))."#;
    let atoms = |program: Program| program.ground_guarded().unwrap().atoms("t", 1).unwrap();
    let ours = atoms(Program::default().with("t.lp", text));
    assert_eq!(ours.len(), 7);
    assert_eq!(
        atoms(Program::default().with_user_file(Source::new("t.lp", text), |_| None).unwrap()),
        ours
    );
}

#[test]
fn threads_make_terms_ground_and_solve_at_once() {
    let make = |id: i32| {
        for number in 0..20_000 {
            let name = format!("made{id}_{number}");
            let term = Term::function(&name, &[Term::string(&name)]);
            assert_eq!((term.name(), term.arguments()[0].as_string()), (&*name, Some(&*name)));
        }
    };
    let ground = |id: i32| {
        for round in 0..10 {
            let text = format!("n(new({id},{round},1..2000)). 1 {{ pick(1..2) }} 1. #show pick/1.");
            let (mut solver, pick) = picks(&text);
            solver.forbid(&[pick[0]]).unwrap();
            assert_eq!(models(&mut solver, &Query::default()).0, ["[pick(2)]"]);
            assert_eq!(diagnostic(":- absent.").token(), "absent");
        }
    };
    thread::scope(|scope| {
        for id in 0..2 {
            scope.spawn(move || make(id));
            scope.spawn(move || ground(id));
        }
    });
}
