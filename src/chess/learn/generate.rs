//! `chess generate`: distinct random rules of a bias.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Bias, LearnError, RuleSpace, SpaceOptions};
use crate::budget::{Budget, Interrupt, StopReason};

/// The fields are the command line's options.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct GenerateOptions {
    pub count: u64,
    pub seed: u64,
    #[serde(with = "crate::budget::optional_time")]
    pub time: Option<Duration>,
    #[serde(flatten)]
    pub space: SpaceOptions,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { count: 10, seed: 0, time: None, space: SpaceOptions::default() }
    }
}

impl GenerateOptions {
    pub fn bias(&self) -> Result<Bias, LearnError> {
        self.space.read("2023")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct GeneratedRule {
    /// One line of Prolog.
    pub rule: String,
    pub literals: usize,
}

/// Shows each rule to `on_rule`, and says why there were no more.
pub fn generate(
    options: &GenerateOptions,
    interrupt: Interrupt,
    mut on_rule: impl FnMut(GeneratedRule) -> ControlFlow<()>,
) -> Result<StopReason, LearnError> {
    let budget = Budget::new(options.time, Some(options.count)).interrupted_by(interrupt);
    let (bias, mut shown, mut is_declined) = (options.bias()?, 0, false);
    let generated = RuleSpace::new(&bias, &budget)?.generate(options.seed, |rule| {
        if budget.exceeded(shown).is_none() {
            let clause = &rule.clauses()[0];
            let rule =
                GeneratedRule { rule: clause.to_prolog(rule.name()), literals: clause.size() };
            is_declined = on_rule(rule).is_break();
            shown += 1;
        }
        let is_over = is_declined || budget.exceeded(shown).is_some();
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if shown == 0 || budget.expired().is_none() {
        generated?;
    }
    let otherwise = if is_declined { StopReason::Interrupted } else { StopReason::SpaceExhausted };
    Ok(budget.exceeded(shown).unwrap_or(otherwise))
}
