//! The user's cache, which several processes may fill at once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::BridgeError;
use crate::source::FileError;

pub(super) fn cache_folder() -> Result<PathBuf, BridgeError> {
    Ok(dirs::cache_dir().ok_or(BridgeError::NoCache)?.join("stratagem"))
}

/// The cache's folder `name`. Unless it `is_whole`, one process calls `build` with a scratch
/// folder while the others wait, and the folder that `build` gives is moved into place.
pub(super) fn build_once(
    name: &str,
    is_whole: impl Fn(&Path) -> bool,
    build: impl FnOnce(&Path) -> Result<PathBuf, BridgeError>,
) -> Result<PathBuf, BridgeError> {
    let cache = cache_folder()?;
    let folder = cache.join(name);
    if is_whole(&folder) {
        return Ok(folder);
    }
    let writing = FileError::writing(&cache);
    fs::create_dir_all(&cache).map_err(&writing)?;
    let lock = File::create(cache.join(format!(".{name}.lock"))).map_err(&writing)?;
    lock.lock().map_err(&writing)?;
    if !is_whole(&folder) {
        let scratch = tempfile::tempdir_in(&cache).map_err(&writing)?;
        let built = build(scratch.path())?;
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(&writing)?;
        }
        fs::rename(built, &folder).map_err(&writing)?;
    }
    Ok(folder)
}

/// The last lines of what a tool printed.
pub(super) fn log_tail(printed: &[u8]) -> String {
    let text = String::from_utf8_lossy(printed);
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(12)..].join("\n")
}
