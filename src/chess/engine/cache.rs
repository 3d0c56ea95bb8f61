//! Scores that were already paid for.
//!
//! Each engine and setting has one file of JSON lines: a header, then `["FEN moves MOVE", score]`.
//! Processes append under a lock. A record starts with its line end, so a torn one spoils no other.
//!
//! Version 1 took a bound for a score and did not mark it. Its files have other names, so that a
//! program that still writes them adds nothing to ours.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{EngineError, Score};
use crate::runs::fingerprint;
use crate::source::FileError;

const VERSION: u32 = 2;

#[derive(Default)]
pub(super) struct Cache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    scores: HashMap<String, Score>,
    file: Option<(PathBuf, File)>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Cache {
    /// The file of version 1 is read too if the engine `never_ends_on_a_bound`.
    pub fn open(
        folder: &Path,
        identity: &Value,
        never_ends_on_a_bound: bool,
    ) -> Result<Self, EngineError> {
        let name = fingerprint(identity.to_string().as_bytes());
        let [first_version, path] =
            ["jsonl", "2.jsonl"].map(|end| folder.join(format!("{name}.{end}")));
        let header = json!({ "version": VERSION, "engine": identity });
        let file = create(folder, &path, &header).map_err(FileError::writing(&path))?;
        let mut scores = HashMap::new();
        if never_ends_on_a_bound && first_version.exists() {
            load(&first_version, &mut scores)?;
        }
        load(&path, &mut scores)?;
        Ok(Self(Mutex::new(Contents { scores, file: Some((path, file)) })))
    }

    pub fn get(&self, position: &str) -> Option<Score> {
        self.contents().scores.get(position).copied()
    }

    pub fn insert(&self, position: String, score: Score) -> Result<(), FileError> {
        let mut contents = self.contents();
        if let Some((path, file)) = &contents.file {
            let record = format!("\n{}", json!([position, score]));
            locked(file, |mut file| file.write_all(record.as_bytes()))
                .map_err(FileError::writing(path))?;
        }
        contents.scores.insert(position, score);
        Ok(())
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().expect("no thread panics with the cache")
    }
}

fn load(path: &Path, scores: &mut HashMap<String, Score>) -> Result<(), EngineError> {
    for line in BufReader::new(File::open(path).map_err(FileError::reading(path))?).split(b'\n') {
        let line = line.map_err(FileError::reading(path))?;
        if let Ok((position, score)) = serde_json::from_slice(&line) {
            scores.insert(position, score);
        } else if let Ok(Header { version }) = serde_json::from_slice(&line)
            && version > VERSION
        {
            return Err(EngineError::NewerCache { path: path.to_owned(), version });
        }
    }
    Ok(())
}

fn create(folder: &Path, path: &Path, header: &Value) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().append(true).create(true).open(path)?;
    locked(&file, |mut file| match file.metadata()?.len() {
        0 => file.write_all(header.to_string().as_bytes()),
        _ => Ok(()),
    })?;
    Ok(file)
}

fn locked(file: &File, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    file.lock()?;
    write(file).and(file.unlock())
}
