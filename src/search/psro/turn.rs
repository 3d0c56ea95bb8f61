//! One lane's part of an iteration: a short search for a better response to one panel.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{Game, Oracle, Panel, Referee, Scorecard, race};
use crate::budget::{Budget, StopReason};
use crate::search::{
    self, Candidate, Evaluation, Lanes, LinearModel, Method, Outcome, Problem, Scored, Search,
    Sketch, Space, Target, Trial,
};
use crate::seed::Random;
use crate::solver::Term;

/// A new lineage spends one part in this many of its first turn on choosing where to start.
const START_ONE_IN: u64 = 4;
/// The edits between a member and a lineage that forks from it.
const FORK_EDITS: usize = 3;

pub(super) enum Start<'a, P> {
    /// A member, with the results that it already has on the panel.
    Member(&'a Candidate, Scorecard<P>),
    /// The best of some distant edits of a member.
    Fork(&'a Candidate),
    /// The best of some strategies made from nothing.
    Blank,
}

pub(super) struct Turn<'a, G: Game> {
    pub referee: &'a Referee<'a, G>,
    pub oracle: &'a dyn Oracle<G::Player>,
    pub panel: &'a Panel<G::Player>,
    pub start: &'a Start<'a, G::Player>,
    /// The strategies that edits borrow from.
    pub donors: &'a [&'a Candidate],
}

/// What a turn did.
pub struct Searched<P> {
    pub outcomes: Vec<Outcome<Scorecard<P>>>,
    /// Grounding and solving.
    pub proposing_time: Duration,
    pub(super) best: Option<Scored<Scorecard<P>>>,
    pub(super) cost: u64,
    pub(super) stopped: Option<StopReason>,
    /// Whether the count budget changed its course.
    pub(super) is_cramped: bool,
}

impl<P> Searched<P> {
    pub(super) fn of(outcomes: Vec<Outcome<Scorecard<P>>>, proposing_time: Duration) -> Self {
        Self { outcomes, proposing_time, best: None, cost: 0, stopped: None, is_cramped: false }
    }
}

impl<G: Game> Turn<'_, G> {
    /// Searches until its games have cost `allowance`, and never past `budget`.
    pub fn run(
        &self,
        (settings, model): (&search::Settings, LinearModel),
        lanes: &mut Lanes,
        (allowance, budget): (u64, &Budget),
    ) -> Result<Searched<G::Player>, G::Error> {
        let mut done = Searched::of(Vec::new(), Duration::ZERO);
        let climbing = search::Settings {
            lanes: 1,
            parents: 1,
            elites_per_niche: 1,
            aging: 0.0,
            blank_share: 0.0,
            target: Target::Verdict,
            // The training samples and refits the model, between turns.
            exploration: 0.0,
            refit_after: usize::MAX,
            ..settings.clone()
        };
        let mut search = |settings, until, done: &mut Searched<_>| {
            self.continue_with(
                Search::new(settings).with_model(model.clone()),
                lanes,
                (until, budget),
                done,
            )
        };
        match self.start {
            Start::Member(candidate, card) => {
                let mut card = card.clone();
                done.cost = self.referee.fill(self.panel, &mut card, |_, cell| cell.games == 0)?;
                if !card.is_complete() {
                    return Ok(done);
                }
                let score = self.referee.fitness(&card.player, card.mean_reward(self.panel));
                done.best = Some(Scored { candidate: (*candidate).clone(), score, detail: card });
            }
            Start::Fork(_) | Start::Blank => {
                let use_model = settings.is_steered();
                let (method, seed) = (Method::Asp, !settings.seed);
                let drawing = search::Settings {
                    method,
                    seed,
                    use_model,
                    blank_share: 1.0,
                    ..climbing.clone()
                };
                search(drawing, allowance.div_ceil(START_ONE_IN), &mut done)?;
            }
        }
        search(climbing, allowance, &mut done)?;
        Ok(done)
    }

    /// Has `search` go on from what is `done`.
    fn continue_with(
        &self,
        mut search: Search<Scorecard<G::Player>>,
        lanes: &mut Lanes,
        (until, budget): (u64, &Budget),
        done: &mut Searched<G::Player>,
    ) -> Result<(), G::Error> {
        search.charge(done.cost);
        if let Some(best) = done.best.take() {
            search.revive(self, best);
            search.forget_tried(self.space());
        }
        while done.stopped.is_none() && search.spent() < until {
            done.stopped = search.run_rounds_on(lanes, self, budget, 1, |round| {
                done.outcomes.extend_from_slice(&round.outcomes);
                done.proposing_time += round.proposing_time;
                Ok(())
            })?;
        }
        done.is_cramped |= search.is_cramped() || done.stopped == Some(StopReason::CountLimit);
        (done.best, done.cost) = (search.best().cloned(), search.spent());
        Ok(())
    }
}

impl<G: Game> Problem for Turn<'_, G> {
    type Detail = Scorecard<G::Player>;
    type Error = G::Error;

    fn space(&self) -> &Space {
        self.oracle.space()
    }

    fn evaluate(&self, trial: &Trial<Self::Detail>) -> Result<Evaluation<Self::Detail>, G::Error> {
        race::run(self.referee, self.panel, self.oracle.player(trial.candidate), trial)
    }

    fn highest_cost(&self) -> u64 {
        self.panel.cost()
    }

    /// Lineages keep the search varied.
    fn niche(&self, _: &Candidate, _: &Self::Detail) -> Vec<Term> {
        Vec::new()
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        let Start::Fork(member) = self.start else { return self.oracle.blank(random) };
        let donor = self.donors.choose(random).unwrap_or(member);
        let edited = self.oracle.edit((member, !0), donor, FORK_EDITS, random);
        // So many edits often break a constraint, which the solver then mends.
        edited.only_preferred()
    }

    fn edit(
        &self,
        parent: &Scored<Self::Detail>,
        _: &Scored<Self::Detail>,
        random: &mut Random,
    ) -> Sketch {
        let donor = self.donors.choose(random).copied().unwrap_or(&parent.candidate);
        self.oracle.edit((&parent.candidate, parent.detail.used()), donor, 1, random)
    }
}
