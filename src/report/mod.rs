//! Pages and plots. A page is one file that works offline.
//!
//! ```
//! use stratagem::microrts::arena::{Arena, Entrant, NamedMap, Rules};
//! use stratagem::report::Replay;
//!
//! let map = NamedMap::find("builtin8x8", None)?;
//! let players = [&Entrant::find("attack(Worker,closest)")?, &Entrant::find("PassiveAI")?];
//! let (played, html) = Replay { map: &map, players, rules: Rules::default() }.page(&Arena::default())?;
//! assert_eq!(played.outcome.winner, Some(0));
//! assert!(html.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chess;
mod code;
mod curves;
pub(crate) mod microrts;
mod page;
mod plain;
mod plot;
mod sweep;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use plotters::drawing::DrawingAreaErrorKind;

#[doc(hidden)]
pub use self::microrts::questionnaire;
pub use microrts::Replay;
pub use page::Written;

use crate::microrts::arena::{ArenaError, Tournament};
use crate::microrts::synth::{self, SynthError};
use crate::runs::sweep::SweepError;
use crate::runs::{self, RunError, RunView};
use crate::source::{Diagnostic, FileError};

/// A page cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Sweep(#[from] SweepError),
    #[error(transparent)]
    Arena(#[from] ArenaError),
    #[error(transparent)]
    Synth(#[from] SynthError),
    #[error(transparent)]
    Rules(#[from] Diagnostic),
    #[error("the run in {} has saved nothing to show yet; let it go on, then try again", .0.display())]
    NothingYet(PathBuf),
    #[error("cannot fill in the page: {0}")]
    Template(#[from] askama::Error),
    #[error("cannot draw a plot: {0}")]
    Plot(#[from] DrawingAreaErrorKind<io::Error>),
}

/// Writes `report.html` and `figures/` into the folder of a run, a tournament or a sweep, which
/// may still be going.
pub fn write_report(folder: &Path) -> Result<Written, ReportError> {
    let run = RunView::open(folder)?;
    let page = match run.command() {
        synth::COMMAND => microrts::synth::page(&run),
        Tournament::COMMAND => microrts::tournament::page(&run),
        runs::sweep::COMMAND => sweep::page(&run),
        "chess eval" | "chess learn" => chess::measured::page(&run),
        crate::chess::profile::COMMAND => chess::profile::page(&run),
        "chess teach" => chess::lesson::page(&run),
        _ => plain::page(&run),
    };
    page?.save(&run)
}
