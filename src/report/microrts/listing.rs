//! A script as numbered, highlighted lines.

use askama::Template;

use crate::microrts::script::{Line, Script};
use crate::report::code::Code;
use crate::report::table::count;

#[derive(Template)]
#[template(path = "listing.html")]
pub(crate) struct Listing {
    lines: Vec<(Line, Code)>,
    english: bool,
    /// How many actions each command gave, if that is to be shown.
    actions: Vec<u64>,
}

impl Listing {
    pub fn of(script: &Script) -> Self {
        let highlight = |line: Line| {
            let code = Code::new(&line.code);
            (line, code)
        };
        let lines = script.lines().into_iter().map(highlight).collect();
        Self { lines, english: false, actions: Vec::new() }
    }

    /// Puts its English reading under each line.
    pub fn in_english(self) -> Self {
        Self { english: true, ..self }
    }

    pub fn with_actions(self, actions: Vec<u64>) -> Self {
        Self { actions, ..self }
    }

    fn count_of(&self, line: &Line) -> Option<String> {
        Some(match *self.actions.get(line.command?)? {
            0 => "never".to_owned(),
            times => format!("{}×", count(times)),
        })
    }
}
