//! A paired sequential race: a candidate plays the games that its parent has, the cheap ones first,
//! until it is unlikely to be of use.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::scorecard::Measure::Reward;
use super::{Game, Group, Panel, Referee, Scorecard};
use crate::search::{Evaluation, Trial};
use crate::seed;

/// After this many games that all end as the parent's did, an edit is taken to change nothing.
const SAME_GAMES: usize = 4;
/// How much of the way to a win a candidate is hoped to get in the games that its parent fails.
const HOPE: f64 = 0.6;

/// How many times the usual patience a candidate gets while costly games could still make up for it.
const COSTLY_PATIENCE: f64 = 3.0;

pub(super) fn run<G: Game>(
    referee: &Referee<G>,
    panel: &Panel<G::Player>,
    player: G::Player,
    trial: &Trial<Scorecard<G::Player>>,
) -> Result<Evaluation<Scorecard<G::Player>>, G::Error> {
    let mut card = Scorecard::new(player, panel);
    let Some(reference) = trial.parent.or(trial.best) else {
        referee.fill(panel, &mut card, |_, _| true)?;
        return Ok(referee.finished(panel, card));
    };
    let (theirs, bar) = (&reference.detail, (trial.bar)(&[]));
    let order = order(panel, theirs, trial.seed);
    let whole: f64 = order.iter().map(|at| panel.weight(*at)).sum();
    let room = |at: usize| match theirs.cells[at].is_won() {
        true => 0.0,
        false => HOPE * panel.weight(at) * (1.0 - theirs.value(panel, at, Reward)),
    };
    // What the lead over the reference has to be at the end, in games.
    let level = referee.fitness(&card.player, theirs.mean_reward(panel));
    let needed = (bar - level) * whole / referee.game.interpretability(&card.player);
    let (mut lead, mut hoped) = (0.0, order.iter().copied().map(room).sum::<f64>());
    let mut is_same = referee.game.size(&card.player) >= referee.game.size(&theirs.player);
    let has_costly = panel.of(Group::Costly).any(|(at, _)| room(at) > 0.0);
    let patience = referee.settings.patience * if has_costly { COSTLY_PATIENCE } else { 1.0 };
    let mut cost = 0;
    for (played, &at) in (1..).zip(&order) {
        let fixture = &panel.fixtures()[at];
        let stopped = |lead: f64, is_informative, cost| {
            let score = (level + lead / whole).min(reference.score);
            Ok(Evaluation { score, detail: None, is_informative, cost, rule_out: Vec::new() })
        };
        let Some(payoff) = referee.play(&card.player, fixture, 0)? else {
            return stopped(lead, false, cost);
        };
        card.cells[at].add(payoff);
        cost += fixture.opponent.cost;
        lead +=
            panel.weight(at) * (card.value(panel, at, Reward) - theirs.value(panel, at, Reward));
        hoped -= room(at);
        is_same &= payoff.ending == theirs.cells[at].total.ending;
        let is_behind = lead + hoped.clamp(0.0, patience) < needed - 1e-9;
        if played < order.len() && (is_behind || (is_same && played >= SAME_GAMES)) {
            return stopped(lead, true, cost);
        }
    }
    Ok(referee.finished(panel, card))
}

/// The cheap games, then the costly ones. Those that `reference` fails and those that it wins take
/// turns, since a gain can show only in the first and most harm only in the second.
fn order<P>(panel: &Panel<P>, reference: &Scorecard<P>, seed: u64) -> Vec<usize> {
    let mut all = (0..panel.fixtures().len()).collect_vec();
    all.shuffle(&mut seed::stream(seed, &[]));
    let those = |is_costly: bool, is_won: bool| {
        all.iter().copied().filter(move |at| {
            (panel.fixtures()[*at].group == Group::Costly) == is_costly
                && reference.cells[*at].is_won() == is_won
        })
    };
    let cheap = those(false, false).interleave(those(false, true));
    cheap.chain(those(true, false)).chain(those(true, true)).collect()
}
