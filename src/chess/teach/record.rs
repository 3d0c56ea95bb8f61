//! What `chess teach` keeps in its run folder.

use serde::{Deserialize, Serialize};

use super::{Answer, Lesson};
use crate::chess::explain::english;
use crate::chess::rules::RuleSet;
use crate::runs::{RunError, RunFolder, RunView};

const FILE: &str = "lesson.json";

/// Enough to resume a lesson, and to report on it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    /// The first position, as a FEN.
    pub start: String,
    pub answers: Vec<Answer>,
    /// The concept so far and the definitions that it uses, in Prolog.
    pub definition: String,
    pub english: String,
}

impl Record {
    pub fn new(lesson: &Lesson, name: &str) -> Self {
        let concept = lesson.definition(name);
        Self {
            start: lesson.position(0).fen(),
            answers: lesson.answers().to_vec(),
            english: concept.as_ref().map(english).unwrap_or_default(),
            definition: concept
                .map(|concept| RuleSet::new(vec![concept]).to_string())
                .unwrap_or_default(),
        }
    }

    pub fn save(&self, folder: &RunFolder) -> Result<(), RunError> {
        folder.save(FILE, self)
    }

    /// `None` before the first answer.
    pub fn load(run: &RunView) -> Result<Option<Self>, RunError> {
        run.load(FILE)
    }
}
