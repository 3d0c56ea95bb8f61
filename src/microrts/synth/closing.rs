//! Choosing the final script, and pruning it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::SynthError;
use super::card::Card;
use super::court::Court;
use super::league::League;
use super::state::State;
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::microrts::space::Membership;
use crate::seed;

const FINALISTS: usize = 8;
/// The share of the remaining time in which native games may start, and then Java ones.
const STAGE_SHARE: f64 = 0.5;
/// The leading finalists meet the Java opponents until each has had so many rounds.
const JAVA_FINALISTS: usize = 3;
const JAVA_FINAL_ROUNDS: u64 = 40;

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

    /// The best of the kept scripts and past champions, and the league that it was judged in. While
    /// the budget allows, the league is doubled from the reserve and the weaker half drops out.
    pub fn play_off(&mut self, state: &State) -> Result<Option<(Card, League)>, SynthError> {
        let (court, mut league) = (self.court, state.league.clone());
        let stage = court.budget.for_share_of_rest(STAGE_SHARE);
        let kept =
            state.hall.by_size.values().chain(state.search.parents().map(|parent| &parent.detail));
        let scored = kept.filter(|card| card.cells.len() == league.fixtures().len());
        let ranked = scored.sorted_by_cached_key(|card| Reverse(court.rank(&league, card)));
        let mut finalists =
            ranked.unique_by(|card| &card.script).take(FINALISTS).cloned().collect_vec();
        for mut champion in state.hall.champions.iter().rev().cloned() {
            let is_new = finalists.iter().all(|card| card.script != champion.script);
            if is_new && stage.expired().is_none() && self.can_afford(league.fixtures().len()) {
                self.fill(&league, vec![&mut champion], 0)?;
                finalists.push(champion);
            }
        }

        let random = &mut seed::stream(court.settings.tuning.search.seed, &[u64::MAX]);
        let mut waiting = state.reserve.draw(&league, random).into_iter();
        while waiting.len() > 0 && stage.expired().is_none() {
            finalists.sort_by_cached_key(|card| Reverse(court.rank(&league, card)));
            finalists.truncate(finalists.len().div_ceil(2).max(FINALISTS));
            let larger = league.clone().visited_by(waiting.by_ref().take(league.members().len()));
            if !self
                .can_afford(finalists.len() * (larger.fixtures().len() - league.fixtures().len()))
            {
                break;
            }
            league = larger;
            self.fill(&league, finalists.iter_mut().collect(), 0)?;
        }
        self.replay_java(&league, &mut finalists)?;
        let best = finalists.into_iter().max_by_key(|card| court.rank(&league, card));
        Ok(best.map(|card| (card, league)))
    }

    /// Gives one more round to whichever leader has had the fewest, so that luck runs out.
    fn replay_java(&mut self, league: &League, finalists: &mut [Card]) -> Result<(), SynthError> {
        let (court, games) = (self.court, league.java_fixtures() as usize);
        let budget = court.budget.for_share_of_rest(STAGE_SHARE);
        while games > 0 && budget.expired().is_none() {
            finalists.sort_by_cached_key(|card| Reverse(court.rank(league, card)));
            let leaders = finalists.iter_mut().take(JAVA_FINALISTS);
            let Some(card) = leaders.min_by_key(|card| card.java_rounds()) else { break };
            let rounds = card.java_rounds() + 1;
            if rounds > JAVA_FINAL_ROUNDS || !self.can_afford(games) {
                break;
            }
            self.fill(league, vec![card], rounds)?;
        }
        Ok(())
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
        let active = allowed.space.retaining(&card.script, |index| card.acted[index] > 0);
        if active != card.script && allowed.contains(&active)? {
            card.acted.retain(|games| *games > 0);
            card.script = active;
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
            if court.settings.is_self_play() && simpler.sameness(card, false) < 1.0 {
                return Ok(None);
            }
        }
        Ok((court.rank(league, &simpler) > court.rank(league, card)).then_some(simpler))
    }
}
