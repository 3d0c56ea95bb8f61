//! Rules in plain English, and what they say about a position, a game or a player.
//!
//! ```
//! use stratagem::chess::explain::english;
//! use stratagem::chess::rules::RuleSet;
//! use stratagem::source::Source;
//!
//! let text = r"grab(P, M) :- captures(P, M, queen), \+ allows_mate(P, M).";
//! let rules = RuleSet::parse(&Source::new("rules.pl", text))?;
//! let sentence = english(rules.playbook()[0].predicate());
//! assert_eq!(sentence, "Play a move if it captures a queen and it does not allow mate in one.");
//! # Ok::<(), stratagem::source::Diagnostic>(())
//! ```

mod advice;
mod annotate;
mod diagram;
mod english;
mod habits;
mod nouns;
mod scoresheet;
mod uci;

pub(crate) use advice::san;
pub use advice::{Advice, Suggestion};
pub use annotate::Annotator;
pub(crate) use annotate::with_comments;
pub use diagram::diagram;
pub use english::{english, english_in};
pub use habits::{Habit, Habits, Lapse};
pub use scoresheet::{ScoredMove, scoresheet};
pub use uci::UciPlayer;
