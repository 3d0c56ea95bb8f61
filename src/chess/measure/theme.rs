//! How well rules recognise a puzzle theme.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::chess::input::Puzzle;
use crate::chess::rules::{MoveSet, Position, RuleSet};
use crate::source::closest;

/// No puzzle is a positive example.
#[derive(Debug, thiserror::Error)]
#[error("none of the {puzzles} two-move puzzles has the theme `{theme}`; {remedy}")]
pub struct UnknownTheme {
    theme: String,
    puzzles: usize,
    remedy: String,
}

/// Whether each puzzle has `theme`.
pub fn label_puzzles(puzzles: &[Puzzle], theme: &str) -> Result<Vec<bool>, UnknownTheme> {
    let labels: Vec<_> = puzzles.iter().map(|puzzle| puzzle.has_theme(theme)).collect();
    if labels.contains(&true) {
        return Ok(labels);
    }
    let known: BTreeSet<_> = puzzles.iter().flat_map(Puzzle::theme_names).collect();
    let remedy = match closest(theme, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => {
            "give a file with a Themes column and two-move puzzles".to_owned()
        }
        None => format!("their themes are: {}", Vec::from_iter(known).join(", ")),
    };
    Err(UnknownTheme { theme: theme.to_owned(), puzzles: puzzles.len(), remedy })
}

/// A puzzle counts as recognised where the rule suggests its first solving move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThemeScore {
    pub name: String,
    pub true_positives: usize,
    pub false_positives: usize,
    pub precision: Option<f64>,
    pub recall: f64,
    pub f1: f64,
}

/// A file of rules, measured as definitions of one theme.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThemeFigures {
    pub theme: String,
    pub puzzles: usize,
    /// The puzzles that have the theme.
    pub positives: usize,
    pub literals: usize,
    /// Each rule but the helpers.
    pub rules: Vec<ThemeScore>,
}

impl ThemeFigures {
    pub fn measure(rules: &RuleSet, puzzles: &[Puzzle], theme: &str) -> Result<Self, UnknownTheme> {
        let labels = label_puzzles(puzzles, theme)?;
        let positives = labels.iter().filter(|label| **label).count();
        let score = |name: &str, suggest: &(dyn Fn(&Position) -> MoveSet + Sync)| {
            let recognised = puzzles.par_iter().zip(&labels).filter(|(puzzle, _)| {
                let solution = puzzle.position.index_of(puzzle.solution);
                solution.is_some_and(|index| suggest(&puzzle.position).contains(index))
            });
            let recognised: Vec<bool> = recognised.map(|(_, label)| *label).collect();
            let right = recognised.iter().filter(|label| **label).count();
            ThemeScore {
                name: name.to_owned(),
                true_positives: right,
                false_positives: recognised.len() - right,
                precision: (!recognised.is_empty()).then(|| right as f64 / recognised.len() as f64),
                recall: right as f64 / positives as f64,
                f1: 2.0 * right as f64 / (recognised.len() + positives) as f64,
            }
        };
        let scores = rules
            .playbook()
            .iter()
            .map(|rule| score(rule.name(), &|position| rule.moves(position)));
        let (theme, literals) = (theme.to_owned(), rules.size());
        Ok(Self { theme, puzzles: puzzles.len(), positives, literals, rules: scores.collect() })
    }
}
