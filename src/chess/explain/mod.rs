//! Chess: explain.
