//! Run folders, resuming and sweeps.
