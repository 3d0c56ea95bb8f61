//! The space of scripts.
