//! The makers' package gym-microrts, which has the engine, its maps and the competition bots.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flate2::read::GzDecoder;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::BridgeError;
use super::bots::CHAMPIONS;
use super::cache::{build_once, cache_folder, log_tail};
use crate::source::{FileError, read_bytes};

const RELEASE: &str = "gym-microrts-0.6.0";
const REQUIREMENT: &str = "gym-microrts==0.6.0";
const SHA256: &str = "b88bb9cba6e7686bb98a62f1f8123bda0fa43109b5e7ea9d4e02c9bc5f65ec4e";

/// The package, unpacked in the user's cache.
#[derive(Debug, Clone)]
pub struct Package(PathBuf);

impl Package {
    /// The package if it is in the cache.
    pub fn installed() -> Option<Self> {
        Some(Self(cache_folder().ok()?.join(RELEASE))).filter(Self::is_whole)
    }

    /// The package, fetched with pip unless it is in the cache.
    pub fn obtain() -> Result<Self, BridgeError> {
        Self::install(download)
    }

    /// The package, taken from its source archive unless it is in the cache.
    pub fn from_archive(archive: &Path) -> Result<Self, BridgeError> {
        verified(archive)?;
        Self::install(|_| Ok(archive.to_owned()))
    }

    fn install(
        archive: impl FnOnce(&Path) -> Result<PathBuf, BridgeError>,
    ) -> Result<Self, BridgeError> {
        let is_whole = |folder: &Path| Self(folder.to_owned()).is_whole();
        let unpack = |scratch: &Path| {
            let bytes = verified(&archive(scratch)?)?;
            let mut files = tar::Archive::new(GzDecoder::new(&bytes[..]));
            files.unpack(scratch).map_err(FileError::writing(scratch))?;
            Ok(scratch.join(RELEASE).join("gym_microrts/microrts"))
        };
        build_once(RELEASE, is_whole, unpack).map(Self)
    }

    fn is_whole(&self) -> bool {
        self.maps().is_dir() && self.classpath().iter().all(|jar| jar.is_file())
    }

    /// The folder of maps.
    pub fn maps(&self) -> PathBuf {
        self.0.join("maps")
    }

    pub(super) fn bot_jar(&self, name: &str) -> PathBuf {
        self.0.join("lib/bots").join(name)
    }

    /// Coac's jar comes first: it holds upstream's built-in bots, and the engine's are older.
    pub(super) fn classpath(&self) -> Vec<PathBuf> {
        let bots = CHAMPIONS.iter().map(|champion| self.bot_jar(champion.jar));
        bots.chain([self.0.join("microrts.jar")]).collect()
    }
}

fn verified(archive: &Path) -> Result<Vec<u8>, BridgeError> {
    let bytes = read_bytes(archive)?;
    let found = format!("{:02x}", Sha256::digest(&bytes).iter().format(""));
    if found != SHA256 {
        return Err(BridgeError::WrongHash { path: archive.to_owned(), found });
    }
    Ok(bytes)
}

/// The command that runs pip, if there is one.
pub fn pip() -> Option<Command> {
    python_with_pip().map(|python| run(python, &["-m", "pip"]))
}

fn python_with_pip() -> Option<&'static str> {
    ["python3", "python"].into_iter().find(|python| {
        let version = run(python, &["-m", "pip", "--version"]).output();
        version.is_ok_and(|output| output.status.success())
    })
}

fn run(program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null());
    command
}

/// Fetches the one archive with pip, and stops pip before it can unpack or run anything.
fn download(scratch: &Path) -> Result<PathBuf, BridgeError> {
    let (archive, copy) = (format!("{RELEASE}.tar.gz"), "fetched.tar.gz");
    let requirements = scratch.join("requirements.txt");
    fs::write(&requirements, format!("{REQUIREMENT} --hash=sha256:{SHA256}\n"))
        .map_err(FileError::writing(&requirements))?;
    let python = python_with_pip().ok_or(BridgeError::NoPip)?;
    let output = run(python, &["-c", include_str!("fetch.py"), &archive, copy])
        .args(["download", "--no-deps", "--ignore-requires-python", "--no-input", "--quiet"])
        .args(["--disable-pip-version-check", "--no-binary", "gym-microrts", "--dest", "."])
        .args(["--requirement", "requirements.txt"])
        .env("PIP_REQUIRE_VIRTUALENV", "false")
        .env("TMPDIR", scratch)
        .current_dir(scratch)
        .output()
        .map_err(|error| BridgeError::Download { log: error.to_string() })?;
    if !output.status.success() {
        return Err(BridgeError::Download { log: log_tail(&output.stderr) });
    }
    Ok(scratch.join(copy))
}
