//! A scorecard that learning starts from and shrinks towards, as one player's does to their peers'.

use itertools::Itertools;

use super::columns::Columns;
use super::completer::Completer;
use super::entry::{Entry, Prior};
use crate::chess::learn::body::Body;
use crate::chess::learn::{Bias, LearnError};
use crate::chess::rules::{Clause, LOG_ODDS_PER_POINT, RuleSet};

/// The standard deviation of a player's weight about the peers', on a rule of theirs and on another.
const SPREAD: (f64, f64) = (0.08, 0.5);

#[derive(Default)]
pub(super) struct Inheritance {
    /// The clauses of each rule, and its weight.
    pub rules: Vec<(Vec<Body>, f64)>,
}

impl Inheritance {
    /// Those clauses of `scorecard` that the bias and the user's constraints allow.
    pub fn new(
        scorecard: &RuleSet,
        bias: &Bias,
        completer: &mut Completer,
    ) -> Result<Self, LearnError> {
        let simple = bias.condition_ids().filter(|id| bias.condition(*id).free == 0);
        let literals = simple.map(|id| (Body::new(bias, &[id]).literals(bias), id)).collect_vec();
        let body = |clause: &Clause| {
            let id =
                |literal| Some(literals.iter().find(|it| it.0 == std::slice::from_ref(literal))?.1);
            Some(Body::new(bias, &clause.body.iter().map(id).collect::<Option<Vec<_>>>()?))
        };
        let mut rules = Vec::new();
        for (rule, points) in
            scorecard.playbook().iter().zip(scorecard.points().unwrap_or_default())
        {
            let mut clauses = Vec::new();
            for body in rule.predicate().clauses().iter().filter_map(body) {
                clauses.extend(completer.allows(&body)?.then_some(body));
            }
            rules.extend(
                (!clauses.is_empty()).then(|| (clauses, f64::from(*points) * LOG_ODDS_PER_POINT)),
            );
        }
        Ok(Self { rules })
    }

    pub fn entry(&self, columns: &Columns, clauses: Vec<Body>) -> Entry {
        let about = |mean: f64, spread: f64| Prior {
            precision: spread.powi(-2),
            pull: mean * spread.powi(-2),
        };
        let prior = match self.rules.iter().find(|(rule, _)| *rule == clauses) {
            Some((_, weight)) => about(*weight, SPREAD.0),
            None if self.rules.is_empty() => Prior::VAGUE,
            None => about(0.0, SPREAD.1),
        };
        Entry::new(columns, clauses, prior)
    }
}
