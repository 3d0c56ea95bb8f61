//! The interpretability study. All the answers here are simulated or typed into the tests.

mod analysis;
mod files;
mod page;
mod tasks;

use std::sync::LazyLock;

use stratagem::microrts::study::Study;
use tempfile::TempDir;

use crate::support::json;

static STUDY: LazyLock<Study> = LazyLock::new(|| Study::make(Study::DEFAULT_TASKS, 1).unwrap());

/// A folder in which `study make` has written a study of four tasks to `study/`.
fn small_study() -> (TempDir, Study) {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(json(folder.path(), &["study", "make", "--tasks", "4"])["tasks"], 4);
    let study = Study::read(&folder.path().join("study/key.json")).unwrap();
    (folder, study)
}
