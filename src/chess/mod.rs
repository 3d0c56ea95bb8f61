//! First-order chess rules: the language, its evaluator, scoring and learning.

pub mod engine;
#[doc(hidden)]
pub mod explain;
pub mod input;
pub mod learn;
mod matches;
pub mod measure;
#[doc(hidden)]
pub mod profile;
pub mod rules;
#[doc(hidden)]
pub mod teach;

pub use matches::Matches;
