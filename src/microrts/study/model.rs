//! The fitted measure of interpretability.

use std::fmt;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::factors::Values;
use super::tree::Tree;
use super::{Experience, FORMAT, Participant, StudyError, read_json};
use crate::microrts::synpros::Program;

/// Predicts how many of a study's participants would read a script correctly. It prints as its tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    format: u32,
    /// Whether it was fitted on simulated answers, and so says nothing about people.
    pub simulated: bool,
    /// How many participants had each combination of experience.
    readers: Vec<(Experience, usize)>,
    tree: Tree,
}

impl Model {
    pub(super) fn new(tree: Tree, participants: &[Participant]) -> Self {
        let levels = participants.iter().map(|person| person.experience).sorted();
        let readers = levels.dedup_with_count().map(|(count, level)| (level, count)).collect();
        Self {
            format: FORMAT,
            simulated: participants.iter().any(|it| it.simulated),
            readers,
            tree,
        }
    }

    pub fn read(path: &Path) -> Result<Self, StudyError> {
        read_json(path, "the model.json that `study analyse` wrote")
    }

    /// The chance of a correct answer about `script`, averaged over the participants: from 0 to 1.
    pub fn score(&self, script: &Program) -> f64 {
        let values = Values::of(script);
        let (mut correct, mut readers) = (0.0, 0.0);
        for &(experience, count) in &self.readers {
            correct += count as f64 * self.tree.predict(&values.read_by(experience));
            readers += count as f64;
        }
        (correct / f64::max(readers, 1.0)).clamp(0.0, 1.0)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree.fmt(f)
    }
}
