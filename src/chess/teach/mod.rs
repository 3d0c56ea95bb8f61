//! Chess: teach.
