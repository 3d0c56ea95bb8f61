//! Whole files that are either all there or not there.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::RunError;
use crate::source::FileError;

/// How the name of a file starts until it is whole.
pub(super) const PARTIAL_PREFIX: &str = ".partial-";

/// Replaces `path` in one step: after a crash or a full disk it holds the old bytes or the new.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes.as_ref())?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(FileError::writing(path))
}

/// Sixteen hex digits that stand for `content`, such as an input file's, in a run's settings.
pub fn fingerprint(content: impl AsRef<[u8]>) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn save_json(path: &Path, value: &impl Serialize) -> Result<(), RunError> {
    Ok(write_atomically(path, serde_json::to_string_pretty(value)? + "\n")?)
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
