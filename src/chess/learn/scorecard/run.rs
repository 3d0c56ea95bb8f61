//! Learning a scorecard from start to end.

use itertools::Itertools;

use super::{Builder, Columns, Completer, Inheritance, finish};
use crate::budget::{Budget, StopReason};
use crate::chess::engine::Engine;
use crate::chess::input::Example;
use crate::chess::learn::costs::MoveCosts;
use crate::chess::learn::learner::{CHOOSING_TIME, ENGINE_TIME, PREPARING, TESTING_SHARES, split};
use crate::chess::learn::session::Session;
use crate::chess::learn::testing::Tester;
use crate::chess::learn::{LearnError, Learned, Learner, Progress, RuleSpace, Work};
use crate::chess::rules::RuleSet;

impl Learner<'_> {
    /// Learns a scorecard that makes the moves played likely. The engine only measures it.
    pub fn scorecard(
        &self,
        examples: Vec<Example>,
        engine: Option<&Engine>,
        budget: &Budget,
    ) -> Result<Learned, LearnError> {
        self.scorecard_from(None, examples, engine, budget)
    }

    /// The same, but it starts from the scorecard of `peers`, and departs from it only as far as
    /// the examples show. Few games then give a scorecard that is no worse than theirs.
    pub fn scorecard_from(
        &self,
        peers: Option<&RuleSet>,
        examples: Vec<Example>,
        engine: Option<&Engine>,
        budget: &Budget,
    ) -> Result<Learned, LearnError> {
        let settings = &self.settings;
        let mut session = Session::open(settings, budget, self.folder, self.on_progress)?;
        let (training, held_back) = split(examples, settings.seed, |_, example| example.game);
        let costs = MoveCosts { clamp: settings.clamp, miss: settings.miss_cost };
        let preparing = budget.for_share_of_rest(PREPARING / 2.0);
        let rows = costs.rows(&training, settings.negatives, (settings.seed, &preparing));
        let columns = Columns::new(self.bias, rows, &budget.for_share_of_rest(PREPARING));
        let mut tester = Tester::new(&columns.table, settings.bounds);
        let testing =
            session.budget.for_share_of_rest(TESTING_SHARES[usize::from(!settings.refine)]);
        let (tested, testing_stopped) = session.test_rules(&mut tester, &testing)?;
        let parts = tester.merged(&tested).into_iter().map(|(body, _)| body.clone()).collect_vec();
        let (share, most) = if engine.is_some() { ENGINE_TIME } else { CHOOSING_TIME };
        let (rules_kept, building) = (parts.len(), session.leaving(share, most));
        let space = RuleSpace::for_editing(self.bias, budget)?;
        let mut completer = Completer::new(self.bias, &space, parts, &building)?;
        let inherit = |card| Inheritance::new(card, self.bias, &mut completer);
        let start = (&session.state.card, peers.map(inherit).transpose()?.unwrap_or_default());
        let mut builder = Builder::new(&columns, start, (settings, &building))?;
        let stopped = session.build_card((&mut builder, &mut completer), &building)?;
        let work = Work {
            rules_kept,
            refinements_tested: session.state.card.refinements,
            held_back_positions: held_back.len(),
            ..Work::of(&session, (&tester, tested.len()), testing_stopped, stopped)
        };
        let rules =
            finish::scorecard(&columns, (&builder.model, settings.max_rules), &mut completer)?;
        let rules = rules.ok_or_else(|| work.found_nothing())?;
        engine.inspect(|_| (self.on_progress)(Progress::Scoring));
        self.measure((rules, work), (training, held_back), engine, session)
    }
}

impl Session<'_> {
    /// Improves the scorecard until patience or `budget` runs out, and says if it was the budget.
    /// However short the time, one step is taken.
    fn build_card(
        &mut self,
        (builder, completer): (&mut Builder, &mut Completer),
        budget: &Budget,
    ) -> Result<Option<StopReason>, LearnError> {
        let mut stopped = None;
        while self.state.card.failures_in_a_row() < self.settings.patience && stopped.is_none() {
            if builder.step(&mut self.state.card, completer)? {
                self.state
                    .card
                    .curve
                    .last()
                    .inspect(|it| (self.on_progress)(Progress::Improved(it)));
            }
            self.save_now_and_then()?;
            stopped = budget.expired();
        }
        self.save()?;
        Ok(stopped)
    }
}
