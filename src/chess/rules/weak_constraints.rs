//! A scorecard as a clingo program, and the facts that it needs about a position.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Clause, Literal, Matcher, Position, Rule, RuleSet, Term, Type};

/// With a position's [`facts`](Self::facts), its optimal answer sets play the moves with most points.
pub struct ScorecardProgram<'a> {
    text: String,
    /// The conditions of the vocabulary that the rules ask about.
    conditions: IndexMap<Fact, Matcher>,
    /// Rules with variables or helpers of their own, whose moves are given as facts.
    given: Vec<&'a Rule>,
}

/// A predicate without its position. `None` stands for the move.
#[derive(PartialEq, Eq, Hash)]
struct Fact {
    name: String,
    arguments: Vec<Option<String>>,
}

impl Fact {
    fn about(&self, played: &str) -> String {
        match self.arguments.iter().map(|it| it.as_deref().unwrap_or(played)).join(",") {
            none if none.is_empty() => self.name.clone(),
            arguments => format!("{}({arguments})", self.name),
        }
    }
}

/// The fact that `literal` asks for, its test, and whether it is negated. `None` unless it speaks
/// of the head's position and move and of constants alone.
fn condition(clause: &Clause, literal: &Literal) -> Option<(Fact, Matcher, bool)> {
    let (atom, negated) = match literal {
        Literal::Is(atom) => (atom, false),
        Literal::Not(inner) => match &inner[..] {
            [Literal::Is(atom)] => (atom, true),
            _ => return None,
        },
    };
    let (position, rest) = atom.arguments.split_first()?;
    let argument = |term: &Term| match term {
        Term::Constant(it) if it.kind() != Type::Promotion => Some(Some(it.to_string())),
        _ => (*term == clause.head[1]).then_some(None),
    };
    let arguments = rest.iter().map(argument).collect::<Option<_>>()?;
    let alone = Clause { body: vec![Literal::Is(atom.clone())], ..clause.clone() };
    let matcher = Matcher::compile(&alone).ok()?;
    let fact = Fact { name: atom.predicate.name().to_owned(), arguments };
    (atom.predicate.is_built_in() && *position == clause.head[0])
        .then_some((fact, matcher, negated))
}

impl<'a> ScorecardProgram<'a> {
    /// `None` unless `rules` is a scorecard.
    pub fn new(rules: &'a RuleSet) -> Option<Self> {
        let mut text = include_str!("../../../asp/chess/scorecard.lp").to_owned();
        let (mut conditions, mut given) = (IndexMap::new(), Vec::new());
        for (rule, points) in rules.playbook().iter().zip(rules.points()?) {
            let name = rule.name();
            let body = |clause: &Clause| {
                clause.body.iter().map(|it| condition(clause, it)).collect::<Option<Vec<_>>>()
            };
            let bodies = rule.predicate().clauses().iter().map(body).collect::<Option<Vec<_>>>();
            given.extend(bodies.is_none().then_some(rule));
            for body in bodies.into_iter().flatten() {
                _ = write!(text, "\nfits(\"{name}\",M) :- legal(M)");
                for (fact, matcher, negated) in body {
                    _ = write!(text, ", {}{}", if negated { "not " } else { "" }, fact.about("M"));
                    conditions.insert(fact, matcher);
                }
                text.push('.');
            }
            _ = writeln!(text, "\n:~ play(M), fits(\"{name}\",M). [{},\"{name}\"]", -points);
        }
        text.push('\n');
        for (name, arity) in conditions.keys().map(|it| (&it.name, it.arguments.len())).unique() {
            _ = writeln!(text, "#defined {name}/{arity}.");
        }
        Some(Self { text, conditions, given })
    }

    pub fn facts(&self, position: &Position) -> String {
        let about = |moves, fact: &dyn Fn(&str) -> String| {
            position.uci(moves).iter().map(|played| fact(played) + ".").unique().join(" ")
        };
        let legal = about(position.all_moves(), &|played| format!("legal({played})"));
        let conditions = (self.conditions.iter())
            .map(|(fact, matcher)| about(matcher.moves(position), &|played| fact.about(played)));
        let given = self.given.iter().map(|rule| {
            about(rule.moves(position), &|played| format!("fits(\"{}\",{played})", rule.name()))
        });
        [legal].into_iter().chain(conditions).chain(given).filter(|it| !it.is_empty()).join("\n")
    }
}

impl fmt::Display for ScorecardProgram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
