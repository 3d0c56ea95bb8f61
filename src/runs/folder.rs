//! Creating, locking and writing a run folder.

use std::fs::{self, File, TryLockError};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{io, thread};

use serde::Serialize;
use serde_json::Value;

use super::files::save_json;
use super::view::{LOCK, MANIFEST, Manifest, RESULT};
use super::{Differences, Journal, RunError, RunView};
use crate::output::{PARTIAL_PREFIX, replace};
use crate::source::FileError;

/// A reader holds the lock for an instant, and a killed process takes a moment to let it go.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// A run folder that this process alone may write. It can be read as a [`RunView`].
#[derive(Debug)]
pub struct RunFolder {
    view: RunView,
    resumed: bool,
    /// The manifest that a folder in an older format gets once its files are upgraded.
    upgraded: Option<Manifest>,
    _lock: Lock,
}

impl RunFolder {
    /// Where runs go when the user names no folder.
    pub const DEFAULT_PARENT: &str = "runs";

    /// [Opens](Self::open_upgrading) `out`, or else a new folder under `runs/`, and says on stderr
    /// where it is. Check the user's input first, so that a typing error leaves no folder behind.
    pub fn start(
        out: Option<&Path>,
        command: &str,
        settings: &impl Serialize,
        upgrade: impl FnOnce(u32, Value) -> Value,
    ) -> Result<Self, RunError> {
        let folder = match out {
            Some(path) => Self::open_upgrading(path, command, settings, upgrade)?,
            None => Self::create_under(Path::new(Self::DEFAULT_PARENT), command, settings)?,
        };
        let verb = if folder.resumed() { "Continuing the run in" } else { "Saving the run in" };
        crate::note!("{verb} {}", folder.path().display());
        Ok(folder)
    }

    /// Starts a run at `path`, or continues the one there if it has this command and these
    /// settings. Leave the budget and the number of cores out of `settings`, so that a run can be
    /// continued with more, and put in a [`fingerprint`](super::fingerprint) of each input file.
    pub fn open(path: &Path, command: &str, settings: &impl Serialize) -> Result<Self, RunError> {
        Self::open_upgrading(path, command, settings, |_, saved| saved)
    }

    /// Like [`open`](Self::open), for a command whose settings have changed shape. If the folder is
    /// in an older format, `upgrade` gets that format and the saved settings, and gives them in
    /// today's shape to be compared. The folder keeps its format and its saved settings until
    /// [`finish_upgrade`](Self::finish_upgrade).
    pub fn open_upgrading(
        path: &Path,
        command: &str,
        settings: &impl Serialize,
        upgrade: impl FnOnce(u32, Value) -> Value,
    ) -> Result<Self, RunError> {
        // Through text, so that numbers compare as they will when they are read back.
        let wanted = Manifest::new(command, serde_json::to_string(settings)?.parse()?);
        fs::create_dir_all(path).map_err(FileError::writing(path))?;
        let names = file_names(path)?;
        let is_run = names.iter().any(|name| name == MANIFEST);
        if !is_run && names.iter().any(|name| !name.starts_with('.')) {
            return Err(RunError::Occupied(path.to_owned()));
        }
        let lock = Lock::take(path)?;
        let saved = Manifest::load(path)?;
        let mut upgraded = None;
        match &saved {
            Some(saved) if saved.format < wanted.format && saved.command == command => {
                let settings = upgrade(saved.format, saved.settings.clone()).to_string().parse()?;
                check_same_run(path, &Manifest::new(command, settings), &wanted)?;
                upgraded.insert(wanted.clone()).started.clone_from(&saved.started);
            }
            Some(saved) => check_same_run(path, saved, &wanted)?,
            None => save_json(&path.join(MANIFEST), &wanted)?,
        }
        for name in names.iter().filter(|name| name.starts_with(PARTIAL_PREFIX)) {
            // Litter from a killed process does no harm if it has to stay.
            fs::remove_file(path.join(name)).ok();
        }
        let resumed = saved.is_some();
        let view = RunView { path: path.to_owned(), manifest: saved.unwrap_or(wanted) };
        Ok(Self { view, resumed, upgraded, _lock: lock })
    }

