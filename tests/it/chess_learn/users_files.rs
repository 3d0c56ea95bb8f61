//! Learning under a user's constraints, and with a user's predicates.

use std::fs;

use stratagem::budget::Budget;
use stratagem::chess::learn::{Bias, Learner, Settings};
use stratagem::chess::rules::RuleSet;
use stratagem::source::Source;

use super::{SMALL, examples, labelled_by, rules, run};
use crate::support;

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn every_rule_of_the_result_obeys_the_constraints() {
    // Pruning would break the first and the last, and the best rule without them breaks the second.
    let constraints =
        ":- not uses(gives_check).\n:- body(is_capture, _).\n:- literals(N), N < 3.\n";
    let folder = folder_with(&[("small.toml", SMALL), ("mine.lp", constraints)]);
    let learn = "chess learn --bias small.toml --no-engine --per-game 8 --rules 600 --patience 2";
    let obeys = |options: &str| {
        let learned =
            rules(run(folder.path(), &format!("{learn}{options}"))["playbook"].as_str().unwrap());
        learned.rules().iter().all(|rule| {
            let text = rule.predicate().to_string().replace("\\+ is_capture", "");
            text.contains("gives_check") && !text.contains("is_capture") && rule.size() >= 3
        })
    };
    assert!(!obeys(""));
    for method in ["model", "model --without model", "ilp", "ilp --no-refine"] {
        assert!(obeys(&format!(" --constraints mine.lp --method {method}")), "{method}");
    }
}

#[test]
fn constraints_that_clash_or_change_are_refused() {
    let folder = folder_with(&[("small.toml", SMALL), ("mine.lp", ":- not uses(xrays).\n")]);
    let folder = folder.path();
    let learn = "chess learn --bias small.toml --no-engine --per-game 5 --rules 100 --constraints mine.lp --out run";
    let refusal = || support::failure(folder, &learn.split(' ').collect::<Vec<_>>(), 1);
    assert!(refusal().contains("mine.lp:1") && !folder.join("run").exists());
    fs::write(folder.join("mine.lp"), ":- uses(gives_check).").unwrap();
    run(folder, learn);
    fs::write(folder.join("mine.lp"), ":- uses(safe_move).").unwrap();
    assert!(refusal().contains("constraints"));
}

/// A concept as `chess teach` writes it, a rule with a helper, and a name that the learner would take.
const BACKGROUND: &str = "
    aims(Kind, From, Prey, To) :- contents(_, Kind, From), legal_move(_, _, From, To), contents(_, Prey, To).
    t(P, M) :- is_long(P, M), \\+ moves_piece(P, M, queen).
    is_long(P, M) :- travels_at_least(P, M, 3).";

#[test]
fn background_predicates_are_used_and_written_out() {
    let named = SMALL.replace("\"gives_check\"", "\"aims(Next, _, To, #, _)\", \"t\"");
    for (bias, body, used) in [
        (&*named, "move(M, _, To, _), make_move(P, M, N), aims(N, _, To, knight, _)", "aims("),
        (SMALL, "move(M, _, To, _), make_move(P, M, N), aims(N, _, _, _, To)", "aims("),
        (SMALL, "t(P, M), safe_move(P, M)", "is_long("),
    ] {
        let planted = rules(&format!("{BACKGROUND}\nplanted(P, M) :- {body}."));
        let planted = RuleSet::new(vec![planted.rules().last().unwrap().predicate().clone()]);
        let puzzles =
            examples(100, 15).into_iter().map(|it| labelled_by(&planted, "t", it)).collect();
        let files = [Source::new("mine.pl", BACKGROUND)];
        let bias = Bias::with_background(&Source::new("bias.toml", bias), &files).unwrap();
        let budget = Budget::new(None, Some(800));
        let learned =
            Learner::new(&bias, Settings::for_themes()).theme(puzzles, "t", &budget).unwrap();
        let text = learned.rules.to_string();
        assert!(learned.record.theme.unwrap().rules[0].f1 == 1.0 && text.contains(used), "{text}");
        let read_back = rules(&text);
        assert_eq!(read_back.playbook().iter().map(|it| it.name()).collect::<Vec<_>>(), ["t_2"]);
        assert_eq!(read_back.to_string(), text);
    }
}

#[test]
fn faults_in_the_background_are_located() {
    let good = "long(P, M) :- travels_at_least(P, M, 3).";
    let bias = SMALL.replace("gives_check", "lung");
    let folder =
        folder_with(&[("a.pl", good), ("b.pl", "\nf(P, M) :- nope(P, M)."), ("lung.toml", &bias)]);
    for (options, expected) in [
        ("--background b.pl", "b.pl:2"),
        ("--background a.pl --background a.pl", "defines `long` too"),
        ("--background a.pl --bias lung.toml", "did you mean `long`?"),
    ] {
        let line = format!("chess learn --no-engine {options}");
        let refusal = support::failure(folder.path(), &line.split(' ').collect::<Vec<_>>(), 1);
        assert!(refusal.contains(expected), "{refusal}");
    }
}
