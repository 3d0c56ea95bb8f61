//! The compiled evaluator against the naive one, and against the reference data.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use stratagem::chess::rules::{
    Clause, Literal, Matcher, Mode, MoveSet, Predicate, RuleSet, Term, Type, vocabulary,
};
use stratagem::seed::{Random, stream};

use super::{naive, position, random_positions, rules};
use crate::support;

fn is_known(predicate: &Predicate) -> bool {
    match predicate.clauses() {
        [] => naive::NATIVE.split_whitespace().any(|name| name == predicate.name()),
        clauses => clauses.iter().flat_map(Clause::atoms).all(|atom| is_known(&atom.predicate)),
    }
}

/// Draws bodies that also make sense from left to right.
struct Generator {
    random: Random,
    predicates: Vec<Predicate>,
    next_variable: u8,
}

impl Generator {
    fn body(&mut self, length: usize, mut bound: Vec<(u8, Type)>, depth: usize) -> Vec<Literal> {
        let mut body = Vec::new();
        while body.len() < length {
            if depth < 2 && self.random.random_bool(0.25) {
                let length = self.random.random_range(1..=2);
                body.push(Literal::Not(self.body(length, bound.clone(), depth + 1)));
            } else {
                body.extend(self.literal(&mut bound));
            }
        }
        body
    }

    fn literal(&mut self, bound: &mut Vec<(u8, Type)>) -> Option<Literal> {
        let predicate = self.predicates.choose(&mut self.random)?.clone();
        let (mut terms, mut fresh) = (Vec::new(), Vec::new());
        for (index, argument) in predicate.arguments().iter().enumerate() {
            let old = bound.iter().filter(|it| it.1 == argument.kind).choose(&mut self.random);
            let old = old.map(|it| Term::Variable(it.0));
            let constant = argument.kind.constants().choose(&mut self.random).map(Term::Constant);
            let crowded = bound.iter().filter(|it| it.1 == argument.kind).count() > 2;
            let needed =
                argument.mode == Mode::Input || (index == 0 && argument.kind == Type::Move);
            let reused = match self.random.random_range(0..10) {
                _ if argument.kind == Type::Position && !needed => None,
                0 if constant.is_some() => constant,
                _ if needed || crowded => Some(old?),
                1..7 => old,
                _ => None,
            };
            terms.push(reused.unwrap_or_else(|| {
                self.next_variable += 1;
                fresh.push((self.next_variable, argument.kind));
                Term::Variable(self.next_variable)
            }));
        }
        bound.extend(fresh);
        Some(Literal::new(&predicate, terms, false))
    }
}

#[test]
fn random_rules_match_the_naive_evaluator_in_any_order_and_when_printed() {
    let helpers =
        "weak(P, S) :- attacked(P, S), \\+ defends(P, _, S).  weak(P, S) :- kind_at(P, S, king).
        heavy(rook). heavy(queen).  heavy_at(P, S, K) :- kind_at(P, S, K), heavy(K).";
    let mut predicates: Vec<_> = vocabulary().iter().filter(|it| is_known(it)).cloned().collect();
    predicates.extend(rules(helpers).predicates().iter().cycle().take(9).cloned());
    let positions = random_positions(60, 1);
    let (mut suggested, mut refused) = (0, 0);
    for case in 0..400 {
        let mut generator = Generator {
            random: stream(case, &[]),
            predicates: predicates.clone(),
            next_variable: 1,
        };
        let body =
            generator.body(1 + case as usize % 4, vec![(0, Type::Position), (1, Type::Move)], 0);
        let clause = Clause::rule(body);
        let mut shuffled = clause.clone();
        shuffled.body.shuffle(&mut generator.random);
        let text = RuleSet::new(vec![Predicate::define("f", vec![shuffled]).unwrap()]).to_string();
        let (matcher, reread) = (Matcher::compile(&clause).unwrap(), rules(&text));
        for position in positions.sample(&mut generator.random, 3) {
            let moves = matcher.moves(position);
            assert_eq!(reread.playbook()[0].moves(position), moves, "{text}{}", position.fen());
            for index in position.all_moves().iter().sample(&mut generator.random, 3) {
                let expected = naive::suggests(&clause, position.chess(), position.moves()[index]);
                let case =
                    format!("{text}{} {:?}", position.fen(), position.uci(MoveSet::single(index)));
                assert_eq!(
                    (moves.contains(index), matcher.holds(position, index)),
                    (expected, expected),
                    "{case}"
                );
                assert_eq!(
                    reread.playbook()[0].witness(position, index).is_some(),
                    expected,
                    "{case}"
                );
                *if expected { &mut suggested } else { &mut refused } += 1;
            }
        }
    }
    assert!(suggested > 500 && refused > 500, "{suggested} and {refused}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_fork_captures_and_checks_are_those_of_the_reference() {
    let path = support::shared_data("chess/divergence-reference.jsonl");
    let others = "capture(P, M) :- is_capture(P, M).  check(P, M) :- gives_check(P, M).";
    let rules = rules(&format!("{}{others}", RuleSet::tactics()));
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let position = position(record["fen"].as_str().unwrap());
        for (name, expected) in record["rules"].as_object().unwrap() {
            let rule = rules.rules().iter().find(|rule| rule.name() == name).unwrap();
            assert_eq!(serde_json::json!(position.uci(rule.moves(&position))), *expected, "{line}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_peers_rules_load_and_run_clause_by_clause() {
    let path = support::shared_data("chess/peer-rules.txt");
    let whole = RuleSet::read(&path).unwrap();
    let clauses = whole.by_clause();
    assert_eq!((whole.playbook().len(), clauses.playbook().len()), (1, 183));
    for position in random_positions(20, 2) {
        let each = clauses.playbook().iter().map(|rule| rule.moves(&position));
        assert_eq!(each.fold(MoveSet::EMPTY, |all, moves| all | moves), position.all_moves());
    }
}

#[test]
fn match_prints_each_rule_and_the_first_that_applies() {
    let folder = tempfile::tempdir().unwrap();
    let file = "\u{feff}mate(P, M) :- gives_mate(P, M).\r\ntake(P, M) :- helper(P, M).\r\n\
        helper(P, M) :- is_capture(P, M).\r\nqueen(Side, At) :- contents(Side, queen, At).\r\n";
    std::fs::write(folder.path().join("r.pl"), file).unwrap();
    std::fs::write(folder.path().join("p.epd"), "startpos\nstartpos moves e2e4 d7d5\n").unwrap();
    let lines = support::json_lines(folder.path(), &["chess", "match", "r.pl", "p.epd"]);
    assert_eq!(lines[0]["playbook"], serde_json::json!([]));
    assert_eq!(
        lines[0]["concepts"]["queen"],
        serde_json::json!([["white", "d1"], ["black", "d8"]])
    );
    assert_eq!(
        lines[1]["rules"],
        serde_json::json!({"mate": [], "take": ["e4d5"], "helper": ["e4d5"]})
    );
    assert_eq!((&lines[1]["rule"], &lines[1]["playbook"][0]), (&"take".into(), &"e4d5".into()));
}
