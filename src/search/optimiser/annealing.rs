//! Simulated annealing: one chain, with Metropolis's rule.

use super::{Elite, Optimiser, Origin};
use crate::search::{Scored, Settings};
use crate::seed::Random;
use crate::solver::Term;

pub struct Annealing<'a>(pub &'a Settings);

impl<D> Optimiser<D> for Annealing<'_> {
    fn ask(&self, archive: &[Elite<D>], _: &mut Random) -> Option<usize> {
        archive.len().checked_sub(1)
    }

    fn bar(&self, archive: &[Elite<D>], origin: Origin, _: &[Term]) -> f64 {
        let Settings { temperature, cooling_rounds, .. } = *self.0;
        let cooled = (origin.round % cooling_rounds) as f64 / cooling_rounds as f64;
        let allowance = origin.parent.map_or(0.0, |_| temperature * 0.1_f64.powf(cooled));
        archive.first().map_or(f64::MIN, |state| state.scored.score + allowance * origin.luck.ln())
    }

    fn tell(&self, archive: &mut Vec<Elite<D>>, completed: Vec<(Origin, Scored<D>)>) {
        let is_accepted =
            |(origin, it): &(_, Scored<D>)| it.score >= self.bar(archive, *origin, &[]);
        if let Some((_, best)) = completed.into_iter().rfind(is_accepted) {
            *archive = vec![best.into()];
        }
    }
}
