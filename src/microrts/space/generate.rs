//! `microrts generate`: a number of distinct scripts, within a budget.

use std::ops::ControlFlow;

use super::ScriptSpace;
use crate::budget::Budget;
use crate::microrts::script::Script;
use crate::note;
use crate::search::SearchError;

impl ScriptSpace {
    /// Shows as many scripts as `budget` counts, unless `on_script` breaks. It notes on stderr why
    /// there are fewer.
    pub fn generate_within(
        &self,
        seed: u64,
        budget: &Budget,
        mut on_script: impl FnMut(Script) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (mut shown, mut is_declined) = (0, false);
        self.generate(seed, |script, _| {
            if budget.allows(shown + 1) {
                is_declined = on_script(script).is_break();
                shown += 1;
            }
            let is_over = is_declined || budget.exceeded(shown).is_some();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match budget.expired() {
            _ if is_declined || !budget.allows(shown + 1) => {}
            Some(reason) => note!("Stopped after {shown} scripts because {reason}."),
            None => note!("The space has only {shown} scripts."),
        }
        Ok(())
    }
}
