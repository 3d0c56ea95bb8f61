//! One rule: in English, in Prolog, and on the board.

use askama::Template;

use super::diagram::Diagrams;
use crate::chess::explain::{english, english_in};
use crate::chess::rules::{Predicate, RuleSet};
use crate::report::code::Code;

#[derive(Template)]
#[template(path = "rule.html")]
pub(super) struct RuleCard {
    name: String,
    english: String,
    code: Code,
    /// A line of measurements, if there are any.
    pub figures: String,
    pub diagrams: Diagrams,
}

impl RuleCard {
    /// With the points that it has in `rules`, if any.
    pub fn within(rules: &RuleSet, predicate: &Predicate) -> Self {
        let code = Code::new(rules.text_of(predicate).trim_end());
        Self { english: english_in(rules, predicate), code, ..Self::of(predicate) }
    }

    pub fn of(predicate: &Predicate) -> Self {
        Self {
            name: predicate.name().to_owned(),
            english: english(predicate),
            code: Code::new(predicate.to_string().trim_end()),
            figures: String::new(),
            diagrams: Diagrams::default(),
        }
    }
}
