//! What figures were measured on, and whether the rules had seen it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::chess::input::PartRead;
use crate::runs::{RunError, RunFolder, RunView};

/// The name of the rules in a run folder.
pub const PLAYBOOK_FILE: &str = "playbook.pl";
pub const SCORECARD_FILE: &str = "scorecard.pl";
const FILE: &str = "learned-from.json";

/// The fingerprints of the games or puzzles that rules were learned from. Those held back count
/// too, since they took part in choosing the rules.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct LearnedFrom(BTreeSet<u64>);

impl LearnedFrom {
    pub fn save(&self, folder: &RunFolder) -> Result<(), RunError> {
        folder.write(FILE, serde_json::to_vec(self)?).map(drop)
    }

    /// `None` unless `rules` is the result of a run folder that says so.
    pub fn of(rules: &Path) -> Result<Option<Self>, RunError> {
        let is_result =
            |path: &PathBuf| path.ends_with(PLAYBOOK_FILE) || path.ends_with(SCORECARD_FILE);
        let path = rules.canonicalize().ok().filter(is_result);
        let run = path.and_then(|path| RunView::open(path.parent()?).ok());
        run.map_or(Ok(None), |run| run.load(FILE))
    }

    /// How many of `games` are among them.
    pub fn count_among(&self, games: impl IntoIterator<Item = u64>) -> usize {
        BTreeSet::from_iter(games).intersection(&self.0).count()
    }
}

impl FromIterator<u64> for LearnedFrom {
    fn from_iter<I: IntoIterator<Item = u64>>(fingerprints: I) -> Self {
        Self(fingerprints.into_iter().collect())
    }
}

/// Where the games or puzzles behind some figures came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// How many of them the rules were trained on, if that is known.
    pub trained_on: Option<usize>,
    /// Learning held them back, and used them only to choose among its best rules.
    pub held_back: bool,
    pub part_read: Option<PartRead>,
}

impl Provenance {
    /// Of figures that learning measured itself, on `count` games or puzzles.
    pub(crate) fn of_learning(held_back: bool, count: usize) -> Self {
        Self { trained_on: Some(if held_back { 0 } else { count }), held_back, part_read: None }
    }

    /// In a sentence or two. `what` is "games" or "puzzles".
    pub fn describe(&self, what: &str) -> String {
        let training = match self.trained_on {
            _ if self.held_back => {
                format!(
                    "These {what} were held back, and served only to choose among the best rules."
                )
            }
            Some(0) => format!("The rules were learned from none of these {what}."),
            Some(count) => {
                format!(
                    "The rules were trained on {count} of these {what}, which flatters the figures."
                )
            }
            None => format!("No record says whether the rules were learned from these {what}."),
        };
        training + &self.part_read.map_or(String::new(), |part| format!(" {part}"))
    }
}
