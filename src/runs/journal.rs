//! JSON Lines files that records are appended to.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::RunError;
use super::files::if_present;
use super::thinning::{Place, Thinning, bytes_before, thin};
use crate::output::OutputFile;
use crate::source::FileError;

/// A file of records, one JSON value to a line. Threads may share it.
#[derive(Debug)]
pub struct Journal {
    name: String,
    path: PathBuf,
    open: Mutex<Open>,
}

#[derive(Debug)]
struct Open {
    file: File,
    /// Where the last whole record ends.
    bytes: u64,
    thinning: Option<Thinning>,
}

impl Open {
    /// Thinning moves bytes, so a thinned journal is measured in the records offered to it.
    fn length(&self) -> u64 {
        self.thinning.as_ref().map_or(self.bytes, |thinning| thinning.offered)
    }
}

impl Journal {
    pub(super) fn open(folder: &Path, name: &str) -> Result<Self, RunError> {
        let bytes = read(&folder.join(name), |IgnoredAny| ())?;
        Self::with_whole(folder, name, bytes, None)
    }

    pub(super) fn open_thinned(
        folder: &Path,
        name: &str,
        max_bytes: u64,
    ) -> Result<Self, RunError> {
        let mut thinning = Thinning { max_bytes, offered: 0, one_in: 1 };
        let bytes = read(&folder.join(name), |Place { index, one_in }| {
            thinning = Thinning { max_bytes, offered: index.saturating_add(one_in), one_in };
        })?;
        Self::with_whole(folder, name, bytes, Some(thinning))
    }

    fn with_whole(
        folder: &Path,
        name: &str,
        bytes: u64,
        thinning: Option<Thinning>,
    ) -> Result<Self, RunError> {
        let path = folder.join(name);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.and_then(|file| file.set_len(bytes).map(|()| file));
        let open = Open { file: file.map_err(FileError::writing(&path))?, bytes, thinning };
        Ok(Self { name: name.to_owned(), path, open: Mutex::new(open) })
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
        let (mut open, mut lines) = (self.lock(), Vec::new());
        for record in records {
            match &mut open.thinning {
                None => serde_json::to_writer(&mut lines, &record)?,
                Some(thinning) => match thinning.offer(record) {
                    Some(kept) => serde_json::to_writer(&mut lines, &kept)?,
                    None => continue,
                },
            }
            lines.push(b'\n');
        }
        if let Err(cause) = open.file.write_all_at(&lines, open.bytes) {
            // Should this fail too, the next `open` drops the torn record.
            open.file.set_len(open.bytes).ok();
            return Err(FileError::writing(&self.path)(cause).into());
        }
        open.bytes += lines.len() as u64;
        Ok(self.thin_to_fit(&mut open).map_err(FileError::writing(&self.path))?)
    }

    /// The journal has one record in this many.
    pub fn one_in(&self) -> u64 {
        self.lock().thinning.as_ref().map_or(1, |thinning| thinning.one_in)
    }

    fn thin_to_fit(&self, open: &mut Open) -> io::Result<()> {
        let Some(thinning) = &mut open.thinning else { return Ok(()) };
        while open.bytes > thinning.max_bytes && thinning.one_in < thinning.offered {
            let mut thinner = OutputFile::open(&self.path)?;
            thin(self.lines()?, 2 * thinning.one_in, &mut thinner)?;
            thinner.commit()?;
            thinning.one_in *= 2;
            open.file = File::options().write(true).open(&self.path)?;
            open.bytes = open.file.metadata()?.len();
        }
        Ok(())
    }

    fn lines(&self) -> io::Result<impl BufRead> {
        File::open(&self.path).map(BufReader::new)
    }

    fn lock(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn length(&self) -> u64 {
        self.lock().length()
    }

    /// Puts the records on the disk, and gives their length.
    pub(super) fn sync(&self) -> Result<u64, FileError> {
        let open = self.lock();
        open.file.sync_data().map_err(FileError::writing(&self.path))?;
        Ok(open.length())
    }

    pub(super) fn cut_to(&self, length: u64) -> Result<(), FileError> {
        let cut = |open: &mut Open| {
            open.bytes = match &mut open.thinning {
                None => length,
                Some(thinning) => {
                    thinning.offered = length;
                    if length == 0 {
                        thinning.one_in = 1;
                    }
                    bytes_before(self.lines()?, length)?
                }
            };
            open.file.set_len(open.bytes)
        };
        cut(&mut self.lock()).map_err(FileError::writing(&self.path))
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
