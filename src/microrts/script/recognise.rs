//! Telling which language a text is in, even one with faults.

use super::{Cursor, LanguageName};
use crate::microrts::{microlanguage, synpros};
use crate::source::Source;

/// More tokens than it takes to tell.
const SAMPLE: usize = 2000;

impl LanguageName {
    /// The language that most of the text's telling tokens belong to; SynProS if it has none.
    pub fn of(source: &Source) -> Self {
        let positions = || Cursor::new(source).positions().take(SAMPLE);
        let microlanguage = microlanguage::marks(positions());
        if microlanguage > 0 && microlanguage >= synpros::marks(positions()) {
            Self::Microlanguage
        } else {
            Self::SynProS
        }
    }
}
