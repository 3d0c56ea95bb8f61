//! A study's tasks, with their key.

use std::path::Path;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{FORMAT, Misreading, Scene, StudyError, balance, design, read_json};
use crate::microrts::synpros::Program;
use crate::runs::fingerprint;
use crate::seed::stream;

/// The name of a choice. Each participant sees the choices in an order of their own.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Letter {
    A,
    B,
    C,
    D,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The mistakes that lead to it: none for the correct choice.
    pub misreadings: Vec<Misreading>,
    pub scene: Scene,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub script: Program,
    pub start: Scene,
    /// In the order of [`Letter`].
    pub choices: [Choice; 4],
}

impl Task {
    pub fn is_correct(&self, letter: Letter) -> bool {
        self.choices[letter as usize].misreadings.is_empty()
    }
}

/// The tasks and their answers. As JSON it is the study's key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Study {
    format: u32,
    /// Ties answer files to this study.
    pub id: String,
    pub seed: u64,
    pub tasks: Vec<Task>,
}

impl Study {
    /// One task for each cell of the design.
    pub const DEFAULT_TASKS: usize = design::CELLS;
    pub const MAX_TASKS: usize = 10 * design::CELLS;

    /// Has clingo write the scripts and the simulator play them.
    pub fn make(tasks: usize, seed: u64) -> Result<Self, StudyError> {
        if !(1..=Self::MAX_TASKS).contains(&tasks) {
            return Err(StudyError::TaskCount(tasks));
        }
        let mut tasks = balance::choose(design::candidates(tasks, seed)?);
        let random = &mut stream(seed, &[]);
        let mut places: Vec<usize> = (0..tasks.len()).map(|number| number % 4).collect();
        places.shuffle(random);
        tasks.shuffle(random);
        for (number, (task, place)) in tasks.iter_mut().zip(places).enumerate() {
            task.id = format!("T{:02}", number + 1);
            task.choices[1..].shuffle(random);
            task.choices.swap(0, place);
        }
        let shown: Vec<_> = (tasks.iter())
            .map(|task| (&task.script, &task.start, task.choices.each_ref().map(|it| &it.scene)))
            .collect();
        let id = fingerprint(serde_json::json!(shown).to_string());
        Ok(Self { format: FORMAT, id, seed, tasks })
    }

    /// Reads a key.
    pub fn read(path: &Path) -> Result<Self, StudyError> {
        read_json(path, "the key.json that `study make` wrote")
    }

    /// The index of the task called `id`, in any letter case.
    pub(super) fn task_named(&self, id: &str) -> Option<usize> {
        self.tasks.iter().position(|task| task.id.eq_ignore_ascii_case(id))
    }
}
