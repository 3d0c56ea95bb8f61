//! Sweeps: one command run over many settings, on this machine or on Slurm.
//!
//! A sweep file becomes a [`Design`]. Each trial is a child process with a folder of its own, and
//! [`Progress`] is worked out from those folders alone, so there is no shared state to corrupt.
//!
//! ```
//! use std::path::Path;
//! use stratagem::runs::sweep::Design;
//! use stratagem::source::Source;
//!
//! let file = Source::new("methods.toml", r#"
//!     command = "microrts synth"
//!     fixed = { map = "basesWorkers16x16A", games = 20000 }
//!     grid = { method = ["asp", "anneal"], seed = [1, 2, 3] }
//! "#);
//! let accept_anything = |_: &str, _: &_| Ok(Vec::new());
//! let design = Design::parse(&file, Path::new("."), &accept_anything)?;
//! assert_eq!(design.first_trials()[4].label(), "method=anneal seed=2");
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

mod axes;
mod conclusion;
mod cross_play;
mod curves;
mod design;
mod error;
mod export;
mod file;
mod folder;
mod job;
mod local;
mod measure;
mod names;
mod progress;
mod slurm;
mod summary;
mod verdict;

#[doc(hidden)]
pub use self::{
    conclusion::Status,
    cross_play::CrossPlay,
    design::{Trial, setting_text},
    measure::Goal,
    progress::{Counts, State},
    slurm::{Submission, run_slurm_task},
};
pub(crate) use self::{
    cross_play::{CROSS_PLAY_WIN_RATE, CrossPlayRow},
    measure::{Measure, TEST_WIN_RATE},
    summary::{Comparison, Group, Untested},
    verdict::Verdict,
};
pub use conclusion::Conclusion;
pub(crate) use cross_play::RoundRobin;
pub use design::{Design, Settings};
pub use error::SweepError;
pub(crate) use export::export;
pub use file::{Checker, Refusal};
pub use folder::Sweep;
pub use job::Program;
pub use local::LocalOptions;
pub use progress::Progress;
pub use summary::Summary;

/// The command recorded in a sweep's folder.
pub const COMMAND: &str = "sweep";
