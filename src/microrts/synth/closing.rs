//! Choosing the final script, and pruning it.

use itertools::Itertools;

use super::SynthError;
use super::card::Card;
use super::court::Court;
use super::league::League;
use super::state::State;
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::microrts::space::Membership;

const FINALISTS: usize = 8;
/// Finalists that meet the Java opponents again, and the rounds that they then have in all.
const JAVA_FINALISTS: usize = 4;
const JAVA_FINAL_ROUNDS: u64 = 8;

pub struct Closing<'a> {
    pub court: &'a Court<'a>,
    /// The games played so far.
    pub spent: u64,
}

impl Closing<'_> {
    fn can_afford(&self, games: usize) -> bool {
        self.court.budget.allows(self.spent + games as u64)
    }

    fn fill(
        &mut self,
        league: &League,
        cards: Vec<&mut Card>,
        java_rounds: u64,
    ) -> Result<(), SynthError> {
        let filled = self.court.fill(league, cards, java_rounds);
        self.spent += self.court.take_games();
        match filled {
            // The games that were finished still count.
            Err(error) if !error.is_interrupt() => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// The best of the kept scripts, and the league that it was judged in: where the budget allows,
    /// one with every script that self-play has kept, so that the last season's do not decide.
    pub fn play_off(&mut self, state: &State) -> Result<Option<(Card, League)>, SynthError> {
        let court = self.court;
        let kept =
            state.hall.by_size.values().chain(state.search.parents().map(|parent| &parent.detail));
        let scored = kept.filter(|card| card.cells.len() == state.league.fixtures().len());
        let ranked =
            scored.sorted_by_cached_key(|card| std::cmp::Reverse(court.rank(&state.league, card)));
        let mut finalists =
            ranked.unique_by(|card| &card.script).take(FINALISTS).cloned().collect_vec();

        let whole = state.league.with_retired();
        let new_games = finalists.len() * (whole.fixtures().len() - state.league.fixtures().len());
        let league = if self.can_afford(new_games) { whole } else { state.league.clone() };
        self.fill(&league, finalists.iter_mut().collect(), 0)?;
        for rounds in 2..=JAVA_FINAL_ROUNDS {
            finalists.sort_by_cached_key(|card| std::cmp::Reverse(court.rank(&league, card)));
            if self.court.budget.expired().is_some()
                || !self.can_afford(JAVA_FINALISTS * (rounds * league.java_fixtures()) as usize)
            {
                break;
            }
            self.fill(&league, finalists.iter_mut().take(JAVA_FINALISTS).collect(), rounds)?;
        }
        let best = finalists.into_iter().max_by_key(|card| court.rank(&league, card));
        Ok(best.map(|card| (card, league)))
    }

    /// Removes the commands that never acted. Then removes any other instruction whose absence
    /// changes no game or, against a fixed set of opponents, lowers no score. Java games cannot be
    /// compared, so beside them only the first step is safe.
    pub fn prune(
        &mut self,
        mut card: Card,
        league: &League,
        allowed: &mut Membership,
    ) -> Result<Card, SynthError> {
        let active = allowed.space.retaining(&card.script, |index| card.acted[index]);
        if active != card.script && allowed.contains(&active)? {
            card = Card { acted: vec![true; active.commands().count()], script: active, ..card };
        }
        'simplified: while !self.court.settings.has_java_opponent() {
            for script in allowed.space.simplifications(&card.script) {
                if !self.can_afford(league.fixtures().len()) {
                    break;
                }
                if allowed.contains(&script)?
                    && let Some(simpler) = self.if_as_good(script, &card, league)?
                {
                    card = simpler;
                    continue 'simplified;
                }
            }
            break;
        }
        Ok(card)
    }

    fn if_as_good(
        &mut self,
        script: Script,
        card: &Card,
        league: &League,
    ) -> Result<Option<Card>, SynthError> {
        let (court, player) = (self.court, Player::Script(script.clone()));
        let mut simpler = Card::new(script, league);
        for group in (0..card.cells.len()).rev().collect_vec().chunks(8) {
            court.play(league, &player, &mut simpler, group)?;
            self.spent += group.len() as u64;
            if court.settings.is_self_play() && simpler.sameness(card) < 1.0 {
                return Ok(None);
            }
        }
        Ok((court.rank(league, &simpler) > court.rank(league, card)).then_some(simpler))
    }
}
