//! A run's state, saved together with the lengths of its journals so that the two cannot disagree.

use std::collections::BTreeMap;
use std::fs;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Journal, RunError, RunFolder, RunView};
use crate::source::FileError;

const LATEST: &str = "checkpoint.json";
/// Stands in when the latest checkpoint, or the end of a journal that it counts on, is torn.
const PREVIOUS: &str = "checkpoint.previous.json";

#[derive(Serialize, Deserialize)]
struct Checkpoint<State> {
    journals: BTreeMap<String, u64>,
    state: State,
}

impl<State> Checkpoint<State> {
    fn length_of(&self, journal: &Journal) -> u64 {
        self.journals.get(journal.name()).copied().unwrap_or(0)
    }
}

impl RunFolder {
    /// Saves `state`, and how far each of `journals` has got. It waits for the disk, so call it
    /// every few seconds rather than at every step.
    pub fn checkpoint(
        &self,
        state: &impl Serialize,
        journals: &[&Journal],
    ) -> Result<(), RunError> {
        let lengths =
            journals.iter().map(|journal| Ok((journal.name().to_owned(), journal.sync()?)));
        let next = Checkpoint { journals: lengths.collect::<Result<_, FileError>>()?, state };
        if let Ok(Some(latest)) = self.load::<Checkpoint<IgnoredAny>>(LATEST)
            && (latest.journals != next.journals || journals.is_empty())
        {
            let previous = self.path().join(PREVIOUS);
            fs::rename(self.path().join(LATEST), &previous)
                .map_err(FileError::writing(&previous))?;
        }
        self.write(LATEST, serde_json::to_vec(&next)?).map(drop)
    }

    /// The last state saved whole, with `journals` cut back to that moment. Without one, the
    /// journals are emptied and the run starts from its beginning.
    pub fn restore<State: DeserializeOwned>(
        &self,
        journals: &[&Journal],
    ) -> Result<Option<State>, RunError> {
        for name in [LATEST, PREVIOUS] {
            let Some(saved) = self.whole_checkpoint::<State>(name)? else { continue };
            if journals.iter().all(|journal| saved.length_of(journal) <= journal.length()) {
                journals.iter().try_for_each(|journal| journal.cut_to(saved.length_of(journal)))?;
                return Ok(Some(saved.state));
            }
            let path = self.path().join(name);
            if name == LATEST {
                // The journals will grow again, and must not seem to bear it out then.
                fs::remove_file(&path).map_err(FileError::writing(&path))?;
            }
        }
        if self.path().join(PREVIOUS).exists() {
            return Err(RunError::NoUsableCheckpoint(self.path().to_owned()));
        }
        journals.iter().try_for_each(|journal| journal.cut_to(0))?;
        Ok(None)
    }
}

impl RunView {
    /// The state in the last whole checkpoint. The journals may have gone further.
    pub fn last_state<State: DeserializeOwned>(&self) -> Result<Option<State>, RunError> {
        let saved = match self.whole_checkpoint(LATEST)? {
            None => self.whole_checkpoint(PREVIOUS)?,
            latest => latest,
        };
        Ok(saved.map(|saved| saved.state))
    }

    fn whole_checkpoint<State: DeserializeOwned>(
        &self,
        name: &str,
    ) -> Result<Option<Checkpoint<State>>, RunError> {
        match self.load(name) {
            Err(RunError::Damaged { cause, .. }) if !cause.is_data() => Ok(None),
            other => other,
        }
    }
}
