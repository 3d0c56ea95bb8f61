//! What a game tells the search.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{SearchError, Space};
use crate::seed::Random;
use crate::solver::Term;

/// An answer set: the arguments of its `choice/1`, `feature/1` and `niche/1` atoms, sorted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub choices: Vec<Term>,
    pub features: Vec<Term>,
    pub niche: Vec<Term>,
}

/// A strategy with holes, for clingo to complete. The terms are arguments of `choice/1`.
#[derive(Debug, Clone, Default)]
pub struct Sketch {
    /// Choices that must be made. They bound the distance from the parent.
    pub require: Vec<Term>,
    /// Choices that must not be made.
    pub forbid: Vec<Term>,
    /// Choices to try first, in order. After them the solver tries all the others at random.
    pub prefer: Vec<Term>,
}

impl Sketch {
    /// The same wishes, of which the solver may drop any that it cannot meet.
    pub fn only_preferred(self) -> Self {
        Self { prefer: [self.require, self.prefer].concat(), ..Self::default() }
    }
}

/// A candidate whose evaluation was completed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scored<D> {
    pub candidate: Candidate,
    pub score: f64,
    pub detail: D,
}

/// A candidate to evaluate.
pub struct Trial<'a, D> {
    pub candidate: &'a Candidate,
    /// The strategy that it is an edit of.
    pub parent: Option<&'a Scored<D>>,
    /// The best strategy so far.
    pub best: Option<&'a Scored<D>>,
    /// The score that it needs in a given niche to be of any use. A costly evaluation may stop
    /// once it is clear that it falls short.
    pub bar: &'a (dyn Fn(&[Term]) -> f64 + Sync),
    /// For any randomness in the evaluation.
    pub seed: u64,
}

#[derive(Debug, Clone)]
pub struct Evaluation<D> {
    /// Performance times interpretability. Higher is better.
    pub score: f64,
    /// `None` if the evaluation stopped early: `score` is then an estimate, which only the linear
    /// model learns from.
    pub detail: Option<D>,
    /// `false` if the score says nothing about the candidate's features, as when the time ran
    /// out. The linear model then skips it.
    pub is_informative: bool,
    /// How much of the count budget it used.
    pub cost: u64,
    /// If not empty, no later candidate makes all of these choices.
    pub rule_out: Vec<Term>,
}

impl<D> Evaluation<D> {
    /// A completed evaluation that costs 1.
    pub fn new(score: f64, detail: D) -> Self {
        Self { score, detail: Some(detail), is_informative: true, cost: 1, rule_out: Vec::new() }
    }
}

/// A strategy space with a measure.
pub trait Problem: Sync {
    /// What the game wants to remember about an evaluated strategy.
    type Detail: Clone + Send + Sync;
    type Error: From<SearchError> + Send;

    fn space(&self) -> &Space;

    /// Called from many threads at once.
    fn evaluate(
        &self,
        trial: &Trial<Self::Detail>,
    ) -> Result<Evaluation<Self::Detail>, Self::Error>;

    /// The most that one evaluation can cost, so that a count budget is never overdrawn.
    fn highest_cost(&self) -> u64 {
        1
    }

    /// The niche that an evaluated candidate really fills. By default, the one that clingo derived.
    fn niche(&self, candidate: &Candidate, _detail: &Self::Detail) -> Vec<Term> {
        candidate.niche.clone()
    }

    /// Whether two strategies behave so alike that only the better is worth keeping.
    fn are_alike(&self, _first: &Self::Detail, _second: &Self::Detail) -> bool {
        false
    }

    /// A random starting point. By default the solver chooses everything.
    fn blank(&self, _random: &mut Random) -> Sketch {
        Sketch::default()
    }

    /// A random edit of `parent`, which may borrow from `donor`, another good strategy.
    /// By default one to three choices are left open.
    fn edit(
        &self,
        parent: &Scored<Self::Detail>,
        _donor: &Scored<Self::Detail>,
        random: &mut Random,
    ) -> Sketch {
        let choices = &parent.candidate.choices;
        let kept = choices.len().saturating_sub(random.random_range(1..=3));
        let require = choices.sample(random, kept).copied().collect();
        Sketch { require, ..Sketch::default() }
    }
}
