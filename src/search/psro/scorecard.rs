//! A strategy's results on a panel.

use serde::{Deserialize, Serialize};

use super::{Group, Panel, Parts, Payoff};

/// A random opponent's games count as if this many more had been lost, so that luck does not lead.
const DOUBT: f64 = 0.25;

/// The games of one fixture.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Cell {
    pub games: u32,
    /// Points and reward are summed, and the used parts joined.
    pub total: Payoff,
}

impl Cell {
    pub fn add(&mut self, game: Payoff) {
        let Payoff { points, reward, used, .. } = self.total;
        self.games += 1;
        self.total = Payoff {
            points: points + game.points,
            reward: reward + game.reward,
            used: used | game.used,
            ..game
        };
    }

    pub fn is_won(&self) -> bool {
        self.games > 0 && self.total.points >= self.games as f32
    }
}

/// What a mean is taken of.
#[derive(Debug, Clone, Copy)]
pub(super) enum Measure {
    Points,
    Reward,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scorecard<P> {
    pub player: P,
    /// One for each fixture of the panel.
    pub(super) cells: Vec<Cell>,
}

impl<P: Clone + PartialEq> Scorecard<P> {
    /// With no game played yet.
    pub fn new(player: P, panel: &Panel<P>) -> Self {
        Self { player, cells: vec![Cell::default(); panel.fixtures().len()] }
    }

    /// For a panel that has grown at its end.
    pub(super) fn extend_to(&mut self, panel: &Panel<P>) {
        self.cells.resize(panel.fixtures().len(), Cell::default());
    }

    /// A card for the panel `to`, with the results of the fixtures that it shares with `from`.
    pub(super) fn carried(&self, from: &Panel<P>, to: &Panel<P>) -> Self {
        let known = || from.fixtures().iter().zip(&self.cells);
        let cell = |fixture| known().find(|(it, _)| *it == fixture).map(|(_, cell)| *cell);
        let cells = to.fixtures().iter().map(|it| cell(it).unwrap_or_default()).collect();
        Self { player: self.player.clone(), cells }
    }

    /// The mean of one fixture's games, less the doubt about a random opponent.
    pub(super) fn value(&self, panel: &Panel<P>, index: usize, measure: Measure) -> f64 {
        let Cell { games, total } = self.cells[index];
        let sum = match measure {
            Measure::Points => total.points,
            Measure::Reward => total.reward,
        };
        let doubt = if panel.fixtures()[index].opponent.is_random { DOUBT } else { 0.0 };
        f64::from(sum) / (f64::from(games.max(1)) + doubt)
    }

    /// The weighted mean of `value` over the played fixtures of `groups`.
    fn mean(
        &self,
        panel: &Panel<P>,
        groups: &[Group],
        value: impl Fn(usize) -> f64,
    ) -> Option<f64> {
        let counts =
            |at: &usize| self.cells[*at].games > 0 && groups.contains(&panel.fixtures()[*at].group);
        let (weight, sum) = (0..self.cells.len()).filter(counts).fold((0.0, 0.0), |all, at| {
            (all.0 + panel.weight(at), all.1 + panel.weight(at) * value(at))
        });
        (weight > 0.0).then(|| sum / weight)
    }

    /// `None` if it has played no game of `group`.
    pub(super) fn mean_in(&self, panel: &Panel<P>, group: Group, measure: Measure) -> Option<f64> {
        self.mean(panel, &[group], |at| self.value(panel, at, measure))
    }

    pub(super) fn mean_reward(&self, panel: &Panel<P>) -> f64 {
        self.mean(panel, &Group::ALL, |at| self.value(panel, at, Measure::Reward)).unwrap_or(0.0)
    }

    /// Over the games of `panel` that it has played. A draw counts half.
    pub fn win_rate(&self, panel: &Panel<P>) -> f64 {
        let points =
            |at: usize| f64::from(self.cells[at].total.points) / f64::from(self.cells[at].games);
        self.mean(panel, &Group::ALL, points).unwrap_or(0.0)
    }

    /// The product of its win rates in the groups of `panel`, so that it can give up none of them.
    pub(super) fn all_round_win_rate(&self, panel: &Panel<P>) -> f64 {
        let rates =
            Group::ALL.into_iter().filter_map(|it| self.mean_in(panel, it, Measure::Points));
        rates.map(|rate| rate.max(0.01)).product()
    }

    pub fn is_complete(&self) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| cell.games > 0)
    }

    /// The parts that acted in any game.
    pub fn used(&self) -> Parts {
        self.cells.iter().fold(0, |all, cell| all | cell.total.used)
    }
}
