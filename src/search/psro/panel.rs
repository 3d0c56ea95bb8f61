//! The games by which strategies are compared.

use serde::{Deserialize, Serialize};

use super::Opponent;

/// One game to be played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fixture<P> {
    pub start: usize,
    pub variation: u32,
    pub group: Group,
    pub opponent: Opponent<P>,
}

/// Where a fixture's opponent comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    /// The population.
    Drawn,
    /// The cheap fixed opponents.
    Fixed,
    Costly,
}

impl Group {
    pub(super) const ALL: [Self; 3] = [Self::Drawn, Self::Fixed, Self::Costly];
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Panel<P> {
    fixtures: Vec<Fixture<P>>,
    /// What a costly game weighs, where a cheap one weighs 1.
    costly_weight: f64,
}

impl<P> Panel<P> {
    /// The costly games, if there are any, decide `costly_share` of a mean.
    pub(super) fn new(fixtures: Vec<Fixture<P>>, costly_share: f64) -> Self {
        let costly = fixtures.iter().filter(|it| it.group == Group::Costly).count();
        let cheap = (fixtures.len() - costly).max(1) as f64;
        let all_costly = (cheap * costly_share / (1.0 - costly_share)).max(f64::EPSILON);
        Self { fixtures, costly_weight: all_costly / costly.max(1) as f64 }
    }

    pub fn fixtures(&self) -> &[Fixture<P>] {
        &self.fixtures
    }

    pub(super) fn of(&self, group: Group) -> impl Iterator<Item = (usize, &Fixture<P>)> + Clone {
        self.fixtures.iter().enumerate().filter(move |(_, fixture)| fixture.group == group)
    }

    pub(super) fn weight(&self, index: usize) -> f64 {
        if self.fixtures[index].group == Group::Costly { self.costly_weight } else { 1.0 }
    }

    /// The cost of playing all of it.
    pub(super) fn cost(&self) -> u64 {
        self.fixtures.iter().map(|fixture| fixture.opponent.cost).sum()
    }
}
