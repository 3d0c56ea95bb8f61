//! Chess: rules.
