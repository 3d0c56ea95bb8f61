//! The user's cache, which several processes may fill at once.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, symlink};
use std::path::{Path, PathBuf};

use super::BridgeError;
use crate::runs::fingerprint;
use crate::source::FileError;

pub(super) fn cache_folder() -> Result<PathBuf, BridgeError> {
    let cache = dirs::cache_dir().ok_or(BridgeError::NoCache)?;
    if has_colon(&cache) {
        fs::create_dir_all(&cache).map_err(FileError::writing(&cache))?;
    }
    Ok(without_colon(cache.join("stratagem"))?)
}

fn has_colon(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().contains(&b':')
}

/// A classpath has no way to write a colon, so a folder with one in its absolute `path` is
/// reached through a link in a temporary folder of the user's own.
pub(super) fn without_colon(path: PathBuf) -> Result<PathBuf, FileError> {
    let Some((folder, name)) = path.parent().filter(|it| has_colon(it)).zip(path.file_name())
    else {
        return Ok(path);
    };
    let user = rustix::process::geteuid().as_raw();
    let links = std::env::temp_dir().join(format!("stratagem-{user}"));
    let link = links.join(fingerprint(folder.as_os_str().as_encoded_bytes()));
    let make = || {
        DirBuilder::new().recursive(true).mode(0o700).create(&links)?;
        let found = fs::symlink_metadata(&links)?;
        if !found.is_dir() || found.uid() != user || found.mode() & 0o022 != 0 {
            return Err(io::Error::other(
                "other users can change it; set TMPDIR to your own folder",
            ));
        }
        symlink(folder, &link).or_else(|error| if link.is_symlink() { Ok(()) } else { Err(error) })
    };
    make().map_err(FileError::writing(&links))?;
    Ok(link.join(name))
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
