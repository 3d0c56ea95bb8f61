//! The only code that touches clingo.
