//! Optimisers: which strategy is edited next, and which children are kept. The loop owns solving
//! and evaluation, and reaches them through ask and tell.

mod annealing;
mod elites;

use serde::{Deserialize, Serialize};

use self::annealing::Annealing;
use self::elites::Elites;
use super::{Method, Scored, Settings};
use crate::seed::Random;
use crate::solver::Term;

/// A strategy in the archive, which is all the state that an optimiser has.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Elite<D> {
    pub scored: Scored<D>,
    /// How many edits of it have been evaluated.
    pub children: u32,
}

impl<D> From<Scored<D>> for Elite<D> {
    fn from(scored: Scored<D>) -> Self {
        Self { scored, children: 0 }
    }
}

/// Where a candidate comes from.
#[derive(Debug, Clone, Copy)]
pub struct Origin {
    /// An index into the archive; `None` for a candidate made from nothing.
    pub parent: Option<usize>,
    pub round: u64,
    /// Uniform between 0 and 1. Drawing it before the evaluation lets a race stop against it.
    pub luck: f64,
}

pub trait Optimiser<D>: Sync {
    /// Whether the linear model steers the solver.
    fn is_steered(&self) -> bool {
        false
    }

    /// The strategy to edit, or `None` to start from nothing.
    fn ask(&self, archive: &[Elite<D>], random: &mut Random) -> Option<usize>;

    /// The score below which a candidate in `niche` is of no use.
    fn bar(&self, archive: &[Elite<D>], origin: Origin, niche: &[Term]) -> f64;

    /// Takes a round's completed candidates, the best last. Indices hold until this is called.
    fn tell(&self, archive: &mut Vec<Elite<D>>, completed: Vec<(Origin, Scored<D>)>);
}

/// Independent strategies. It keeps the best, for others to be compared with.
struct RandomSearch;

impl<D> Optimiser<D> for RandomSearch {
    fn ask(&self, _: &[Elite<D>], _: &mut Random) -> Option<usize> {
        None
    }

    fn bar(&self, archive: &[Elite<D>], _: Origin, _: &[Term]) -> f64 {
        archive.first().map_or(f64::MIN, |best| best.scored.score)
    }

    fn tell(&self, archive: &mut Vec<Elite<D>>, mut completed: Vec<(Origin, Scored<D>)>) {
        if let Some((_, best)) = completed.pop_if(|(at, it)| it.score > self.bar(archive, *at, &[]))
        {
            *archive = vec![best.into()];
        }
    }
}

impl Settings {
    /// `are_alike` says whether two strategies behave so alike that only the better is worth keeping.
    pub(super) fn optimiser<'a, D>(
        &'a self,
        are_alike: impl Fn(&D, &D) -> bool + Sync + 'a,
    ) -> Box<dyn Optimiser<D> + 'a> {
        match self.method {
            Method::Asp => Box::new(Elites { settings: self, are_alike }),
            Method::Anneal => Box::new(Annealing(self)),
            Method::Random => Box::new(RandomSearch),
        }
    }
}
