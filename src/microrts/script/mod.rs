//! SynProS scripts and their notations.
//!
//! ```
//! use stratagem::microrts::script::Script;
//!
//! let script: Script = "for(u):\n    harvest(1,u)\n    attack(Light,closest,u)".parse()?;
//! assert_eq!(script.to_string(), "for(u) (harvest(1,u) attack(Light,closest,u))");
//! assert_eq!(script.instructions(), 3);
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

mod cursor;
mod english;
mod functions;
mod load;
mod object_stream;
mod parse;
mod print;
mod ser;
mod syntax;

pub use functions::MAX_NUMBER;
pub(crate) use functions::signatures;
pub use load::ScriptError;
pub use parse::MAX_INSTRUCTIONS;
pub use print::Line;
pub use ser::SerError;
pub use syntax::{
    Action, Behaviour, Branch, Building, Command, Condition, Direction, Heading, Script, Statement,
    Step, Team, Test, Units,
};
