//! Scripts as a problem for the search.

use rand::Rng;

use super::SynthError;
use super::card::{Card, Fixture};
use super::court::Court;
use super::league::League;
use super::race::{self, ALIKE};
use crate::microrts::space::ScriptSpace;
use crate::search::{Candidate, Evaluation, Problem, Scored, Sketch, Space, Trial};
use crate::seed::Random;
use crate::solver::Term;

/// A command marks a niche if it acts in one game in this many.
const CHARACTERISTIC: u64 = 3;

/// The search problem while the league stays as it is.
pub struct Season<'a> {
    pub court: &'a Court<'a>,
    pub space: &'a ScriptSpace,
    pub league: &'a League,
    /// What a candidate without a parent is compared with.
    pub leader: Option<Card>,
}

impl Problem for Season<'_> {
    type Detail = Card;
    type Error = SynthError;

    fn space(&self) -> &Space {
        self.space.space()
    }

    fn highest_cost(&self) -> u64 {
        self.league.fixtures().len() as u64 + (race::JAVA_ROUNDS - 1) * self.league.java_fixtures()
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        self.space.blank(random)
    }

    fn edit(&self, parent: &Scored<Card>, donor: &Scored<Card>, random: &mut Random) -> Sketch {
        // Not always, since a hard constraint may need an idle command.
        let drops_idle = random.random_bool(0.8);
        let is_dropped = |command: usize| drops_idle && parent.detail.acted[command] == 0;
        self.space.edit((&parent.candidate, &donor.candidate), is_dropped, random)
    }

    /// A part that seldom acts is no mark of a different strategy, while each win against a Java bot
    /// is: it may be the start of beating them all.
    fn niche(&self, candidate: &Candidate, card: &Card) -> Vec<Term> {
        let games = card.record(|_| true).games();
        let is_usual = |command: usize| CHARACTERISTIC * card.acted[command] >= games;
        let won =
            card.cells.iter().filter(|cell| cell.fixture.is_java && cell.record.win_rate() > 0.5);
        let won = won.map(|cell| {
            let Fixture { opponent, map, side, .. } = cell.fixture;
            Term::function("beats", &[opponent as i32, map as i32, side as i32].map(Term::number))
        });
        self.space.soldiers(candidate, is_usual).into_iter().chain(won).collect()
    }

    fn are_alike(&self, first: &Card, second: &Card) -> bool {
        [false, true].into_iter().any(|is_java| first.sameness(second, is_java) >= ALIKE)
    }

    fn evaluate(&self, trial: &Trial<Card>) -> Result<Evaluation<Card>, SynthError> {
        race::run(self, trial).map_err(SynthError::from)
    }
}
