//! Chess: input.
