//! One rule: in English, in Prolog, and on the board.

use askama::Template;

use super::diagram::Diagrams;
use crate::chess::explain::english_in;
use crate::chess::rules::{Predicate, RuleSet};
use crate::report::code::Code;

#[derive(Template)]
#[template(path = "rule.html")]
pub(super) struct RuleCard {
    name: String,
    /// A paragraph for each clause.
    english: Vec<String>,
    code: Code,
    /// A line of measurements, if there are any.
    pub figures: String,
    pub diagrams: Diagrams,
}

impl RuleCard {
    pub fn new(name: &str, english: &str, prolog: &str) -> Self {
        Self {
            name: name.to_owned(),
            english: english.replace("; or ", ";\nor ").lines().map(str::to_owned).collect(),
            code: Code::new(prolog.trim_end()),
            figures: String::new(),
            diagrams: Diagrams::default(),
        }
    }

    /// With the points that it has in `rules`, if any. A helper is read out by the rules that call it.
    pub fn within(rules: &RuleSet, predicate: &Predicate) -> Self {
        let is_helper = rules.is_helper(predicate);
        let english = if is_helper { String::new() } else { english_in(rules, predicate) };
        Self::new(predicate.name(), &english, &rules.text_of(predicate))
    }
}