    /// Marks a folder of an older format N as today's, once the files called `outdated` are moved
    /// into its subfolder `format-N`. A crash may come in between, so what a run needs in order to
    /// continue must not be among them. It does nothing to a folder in today's format.
    pub fn finish_upgrade(&mut self, outdated: &[&str]) -> Result<(), RunError> {
        let Some(manifest) = self.upgraded.take() else { return Ok(()) };
        let aside = self.path().join(format!("format-{}", self.format()));
        for name in outdated.iter().filter(|name| self.path().join(name).exists()) {
            fs::create_dir_all(&aside)
                .and_then(|()| fs::rename(self.path().join(name), aside.join(name)))
                .map_err(FileError::writing(&aside))?;
        }
        self.save(MANIFEST, &manifest)?;
        self.view.manifest = manifest;
        Ok(())
    }

    /// Starts a run in a new folder under `parent`, named after the command and the time (UTC).
    pub fn create_under(
        parent: &Path,
        command: &str,
        settings: &impl Serialize,
    ) -> Result<Self, RunError> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let stamp = now.replace(['-', ':', 'Z'], "").replace('T', "-");
        let name = format!("{}-{stamp}", command.replace(' ', "-"));
        let path = claim_new_folder(parent, &name).map_err(FileError::writing(parent))?;
        Self::open(&path, command, settings)
    }

    /// Whether the folder already held this run.
    pub fn resumed(&self) -> bool {
        self.resumed
    }

    /// Opens the JSON Lines file `name` for appending, and drops a torn last record.
    pub fn journal(&self, name: &str) -> Result<Journal, RunError> {
        Journal::open(self.path(), name)
    }

    /// Like [`journal`](Self::journal), for more records than are worth their space. Whenever the
    /// file passes `max_bytes`, every other record is dropped, and half as many are kept from then
    /// on, so it covers the whole run evenly. Records must be JSON objects; each line is a
    /// [`Kept`](super::Kept).
    pub fn thinned_journal(&self, name: &str, max_bytes: u64) -> Result<Journal, RunError> {
        Journal::open_thinned(self.path(), name, max_bytes)
    }

    /// Replaces the JSON file `name` atomically.
    pub fn save(&self, name: &str, value: &impl Serialize) -> Result<(), RunError> {
        save_json(&self.path().join(name), value)
    }

    /// Replaces `result.json` atomically.
    pub fn save_result(&self, result: &impl Serialize) -> Result<(), RunError> {
        self.save(RESULT, result)
    }

    /// Replaces the file `name` atomically, and gives its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf, RunError> {
        let path = self.path().join(name);
        replace(&path, bytes.as_ref())?;
        Ok(path)
    }
}

impl Deref for RunFolder {
    type Target = RunView;

    fn deref(&self) -> &RunView {
        &self.view
    }
}

/// The sole right to write in a folder. The system takes it back when the process dies.
#[derive(Debug)]
pub(super) struct Lock(File);

impl Lock {
    pub fn take(folder: &Path) -> Result<Self, RunError> {
        let path = folder.join(LOCK);
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(FileError::writing(&path))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(cause)) => Err(FileError::writing(&path)(cause))?,
                Err(TryLockError::WouldBlock) if Instant::now() > deadline => {
                    return Err(RunError::Locked(folder.to_owned()));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PATIENCE / 50),
            }
        }
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child between `fork` and `exec` shares the open file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

pub(super) fn check_same_run(
    path: &Path,
    saved: &Manifest,
    wanted: &Manifest,
) -> Result<(), RunError> {
    let path = path.to_owned();
    if saved.command != wanted.command {
        let (found, wanted) = (saved.command.clone(), wanted.command.clone());
        return Err(RunError::OtherCommand { path, found, wanted });
    }
    let differences = Differences::between(&saved.settings, &wanted.settings);
    if differences.is_empty() { Ok(()) } else { Err(RunError::OtherSettings { path, differences }) }
}

fn file_names(folder: &Path) -> Result<Vec<String>, FileError> {
    fs::read_dir(folder)
        .and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        })
        .map_err(FileError::reading(folder))
}

fn claim_new_folder(parent: &Path, name: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut path = parent.join(name);
    let mut copies = 1;
    loop {
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copies += 1,
            outcome => return outcome.map(|()| path),
        }
        path = parent.join(format!("{name}-{copies}"));
    }
}
