//! The name of an exported bot's class.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::ExportError;

const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try var void \
    volatile while";

/// The names that the bot's own source file uses for other classes.
const TAKEN: [&str; 6] = ["AI", "Map", "Override", "Script", "ScriptedAI", "UnitTypeTable"];

/// Packages that a bot's jar may not add classes to.
const CLOSED_PACKAGES: [&str; 5] = ["java.", "javax.", "rts.", "util.", "ai.core."];

/// Well within a file name's 255 bytes, with the suffix of the interpreters' package.
const MAX_BYTES: usize = 200;

/// A full class name, such as `org.example.MyBot`, that an exported bot can have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassName(String);

impl ClassName {
    pub(super) fn package(&self) -> Option<&str> {
        self.0.rsplit_once('.').map(|(package, _)| package)
    }

    pub(super) fn simple(&self) -> &str {
        self.0.rsplit('.').next().unwrap_or_default()
    }

    /// The package of this bot's copy of the interpreters, which no other bot shares.
    pub(super) fn interpreter_package(&self) -> String {
        format!("{self}_interpreter")
    }

    pub(super) fn refused(&self, reason: impl Into<String>) -> ExportError {
        ExportError::ClassName { name: self.0.clone(), reason: reason.into() }
    }
}

impl FromStr for ClassName {
    type Err = ExportError;

    fn from_str(given: &str) -> Result<Self, ExportError> {
        let name = Self(given.trim().to_owned());
        let is_identifier = |part: &str| {
            part.starts_with(|first: char| !first.is_ascii_digit())
                && part.chars().all(|next| next.is_ascii_alphanumeric() || next == '_')
        };
        let is_keyword = |part: &&str| KEYWORDS.split(' ').any(|word| word == *part);
        let reason = if !name.0.split('.').all(is_identifier) {
            "each part between dots is letters, digits and `_`, and starts with no digit".to_owned()
        } else if let Some(word) = name.0.split('.').find(is_keyword) {
            format!("`{word}` is a keyword of Java")
        } else if TAKEN.contains(&name.simple()) {
            format!("its source needs the name `{}` for another class", name.simple())
        } else if CLOSED_PACKAGES.iter().any(|package| name.0.starts_with(package)) {
            "that package belongs to Java or to the engine".to_owned()
        } else if name.0.len() > MAX_BYTES {
            format!("it is longer than {MAX_BYTES} characters")
        } else {
            return Ok(name);
        };
        Err(name.refused(reason))
    }
}

impl Display for ClassName {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
