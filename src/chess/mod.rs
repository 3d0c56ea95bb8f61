//! First-order chess rules: the language, its evaluator, scoring and learning.

pub mod engine;
pub mod explain;
pub mod input;
pub mod learn;
mod matches;
pub mod measure;
pub mod profile;
pub mod rules;
pub mod teach;

pub use matches::Matches;
