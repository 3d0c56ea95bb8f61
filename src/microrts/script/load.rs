//! Scripts as users give them: text, a file of any kind, a run folder, or stdin.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Cursor, Listed, Script};
use crate::microrts::microlanguage::{self, Call};
use crate::microrts::synpros::{self, SER_HEADER, SerError};
use crate::source::{Diagnostic, FileError, Source, read_bytes};

/// Where a run folder keeps its script.
const RUN_SCRIPT: &str = "script.txt";

/// The endings of the files that are read from a folder of scripts.
const SCRIPT_ENDINGS: [&str; 4] = ["txt", "ser", "json", "jsonl"];

/// The path that stands for stdin.
const STDIN: &str = "-";

/// A script file could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Syntax(#[from] Diagnostic),
    #[error("cannot read {file}: {fault}; save it again with SerializableController or `convert`")]
    Ser { file: String, fault: SerError },
    #[error(
        "{file} holds {count} scripts, and one is needed here; give one of them, or rank them all \
         with `microrts tournament`. If its lines are one script, indent all but the first"
    )]
    Many { file: String, count: usize },
    #[error("the folder {} has no {RUN_SCRIPT}; name a script file, or a run of `microrts synth`", .0.display())]
    NoRunScript(PathBuf),
    #[error("the folder {} holds no script: no file that ends in {endings}, and no run of `microrts synth`", folder.display())]
    NoScripts { folder: PathBuf, endings: String },
}

impl Script {
    /// Reads the one script of a file in any notation, a `.ser` file, a run folder or `-`.
    pub fn load(path: &Path) -> Result<Self, ScriptError> {
        only(path.display(), Self::load_all(path)?)
    }

    /// Like [`load`](Self::load), for a file that may hold [many](Self::parse_all).
    pub fn load_all(path: &Path) -> Result<Vec<Listed>, ScriptError> {
        if path.is_dir() {
            let file = Self::file_of_run(path).ok_or(ScriptError::NoRunScript(path.to_owned()))?;
            return Self::load_all(&file);
        }
        let bytes = read_bytes(path)?;
        let name = if path == STDIN { "stdin".to_owned() } else { path.display().to_string() };
        if bytes.starts_with(&SER_HEADER) || path.extension().is_some_and(|ending| ending == "ser")
        {
            let script = synpros::Program::from_ser(&name, &bytes)?.into();
            return Ok(vec![Listed { label: "1".to_owned(), script }]);
        }
        Ok(Self::parse_all(&Source::new(name, &encoding_rs::UTF_8.decode(&bytes).0))?)
    }

    /// The script files and run folders in `folder`, by name. It notes what else is there.
    pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, ScriptError> {
        let reading = FileError::reading(folder);
        let entries = folder.read_dir().map_err(&reading)?.map_ok(|entry| entry.path());
        let mut paths: Vec<PathBuf> = entries.try_collect().map_err(&reading)?;
        paths.retain(|path| {
            let ending = path.extension().unwrap_or_default();
            let is_script = SCRIPT_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it));
            let is_hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_wanted = is_script && path.is_file() || Self::file_of_run(path).is_some();
            if !is_wanted && !is_hidden {
                crate::note!("Left out {}: it is no script file or run folder.", path.display());
            }
            is_wanted && !is_hidden
        });
        if paths.is_empty() {
            let endings = SCRIPT_ENDINGS.map(|ending| format!(".{ending}")).join(", ");
            return Err(ScriptError::NoScripts { folder: folder.to_owned(), endings });
        }
        paths.sort();
        Ok(paths)
    }

    /// The script file of `folder`, if that is a run folder with one.
    pub(crate) fn file_of_run(folder: &Path) -> Option<PathBuf> {
        Some(folder.join(RUN_SCRIPT)).filter(|file| file.is_file())
    }

    /// Whether `given` is something to read: a path that exists, or `-`.
    pub(crate) fn is_loadable(given: &str) -> bool {
        given == STDIN || Path::new(given).exists()
    }

    /// Reads the path `given` or, if it looks like no path, `given` itself.
    pub fn from_text_or_file(given: &str) -> Result<Self, ScriptError> {
        if Self::looks_like_text(given) && !Self::is_loadable(given) {
            only("the text", Self::parse_all(&Source::new("script", given))?)
        } else {
            Self::load(Path::new(given))
        }
    }

    /// Whether `given` is meant as a script, even a faulty one, rather than as a name or a path.
    /// Paths can have brackets too, as in `(4)BloodBath.scmB.txt`.
    pub(crate) fn looks_like_text(given: &str) -> bool {
        let source = Source::new("script", given);
        let tokens: Vec<_> = Cursor::new(&source).positions().map(|at| at.peek()).collect();
        let has = |any: &[&str]| tokens.iter().any(|token| any.contains(token));
        let is_spaced = given.trim().contains(char::is_whitespace);
        let has_ending = matches!(tokens[..], [.., stem, ".", ending]
            if stem != "u" && ending.starts_with(char::is_alphabetic));
        match tokens[..] {
            ["e"] | ["S", ";", ..] => true,
            ["u", ".", name, ..] if opens_statement(name) => true,
            [name, "(", ..] if opens_statement(name) && (is_spaced || !has_ending) => true,
            _ if has_ending || has(&["/"]) => given.trim().contains('\n'),
            [name, ..] if opens_statement(name) && is_spaced => true,
            _ => has(&["(", "{", ";"]),
        }
    }
}

fn opens_statement(word: &str) -> bool {
    let mut words = synpros::signatures().map(|(name, ..)| name).chain(["for", "if"]);
    words.any(|it| it.eq_ignore_ascii_case(word))
        || microlanguage::Command::function(word).is_some()
}

fn only(file: impl ToString, listed: Vec<Listed>) -> Result<Script, ScriptError> {
    match <[Listed; 1]>::try_from(listed) {
        Ok([Listed { script, .. }]) => Ok(script),
        Err(all) => Err(ScriptError::Many { file: file.to_string(), count: all.len() }),
    }
}
