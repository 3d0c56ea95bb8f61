//! Chess: learn.
