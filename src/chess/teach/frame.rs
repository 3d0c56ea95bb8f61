//! One reading of an example, and how other positions fall short of it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::feature::{Cast, Feature, MAX_ROLES};
use super::scene::{After, Scene};
use crate::chess::rules::MoveSet;

/// Some of a frame's features. It has room for as many as a move set has for moves.
pub(super) type Features = MoveSet;
const MAX_FEATURES: usize = 256;

/// Further ways to fall short are so large that they say next to nothing.
const MAX_LOSSES: usize = 100;

/// All that is true of an example, as it stands or with one of its moves. A clause is a subset.
pub(super) struct Frame {
    pub features: Vec<Feature>,
    /// The role that moves, if the concept spans a move.
    pub mover: Option<usize>,
}

pub(super) fn is_subset(part: Features, whole: Features) -> bool {
    (part - whole).is_empty()
}

/// The smallest sets, at most `limit`, none of which contains another.
pub(super) fn minimal(sets: impl IntoIterator<Item = Features>, limit: usize) -> Vec<Features> {
    let mut kept = Vec::new();
    for set in sets.into_iter().sorted_by_cached_key(|set| set.len()) {
        if kept.len() < limit && !kept.iter().any(|smaller| is_subset(*smaller, set)) {
            kept.push(set);
        }
    }
    kept
}

impl Frame {
    pub fn new(mut features: Vec<Feature>, mover: Option<usize>) -> Self {
        features.truncate(MAX_FEATURES);
        Self { features, mover }
    }

    pub fn all(&self) -> Features {
        Features::all(self.features.len())
    }

    pub fn members(&self, set: Features) -> impl Iterator<Item = &Feature> {
        set.iter().map(|index| &self.features[index])
    }

    pub fn select(&self, set: Features, wanted: impl Fn(&Feature) -> bool) -> Features {
        set.iter().filter(|index| wanted(&self.features[*index])).collect()
    }

    /// The roles that `clause` speaks of: the mover, then in the order of its features.
    pub fn roles(&self, clause: Features) -> Vec<usize> {
        let mentioned = self.members(clause).flat_map(|feature| feature.roles.iter().copied());
        self.mover.into_iter().chain(mentioned).unique().collect()
    }

    /// How unlikely it is that a concept needs none of `set`, in nats.
    pub fn weight(&self, set: Features) -> f64 {
        self.members(set).map(|feature| -(1.0 - feature.prior).ln()).sum()
    }

    /// For the best ways to cast the roles in `scene`, the features of `clause` that are false.
    /// The clause covers the scene if the first is empty. No piece plays two roles. A way is given
    /// up as soon as what it has lost `is_too_much`.
    pub fn losses(
        &self,
        clause: Features,
        scene: &Scene,
        is_too_much: &dyn Fn(Features) -> bool,
    ) -> Vec<Features> {
        let roles = self.roles(clause);
        let mut due = vec![Vec::new(); roles.len()];
        for index in clause.iter() {
            let last = roles.iter().rposition(|role| self.features[index].roles.contains(role));
            due[last.expect("a feature has a role")].push(index);
        }
        let found = FxHashSet::default();
        let mut search = Casting { frame: self, scene, roles, due, is_too_much, found };
        let vacancies = search.roles.len().saturating_sub(scene.pieces.len());
        match self.mover {
            None => search.cast(None, 0, [None; MAX_ROLES], vacancies, Features::EMPTY),
            Some(_) => (scene.moves().iter()).for_each(|after| {
                search.cast(Some(after), 0, [None; MAX_ROLES], vacancies, Features::EMPTY)
            }),
        }
        minimal(search.found, MAX_LOSSES)
    }

    pub fn covers(&self, clause: Features, scene: &Scene) -> bool {
        !self.losses(clause, scene, &|lost| !lost.is_empty()).is_empty()
    }
}

struct Casting<'a> {
    frame: &'a Frame,
    scene: &'a Scene,
    roles: Vec<usize>,
    /// The features that can be tested once each role in turn is cast.
    due: Vec<Vec<usize>>,
    is_too_much: &'a dyn Fn(Features) -> bool,
    found: FxHashSet<Features>,
}

impl Casting<'_> {
    fn cast(
        &mut self,
        after: Option<&After>,
        depth: usize,
        mut cast: Cast,
        vacancies: usize,
        lost: Features,
    ) {
        let Some(&role) = self.roles.get(depth) else {
            self.found.insert(lost);
            return;
        };
        let (taken, mover) = (cast, after.filter(|_| depth == 0).map(|after| after.mover));
        let free = (0..self.scene.pieces.len()).map(Some).filter(|piece| !taken.contains(piece));
        for player in
            free.chain((vacancies > 0).then_some(None)).filter(|it| mover.is_none() || *it == mover)
        {
            cast[role] = player;
            let fails =
                |index: &usize| !self.frame.features[*index].holds(self.scene, after, &cast);
            let lost = lost | self.due[depth].iter().copied().filter(fails).collect();
            if !(self.is_too_much)(lost) {
                self.cast(after, depth + 1, cast, vacancies - usize::from(player.is_none()), lost);
            }
        }
    }
}
