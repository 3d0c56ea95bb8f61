//! The two long stages of learning, and what lets them go on after a crash.
//!
//! Each verdict on an enumerated rule is journalled. A resumed run has the solver propose the same
//! rules again, and takes their verdicts from the journal. The list search is saved whole.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::playbook::{Grower, Judge, ListSearch};
use super::scorecard::CardSearch;
use super::space::{RuleSpace, Scope};
use super::testing::{Tested, Tester, Verdict};
use super::{LearnError, Method, Progress, Settings, ilp};
use crate::budget::{Budget, StopReason};
use crate::chess::measure::CurvePoint;
use crate::runs::{Journal, RunFolder};

const JOURNAL: &str = "tested.jsonl";
/// A list that makes no error can only get shorter.
const PATIENCE_WITHOUT_ERRORS: u64 = 20;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    seconds: f64,
    /// The time spent on the solver's rules.
    pub testing_seconds: f64,
    /// How many of the solver's rules `search` was built on.
    tested: usize,
    pub search: ListSearch,
    /// The first step was interrupted. It gave a result, but no state to go on from.
    #[serde(default)]
    is_cut_short: bool,
    #[serde(default)]
    pub card: CardSearch,
}

pub(super) struct Session<'a> {
    pub settings: &'a Settings,
    /// The whole run's, with the time used before a resumption.
    pub budget: Budget,
    pub state: State,
    store: Option<(&'a RunFolder, Journal)>,
    last_saved: Instant,
    pub on_progress: &'a dyn Fn(Progress),
}

impl<'a> Session<'a> {
    pub fn open(
        settings: &'a Settings,
        budget: &Budget,
        folder: Option<&'a RunFolder>,
        on_progress: &'a dyn Fn(Progress),
    ) -> Result<Self, LearnError> {
        let (mut store, mut state) = (None, State::default());
        if let Some(folder) = folder {
            let journal = folder.journal(JOURNAL)?;
            state = folder.restore(&[&journal])?.unwrap_or_default();
            store = Some((folder, journal));
        }
        let budget = budget.clone().resumed_after(Duration::from_secs_f64(state.seconds));
        Ok(Self { settings, budget, state, store, last_saved: Instant::now(), on_progress })
    }

    /// The budget of a stage that leaves `share` of the time, but at most `most`, for later ones.
    pub fn leaving(&self, share: f64, most: Duration) -> Budget {
        self.budget.reserving(self.budget.time().unwrap_or_default().mul_f64(share).min(most), 0)
    }

    /// Tests the solver's rules, shortest first.
    pub fn test_rules(
        &mut self,
        tester: &mut Tester,
        budget: &Budget,
    ) -> Result<(Tested, StopReason), LearnError> {
        if let Some((folder, _)) = &self.store {
            tester.recalled = folder.records::<(Body, Verdict)>(JOURNAL)?.into_iter().collect();
        }
        let mut journalled = tester.recalled.len();
        if let Some(reason) = budget.exceeded(journalled as u64).filter(|_| journalled > 0) {
            return Ok((tester.recalled.clone(), reason));
        }
        let refine = self.settings.refine;
        let scope = if refine && !tester.table.bias.is_constrained() {
            Scope::Fragments
        } else {
            Scope::All
        };
        let mut since = Instant::now();
        let mut record = |tested: &Tested| {
            let new = tested.iter().skip(journalled.min(tested.len()));
            if let Some((_, journal)) = &self.store {
                journal.append_all(new)?;
            }
            if tested.len() > journalled {
                self.state.testing_seconds += since.elapsed().as_secs_f64();
            }
            (journalled, since) = (journalled.max(tested.len()), Instant::now());
            self.save_now_and_then()
        };
        let (tested, reason) = ilp::search(tester, scope, budget, &mut record)?;
        (self.on_progress)(Progress::Tested { rules: tested.len() });
        Ok((tested, reason))
    }

    /// Improves the list until patience or `budget` runs out, and says if it was the budget.
    pub fn build_list(
        &mut self,
        (space, tester): (&RuleSpace, &Tester),
        tested: &Tested,
        judge: &Judge,
        budget: &Budget,
    ) -> Result<Option<StopReason>, LearnError> {
        let is_steered = self.settings.method == Method::Model;
        if std::mem::take(&mut self.state.is_cut_short)
            || !is_steered && self.state.tested != tested.len()
        {
            (self.state.tested, self.state.search) = (tested.len(), ListSearch::default());
        }
        self.save()?;
        let grower = Grower::new((space, tester), tested, self.settings, budget);
        let most = self.settings.patience;
        let patience = |best: &[Body]| match judge.cost(best) {
            0.0 => most.min(PATIENCE_WITHOUT_ERRORS),
            _ => most,
        };
        while self.state.search.failures_in_a_row() < patience(self.state.search.best()) {
            let search = &mut self.state.search;
            if let Some(reason) = grower.stop_reason(search).filter(|_| search.steps > 0) {
                self.save()?;
                return Ok(Some(reason));
            }
            let before = search.clone();
            let report = |point: &CurvePoint| (self.on_progress)(Progress::Improved(point));
            search.step((&grower, judge), self.settings.seed, report)?;
            // An interrupted step is not one that an undisturbed run would take.
            if budget.interrupt().is_raised() {
                match before.steps {
                    0 => self.state.is_cut_short = true,
                    _ => *search = before,
                }
            }
            self.save_now_and_then()?;
        }
        self.save()?;
        Ok(None)
    }

    pub fn save_now_and_then(&mut self) -> Result<(), LearnError> {
        if self.last_saved.elapsed() < CHECKPOINT_EVERY { Ok(()) } else { self.save() }
    }

    pub fn save(&mut self) -> Result<(), LearnError> {
        self.state.seconds = self.budget.elapsed().as_secs_f64();
        self.last_saved = Instant::now();
        match &self.store {
            Some((folder, journal)) => Ok(folder.checkpoint(&self.state, &[journal])?),
            None => Ok(()),
        }
    }
}
