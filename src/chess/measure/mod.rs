//! Chess: measure.
