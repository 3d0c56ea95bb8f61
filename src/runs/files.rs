//! The JSON files of a run folder.

use std::path::Path;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::RunError;
use crate::output::replace;
use crate::source::FileError;

/// Sixteen hex digits that stand for `content`, such as an input file's, in a run's settings.
pub fn fingerprint(content: impl AsRef<[u8]>) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn save_json(path: &Path, value: &impl Serialize) -> Result<(), RunError> {
    Ok(replace(path, (serde_json::to_string_pretty(value)? + "\n").as_bytes())?)
}

/// The JSON document at `path`, or `None` if there is no such file.
pub(super) fn load_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, RunError> {
    let Some(bytes) = if_present(fs::read(path)).map_err(FileError::reading(path))? else {
        return Ok(None);
    };
    serde_json::from_slice(&bytes).map(Some).map_err(|cause| RunError::Damaged {
        path: path.to_owned(),
        line: cause.line(),
        cause,
    })
}

pub(super) fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
