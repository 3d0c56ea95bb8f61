//! A strategy's results on a panel.

use serde::{Deserialize, Serialize};

use super::panel::Group;
use super::{Panel, Parts, Payoff};

/// A random opponent's games count as if this many more had been lost, so that luck does not lead.
const DOUBT: f64 = 0.25;
/// A part usually acts if it does in one game in this many.
const USUAL: usize = 3;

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

    fn mean(&self, sum: f32, is_random: bool) -> f64 {
        f64::from(sum) / (f64::from(self.games.max(1)) + if is_random { DOUBT } else { 0.0 })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scorecard<P> {
    pub player: P,
    /// One for each fixture of the panel.
    pub(super) cells: Vec<Cell>,
    /// How many of them are against fixed opponents.
    fixed: usize,
    /// The panel's draw that the others belong to.
    draw: u64,
}

impl<P: PartialEq> Scorecard<P> {
    pub fn new(player: P) -> Self {
        Self { player, cells: Vec::new(), fixed: 0, draw: 0 }
    }

    /// Forgets the games that were drawn, to take less room.
    pub(super) fn keep_fixed(&mut self) {
        self.cells.truncate(self.fixed);
    }

    /// Keeps the results that hold on `panel`, and has an empty cell for each other fixture.
    pub(super) fn align(&mut self, panel: &Panel<P>) {
        if self.draw != panel.draw() {
            self.keep_fixed();
            let stale =
                self.cells.iter_mut().enumerate().filter(|(at, _)| !panel.outlasts_draw(*at));
            stale.for_each(|(_, cell)| *cell = Cell::default());
        }
        (self.fixed, self.draw) = (panel.fixed().len(), panel.draw());
        self.cells.resize(panel.fixtures().len(), Cell::default());
    }

    pub(super) fn reward(&self, panel: &Panel<P>, index: usize) -> f64 {
        let cell = &self.cells[index];
        cell.mean(cell.total.reward, panel.fixtures()[index].opponent.is_random)
    }

    pub(super) fn mean_reward(&self, panel: &Panel<P>) -> f64 {
        (0..self.cells.len()).map(|at| panel.weight(at) * self.reward(panel, at)).sum()
    }

    /// The weighted mean of `value` over the fixtures that it gives one.
    fn mean(&self, panel: &Panel<P>, value: impl Fn(usize, &Cell) -> Option<f64>) -> Option<f64> {
        let cells = self.cells.iter().enumerate();
        let values = cells.filter_map(|(at, cell)| Some((panel.weight(at), value(at, cell)?)));
        let (weight, sum) =
            values.fold((0.0, 0.0), |all, (weight, it)| (all.0 + weight, all.1 + weight * it));
        (weight > 0.0).then(|| sum / weight)
    }

    /// Over the games of `panel` that it has played. A draw counts half.
    pub fn win_rate(&self, panel: &Panel<P>) -> f64 {
        let points = |_, cell: &Cell| (cell.games > 0).then(|| cell.mean(cell.total.points, false));
        self.mean(panel, points).unwrap_or(0.0)
    }

    /// The product of its win rates in the parts of `panel`, so that it can give up none of them.
    pub(super) fn all_round_win_rate(&self, panel: &Panel<P>) -> f64 {
        let in_group = |group| {
            self.mean(panel, |at, cell| {
                let is_random = panel.fixtures()[at].opponent.is_random;
                (panel.group(at) == group).then(|| cell.mean(cell.total.points, is_random))
            })
        };
        Group::ALL.into_iter().filter_map(in_group).map(|rate| rate.max(0.01)).product()
    }

    pub fn is_complete(&self) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| cell.games > 0)
    }

    /// The parts that acted in any game.
    pub fn used(&self) -> Parts {
        self.cells.iter().fold(0, |all, cell| all | cell.total.used)
    }

    pub(super) fn usually_used(&self) -> Parts {
        let played = || self.cells.iter().filter(|cell| cell.games > 0);
        let (used, games) = (self.used(), played().count());
        let parts = (0..Parts::BITS).map(|index| 1 << index).filter(|part| used & part != 0);
        parts
            .filter(|part| USUAL * played().filter(|it| it.total.used & part != 0).count() >= games)
            .sum()
    }

    /// The share of the games that both have played which ended alike.
    pub fn sameness(&self, other: &Self) -> f64 {
        let both = self.cells.iter().zip(&other.cells).filter(|(a, b)| a.games.min(b.games) > 0);
        let same = both.clone().filter(|(a, b)| a.total.ending == b.total.ending).count();
        same as f64 / both.count().max(1) as f64
    }
}
