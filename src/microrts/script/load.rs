//! Scripts as users give them: text, or a file of any kind.

use std::path::Path;

use super::{Cursor, Script};
use crate::microrts::synpros::{self, SER_HEADER, SerError};
use crate::source::{Diagnostic, FileError, Source, read_bytes};

/// A script file could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Syntax(#[from] Diagnostic),
    #[error("cannot read {file}: {fault}; save it again with SerializableController or `convert`")]
    Ser { file: String, fault: SerError },
}

impl Script {
    /// Reads a file in any notation, or a `.ser` file.
    pub fn load(path: &Path) -> Result<Self, ScriptError> {
        let bytes = read_bytes(path)?;
        let name = path.display().to_string();
        if bytes.starts_with(&SER_HEADER) || path.extension().is_some_and(|ending| ending == "ser")
        {
            return synpros::Program::from_ser(&name, &bytes).map(Self::from);
        }
        Ok(Self::parse(&Source::new(name, &encoding_rs::UTF_8.decode(&bytes).0))?)
    }

    /// Reads the file that `given` names or, if it looks like no path, `given` itself.
    pub fn from_text_or_file(given: &str) -> Result<Self, ScriptError> {
        let path = Path::new(given);
        if Self::looks_like_text(given) && !path.exists() {
            Ok(given.parse()?)
        } else {
            Self::load(path)
        }
    }

    /// Paths can have brackets too, as in `(4)BloodBath.scmB.txt`, but a script has no slash
    /// outside comments, and does not end like a file's name.
    pub(crate) fn looks_like_text(given: &str) -> bool {
        let source = Source::new("script", given);
        let tokens: Vec<_> = Cursor::new(&source).positions().map(|at| at.peek()).collect();
        let has_ending = matches!(tokens[..], [.., stem, ".", ending]
            if stem != "u" && ending.starts_with(char::is_alphabetic));
        let has_syntax = tokens.iter().any(|token| ["(", "{", ";"].contains(token));
        tokens == ["e"] || has_syntax && !has_ending && !tokens.contains(&"/")
    }
}
