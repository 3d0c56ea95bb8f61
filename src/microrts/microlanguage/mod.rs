//! The Microlanguage, which the synthesisers 2L and LISS write.
//!
//! ```
//! use stratagem::microrts::microlanguage::Program;
//!
//! let program: Program = "S;For_S;S;S_S;S;C;Idle;S;C;Harvest;2".parse()?;
//! assert_eq!(program.to_string(), "for(Unit u){u.idle() u.harvest(2)}");
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

mod english;
mod functions;
mod interpreter;
mod notation;
mod readable;
mod reader;
mod space;
mod stored;
mod syntax;

pub use functions::{Argument, Call, Function, Parameter};
pub(crate) use notation::marks;
pub use syntax::{Branch, Command, Condition, Policy, Program, Statement};

/// The most loops and `if`s that may enclose a statement. Published programs reach 6.
pub const MAX_DEPTH: usize = 32;

/// The most loops that may enclose a statement. Published programs reach 4. Each one multiplies
/// a plain interpreter's work by the number of units, so ours skip a loop that has just run to no
/// effect.
pub const MAX_NESTED_LOOPS: usize = 8;
