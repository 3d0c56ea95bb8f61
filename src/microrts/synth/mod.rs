//! Script synthesis.
