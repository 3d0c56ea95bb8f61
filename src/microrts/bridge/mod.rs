//! The Java engine, as a child process.
