//! Turns a list into a file of rules, naming what recurs where that makes the file shorter.

use std::collections::HashSet;

use itertools::Itertools;

use crate::chess::learn::bias::{Bias, Slot};
use crate::chess::learn::body::Body;
use crate::chess::rules::{Clause, Literal, Predicate, RuleSet, Term};

/// How a list is written, and how large it may then be.
pub(in crate::chess::learn) struct Layout<'a> {
    pub bias: &'a Bias,
    /// The list is then the clauses of one rule with this name.
    pub theme: Option<&'a str>,
    pub max_rules: usize,
    pub max_literals: usize,
}

/// A list with its recurring parts taken out.
struct Factored {
    helpers: Vec<Body>,
    /// What is left of each rule, and the helpers that it calls.
    rules: Vec<(Body, Vec<usize>)>,
}

impl Layout<'_> {
    /// The literals of the file, helpers included.
    pub fn size(&self, list: &[Body]) -> usize {
        let Factored { helpers, rules } = self.factor(list);
        let bodies = helpers.iter().chain(rules.iter().map(|(rest, _)| rest));
        bodies
            .map(|body| body.size(self.bias))
            .chain(rules.iter().map(|(_, calls)| calls.len()))
            .sum()
    }

    fn factor(&self, list: &[Body]) -> Factored {
        let mut rules = list.iter().map(|rule| (rule.clone(), Vec::new())).collect_vec();
        let mut helpers = Vec::new();
        // A user's constraints are on whole rules, and might not hold of their parts.
        let has_helpers = self.theme.is_none() && !self.bias.is_constrained();
        while has_helpers && rules.len() + helpers.len() < self.max_rules {
            let shared =
                rules.iter().map(|(rest, _)| rest).array_combinations().map(|[one, other]| {
                    one.retaining(|fragment| other.fragments().contains(fragment))
                });
            let saving = |helper: &Body| {
                let callers =
                    rules.iter().filter_map(|(rule, _)| Some((rule, without(rule, helper)?)));
                let saved: usize = callers
                    .map(|(rule, rest)| rule.size(self.bias) - rest.size(self.bias) - 1)
                    .sum();
                saved.saturating_sub(helper.size(self.bias))
            };
            let savings = shared
                .filter(|helper| helper.size(self.bias) > 1)
                .map(|helper| (saving(&helper), helper));
            let Some((1.., helper)) = savings.max() else { break };
            for (rule, calls) in &mut rules {
                if let Some(rest) = without(rule, &helper) {
                    *rule = rest;
                    calls.push(helpers.len());
                }
            }
            helpers.push(helper);
        }
        Factored { helpers, rules }
    }

    pub fn rule_set(&self, list: &[Body]) -> RuleSet {
        let mut taken = HashSet::new();
        let mut define = |name: String, clauses| {
            let name = self.bias.unused_names(&name).find(|name| taken.insert(name.clone()));
            Predicate::define(name.expect("numbers do not run out"), clauses)
                .expect("a bias has checked types and modes")
        };
        let clause = |body: &Body| Clause::rule(body.literals(self.bias));
        if let Some(theme) = self.theme {
            return RuleSet::new(vec![define(atom(theme), list.iter().map(clause).collect())]);
        }
        let Factored { helpers, rules } = self.factor(list);
        let helpers = helpers
            .iter()
            .map(|helper| define(self.name_of(helper), vec![clause(helper)]))
            .collect_vec();
        let rules = (1..).zip(rules).map(|(number, (rest, calls))| {
            let call = |helper: usize| {
                Literal::new(&helpers[helper], vec![Term::POSITION, Term::MOVE], false)
            };
            let body = calls.into_iter().map(call).chain(rest.literals(self.bias));
            define(format!("rule_{number}"), vec![Clause::rule(body.collect())])
        });
        RuleSet::new(rules.collect())
    }

    /// The first two conditions, such as `safe_move_and_not_moves_piece_king`.
    fn name_of(&self, helper: &Body) -> String {
        let conditions = helper.fragments().iter().flat_map(|fragment| &fragment.0);
        let shapes = conditions.map(|id| &self.bias.condition(*id).shape);
        let mut words = shapes.sorted_by_key(|shape| shape.negated).take(2).map(|shape| {
            let constants = shape.arguments.iter().filter_map(|slot| match slot {
                Slot::Constant(constant) => Some(format!("_{constant}")),
                _ => None,
            });
            format!(
                "{}{}{}",
                if shape.negated { "not_" } else { "" },
                shape.predicate.name(),
                constants.format("")
            )
        });
        atom(&words.join("_and_"))
    }
}

/// What is left of `rule` without `part`, if it has all of it.
fn without(rule: &Body, part: &Body) -> Option<Body> {
    let has_all = part.fragments().iter().all(|fragment| rule.fragments().contains(fragment));
    has_all.then(|| rule.retaining(|fragment| !part.fragments().contains(fragment)))
}

/// `text` as a Prolog name.
fn atom(text: &str) -> String {
    let name = text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_ascii_lowercase()) {
        name
    } else {
        format!("theme_{name}")
    }
}
