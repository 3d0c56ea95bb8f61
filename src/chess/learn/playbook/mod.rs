//! Builds an ordered list of rules by local search.
//!
//! A step grows one rule for one place in the list, on the examples that reach that place
//! ([`grow`]), and then prunes and reorders the whole list ([`tidy`]).

mod grow;
mod naming;
mod tidy;

use rand::Rng;
use serde::{Deserialize, Serialize};

pub(super) use self::grow::Grower;
pub(super) use self::naming::Layout;
pub(super) use self::tidy::Judge;
use super::body::Body;
use crate::chess::measure::CurvePoint;
use crate::seed::{self, Random};

/// Rules in order: the first that applies decides.
pub(super) type List = Vec<Body>;

/// The whole state of the search. Each step is seeded by its number, so a saved one goes on alike.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct ListSearch {
    pub steps: u64,
    /// Rules that were scored while growing.
    pub refinements: u64,
    current: List,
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

    /// Tries one change, and says whether it gave the best list so far.
    pub fn step(&mut self, grower: &mut Grower, judge: &Judge, seed: u64, seconds: f64) -> bool {
        let random = &mut seed::stream(seed, &[self.steps]);
        self.steps += 1;
        let mut list = self.current.clone();
        // Regrowing two rules at once gets past lists that no single change improves.
        let changes = if random.random_bool(0.25) { 2 } else { 1 };
        let openings: Vec<_> = (0..changes).map(|_| open_a_place(&mut list, random)).collect();
        for (place, start) in openings {
            let place = place.min(list.len());
            if let Some(rule) =
                grower.grow(judge, &list, place, start, random, &mut self.refinements)
            {
                list.insert(place, rule);
            }
        }
        let list = judge.tidy(list);
        let (objective, best) = (judge.objective(&list), judge.objective(self.best()));
        // Lists a little worse than the best are walked through too.
        if objective < best + 2.0 * judge.literal_cost * random.random::<f64>() {
            self.current.clone_from(&list);
        }
        let improves = objective < best - judge.literal_cost / 10.0;
        if improves {
            let cost = judge.cost(&list) / judge.table.rows.len() as f64;
            let point = CurvePoint {
                seconds,
                step: self.steps,
                rules: list.len(),
                literals: judge.size(&list),
                cost,
            };
            self.improvements.push((point, list));
        }
        improves
    }
}

/// Chooses where a rule will be grown and from what: from nothing, or from a part of a rule that it
/// replaces or precedes.
fn open_a_place(list: &mut List, random: &mut Random) -> (usize, Body) {
    if list.is_empty() || random.random_bool(0.4) {
        return (random.random_range(0..=list.len()), Body::default());
    }
    let place = random.random_range(0..list.len());
    let start = list[place].retaining(|_| random.random_bool(0.6));
    if random.random_bool(0.7) {
        list.remove(place);
    }
    (place, start)
}
