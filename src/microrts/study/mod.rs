//! The interpretability study.
