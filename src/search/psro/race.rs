//! A paired sequential race: a candidate plays the games that its parent has, the cheap ones first,
//! until it is unlikely to be of use.

use itertools::Itertools;

use super::panel::Group;
use super::response::Response;
use super::{Game, Scorecard};
use crate::search::{Evaluation, Problem, Scored, Trial};
use crate::seed;

/// After this many games that all end as the parent's did, an edit is taken to change nothing.
const SAME_GAMES: usize = 4;
/// How many games the parent's own results are worth in predicting the candidate's.
const PRIOR_GAMES: f64 = 0.5;

type Card<G> = Scorecard<<G as Game>::Player>;

pub(super) fn run<G: Game>(
    response: &Response<G>,
    trial: &Trial<Card<G>>,
) -> Result<Evaluation<Card<G>>, G::Error> {
    let Response { referee, panel, .. } = *response;
    let mut card = Scorecard::new(response.oracle.player(trial.candidate));
    card.align(panel);
    let reference = trial.parent.or(trial.best);
    let order = order(response, reference, trial.seed);
    let cheap = order.partition_point(|at| panel.group(*at) != Group::Costly);
    let mut games = 0;
    let stopped = |score, is_informative, games: usize| {
        Ok(Evaluation {
            score,
            detail: None,
            is_informative,
            cost: games as u64,
            rule_out: Vec::new(),
        })
    };
    while games < order.len() {
        // Later games go in growing groups, so that one long race does not leave cores idle.
        let end = (games + games / 3).min(cheap).max(games + 1);
        games += referee.play_all(panel, &mut card, &order[games..end])?;
        let is_out_of_time = games < end;
        match reference {
            None if is_out_of_time => break,
            Some(reference) if is_out_of_time => return stopped(reference.score, false, games),
            Some(reference) if games < order.len() => {
                let race = Race { response, card: &card, reference: &reference.detail };
                if trial.parent.is_some() && games >= SAME_GAMES && race.changes_nothing() {
                    return stopped(
                        reference.score - referee.settings.no_change_penalty,
                        true,
                        games,
                    );
                }
                let hoped = race.expected(referee.settings.patience / (games as f64).sqrt());
                let slack = if games <= cheap && cheap < order.len() {
                    referee.settings.costly_slack
                } else {
                    0.0
                };
                let falls_short = |niche: &[_]| hoped + slack < (trial.bar)(niche);
                if falls_short(&reference.candidate.niche)
                    && falls_short(&response.niche(trial.candidate, &card))
                {
                    return stopped(race.expected(0.0), true, games);
                }
            }
            _ => {}
        }
    }
    let score = referee.fitness(&card.player, card.mean_reward(panel));
    Ok(Evaluation { cost: games as u64, ..Evaluation::new(score, card) })
}

/// The fixtures at random, the cheap ones first, and sooner those that weigh more and those that
/// `reference` fails.
fn order<G: Game>(
    response: &Response<G>,
    reference: Option<&Scored<Card<G>>>,
    seed: u64,
) -> Vec<usize> {
    let panel = response.panel;
    let urgencies = (0..panel.fixtures().len()).map(|at| {
        let failure = reference.map_or(0.0, |it| 1.0 - it.detail.reward(panel, at));
        let base = if panel.group(at) == Group::Costly { 0.0 } else { 0.5 };
        (panel.weight(at).sqrt() * (base + failure + f64::EPSILON), at)
    });
    let shuffled = seed::weighted_order(urgencies, &mut seed::stream(seed, &[]));
    shuffled.into_iter().sorted_by_key(|at| panel.group(*at) == Group::Costly).collect()
}

struct Race<'a, G: Game> {
    response: &'a Response<'a, G>,
    card: &'a Card<G>,
    reference: &'a Card<G>,
}

impl<G: Game> Race<'_, G> {
    fn changes_nothing(&self) -> bool {
        let size = |card: &Card<G>| self.response.referee.game.size(&card.player);
        self.card.sameness(self.reference) == 1.0 && size(self.card) >= size(self.reference)
    }

    /// The fitness if the unplayed cheap games go `hope` better than the played ones suggest, and
    /// the costly ones as the reference's did. An edit tends to lose some won games and to win some
    /// lost ones, so the two kinds are predicted apart.
    fn expected(&self, hope: f64) -> f64 {
        let panel = self.response.panel;
        let fixtures = (0..self.card.cells.len()).map(|at| {
            let own = (self.card.cells[at].games > 0).then(|| self.card.reward(panel, at));
            (at, own, self.reference.reward(panel, at))
        });
        let mut gaps = [(0.0, PRIOR_GAMES); 2];
        for (at, own, theirs) in fixtures.clone() {
            if let Some(own) = own.filter(|_| panel.group(at) != Group::Costly) {
                let (sum, games) = &mut gaps[usize::from(theirs > 0.5)];
                (*sum, *games) = (*sum + own - theirs, *games + 1.0);
            }
        }
        let rewards = fixtures.map(|(at, own, theirs)| {
            let (sum, games) = gaps[usize::from(theirs > 0.5)];
            let lead = if panel.group(at) == Group::Costly { 0.0 } else { sum / games + hope };
            panel.weight(at) * own.unwrap_or((theirs + lead).clamp(0.0, 1.0))
        });
        self.response.referee.fitness(&self.card.player, rewards.sum())
    }
}
