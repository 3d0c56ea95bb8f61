//! Scripts of any language, and what every language provides.
//!
//! ```
//! use stratagem::microrts::script::Script;
//!
//! let script: Script = "for(u):\n    harvest(1,u)\n    attack(Light,closest,u)".parse()?;
//! assert_eq!(script.to_string(), "for(u) (harvest(1,u) attack(Light,closest,u))");
//! assert_eq!(script.instructions(), 3);
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

mod any;
mod convert;
mod cursor;
mod language;
mod line;
mod listing;
mod load;
pub(crate) mod phrases;
mod recognise;
mod values;

#[doc(hidden)]
pub use self::values::{Heading, Team};
pub(crate) use self::{
    language::{Language, Notation},
    line::Line,
    listing::Listed,
    values::Direction,
};
pub use convert::{ConvertError, Converted, Format};
pub(crate) use cursor::{Cursor, Indentation, Tally};
pub(crate) use language::with_program;
pub use language::{LanguageName, Script};
pub(crate) use line::{Layout, spaced};
pub use load::ScriptError;

/// The most instructions that a script may have. The competition's penalty is full at 100.
pub const MAX_INSTRUCTIONS: usize = 1000;

/// The largest number that an argument in SynProS may be.
pub const MAX_NUMBER: i32 = 1_000_000;
