//! Learning a concept from one position, by asking a teacher about others (Morales 1991).
//!
//! ```
//! use stratagem::chess::input::parse_fen;
//! use stratagem::chess::rules::RuleSet;
//! use stratagem::chess::teach::{Lesson, Method};
//! use shakmaty::Position as _;
//!
//! let start = parse_fen("4k3/8/8/8/8/8/8/K3R3 b")?;
//! let mut lesson = Lesson::new(start.into(), Method::Solver, RuleSet::default(), 0);
//! while let Some(position) = lesson.question()? {
//!     let yes = position.chess().is_check();
//!     lesson.answer(position, yes);
//! }
//! assert!(lesson.definition("check").unwrap().to_string().contains("in_check("));
//! # Ok::<(), stratagem::chess::teach::TeachError>(())
//! ```
//!
//! The example becomes a clause with every literal that is true of its pieces (`feature`, `frame`).
//! A "yes" removes the literals that it falsifies, and a "no" shows that one of those is needed
//! (`space`, `study`). The two methods differ in how they find questions (`perturb`, `construct`).

mod agreement;
mod construct;
mod definition;
mod feature;
mod frame;
mod lesson;
mod perturb;
mod polish;
mod record;
mod relation;
mod scene;
mod space;
mod study;
mod trim;

use serde::{Deserialize, Serialize};

pub use agreement::{Agreement, nearby_positions, random_positions};
pub use lesson::{Answer, Lesson};
pub use record::Record;

use crate::chess::input::PositionError;
use crate::solver::SolverError;

/// What no definition can say, unless a given concept says it.
const INEXPRESSIBLE: &str = "a range of ranks or files (such as rank 5 or beyond), a rank as one \
    side sees it, a distance, the colour of a square, a number of pieces, or more than one move";

/// How questions are chosen.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// Morales' method and vocabulary: change a few arguments of the example at a time
    Perturb,
    /// clingo constructs the most telling position; also learns negation and concepts that span a move
    #[default]
    Solver,
}

impl Method {
    /// What the vocabulary of its definitions cannot express.
    pub fn inexpressible(self) -> String {
        match self {
            Self::Solver => INEXPRESSIBLE.to_owned(),
            Self::Perturb => {
                format!("a negation, a defence, a line, the result of a move, {INEXPRESSIBLE}")
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TeachError {
    #[error(
        "the smallest example found still has {pieces} pieces ({fen}); a concept may involve at most {}, \
         kings included, so start from a simpler position",
        feature::MAX_ROLES
    )]
    TooManyPieces { pieces: usize, fen: String },
    #[error(
        "the vocabulary cannot tell the example {fen} from one answered with no: it cannot \
         express {INEXPRESSIBLE}; give it a concept that does"
    )]
    Inexpressible { fen: String },
    #[error("`{name}` is no name: use letters, digits and `_`, and start in lower case")]
    BadName { name: String },
    #[error("the name `{name}` is already in use")]
    NameInUse { name: String },
    #[error("a saved answer has no legal position: {0}")]
    Saved(#[from] PositionError),
    #[error(transparent)]
    Solver(#[from] SolverError),
}
