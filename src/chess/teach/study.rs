//! Learning one clause from one positive example and the answers that follow.
//!
//! An answer does not say which pieces or which move made it "yes", so several readings are kept,
//! each a [`Space`]. Questions are put on behalf of the one with the likeliest clause.

use std::rc::Rc;

use itertools::Itertools;

use super::Method;
use super::feature::{Feature, describe};
use super::frame::{Frame, is_subset};
use super::relation::Relation;
use super::scene::Scene;
use super::space::Space;

/// How many readings of the answers are kept: without a move, and for each move.
const READINGS: usize = 16;
const READINGS_WITH_MOVE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    /// Yes, but the teacher rejected what followed from it.
    Rejected,
    Yes,
}

pub(super) struct Example {
    /// Its place in the lesson; the first position is 0.
    pub number: usize,
    pub scene: Scene,
    pub verdict: Verdict,
}

pub(super) struct Study {
    pub seed: Example,
    pub method: Method,
    examples: Vec<Example>,
    /// The likeliest first.
    spaces: Vec<Space>,
}

impl Study {
    pub fn new(
        seed: Example,
        mut known: Vec<Example>,
        relations: &[Relation],
        method: Method,
    ) -> Self {
        let scene = &seed.scene;
        let moves = if method == Method::Solver { scene.moves() } else { &[] };
        let mut frames = vec![Frame::new(describe(scene, None, relations, method), None)];
        let spanning = moves.iter().map(|after| {
            Frame::new(describe(scene, Some(after), relations, method), Some(after.mover))
        });
        for frame in spanning.sorted_by_key(|frame| std::cmp::Reverse(frame.features.len())) {
            let repeats = |other: &Frame| {
                other.mover == frame.mover
                    && frame.features.iter().all(|it| other.features.contains(it))
            };
            if !frames.iter().any(repeats) {
                frames.push(frame);
            }
        }
        known.sort_by_key(|example| example.verdict);
        let mut study = Self { seed, method, examples: known, spaces: Vec::new() };
        study.spaces =
            frames.into_iter().flat_map(|frame| study.read_all(Rc::new(frame))).collect();
        study.rank();
        study
    }

    /// `None` if a negative example cannot be told from the seed.
    pub fn best(&self) -> Option<&Space> {
        self.spaces.first()
    }

    pub fn rivals(&self) -> &[Space] {
        self.spaces.get(1..).unwrap_or_default()
    }

    pub fn add(&mut self, example: Example) {
        let frames =
            self.spaces.iter().map(|space| space.frame.clone()).unique_by(Rc::as_ptr).collect_vec();
        let (spaces, is_negative) =
            (std::mem::take(&mut self.spaces), example.verdict == Verdict::No);
        self.examples.push(example);
        for (place, frame) in frames.into_iter().enumerate() {
            let readings =
                spaces.iter().filter(|space| Rc::ptr_eq(&space.frame, &frame)).cloned().collect();
            let mut readings =
                self.read(readings, self.examples.last().expect("it was just added"));
            // Readings that were dropped while few answers were known may since have become the best.
            let matters = self.method == Method::Solver && (place == 0 || frame.mover.is_none());
            if matters || (readings.is_empty() && is_negative) {
                readings.extend(self.read_all(frame));
                readings = likeliest(readings);
            }
            self.spaces.extend(readings);
        }
        self.rank();
    }

    /// Reads the negative examples first, so that a positive one that would cover them is set aside.
    fn read_all(&self, frame: Rc<Frame>) -> Vec<Space> {
        let examples = self.examples.iter().sorted_by_key(|example| example.verdict);
        let start = Some(Space::new(frame)).into_iter().filter(says_something).collect();
        examples.fold(start, |readings, example| self.read(readings, example))
    }

    /// The readings of one frame after one more example.
    fn read(&self, readings: Vec<Space>, example: &Example) -> Vec<Space> {
        let Example { number, scene, verdict } = example;
        let next = readings.iter().flat_map(|space| match verdict {
            Verdict::No => Vec::from_iter(space.excluding(scene)),
            Verdict::Rejected => vec![space.setting_aside(*number, scene)],
            Verdict::Yes => {
                let tolerated = space.concessions(space.losses(scene));
                let general = tolerated.take(width(space)).map(|lost| space.without(lost));
                let general = match self.method {
                    Method::Perturb => general.map(Space::without_bystanders).collect_vec(),
                    Method::Solver => general.collect_vec(),
                };
                if general.is_empty() { vec![space.setting_aside(*number, scene)] } else { general }
            }
        });
        likeliest(next.collect())
    }

    fn rank(&mut self) {
        self.spaces.sort_by(likeliest_first);
    }

    /// The numbers of a "yes" and a "no" that no one clause explains, if the last answer is one.
    pub fn clash(&self) -> Option<(usize, usize)> {
        let last = self.examples.last()?;
        let Some(best) = self.best() else { return Some((self.seed.number, last.number)) };
        let mut aside = self
            .examples
            .iter()
            .filter(|it| it.verdict == Verdict::Yes && best.aside.contains(&it.number));
        aside.find_map(|yes| {
            let losses = best.frame.losses(best.specific, &yes.scene, &|_| false);
            let general = best.specific - best.concessions(losses).next()?;
            let mut negatives = self.examples.iter().rev().filter(|it| it.verdict == Verdict::No);
            let no = negatives.find(|no| best.frame.covers(general, &no.scene))?;
            [yes.number, no.number].contains(&last.number).then_some((yes.number, no.number))
        })
    }
}

fn width(space: &Space) -> usize {
    if space.frame.mover.is_some() { READINGS_WITH_MOVE } else { READINGS }
}

/// The readings of one frame that are worth keeping.
fn likeliest(readings: Vec<Space>) -> Vec<Space> {
    let mut kept: Vec<Space> = Vec::new();
    for space in readings.into_iter().filter(says_something).sorted_by(likeliest_first) {
        let is_new = !kept.iter().any(|better| is_subset(space.specific, better.specific));
        if is_new && kept.len() < width(&space) {
            kept.push(space);
        }
    }
    kept
}

/// A reading with a move is of interest only while the move does something.
fn says_something(space: &Space) -> bool {
    let acts = |feature: &Feature| feature.is_link() && feature.needs_move();
    space.frame.mover.is_none() || space.frame.members(space.specific).any(acts)
}

fn likeliest_first(a: &Space, b: &Space) -> std::cmp::Ordering {
    let kept = |space: &Space| space.frame.weight(space.specific);
    a.cost.total_cmp(&b.cost).then_with(|| kept(b).total_cmp(&kept(a)))
}
