//! Run folders, resuming and sweeps.
//!
//! A run folder belongs to one command with one set of settings. Whatever stops the process, the
//! folder opens again at the last whole record.
//!
//! ```
//! use serde_json::json;
//! use stratagem::runs::{RunFolder, RunView};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let path = scratch.path().join("count");
//! let folder = RunFolder::open(&path, "count", &json!({"seed": 1}))?;
//! let journal = folder.journal("steps.jsonl")?;
//! let first: u32 = folder.restore(&[&journal])?.unwrap_or(0);
//! for step in first..3 {
//!     journal.append(&step)?;
//!     folder.checkpoint(&(step + 1), &[&journal])?;
//! }
//! assert_eq!(RunView::open(&path)?.records::<u32>("steps.jsonl")?, [0, 1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod difference;
mod error;
mod files;
mod folder;
mod journal;
pub mod sweep;
mod thinning;
mod view;

pub(crate) use self::{difference::Differences, journal::Journal};
#[doc(hidden)]
pub use self::{files::fingerprint, folder::RunFolder, thinning::Kept};
pub use error::RunError;
pub use view::RunView;
