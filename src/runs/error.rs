//! What can go wrong with a run folder.

use std::path::PathBuf;

use super::Differences;
use crate::source::FileError;

/// A run folder cannot be opened, read or written.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a run folder: it has no run.json", .0.display())]
    NotARun(PathBuf),
    #[error("{} already holds other files; give --out a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("another process is running in {}; wait for it, or give another --out", .0.display())]
    Locked(PathBuf),
    #[error("{} holds a run of `{found}`, not of `{wanted}`; give another --out", path.display())]
    OtherCommand { path: PathBuf, found: String, wanted: String },
    #[error(
        "{} holds a run with other settings:\n{differences}\
         Use the saved settings to continue it, or give another --out",
        path.display()
    )]
    OtherSettings { path: PathBuf, differences: Differences },
    #[error(
        "{} is in format {found}, and this version reads up to format {known}; update Stratagem",
        path.display()
    )]
    NewerFormat { path: PathBuf, found: u32, known: u32 },
    #[error("{}:{line} is damaged ({cause}); restore the file, or start a new run", path.display())]
    Damaged { path: PathBuf, line: usize, cause: serde_json::Error },
    #[error(
        "no checkpoint in {} is whole and agrees with the journals; restore the folder, or start \
         a new run",
        .0.display()
    )]
    NoUsableCheckpoint(PathBuf),
    #[error("cannot save a value as JSON: {0}")]
    Unserialisable(#[from] serde_json::Error),
}
