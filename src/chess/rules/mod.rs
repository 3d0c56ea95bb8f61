//! The rule language: Prolog clauses over a chess vocabulary, compiled to joins over bitboards.
//!
//! ```
//! use stratagem::chess::rules::{Position, RuleSet};
//! use stratagem::source::Source;
//!
//! let text = "knight_out(Position, Move) :- develops(Position, Move), moves_to(Position, Move, To), central(To).";
//! let rules = RuleSet::parse(&Source::new("opening.pl", text))?;
//! let start = Position::default();
//! let (_, moves) = rules.suggest(&start).unwrap();
//! assert_eq!(start.uci(moves), ["b1c3", "g1f3"]);
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```
//!
//! Text becomes [`Predicate`]s through `parse`, `check` and `typing`. A [`Clause`] becomes a
//! [`Matcher`] through `lower` and `plan`, and `run` runs it.

mod calculation;
mod check;
mod history;
mod lookahead;
mod lower;
mod main_line;
mod matcher;
pub(crate) mod material;
mod move_set;
mod native;
mod parse;
pub(crate) mod phrase;
mod plan;
mod position;
mod predicate;
mod print;
mod rule_set;
mod run;
mod scorecard;
mod syntax;
mod table;
mod threats;
mod typing;
mod value;
mod vocabulary;
mod weak_constraints;
mod witness;

pub(crate) use self::{
    lower::CompileError,
    matcher::Value,
    predicate::Argument,
    scorecard::{LOG_ODDS_PER_POINT, POINTS_TO_DOUBLE, Totals},
    syntax::Coordinate,
    vocabulary::lookup,
    witness::Witness,
};
#[doc(hidden)]
pub use self::{
    matcher::{Matcher, Query},
    position::endpoints,
    predicate::{Mode, Predicate},
    syntax::{Atom, Clause, Literal, Term},
    value::{Constant, Type},
    vocabulary::{reference_page, vocabulary},
    weak_constraints::ScorecardProgram,
};
pub use move_set::MoveSet;
pub use position::Position;
pub(crate) use rule_set::with_helpers;
pub use rule_set::{Rule, RuleSet, RulesError};
pub(crate) use vocabulary::equality;
