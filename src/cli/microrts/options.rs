//! Options that several `microrts` commands share.
