//! Writing a script in any of its forms.

use serde::{Deserialize, Serialize};

use super::Script;
use crate::note;

/// A way of writing a script.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// One line, as the official tools print it.
    Line,
    /// One command a line.
    Indented,
    /// The Microlanguage's stored form, which its reference interpreter loads.
    Stored,
    /// A SynProS object stream, which `SerializableController` loads.
    Ser,
    English,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Converted {
    Text(String),
    Bytes(Vec<u8>),
}

/// The script's language has no such form.
#[derive(Debug, thiserror::Error)]
pub enum ConvertError {
    #[error(
        "only the Microlanguage has a stored form, and this script is in SynProS; \
         use `--to line`, `--to indented` or `--to ser`"
    )]
    NotMicrolanguage,
    #[error(
        "only SynProS has .ser files, and this script is in the Microlanguage; \
         use `--to stored`, or `microrts export` for a Java bot"
    )]
    NotSynProS,
}

impl Script {
    /// It notes on stderr if the form's usual reader would not take the script.
    pub fn convert(&self, format: Format) -> Result<Converted, ConvertError> {
        Ok(match format {
            Format::Line => Converted::Text(self.to_string()),
            Format::Indented => Converted::Text(self.indented()),
            Format::English => Converted::Text(self.english()),
            Format::Stored => Converted::Text(self.stored()?),
            Format::Ser => Converted::Bytes(self.ser()?),
        })
    }

    fn stored(&self) -> Result<String, ConvertError> {
        let program = self.as_microlanguage().ok_or(ConvertError::NotMicrolanguage)?;
        if program.is_extended() {
            note!(
                "This program has close-combat commands, so the reference interpreter cannot load it."
            );
        }
        Ok(program.stored())
    }

    fn ser(&self) -> Result<Vec<u8>, ConvertError> {
        let program = self.as_synpros().ok_or(ConvertError::NotSynProS)?;
        let outside = program.outside_table();
        if !outside.is_empty() {
            note!(
                "The official interpreter plays this script, but the competition would not take it: \
                 its function table does not have {}.",
                outside.join(", ")
            );
        }
        Ok(program.to_ser())
    }
}
