//! The games by which strategies are compared in one iteration.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Opponent, Settings};

/// One game to be played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fixture<P> {
    pub opponent: Opponent<P>,
    pub start: usize,
    pub variation: u32,
}

/// The parts of a panel, each with a share of the fitness.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Drawn,
    Fixed,
    Costly,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Drawn, Self::Fixed, Self::Costly];
}

/// Games against the fixed opponents, which stay, and then games drawn from the population.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Panel<P> {
    fixtures: Vec<Fixture<P>>,
    /// How many of the fixtures are against fixed opponents.
    fixed: usize,
    /// For each fixed game, 1 and how often it has been emphasised.
    emphasis: Vec<f64>,
    /// Of each fixture; they sum to 1.
    weights: Vec<f64>,
    /// Whether the cheap fixed games move on to their next variation with each draw.
    rotates: bool,
    /// Counts the draws, so that a scorecard knows whether its drawn games still hold.
    draw: u64,
}

impl<P: PartialEq> Panel<P> {
    pub(super) fn empty(rotates: bool) -> Self {
        Self {
            fixtures: Vec::new(),
            fixed: 0,
            emphasis: Vec::new(),
            weights: Vec::new(),
            rotates,
            draw: 0,
        }
    }

    pub fn fixtures(&self) -> &[Fixture<P>] {
        &self.fixtures
    }

    pub(super) fn fixed(&self) -> &[Fixture<P>] {
        &self.fixtures[..self.fixed]
    }

    pub(super) fn weight(&self, index: usize) -> f64 {
        self.weights[index]
    }

    pub(super) fn draw(&self) -> u64 {
        self.draw
    }

    /// Whether a result of the fixture at `index` holds after the next draw.
    pub(super) fn outlasts_draw(&self, index: usize) -> bool {
        index < self.fixed && (!self.rotates || self.fixtures[index].opponent.is_costly)
    }

    pub(super) fn group(&self, index: usize) -> Group {
        match self.fixtures[index].opponent.is_costly {
            true => Group::Costly,
            false if index < self.fixed => Group::Fixed,
            false => Group::Drawn,
        }
    }

    /// From the next draw on, the cheap fixed games that were not won weigh more within their share.
    pub(super) fn emphasise(&mut self, is_won: impl Fn(usize) -> bool) {
        for index in 0..self.fixed {
            self.emphasis[index] += f64::from(self.group(index) == Group::Fixed && !is_won(index));
        }
    }

    /// Adds the `fixed` games, and puts `drawn` in place of the games drawn before.
    pub(super) fn renew(
        &mut self,
        fixed: Vec<Fixture<P>>,
        drawn: Vec<Fixture<P>>,
        settings: &Settings,
    ) {
        self.fixtures.truncate(self.fixed);
        for index in 0..self.fixed {
            self.fixtures[index].variation += u32::from(!self.outlasts_draw(index));
        }
        self.fixed += fixed.len();
        self.fixtures.extend(fixed);
        self.emphasis.resize(self.fixed, 1.0);
        self.draw += 1;
        self.extend(drawn, settings);
    }

    /// Adds drawn games.
    pub(super) fn extend(&mut self, drawn: Vec<Fixture<P>>, settings: &Settings) {
        self.fixtures.extend(drawn);
        // The variations of one fixed game share its weight.
        let parts = self.fixtures.iter().enumerate().map(|(index, it)| {
            let is_twin =
                |other: &&Fixture<P>| other.start == it.start && other.opponent == it.opponent;
            if index < self.fixed {
                self.emphasis[index] / self.fixed().iter().filter(is_twin).count() as f64
            } else {
                1.0
            }
        });
        let parts = parts.enumerate().map(|(index, part)| (self.group(index), part)).collect_vec();
        let cheap = 1.0 - settings.costly_share;
        let shares = [
            cheap * (1.0 - settings.fixed_share),
            cheap * settings.fixed_share,
            settings.costly_share,
        ];
        let sizes = Group::ALL
            .map(|group| parts.iter().filter(|it| it.0 == group).map(|it| it.1).sum::<f64>());
        let weights = parts.iter().map(|(group, part)| {
            shares[*group as usize].max(f64::EPSILON) * part / sizes[*group as usize]
        });
        let total: f64 = weights.clone().sum();
        self.weights = weights.map(|weight| weight / total).collect();
    }
}
