//! Options that several `chess` commands share.
