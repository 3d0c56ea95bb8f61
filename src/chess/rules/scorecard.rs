//! Points for rules: reading them, and what they make of a position.

use indexmap::IndexMap;
use itertools::Itertools;

use super::parse::{ParsedClause, Tree};
use super::{Constant, MoveSet, Position, Rule};
use crate::source::{Diagnostic, Source, closest};

/// A move with this many more points than another is twice as likely.
pub const POINTS_TO_DOUBLE: i32 = 4;
/// What one point adds to the logarithm of a move's odds.
pub const LOG_ODDS_PER_POINT: f64 = std::f64::consts::LN_2 / POINTS_TO_DOUBLE as f64;
const MAX_POINTS: i32 = 100;

/// Takes the facts `points(rule, N)` out of `clauses`. One about a constant, such as
/// `points(queen, 9)`, is an ordinary definition.
pub(super) fn take_facts<'a>(clauses: &mut Vec<ParsedClause<'a>>) -> Vec<Tree<'a>> {
    let names = clauses.iter().map(|clause| clause.head.name).collect_vec();
    let is_about_a_rule = |clause: &mut ParsedClause| match &clause.head.arguments[..] {
        [rule, _] if clause.head.name == "points" && clause.body.is_empty() => {
            let is_term = rule.is_variable()
                || !rule.arguments.is_empty()
                || Constant::parse(rule.name).is_some();
            !is_term || names.contains(&rule.name)
        }
        _ => false,
    };
    clauses.extract_if(.., is_about_a_rule).map(|clause| clause.head).collect()
}

/// The points that `facts` give, by name. Each of the `uncalled` rules must get some.
pub(super) fn read<'a>(
    source: &Source,
    facts: &[Tree<'a>],
    rules: &[Rule],
    uncalled: &[Rule],
) -> Result<IndexMap<&'a str, i32>, Diagnostic> {
    let mut points = IndexMap::new();
    for fact in facts {
        let (rule, number) = (&fact.arguments[0], &fact.arguments[1]);
        if !rules.iter().any(|known| known.name() == rule.name) {
            let remedy = closest(rule.name, rules.iter().map(Rule::name))
                .map_or("define it with the head (Position, Move)".to_owned(), |meant| {
                    format!("did you mean `{meant}`?")
                });
            let problem = format!("there is no rule `{}` to give points to", rule.name);
            return Err(source.error(rule.span.clone(), problem, remedy));
        }
        let value = number.name.parse().ok().filter(|it| (-MAX_POINTS..=MAX_POINTS).contains(it));
        let Some(value) = value else {
            let remedy = format!("give a whole number from -{MAX_POINTS} to {MAX_POINTS}");
            return Err(source.error(number.span.clone(), "these are not points", remedy));
        };
        if points.insert(rule.name, value).is_some() {
            let problem = format!("`{}` has points already", rule.name);
            return Err(source.error(fact.span.clone(), problem, "keep one of the two"));
        }
    }
    match uncalled.iter().map(Rule::name).find(|name| !points.contains_key(name)) {
        None => Ok(points),
        Some(name) => {
            let start = source.text().find(&format!("{name}(")).unwrap_or(0);
            let problem = format!("`{name}` has no points, though other rules here do");
            let remedy = format!("add `points({name}, 1).`, or remove the rule");
            Err(source.error(start..start + name.len(), problem, remedy))
        }
    }
}

/// The points of each legal move of one position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Totals(Vec<i32>);

impl Totals {
    /// From each rule's moves and points.
    pub fn new(position: &Position, rules: impl IntoIterator<Item = (MoveSet, i32)>) -> Self {
        let mut totals = vec![0; position.moves().len()];
        for (moves, points) in rules {
            moves.iter().for_each(|index| totals[index] += points);
        }
        Self(totals)
    }

    /// In the order of [`Position::moves`].
    pub fn points(&self) -> &[i32] {
        &self.0
    }

    /// Those of `candidates` with the most points.
    pub fn best_among(&self, candidates: MoveSet) -> MoveSet {
        candidates.iter().max_set_by_key(|index| self.0[*index]).into_iter().collect()
    }

    pub fn best(&self) -> MoveSet {
        self.best_among(MoveSet::all(self.0.len()))
    }

    /// The chance of each move being played. None is 0, so each has a logarithm.
    pub fn probabilities(&self) -> Vec<f64> {
        let most = self.0.iter().copied().max().unwrap_or(0);
        let odds = |points: &i32| (f64::from(points - most) * LOG_ODDS_PER_POINT).exp();
        let sum: f64 = self.0.iter().map(odds).sum();
        self.0.iter().map(|points| (odds(points) / sum).max(f64::MIN_POSITIVE)).collect()
    }
}
