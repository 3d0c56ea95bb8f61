//! The only code that touches clingo.
//!
//! ```
//! use std::ops::ControlFlow;
//! use stratagem::solver::{Outcome, Program, Query, Solver};
//!
//! let program = Program::default().with("pairs.lp", "2 { pick(1..3) } 2.");
//! let mut solver = Solver::new(&program, &[])?;
//! let mut models = 0;
//! let outcome = solver.solve(&Query::default(), |_| {
//!     models += 1;
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!((models, outcome), (3, Outcome::Exhausted));
//! # Ok::<(), stratagem::solver::SolverError>(())
//! ```

mod callbacks;
mod control;
mod ffi;
mod ground;
mod isolation;
mod model;
mod program;
mod statements;
mod symbol_table;
mod term;
mod user_file;

#[doc(hidden)]
pub use self::{
    control::{Literal, Outcome, Query, Solver},
    model::Model,
};
pub use program::Program;
pub use term::Term;

use std::time::Duration;

use crate::budget::StopReason;
use crate::source::Diagnostic;

/// The most ground rules that one program may have.
pub const MAX_GROUND_RULES: usize = 3_000_000;
/// How long a program with a user's rules may take to ground.
pub const MAX_GROUNDING_TIME: Duration = Duration::from_secs(20);
/// How much memory that may take.
pub const MAX_GROUNDING_BYTES: u64 = 512 << 20;

#[derive(Debug, Clone, thiserror::Error)]
pub enum SolverError {
    /// clingo refused a statement, or warned about it.
    #[error(transparent)]
    Program(#[from] Diagnostic),
    #[error(
        "{sources}: grounding passes the limit of {MAX_GROUND_RULES} rules, {} MiB or {} seconds; \
         narrow the ranges, or use fewer variables in a rule",
        MAX_GROUNDING_BYTES >> 20,
        MAX_GROUNDING_TIME.as_secs()
    )]
    TooLarge { sources: String },
    #[error(
        "{sources}: clingo crashed while grounding; look for a term that grows without end, or \
         arithmetic that overflows"
    )]
    Crashed { sources: String },
    #[error(
        "{sources}: clingo was still working on these rules when {reason}; narrow the ranges, \
         use fewer variables in a rule, or allow more time"
    )]
    Stopped { reason: StopReason, sources: String },
    #[error("clingo failed: {message}")]
    Clingo { message: String },
}

/// The version of the bundled clingo.
pub fn version() -> String {
    let (mut major, mut minor, mut revision) = (0, 0, 0);
    // SAFETY: three valid pointers to write to.
    unsafe { clingo_sys::clingo_version(&mut major, &mut minor, &mut revision) };
    format!("{major}.{minor}.{revision}")
}
