//! The search loop. It knows no game.
//!
//! A game supplies a [`Space`], which is a clingo program, and a [`Problem`], which scores the
//! program's answer sets. [`Search`] then repeats: sample weights from the [`LinearModel`], make
//! them weak constraints, have clingo complete edits of the best strategies, score those, refit.
//!
//! ```
//! use stratagem::budget::{Budget, StopReason};
//! use stratagem::search::{Evaluation, Problem, Search, SearchError, Settings, Space, Trial};
//! use stratagem::solver::Program;
//!
//! struct LargestSum(Space);
//!
//! impl Problem for LargestSum {
//!     type Detail = ();
//!     type Error = SearchError;
//!
//!     fn space(&self) -> &Space {
//!         &self.0
//!     }
//!
//!     fn evaluate(&self, trial: &Trial<()>) -> Result<Evaluation<()>, SearchError> {
//!         let sum: i32 = trial.candidate.choices.iter().flat_map(|n| n.as_number()).sum();
//!         Ok(Evaluation::new(sum.into(), ()))
//!     }
//! }
//!
//! let program = Program::default().with("sum.lp", "2 { choice(1..6) } 2. feature(N) :- choice(N).");
//! let problem = LargestSum(Space::new(program, &[])?);
//! let mut search = Search::new(Settings::default());
//! assert_eq!(search.run(&problem, &Budget::unlimited())?, StopReason::SpaceExhausted);
//! assert_eq!(search.best().unwrap().score, 11.0);
//! # Ok::<(), SearchError>(())
//! ```

mod constraints;
mod lanes;
mod linear;
mod optimiser;
mod problem;
mod proposer;
#[doc(hidden)]
pub mod psro;
mod runner;
mod seen;
mod settings;
mod space;

pub(crate) use self::{
    constraints::Constraint, lanes::Lanes, problem::Scored, runner::Outcome, settings::Target,
};
#[doc(hidden)]
pub use self::{
    linear::{Comparison, LinearModel, WEIGHT_SCALE},
    problem::Sketch,
    proposer::{Aim, Proposer},
};
pub use problem::{Candidate, Evaluation, Problem, Trial};
pub use runner::Search;
pub use settings::{Method, Settings};
pub use space::Space;

use crate::solver::{SolverError, Term};
use crate::source::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Solver(#[from] SolverError),
    #[error(transparent)]
    Text(#[from] Diagnostic),
    #[error("no strategy is possible: {}", constraints::describe_clash(clash))]
    Unsatisfiable { clash: Vec<Constraint> },
    #[error(
        "clingo could neither find a strategy nor prove that there is none; loosen the constraints"
    )]
    TooHard,
    #[error("the weight of {feature} is {weight}, which no weak constraint can hold")]
    Weight { feature: Term, weight: f64 },
    #[error("a strategy was scored {score}; scores must be finite")]
    Score { score: f64 },
    #[error("the linear model could not be fitted: {0}")]
    Fit(#[from] linfa_linear::LinearError<f64>),
}
