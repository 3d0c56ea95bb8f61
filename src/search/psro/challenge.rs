//! A candidate's challenge to the holder of its niche: a paired sequential test on the holder's games.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::scorecard::Measure::Reward;
use super::{Game, Oracle, Panel, Referee, Scorecard};
use crate::search::{Candidate, Evaluation, Problem, Scored, Sketch, Space, Trial};
use crate::seed::{self, Random};
use crate::solver::Term;

/// After this many games that all end as the holder's did, an edit is taken to change nothing.
const SAME_GAMES: usize = 3;
/// A challenger has to keep up with this gain a game, over the root of the holder's games. So one
/// that is merely as good drops out early.
const PACE: f64 = 0.5;
/// The lead that wins, over the root of the games that went differently: half a standard error.
const MARGIN: f64 = 0.3;
/// As if it had lost this many more games, so that a strategy with few does not lead by luck.
const DOUBT: f64 = 6.0;
/// A challenger's next games are played side by side, one for every so many that it has played.
const BATCH_ONE_IN: usize = 6;

/// A strategy with its results in a panel's first games.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Entry<P> {
    pub card: Arc<Scorecard<P>>,
    pub niche: u32,
}

impl<P: Clone + PartialEq> Entry<P> {
    pub fn score<G>(referee: &Referee<G>, panel: &Panel<P>, card: &Scorecard<P>) -> f64
    where
        G: Game<Player = P>,
    {
        let games = card.cells.len() as f64;
        referee.fitness(&card.player, card.mean_reward(panel) * games / (games + DOUBT))
    }
}

/// One round's challenges.
pub(super) struct Challenges<'a, G: Game> {
    referee: &'a Referee<'a, G>,
    oracle: &'a dyn Oracle<G::Player>,
    panel: &'a Panel<G::Player>,
    /// The fittest first, each with the games of the challenges within its niche.
    holders: Vec<(Entry<G::Player>, AtomicU64)>,
}

impl<'a, G: Game> Challenges<'a, G> {
    pub fn new(
        referee: &'a Referee<'a, G>,
        oracle: &'a dyn Oracle<G::Player>,
        panel: &'a Panel<G::Player>,
        holders: Vec<Entry<G::Player>>,
    ) -> Self {
        let holders = holders.into_iter().map(|it| (it, AtomicU64::new(0))).collect();
        Self { referee, oracle, panel, holders }
    }

    /// The games played within each niche.
    pub fn spent(self) -> Vec<(u32, u64)> {
        self.holders.into_iter().map(|(it, games)| (it.niche, games.into_inner())).collect()
    }

    fn least_games(&self) -> usize {
        self.referee.settings.response_games(0).min(self.panel.fixtures().len())
    }

    /// Plays the games of `card`, while it keeps up with `rival`. Returns whether it has won, or `None`
    /// if the time ran out.
    fn race(
        &self,
        card: &mut Scorecard<G::Player>,
        rival: &Scorecard<G::Player>,
        seed: u64,
    ) -> Result<Option<bool>, G::Error> {
        let Self { referee, panel, .. } = *self;
        let mut order = (0..rival.cells.len()).collect_vec();
        order.shuffle(&mut seed::stream(seed, &[]));
        let worth = |card: &Scorecard<_>, at| {
            let fitness = referee.fitness(&card.player, card.value(panel, at, Reward));
            fitness / referee.game.interpretability(&rival.player).max(f64::EPSILON)
        };
        let is_shorter = referee.game.size(&card.player) < referee.game.size(&rival.player);
        let pace = PACE / (order.len() as f64).sqrt();
        let (mut played, mut different, mut lead) = (0, 0.0, 0.0);
        while played < order.len() {
            let batch = &order[played..order.len().min(played + 1 + played / BATCH_ONE_IN)];
            let games =
                batch.par_iter().map(|at| referee.play(&card.player, &panel.fixtures()[*at], 0));
            let Some(payoffs) = games.collect::<Result<Option<Vec<_>>, _>>()? else {
                return Ok(None);
            };
            for (&at, payoff) in batch.iter().zip(payoffs) {
                card.cells[at].add(payoff);
                lead += worth(card, at) - worth(rival, at);
                different += f64::from(payoff.ending != rival.cells[at].total.ending);
            }
            played += batch.len();
            let is_idle = different == 0.0 && played >= SAME_GAMES && !is_shorter;
            if is_idle || lead < pace * different - referee.settings.patience {
                return Ok(Some(false));
            }
        }
        Ok(Some(lead > MARGIN * different.sqrt()))
    }
}

impl<G: Game> Problem for Challenges<'_, G> {
    type Detail = Entry<G::Player>;
    type Error = G::Error;

    fn space(&self) -> &Space {
        self.oracle.space()
    }

    /// To open a niche when there is no room for one, a candidate challenges the weakest holder.
    fn evaluate(&self, trial: &Trial<Self::Detail>) -> Result<Evaluation<Self::Detail>, G::Error> {
        let Self { referee, panel, holders, .. } = self;
        let player = self.oracle.player(trial.candidate);
        let niche = referee.game.niche(&player)?;
        let own = holders.iter().find(|(holder, _)| holder.niche == niche);
        let rival = own.or(holders.get(referee.settings.niches - 1)).map(|(it, _)| &*it.card);
        let games = rival.map_or(self.least_games(), |it| it.cells.len());
        let mut card = Scorecard { player, cells: vec![Default::default(); games] };
        let has_won = match rival {
            Some(rival) => self.race(&mut card, rival, trial.seed)?,
            None => {
                referee.fill(panel, &mut card, |_, _| true)?;
                card.is_complete().then_some(true)
            }
        };
        let cost = card.cells.iter().map(|cell| u64::from(cell.games)).sum();
        own.into_iter().for_each(|(_, spent)| _ = spent.fetch_add(cost, Ordering::Relaxed));
        Ok(Evaluation {
            score: Entry::score(referee, panel, &card),
            detail: (has_won == Some(true)).then(|| Entry { card: Arc::new(card), niche }),
            // A blank would be compared with the fittest, and teach the model that family's features.
            is_informative: has_won.is_some() && trial.parent.is_some(),
            cost,
            rule_out: Vec::new(),
        })
    }

    fn highest_cost(&self) -> u64 {
        let games = self.holders.iter().map(|(holder, _)| holder.card.cells.len());
        games.fold(self.least_games(), usize::max) as u64
    }

    fn niche(&self, _: &Candidate, entry: &Self::Detail) -> Vec<Term> {
        vec![Term::number(entry.niche.cast_signed())]
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        self.oracle.blank(random)
    }

    fn edit(
        &self,
        parent: &Scored<Self::Detail>,
        donor: &Scored<Self::Detail>,
        random: &mut Random,
    ) -> Sketch {
        self.oracle.edit(
            (&parent.candidate, parent.detail.card.used()),
            &donor.candidate,
            1,
            random,
        )
    }
}
