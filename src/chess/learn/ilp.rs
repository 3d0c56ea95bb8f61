//! Generate, test, constrain: rules in order of size, each failure pruning its specialisations.

use std::ops::ControlFlow;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::LearnError;
use super::bias::ConditionId;
use super::body::{Body, Conditions};
use super::space::{Enumerator, Scope};
use super::testing::{Tested, Tester};
use crate::budget::{Budget, StopReason};

/// The solver waits while this many rules are tested on all cores.
const BATCH: usize = 128;

/// Tests rules until the budget or the space runs out. `on_progress` sees all tested so far.
pub(super) fn search(
    tester: &Tester,
    scope: Scope,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&Tested) -> Result<(), LearnError>,
) -> Result<(Tested, StopReason), LearnError> {
    let bias = tester.table.bias;
    let mut run = Run {
        tester,
        budget,
        tested: tester.recalled.clone(),
        count: tester.recalled.len() as u64,
        waiting: Vec::new(),
        failed: Vec::new(),
        idle: Vec::new(),
        met: FxHashSet::default(),
    };
    for size in 1..=bias.max_literals {
        let mut enumerator = Enumerator::new(bias, scope, size..=size)?;
        for conditions in run.failed.iter().take_while(|_| budget.expired().is_none()) {
            enumerator.prune(conditions)?;
        }
        run.idle.iter().try_for_each(|id| enumerator.leave_out(*id))?;
        let mut progress = Ok(());
        let complete = enumerator.for_each(|conditions| {
            if run.stop_reason().is_some() {
                return ControlFlow::Break(());
            }
            if run.add(conditions) {
                progress = on_progress(&run.tested);
            }
            if progress.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        progress?;
        run.test_waiting();
        on_progress(&run.tested)?;
        if let Some(reason) = run.stop_reason().filter(|_| !complete) {
            return Ok((run.tested, reason));
        }
    }
    Ok((run.tested, StopReason::SpaceExhausted))
}

struct Run<'a> {
    tester: &'a Tester<'a>,
    budget: &'a Budget,
    tested: Tested,
    /// The distinct rules that are tested or waiting, with those of the run that this one resumes.
    count: u64,
    waiting: Vec<(Conditions, Body)>,
    /// The rules whose specialisations are not worth testing.
    failed: Vec<Conditions>,
    /// Conditions without free variables that always hold, and so change no rule.
    idle: Vec<ConditionId>,
    met: FxHashSet<Body>,
}

impl Run<'_> {
    /// However short the time, one batch is tested.
    fn stop_reason(&self) -> Option<StopReason> {
        let reason = self.budget.exceeded(self.count)?;
        (reason == StopReason::CountLimit || !self.tested.is_empty()).then_some(reason)
    }

    /// Queues a rule, unless it renames an earlier one. Says whether a batch was tested.
    fn add(&mut self, conditions: Conditions) -> bool {
        let body = Body::new(self.tester.table.bias, &conditions);
        if self.met.insert(body.clone()) {
            self.count += u64::from(!self.tested.contains_key(&body));
            self.waiting.push((conditions, body));
        }
        let is_full = self.waiting.len() == BATCH;
        if is_full {
            self.test_waiting();
        }
        is_full
    }

    fn test_waiting(&mut self) {
        let tester = self.tester;
        let verdicts: Vec<_> = self.waiting.par_iter().map(|(_, body)| tester.test(body)).collect();
        for ((conditions, body), verdict) in self.waiting.drain(..).zip(verdicts) {
            match conditions[..] {
                _ if !tester.passes(&verdict) => self.failed.push(conditions),
                [only] if tester.accepts_everything(&verdict) => self.idle.push(only),
                _ => {}
            }
            self.tested.insert(body, verdict);
        }
    }
}
