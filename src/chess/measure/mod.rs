//! How well rules predict the moves played.
//!
//! ```
//! use stratagem::chess::input::{Games, Selection};
//! use stratagem::chess::measure::TestSet;
//! use stratagem::chess::rules::RuleSet;
//! use stratagem::source::Source;
//!
//! let game = Games::new("game.pgn", &b"1. e4 d5 2. exd5 Nf6 *"[..]).next().unwrap()?.unwrap();
//! let all = Selection { min_ply: 0, per_game: None, ..Selection::default() };
//! let rules = RuleSet::parse(&Source::new("rules.pl", "take(P, M) :- is_capture(P, M)."))?;
//! let evaluation = TestSet::new(all.examples_of(&game, 0)).evaluate(&rules);
//! assert_eq!(evaluation.rules[0].figures.coverage, 0.5);
//! assert_eq!(evaluation.rules[0].figures.accuracy, Some(0.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_position;
mod eval;
mod figures;
mod forecast;
mod illustration;
mod provenance;
mod record;
mod rows;
mod shown;
mod tally;
mod test_set;
mod theme;

pub(crate) use self::{
    figures::{Baselines, EngineMove, Errors, RuleFigures},
    forecast::Forecast,
    illustration::Illustration,
    provenance::{PLAYBOOK_FILE, Provenance, SCORECARD_FILE},
    record::{CurvePoint, Record},
    theme::{Population, UnknownTheme, label_puzzles},
};
#[doc(hidden)]
pub use self::{
    forecast::Calibration,
    provenance::LearnedFrom,
    rows::{Row, positions_from},
    shown::Shown,
    test_set::TestSet,
};
pub use by_position::PositionRow;
pub use eval::{EvalError, EvalFigures, EvalOptions, EvalOutcome, MoveFigures, evaluate};
pub use figures::{Evaluation, Figures};
pub use theme::ThemeFigures;
