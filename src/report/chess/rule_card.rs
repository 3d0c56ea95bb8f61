//! One rule: in English, in Prolog, and on the board.

use askama::Template;

use super::diagram::Diagrams;
use crate::chess::explain::english;
use crate::chess::rules::Predicate;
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
