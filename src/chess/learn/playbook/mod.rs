//! Builds an ordered list of rules.
//!
//! A change opens a [`place`] in the list, has the shared search find a rule for it ([`grow`]), and
//! then prunes and reorders the whole list ([`tidy`]). One linear model learns through all steps.

mod edits;
mod grow;
mod naming;
mod place;
mod tidy;

use rand::RngExt;
use serde::{Deserialize, Serialize};

pub(super) use self::grow::Grower;
pub(super) use self::naming::Layout;
pub(super) use self::tidy::Judge;
use super::LearnError;
use super::body::Body;
use crate::chess::measure::CurvePoint;
use crate::search::{Lanes, LinearModel};
use crate::seed::{self, Random};

/// The changes that are tried on one set of solvers. Only between steps can a search be saved.
const CHANGES_PER_STEP: usize = 8;

/// The clauses of a theme are begun afresh after this many steps in which they have not improved.
const STEPS_BEFORE_RESTART: u64 = 5;

/// Rules in order: the first that applies decides.
pub(super) type List = Vec<Body>;

/// The whole state of the search. Each step is seeded by its number, so a saved one goes on alike.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct ListSearch {
    pub steps: u64,
    /// Rules that clingo proposed.
    #[serde(default)]
    pub proposed: u64,
    /// Other rules that were scored: shorter forms of the list's, and those of `ilp` at each place.
    pub refinements: u64,
    #[serde(default)]
    model: LinearModel,
    current: List,
    /// The best list since the last restart, and the step that found it.
    #[serde(default)]
    local_best: Option<(List, u64)>,
    /// Each list that was the best so far.
    pub improvements: Vec<(CurvePoint, List)>,
}

impl ListSearch {
    pub fn best(&self) -> &[Body] {
        self.improvements.last().map_or(&[], |(_, list)| list)
    }

    pub fn failures_in_a_row(&self) -> u64 {
        self.steps - self.improvements.last().map_or(0, |(point, _)| point.step)
    }

    /// Tries some changes, at least one, and shows each list that is the best so far to `on_best`.
    pub fn step(
        &mut self,
        (grower, judge): (&Grower, &Judge),
        seed: u64,
        on_best: impl Fn(&CurvePoint),
    ) -> Result<(), LearnError> {
        let (lanes, random) = (&mut grower.new_lanes(), &mut seed::stream(seed, &[self.steps]));
        self.steps += 1;
        let is_stuck = |(_, found): &mut (List, u64)| self.steps - *found > STEPS_BEFORE_RESTART;
        if let Some((local, _)) =
            self.local_best.take_if(|it| judge.layout.theme.is_some() && is_stuck(it))
        {
            // Before it is left, it may have a clause for the best list.
            let merged = judge.prune([self.best(), &local].concat(), &[], &mut self.refinements);
            self.current =
                if self.record(&merged, (grower, judge), &on_best) { merged } else { List::new() };
        }
        for _ in 0..CHANGES_PER_STEP {
            if self.change((grower, judge), lanes, random)? {
                self.record(&self.current.clone(), (grower, judge), &on_best);
            }
            if grower.stop_reason(self).is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Says whether the current list has changed.
    fn change(
        &mut self,
        (grower, judge): (&Grower, &Judge),
        lanes: &mut Lanes,
        random: &mut Random,
    ) -> Result<bool, LearnError> {
        let mut list = self.current.clone();
        // Regrowing two rules at once gets past lists that no single change improves.
        let changes = if random.random_bool(0.25) { 2 } else { 1 };
        let openings: Vec<_> = (0..changes).map(|_| open_a_place(&mut list, random)).collect();
        for (place, start) in openings {
            let place = place.min(list.len());
            if let Some(rule) =
                grower.grow((self, lanes), (judge, (&list, place)), start, random)?
            {
                list.insert(place, rule);
            }
        }
        let (local, _) = self.local_best.get_or_insert_with(|| (self.current.clone(), self.steps));
        let best = judge.objective(local);
        let list = judge.prune(list, &self.current, &mut self.refinements);
        // Lists a little worse than the best are walked through too.
        let bar = best + 2.0 * judge.literal_cost * random.random::<f64>();
        if list == self.current || judge.objective(&list) >= bar {
            return Ok(false);
        }
        self.current = judge.tidy(list, &mut self.refinements);
        if judge.is_better(&self.current, local) {
            self.local_best = Some((self.current.clone(), self.steps));
        }
        Ok(true)
    }

    /// Says whether `list` is the best so far.
    fn record(
        &mut self,
        list: &List,
        (grower, judge): (&Grower, &Judge),
        on_best: impl Fn(&CurvePoint),
    ) -> bool {
        let improves = judge.is_better(list, self.best());
        if improves {
            let point = CurvePoint {
                seconds: grower.budget.elapsed().as_secs_f64(),
                step: self.steps,
                rules: list.len(),
                literals: judge.size(list),
                cost: judge.cost(list) / judge.table.rows.len() as f64,
            };
            on_best(&point);
            self.improvements.push((point, list.clone()));
        }
        improves
    }
}

/// Chooses where a rule will be grown and from what: from nothing, or from a part of a rule that it
/// replaces or precedes.
fn open_a_place(list: &mut List, random: &mut Random) -> (usize, Body) {
    if list.is_empty() || random.random_bool(0.3) {
        return (random.random_range(0..=list.len()), Body::default());
    }
    let place = random.random_range(0..list.len());
    let start = list[place].retaining(|_| random.random_bool(0.6));
    if random.random_bool(0.7) {
        list.remove(place);
    }
    (place, start)
}
