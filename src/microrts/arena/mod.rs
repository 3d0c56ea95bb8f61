//! Players, matches and tournaments on either backend.
