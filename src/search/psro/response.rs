//! The search for a best response to a panel, as a problem for the search loop.

use super::{Game, Oracle, Panel, Referee, Scorecard, race};
use crate::search::{Candidate, Evaluation, Problem, Scored, Sketch, Space, Trial};
use crate::seed::Random;
use crate::solver::Term;

/// Two strategies are alike if this share of their games end in the same way.
const ALIKE: f64 = 0.65;

pub(super) struct Response<'a, G: Game> {
    pub referee: &'a Referee<'a, G>,
    pub oracle: &'a dyn Oracle<G::Player>,
    pub panel: &'a Panel<G::Player>,
}

impl<G: Game> Problem for Response<'_, G> {
    type Detail = Scorecard<G::Player>;
    type Error = G::Error;

    fn space(&self) -> &Space {
        self.oracle.space()
    }

    fn evaluate(&self, trial: &Trial<Self::Detail>) -> Result<Evaluation<Self::Detail>, G::Error> {
        race::run(self, trial)
    }

    fn highest_cost(&self) -> u64 {
        self.panel.fixtures().len() as u64
    }

    fn niche(&self, candidate: &Candidate, card: &Self::Detail) -> Vec<Term> {
        self.oracle.niche(candidate, card.usually_used())
    }

    fn are_alike(&self, first: &Self::Detail, second: &Self::Detail) -> bool {
        first.sameness(second) >= ALIKE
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
        self.oracle.edit(&parent.candidate, parent.detail.used(), &donor.candidate, random)
    }
}
