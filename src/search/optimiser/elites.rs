//! MAP-Elites with aging: the best few of each niche are parents, and each child lowers its
//! parent's standing, so that the search leaves a dead end.

use std::collections::HashSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Elite, Optimiser, Origin};
use crate::search::{Scored, Settings};
use crate::seed::Random;
use crate::solver::Term;

pub struct Elites<'a, F> {
    pub settings: &'a Settings,
    pub are_alike: F,
}

impl<F> Elites<'_, F> {
    fn standing<D>(&self, elite: &Elite<D>) -> f64 {
        elite.scored.score - self.settings.aging * f64::from(elite.children)
    }

    /// The weakest elite of `niche`, or `None` while that has room.
    fn to_replace<D>(&self, archive: &[Elite<D>], niche: &[Term]) -> Option<usize> {
        let rivals = || archive.iter().positions(|elite| elite.scored.candidate.niche == niche);
        let weakest = rivals()
            .min_by(|a, b| self.standing(&archive[*a]).total_cmp(&self.standing(&archive[*b])));
        weakest.filter(|_| rivals().count() >= self.settings.elites_per_niche)
    }
}

impl<D, F: Fn(&D, &D) -> bool + Sync> Optimiser<D> for Elites<'_, F> {
    fn is_steered(&self) -> bool {
        self.settings.use_model
    }

    /// By rank, so that a niche far behind still gets the edits that it needs to catch up.
    fn ask(&self, archive: &[Elite<D>], random: &mut Random) -> Option<usize> {
        if random.random_bool(self.settings.blank_share) {
            return None;
        }
        let standing = |index: &usize| self.standing(&archive[*index]);
        let best_first = (0..archive.len()).sorted_by(|a, b| standing(b).total_cmp(&standing(a)));
        let odds = |(rank, _): &(usize, usize)| (*rank as f64 + 1.0).powf(-self.settings.selection);
        best_first.enumerate().collect_vec().choose_weighted(random, odds).ok().map(|(_, at)| *at)
    }

    fn bar(&self, archive: &[Elite<D>], origin: Origin, niche: &[Term]) -> f64 {
        let to_enter =
            self.to_replace(archive, niche).map_or(f64::MIN, |at| self.standing(&archive[at]));
        match origin.parent.map(|at| &archive[at]) {
            None => to_enter,
            Some(parent) if parent.scored.candidate.niche == niche => {
                self.standing(parent).max(parent.scored.score - self.settings.drift)
            }
            Some(parent) => to_enter.max(self.standing(parent) - self.settings.leap),
        }
    }

    fn tell(&self, archive: &mut Vec<Elite<D>>, completed: Vec<(Origin, Scored<D>)>) {
        for (_, scored) in completed {
            let is_twin = |elite: &Elite<D>| (self.are_alike)(&elite.scored.detail, &scored.detail);
            match (
                archive.iter().position(is_twin),
                self.to_replace(archive, &scored.candidate.niche),
            ) {
                // It inherits its twin's age, or a dead end would be fresh again.
                (Some(twin), _) if scored.score > archive[twin].scored.score => {
                    archive[twin].scored = scored;
                }
                (None, Some(weakest)) if scored.score > self.standing(&archive[weakest]) => {
                    archive[weakest] = scored.into();
                }
                (None, None) => archive.push(scored.into()),
                _ => {}
            }
        }
        if archive.len() > self.settings.parents {
            archive.sort_by(|a, b| self.standing(b).total_cmp(&self.standing(a)));
            // No niche keeps a second elite while another loses its only one.
            let mut met = HashSet::new();
            archive.sort_by_cached_key(|elite| !met.insert(elite.scored.candidate.niche.clone()));
            archive.truncate(self.settings.parents);
        }
    }
}
