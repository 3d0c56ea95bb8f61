//! The lock on clingo's one table of symbols.
//!
//! clingo 5.6.2 reads an entry of that table after it has unlocked it, so an insertion on one
//! thread can move the entry that another is reading (potassco/clingo#641). Every call that makes
//! a symbol, new or known, therefore holds one of these guards. Reading a symbol needs none, and
//! neither does solving a ground program.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

static LOCK: RwLock<()> = RwLock::new(());

pub type Exclusive = RwLockWriteGuard<'static, ()>;

/// For calls that may make new symbols: making terms, parsing and grounding.
pub fn exclusive() -> Exclusive {
    LOCK.write().unwrap_or_else(PoisonError::into_inner)
}

/// For calls that only make symbols which are in the table already.
pub fn shared() -> RwLockReadGuard<'static, ()> {
    LOCK.read().unwrap_or_else(PoisonError::into_inner)
}
