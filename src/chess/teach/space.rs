//! The clauses of one frame that fit the answers so far.

use std::rc::Rc;

use itertools::Itertools;
use rand::RngExt;

use super::feature::Feature;
use super::frame::{Features, Frame, is_subset, minimal};
use super::scene::Scene;
use crate::seed::Random;

const MAX_NEEDS: usize = 400;
/// In nats, like a feature's cost: the price of spanning a move, and of an example set aside.
const MOVE_COST: f64 = 3.0;
const ASIDE_COST: f64 = 6.0;

/// Every subset of `specific` that has a feature from each of `needs`.
#[derive(Clone)]
pub(super) struct Space {
    pub frame: Rc<Frame>,
    /// The least general generalisation of the positive examples.
    pub specific: Features,
    /// The ways in which the other examples fall short of it.
    pub needs: Vec<Features>,
    /// The positive examples left for another clause.
    pub aside: Vec<usize>,
    /// A likeliest clause of the space, and how unlikely that is.
    pub simplest: Features,
    pub cost: f64,
}

impl Space {
    pub fn new(frame: Rc<Frame>) -> Self {
        let (specific, simplest) = (frame.all(), Features::EMPTY);
        Self { frame, specific, needs: Vec::new(), aside: Vec::new(), simplest, cost: 0.0 }
            .with_needs([])
    }

    fn with_needs(mut self, more: impl IntoIterator<Item = Features>) -> Self {
        let needs = self.needs.iter().copied().chain(more).map(|need| need & self.specific);
        self.needs = minimal(needs, MAX_NEEDS);
        self.simplest = self.cheap_clause();
        let features: f64 = self.simplest.iter().map(|index| self.feature_cost(index)).sum();
        self.cost = features
            + self.frame.mover.map_or(0.0, |_| MOVE_COST)
            + ASIDE_COST * self.aside.len() as f64;
        self
    }

    fn feature_cost(&self, index: usize) -> f64 {
        -self.frame.features[index].prior.ln()
    }

    /// Meets the needs greedily, then drops what the rest makes unnecessary.
    fn cheap_clause(&self) -> Features {
        let mut clause = Features::EMPTY;
        loop {
            let mut help = vec![0.0; self.frame.features.len()];
            for need in self.needs.iter().filter(|need| (**need & clause).is_empty()) {
                need.iter().for_each(|index| help[index] += 1.0 / need.len() as f64);
            }
            let worth = |index: &usize| help[*index] / self.feature_cost(*index);
            let useful = self.specific.iter().filter(|index| help[*index] > 0.0);
            let Some(best) = useful.min_by(|a, b| worth(b).total_cmp(&worth(a))) else { break };
            clause.insert(best);
        }
        clause.iter().collect_vec().into_iter().rev().fold(clause, |clause, index| {
            let shorter = clause - Features::single(index);
            if self.meets_needs(shorter) { shorter } else { clause }
        })
    }

    fn meets_needs(&self, clause: Features) -> bool {
        self.needs.iter().all(|need| !(*need & clause).is_empty())
    }

    /// The ways in which `scene` falls short that some clause of the space tolerates.
    pub fn losses(&self, scene: &Scene) -> Vec<Features> {
        self.frame.losses(self.specific, scene, &|lost| !self.tolerates(lost))
    }

    /// Whether some clause of the space does without all of `lost`.
    pub fn tolerates(&self, lost: Features) -> bool {
        !self.needs.iter().any(|need| is_subset(*need, lost))
    }

    /// Whether its clauses disagree about a scene with these losses.
    pub fn is_undecided(&self, losses: &[Features]) -> bool {
        !losses.contains(&Features::EMPTY) && losses.iter().any(|lost| self.tolerates(*lost))
    }

    /// The clauses that do not cover `scene`; `None` if all do.
    pub fn excluding(&self, scene: &Scene) -> Option<Self> {
        let losses = self.losses(scene);
        (!losses.contains(&Features::EMPTY)).then(|| self.clone().with_needs(losses))
    }

    /// The space with the positive example `number` left for another clause.
    pub fn setting_aside(&self, number: usize, scene: &Scene) -> Self {
        let mut space = self.clone();
        space.aside.push(number);
        space.excluding(scene).unwrap_or_else(|| self.clone())
    }

    /// The `losses` by what they give up, the least first.
    pub fn concessions(&self, losses: Vec<Features>) -> impl Iterator<Item = Features> {
        losses.into_iter().sorted_by(|a, b| self.frame.weight(*a).total_cmp(&self.frame.weight(*b)))
    }

    pub fn without(&self, lost: Features) -> Self {
        Self { specific: self.specific - lost, ..self.clone() }.with_needs([])
    }

    /// The paper's rule: a piece that no feature literal mentions leaves the clause.
    pub fn without_bystanders(self) -> Self {
        let linked = self.frame.roles(self.frame.select(self.specific, Feature::is_link));
        let lost = self
            .frame
            .select(self.specific, |it| it.roles.iter().any(|role| !linked.contains(role)));
        if linked.is_empty() || !self.tolerates(lost) { self } else { self.without(lost) }
    }

    /// The best guess while questions remain: the simplest clause, and the links still standing.
    pub fn likely(&self) -> Features {
        self.simplest | self.frame.select(self.specific, Feature::is_link)
    }

    /// Clauses drawn by their chance of being the concept, by Gibbs sampling.
    pub fn samples(&self, random: &mut Random) -> impl Iterator<Item = Features> {
        let redraw = |clause: Features, index: usize, random: &mut Random| {
            let without = clause - Features::single(index);
            let stays = random.random_bool(self.frame.features[index].prior)
                || (clause != without && !self.meets_needs(without));
            if stays { clause | Features::single(index) } else { without }
        };
        std::iter::successors(Some(self.simplest), move |clause| {
            Some(self.specific.iter().fold(*clause, |clause, index| redraw(clause, index, random)))
        })
    }
}
