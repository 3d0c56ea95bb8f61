//! Drawing a panel from a mixture of opponents.

use std::hash::Hash;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::scorecard::Measure;
use super::{Fixture, Game, Group, Opponent, Panel, Referee, Scorecard, Training};
use crate::seed::{self, Random};

impl<P: Clone + Eq + Hash + Send + Sync> Training<P> {
    /// In self-play, `games` against `mixture` and the cheap fixed opponents, sooner those that `card`
    /// fails, and the costly games too if `is_costly`. Otherwise all the fixed games.
    pub(super) fn panel<G: Game<Player = P>>(
        &self,
        referee: &Referee<G>,
        (mixture, games): (&[(&P, f64)], usize),
        (card, is_costly): (Option<&Scorecard<P>>, bool),
        random: &mut Random,
    ) -> Panel<P> {
        if !self.population.is_self_play() {
            return self.fixed.clone();
        }
        let urgency = |at| 1.1 - card.map_or(1.0, |it| it.value(&self.fixed, at, Measure::Points));
        let cheap = self.fixed.of(Group::Fixed).map(|(at, fixture)| (urgency(at), fixture));
        let wanted =
            (games as f64 * referee.settings.fixed_share + random.random::<f64>()) as usize;
        let chosen = seed::weighted_order(cheap, random).into_iter().take(wanted.min(games - 1));
        let mut fixtures = chosen
            .map(|it| Fixture { variation: 1 + u32::from(random.random::<u16>()), ..it.clone() })
            .collect_vec();
        fixtures.extend(draw(referee, (mixture, games - fixtures.len()), random));
        fixtures
            .extend(self.fixed.of(Group::Costly).filter(|_| is_costly).map(|(_, it)| it.clone()));
        Panel::new(fixtures, referee.settings.costly_share)
    }
}

/// `count` games against `mixture`, spread over it as evenly as they can be.
fn draw<P: Clone, G: Game<Player = P>>(
    referee: &Referee<G>,
    (mixture, count): (&[(&P, f64)], usize),
    random: &mut Random,
) -> Vec<Fixture<P>> {
    let Referee { game, settings, .. } = *referee;
    let mut shuffled = mixture.to_vec();
    shuffled.shuffle(random);
    let step = mixture.iter().map(|(_, weight)| weight).sum::<f64>() / count as f64;
    let (mut due, mut drawn) = (random.random::<f64>(), Vec::new());
    let first_start = random.random_range(0..game.starts());
    for (player, weight) in shuffled {
        due += weight / step;
        for turn in 0..due as usize {
            // The same game is of no use twice.
            let player = match turn >= game.starts() || random.random_bool(settings.perturbed_share)
            {
                true => game.perturb(player, random),
                false => player.clone(),
            };
            drawn.push(Fixture {
                start: (first_start + drawn.len()) % game.starts(),
                variation: random.random::<u16>().into(),
                group: Group::Drawn,
                opponent: Opponent::plain(player),
            });
        }
        due = due.fract();
    }
    drawn
}
