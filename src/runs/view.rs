//! Reading a run folder, whether or not its run is still going.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files::load_json;
use super::{RunError, journal};

pub(super) const MANIFEST: &str = "run.json";
pub(super) const RESULT: &str = "result.json";
pub(super) const LOCK: &str = ".lock";

/// The version of the folder's layout, and of every file that a command keeps in it.
const FORMAT: u32 = 2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: u32,
    pub command: String,
    pub settings: Value,
    versions: BTreeMap<String, String>,
    pub started: String,
}

impl Manifest {
    pub fn new(command: &str, settings: Value) -> Self {
        let versions = [
            ("stratagem".to_owned(), env!("CARGO_PKG_VERSION").to_owned()),
            ("clingo".to_owned(), crate::solver::version()),
        ];
        Self {
            format: FORMAT,
            command: command.to_owned(),
            settings,
            versions: versions.into(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        }
    }

    pub fn load(folder: &Path) -> Result<Option<Self>, RunError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let path = folder.join(MANIFEST);
        match load_json(&path)? {
            Some(Versioned { format }) if format > FORMAT => {
                Err(RunError::NewerFormat { path, found: format, known: FORMAT })
            }
            _ => load_json(&path),
        }
    }
}

/// Read-only access to a run folder. It takes no lock and changes nothing.
#[derive(Debug, Clone)]
pub struct RunView {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
}

impl RunView {
    pub fn open(path: &Path) -> Result<Self, RunError> {
        let manifest = Manifest::load(path)?.ok_or_else(|| RunError::NotARun(path.to_owned()))?;
        Ok(Self { path: path.to_owned(), manifest })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The command that made the folder, such as `microrts synth`.
    pub fn command(&self) -> &str {
        &self.manifest.command
    }

    /// The format of the folder's settings and files, from 1.
    pub fn format(&self) -> u32 {
        self.manifest.format
    }

    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, RunError> {
        T::deserialize(&self.manifest.settings).map_err(|cause| RunError::Damaged {
            path: self.path.join(MANIFEST),
            line: 1,
            cause,
        })
    }

    /// The versions of the programs that started the run, by name.
    pub fn versions(&self) -> &BTreeMap<String, String> {
        &self.manifest.versions
    }

    /// When the run first started, in UTC (RFC 3339).
    pub fn started(&self) -> &str {
        &self.manifest.started
    }

    /// Whether a process has the folder open for writing.
    pub fn is_running(&self) -> bool {
        is_locked(&self.path.join(LOCK))
    }

    /// The JSON file `name`, or `None` if it has not been saved.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, RunError> {
        load_json(&self.path.join(name))
    }

    /// What [`RunFolder::save_result`](super::RunFolder::save_result) last saved.
    pub fn result<T: DeserializeOwned>(&self) -> Result<Option<T>, RunError> {
        self.load(RESULT)
    }

    /// The whole records of the journal `name`; none if it does not exist.
    pub fn records<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, RunError> {
        let mut records = Vec::new();
        self.for_each_record(name, |record| records.push(record))?;
        Ok(records)
    }

    /// Like [`records`](Self::records), for a journal too long to hold in memory.
    pub fn for_each_record<T: DeserializeOwned>(
        &self,
        name: &str,
        visit: impl FnMut(T),
    ) -> Result<(), RunError> {
        journal::read(&self.path.join(name), visit).map(drop)
    }
}

pub(super) fn is_locked(lock: &Path) -> bool {
    File::open(lock)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
