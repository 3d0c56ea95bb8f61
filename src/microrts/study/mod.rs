//! An instrument for measuring how well people understand scripts.
//!
//! A [`Study`] is a set of tasks, each asking which of four states a script leads to. [`analyse`]
//! fits a [`Model`] to the answers, and that model can stand in for size as the measure of
//! interpretability.
//!
//! ```
//! use stratagem::microrts::study::{Factor, Planted, Study, analyse};
//!
//! let study = Study::make(8, 1)?;
//! let planted = Planted { factor: Factor::Loops, effect: -0.5 };
//! let analysis = analyse(&study, &study.simulate(40, Some(planted), 1), 19, 1)?;
//! assert!(analysis.simulated);
//! let score = |text: &str| text.parse().map(|script| analysis.model.score(&script));
//! assert!(score("harvest(1)")? > score("for(u) (harvest(1,u))")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod answers;
mod balance;
mod design;
mod factors;
mod misreading;
mod model;
mod scene;
mod simulate;
mod survey;
mod task;
mod tree;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use analysis::{Accuracy, Analysis, Importance, analyse};
pub use answers::{Answer, Participant};
pub use factors::{EXPERIENCE_LEVELS, Experience, Factor};
pub use misreading::Misreading;
pub use model::Model;
pub use scene::{Figure, HORIZON, Scene};
pub use simulate::Planted;
pub use task::{Choice, Letter, Study, Task};

use crate::search::SearchError;
use crate::source::{Diagnostic, FileError, Source};

/// The version of keys, answer files and models.
pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("a study has from 1 to {max} tasks, not {0}", max = Study::MAX_TASKS)]
    TaskCount(usize),
    #[error("found too few scripts with four visibly different outcomes; try another seed")]
    TooFewTasks,
    #[error(
        "participant `{participant}` has different answers in {} and {}; remove one, or give each their own code",
        first.display(), second.display()
    )]
    Conflict { participant: String, first: PathBuf, second: PathBuf },
    #[error("some of the answers are simulated and some are not; analyse each sort on its own")]
    Mixed,
    #[error("an analysis needs answers from at least 2 participants, and there are {0}")]
    TooFewParticipants(usize),
    #[error("cannot fit the tree: {0}")]
    Fit(#[from] linfa::Error),
}

/// Reads one of our JSON files, which is `what`.
fn parse_json<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let locate = |error: serde_json::Error| {
        let lines = source.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        source.error(at..at + 1, error.to_string(), format!("this should be {what}"))
    };
    let Header { format } = serde_json::from_str(source.text()).map_err(locate)?;
    if format > FORMAT {
        let problem =
            format!("the file has format {format}, and this version reads up to {FORMAT}");
        return Err(source.error(0..1, problem, "use a newer stratagem"));
    }
    serde_json::from_str(source.text()).map_err(locate)
}

fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, StudyError> {
    Ok(parse_json(&Source::read(path)?, what)?)
}
