//! The Microlanguage, which the synthesisers 2L and LISS write.

mod functions;
mod notation;
mod syntax;

pub use functions::{Argument, Call, Function, Parameter};
pub use syntax::{Branch, Command, Condition, Policy, Program, Statement};
