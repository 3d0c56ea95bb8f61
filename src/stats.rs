//! Means, intervals and tests.
