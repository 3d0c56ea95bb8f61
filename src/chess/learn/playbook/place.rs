//! One place in a list, as a problem for the shared search: which rule best answers the errors
//! that the other rules leave?

use rand::RngExt;

use super::Judge;
use super::edits::{self, Focus};
use crate::chess::learn::LearnError;
use crate::chess::learn::body::Body;
use crate::chess::learn::space::{RuleSpace, conditions_in, size_choice};
use crate::chess::learn::table::{Cover, Gain, Moves};
use crate::chess::learn::testing::Tester;
use crate::search::{Evaluation, Problem, Scored, Sketch, Space, Trial};
use crate::seed::Random;

/// The model learns from differences in score up to this size, in percent. Else the many conditions
/// that ruin a rule would drown the few that mend it, and those that change nothing would look best.
const LARGEST_DIFFERENCE: f64 = 1.0;

pub(super) struct Place<'a> {
    space: &'a RuleSpace<'a>,
    tester: &'a Tester<'a>,
    literal_cost: f32,
    /// The examples that reach the place: those of the sample, and the rest.
    reaching: [Cover; 2],
    /// Each row's cost under the other rules, and their sum.
    present: Vec<f32>,
    all_errors: f32,
    /// How much more a rule's precision counts than what it saves.
    pub strictness: f32,
    focus: Focus,
}

/// A rule, and what it would do at the place. Its gains are less the cost of its literals.
#[derive(Clone)]
pub(super) struct Fit {
    pub body: Body,
    /// Its moves in the sample, and in the rest.
    covers: [Cover; 2],
    /// The gain on all the rows, as the sample has it.
    pub estimate: Gain,
    /// The true one, once it is [confirmed](Place::confirm).
    pub gain: Gain,
}

impl<'a> Place<'a> {
    pub fn new(
        (space, tester): (&'a RuleSpace<'a>, &'a Tester<'a>),
        judge: &Judge,
        (list, index): (&[Body], usize),
        (strictness, focus): (f32, Focus),
    ) -> Self {
        let (mut sample, present) = (judge.reaching(&list[..index]), judge.row_costs(list));
        let rest =
            sample.split_off(sample.partition_point(|it| (it.0 as usize) < judge.table.sample));
        let (all_errors, literal_cost) = (present.iter().sum(), judge.literal_cost as f32);
        Self {
            space,
            tester,
            literal_cost,
            reaching: [sample, rest],
            present,
            all_errors,
            strictness,
            focus,
        }
    }

    /// A weighted geometric mean of the share of the errors that are put right, and of precision,
    /// in percent.
    pub fn score(&self, gain: Gain) -> f64 {
        let promise = Gain { saved: gain.saved.max(0.0), ..gain }.promise(self.strictness);
        let share = promise / self.all_errors.max(1.0);
        100.0 * f64::from(share).powf(1.0 / f64::from(1.0 + self.strictness))
    }

    /// The moves of `body` in the sample (`part` 0) or the rest. What it shares with `parent` will
    /// be asked for again, and so is kept.
    fn cover(&self, body: &Body, parent: Option<&Fit>, part: usize) -> Cover {
        let table = self.tester.table;
        let Some(parent) = parent else { return table.narrow(self.reaching[part].clone(), body) };
        let is_old = |fragment: &_| parent.body.fragments().contains(fragment);
        let (old, new) = (body.retaining(is_old), body.retaining(|fragment| !is_old(fragment)));
        let inherited = match old == parent.body {
            true => parent.covers[part].clone(),
            false => table.narrow(self.reaching[part].clone(), &old),
        };
        table.narrow_once(inherited, new.fragments())
    }

    fn gain(&self, body: &Body, cover: impl Iterator<Item = (u32, Moves)>, scale: f32) -> Gain {
        let Gain { saved, lost } = self.tester.table.gain(cover, &self.present);
        let size = body.size(self.tester.table.bias) as f32;
        Gain { saved: saved * scale - self.literal_cost * size, lost: lost * scale }
    }

    /// Tests `body` on the sample.
    pub fn estimate(&self, body: Body, parent: Option<&Fit>) -> Fit {
        let (table, sample) = (self.tester.table, self.cover(&body, parent, 0));
        let scale = table.rows.len() as f32 / table.sample.max(1) as f32;
        let estimate = self.gain(&body, sample.iter().copied(), scale);
        Fit { body, covers: [sample, Cover::new()], estimate, gain: estimate }
    }

    /// Tests it on the other rows too. `parent` has been.
    pub fn confirm(&self, mut fit: Fit, parent: Option<&Fit>) -> Fit {
        fit.covers[1] = self.cover(&fit.body, parent, 1);
        Fit { gain: self.gain(&fit.body, fit.covers.iter().flatten().copied(), 1.0), ..fit }
    }

    /// Whether the list may have the rule.
    pub fn admits(&self, fit: &Fit) -> bool {
        !fit.body.is_empty()
            && !fit.body.is_too_large(self.tester.table.bias)
            && self.tester.passes(&self.tester.verdict(&fit.covers[0]))
    }
}

impl Problem for Place<'_> {
    type Detail = Fit;
    type Error = LearnError;

    fn space(&self) -> &Space {
        &self.space.space
    }

    /// Only a rule that beats its parent on the sample, in score or in net gain, is kept.
    fn evaluate(&self, trial: &Trial<Fit>) -> Result<Evaluation<Fit>, LearnError> {
        let body = Body::new(self.tester.table.bias, &conditions_in(&trial.candidate.choices));
        let parent = trial.parent.or(trial.best);
        let fit = self.estimate(body, parent.map(|parent| &parent.detail));
        let Some(Scored { score, detail: parent, .. }) = parent else {
            return Ok(Evaluation::new(self.score(fit.estimate), fit));
        };
        let lead = self.score(fit.estimate) - self.score(parent.estimate);
        let is_better = lead > 0.0 || fit.estimate.net() > parent.estimate.net().max(0.0);
        let difference = lead.clamp(-LARGEST_DIFFERENCE, LARGEST_DIFFERENCE);
        let mut evaluation = Evaluation::new(score + difference, fit);
        evaluation.detail.take_if(|_| !is_better);
        Ok(evaluation)
    }

    /// As short as the constraints allow, or a little longer.
    fn blank(&self, random: &mut Random) -> Sketch {
        let sizes = random.random_range(1..=2)..=self.tester.table.bias.max_literals;
        Sketch { prefer: sizes.map(size_choice).collect(), ..Sketch::default() }
    }

    fn edit(&self, parent: &Scored<Fit>, _: &Scored<Fit>, random: &mut Random) -> Sketch {
        edits::edit(
            self.tester.table.bias,
            &conditions_in(&parent.candidate.choices),
            self.focus,
            random,
        )
    }
}
