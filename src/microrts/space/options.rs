//! A space of scripts as users give it.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Grammar, MAX_SPACE_INSTRUCTIONS, SpaceSettings};
use crate::microrts::script::LanguageName;
use crate::source::{Diagnostic, FileError, Source};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SpaceOptions {
    pub language: Option<LanguageName>,
    /// A built-in grammar's name, or a file.
    pub grammar: Option<String>,
    pub constraints: Vec<PathBuf>,
    pub max_instructions: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum SpaceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Grammar(#[from] Diagnostic),
    #[error("the grammar `{grammar}` needs `--language {language}`")]
    OtherLanguage { grammar: String, language: LanguageName },
    #[error("a script may have from 1 to {MAX_SPACE_INSTRUCTIONS} instructions")]
    Size,
}

impl SpaceError {
    /// Whether the options are at fault, whatever the files hold.
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::OtherLanguage { .. } | Self::Size)
    }
}

impl SpaceOptions {
    /// `language` is the one to take if the options name none.
    pub fn read(&self, language: Option<LanguageName>) -> Result<SpaceSettings, SpaceError> {
        let usual = SpaceSettings::new(self.grammar(language)?);
        let max_instructions = self.max_instructions.unwrap_or(usual.max_instructions);
        if !(1..=MAX_SPACE_INSTRUCTIONS).contains(&max_instructions) {
            return Err(SpaceError::Size);
        }
        let constraints = self.constraints.iter().map(|path| Source::read(path)).try_collect()?;
        Ok(SpaceSettings { constraints, max_instructions, ..usual })
    }

    fn grammar(&self, usual: Option<LanguageName>) -> Result<Grammar, SpaceError> {
        let Some(given) = &self.grammar else {
            return Ok(Grammar::standard(self.language.or(usual).unwrap_or_default()));
        };
        match (Grammar::named(given), self.language) {
            (Some(grammar), Some(language)) if grammar.language() != language => {
                Err(SpaceError::OtherLanguage {
                    grammar: given.clone(),
                    language: grammar.language(),
                })
            }
            (Some(grammar), _) => Ok(grammar),
            (None, Some(it)) => Ok(Grammar::parse_in(it, &Source::read(Path::new(given))?)?),
            (None, None) => Ok(Grammar::parse(&Source::read(Path::new(given))?)?),
        }
    }
}
