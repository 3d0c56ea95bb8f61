//! Chess: engine.
