//! Append-only JSON Lines files.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::RunError;
use super::files::if_present;
use crate::source::FileError;

/// A file of records, one JSON value to a line. Threads may share it.
#[derive(Debug)]
pub struct Journal {
    name: String,
    path: PathBuf,
    file: File,
    /// Where the last whole record ends.
    length: Mutex<u64>,
}

impl Journal {
    pub(super) fn open(folder: &Path, name: &str) -> Result<Self, RunError> {
        let path = folder.join(name);
        let whole = read(&path, |IgnoredAny| ())?;
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(FileError::writing(&path))?;
        let journal = Self { name: name.to_owned(), path, file, length: Mutex::default() };
        journal.cut_to(whole)?;
        Ok(journal)
    }

    /// Writes one record at once, so that it outlives `kill -9`.
    pub fn append(&self, record: &impl Serialize) -> Result<(), RunError> {
        self.append_all([record])
    }

    /// Writes records in one call to the system. If that fails, none of them is kept.
    pub fn append_all<T: Serialize>(
        &self,
        records: impl IntoIterator<Item = T>,
    ) -> Result<(), RunError> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, &record)?;
            lines.push(b'\n');
        }
        let mut length = self.length();
        if let Err(cause) = self.file.write_all_at(&lines, *length) {
            // Should this fail too, the next `open` drops the torn record.
            self.file.set_len(*length).ok();
            return Err(FileError::writing(&self.path)(cause).into());
        }
        *length += lines.len() as u64;
        Ok(())
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn length(&self) -> MutexGuard<'_, u64> {
        self.length.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts the records on the disk, and gives their length in bytes.
    pub(super) fn sync(&self) -> Result<u64, FileError> {
        let length = *self.length();
        self.file.sync_data().map_err(FileError::writing(&self.path))?;
        Ok(length)
    }

    pub(super) fn cut_to(&self, bytes: u64) -> Result<(), FileError> {
        let mut length = self.length();
        self.file.set_len(bytes).map_err(FileError::writing(&self.path))?;
        *length = bytes;
        Ok(())
    }
}

/// Visits each whole record, and gives the bytes that they cover. Only the last line may be torn.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    mut visit: impl FnMut(T),
) -> Result<u64, RunError> {
    let Some(file) = if_present(File::open(path)).map_err(FileError::reading(path))? else {
        return Ok(0);
    };
    let mut reader = BufReader::new(file);
    let (mut text, mut whole) = (Vec::new(), 0);
    for line in 1.. {
        text.clear();
        reader.read_until(b'\n', &mut text).map_err(FileError::reading(path))?;
        if !text.ends_with(b"\n") {
            break;
        }
        match serde_json::from_slice(&text) {
            Ok(record) => visit(record),
            Err(cause) => {
                let is_last = reader.fill_buf().map_err(FileError::reading(path))?.is_empty();
                if is_last && !cause.is_data() {
                    break;
                }
                return Err(RunError::Damaged { path: path.to_owned(), line, cause });
            }
        }
        whole += text.len() as u64;
    }
    Ok(whole)
}
