//! What the built-in predicates mean.

use stratagem::chess::explain::english;
use stratagem::chess::rules::{Predicate, Query, RuleSet, Type, reference_page, vocabulary};

use super::{position, random_positions, rules};

#[test]
fn predicates_suggest_the_moves_in_the_table() {
    let mut at = position("startpos");
    let lines =
        include_str!("cases.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('%'));
    for line in lines {
        let Some((body, expected)) = line.split_once("=>") else {
            at = position(line);
            continue;
        };
        let file = rules(&format!("{}f(P, M) :- {body}.", RuleSet::tactics()));
        let moves = file.rules().last().unwrap().moves(&at);
        assert_eq!(at.uci(moves).join(" "), expected.trim(), "{body} in {}", at.fen());
    }
}

/// Each predicate has several ways to list an argument, and all must describe one relation.
#[test]
fn listing_and_testing_agree() {
    let positions = random_positions(3, 4);
    for predicate in
        vocabulary().iter().filter(|it| it.arity() == 3 && it.arguments()[0].kind == Type::Position)
    {
        let kinds = || predicate.arguments()[1..].iter().map(|argument| argument.kind);
        if kinds().any(|kind| kind.constants().next().is_none()) {
            continue;
        }
        let all = Query::compile(predicate).unwrap();
        for (fixed, kind) in kinds().enumerate() {
            for constant in kind.constants().step_by(3) {
                let mut arguments = ["X".to_owned(), "X".to_owned()];
                arguments[fixed] = constant.to_string();
                let file = rules(&format!(
                    "f(P, X) :- {}(P, {}).",
                    predicate.name(),
                    arguments.join(", ")
                ));
                for position in &positions {
                    let answers = all.answers(position).into_iter();
                    let expected =
                        answers.filter(|it| it[fixed].to_string() == arguments[fixed]).count();
                    assert_eq!(file.concepts()[0].1.answers(position).len(), expected, "{file}");
                }
            }
        }
    }
}

#[test]
fn no_condition_on_a_move_takes_fifteen_words() {
    let is_about_a_move = |it: &&Predicate| {
        let kinds: Vec<_> = it.arguments().iter().map(|argument| argument.kind).collect();
        matches!(
            kinds[..],
            [Type::Position, Type::Move] | [Type::Position, Type::Move, Type::Number]
        )
    };
    for predicate in vocabulary().iter().filter(is_about_a_move) {
        let number = if predicate.arity() == 3 { ", 2" } else { "" };
        let file = rules(&format!("f(P, M) :- \\+ {}(P, M{number}).", predicate.name()));
        let sentence = english(&file.predicates()[0]);
        assert!(
            sentence.trim_start_matches("Play a move if ").split(' ').count() < 15,
            "{sentence}"
        );
    }
}

#[test]
fn the_reference_page_is_current() {
    let remedy = "run `stratagem chess match --vocabulary > docs/chess-vocabulary.md`";
    assert!(include_str!("../../../docs/chess-vocabulary.md") == reference_page(), "{remedy}");
}
