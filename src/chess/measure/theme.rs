//! How well rules recognise a puzzle theme.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Provenance, Shown};
use crate::budget::Budget;
use crate::chess::input::Puzzle;
use crate::chess::rules::{MoveSet, Rule, RuleSet};
use crate::source::closest;
use crate::stats::Estimate;

/// About this many pairs of a rule and a puzzle are matched between two looks at the clock.
const BATCH: usize = 200_000;

/// No puzzle is a positive example.
#[derive(Debug, thiserror::Error)]
#[error("none of the {puzzles} puzzles has the theme `{theme}`; {remedy}")]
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
        None if known.is_empty() => "give a file with a Themes column".to_owned(),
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
    /// The standard errors of those three.
    pub precision_error: Option<f64>,
    pub recall_error: Option<f64>,
    pub f1_error: Option<f64>,
}

/// What a theme is learned from or measured on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Population {
    #[default]
    #[strum(to_string = "two-move puzzles")]
    TwoMovePuzzles,
    #[strum(to_string = "puzzles of any length")]
    AllPuzzles,
    #[strum(to_string = "labelled moves")]
    LabelledMoves,
}

impl Population {
    pub fn plural(self) -> &'static str {
        if self == Self::LabelledMoves { "moves" } else { "puzzles" }
    }
}

/// A file of rules, measured as definitions of one theme.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThemeFigures {
    pub theme: String,
    #[serde(default)]
    pub population: Population,
    pub puzzles: usize,
    /// The puzzles that have the theme.
    pub positives: usize,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub literals: usize,
    /// Each rule but the helpers.
    pub rules: Vec<ThemeScore>,
}

impl ThemeFigures {
    /// If `budget` expires, the figures stand on the first puzzles.
    pub fn measure(
        rules: &RuleSet,
        puzzles: &[Puzzle],
        theme: &str,
        budget: &Budget,
    ) -> Result<Self, UnknownTheme> {
        let (mut labels, playbook) = (label_puzzles(puzzles, theme)?, rules.playbook());
        let recognitions = |puzzle: &Puzzle| -> Vec<bool> {
            let position = puzzle.position.bare_copy();
            let solution =
                position.index_of(puzzle.solution).map_or(MoveSet::EMPTY, MoveSet::single);
            playbook.iter().map(|rule| !rule.moves_among(&position, solution).is_empty()).collect()
        };
        let mut recognised = Vec::new();
        for batch in puzzles.chunks(BATCH.div_ceil(playbook.len().max(1))) {
            recognised.par_extend(batch.par_iter().map(recognitions));
            if budget.expired().is_some() {
                break;
            }
        }
        labels.truncate(recognised.len());
        let score = |(index, rule): (usize, &Rule)| {
            let outcomes = labels.iter().zip(&recognised).map(|(label, it)| (*label, it[index]));
            ThemeScore::new(
                rule.name(),
                outcomes.filter(|(label, found)| *label || *found).collect(),
            )
        };
        Ok(Self {
            theme: theme.to_owned(),
            population: match puzzles.iter().map(|puzzle| puzzle.length).all_equal_value() {
                Ok(0) => Population::LabelledMoves,
                Ok(2) => Population::TwoMovePuzzles,
                _ => Population::AllPuzzles,
            },
            puzzles: labels.len(),
            positives: labels.iter().filter(|label| **label).count(),
            provenance: Provenance::default(),
            literals: rules.size(),
            rules: playbook.iter().enumerate().map(score).collect(),
        })
    }

    /// The precision, recall and F1 of one of its rules.
    pub fn shown(&self, rule: &ThemeScore) -> [Shown; 3] {
        let (recognised, positives) = (rule.true_positives + rule.false_positives, self.positives);
        [
            Shown::percent(rule.precision, rule.precision_error, Some(recognised)),
            Shown::percent(rule.recall, rule.recall_error, Some(positives)),
            Shown::percent(rule.f1, rule.f1_error, Some(positives)),
        ]
    }
}

impl ThemeScore {
    /// Each outcome says whether a puzzle has the theme, and whether the rule recognises it.
    fn new(name: &str, outcomes: Vec<(bool, bool)>) -> Self {
        // Each measure is the share of right answers, by some weight of the two.
        let share = |of_label: f64, of_found: f64| {
            Estimate::ratio(outcomes.iter().enumerate().map(|(puzzle, &(label, found))| {
                let weight = of_label * f64::from(label) + of_found * f64::from(found);
                (puzzle, f64::from(label && found), weight)
            }))
        };
        let (precision, recall, f1) = (share(0.0, 1.0), share(1.0, 0.0), share(0.5, 0.5));
        let count = |outcome| outcomes.iter().filter(|it| **it == outcome).count();
        Self {
            name: name.to_owned(),
            true_positives: count((true, true)),
            false_positives: count((false, true)),
            precision: precision.map(|it| it.value),
            recall: recall.map_or(0.0, |it| it.value),
            f1: f1.map_or(0.0, |it| it.value),
            precision_error: precision.and_then(|it| it.share_error()),
            recall_error: recall.and_then(|it| it.share_error()),
            f1_error: f1.and_then(|it| it.share_error()),
        }
    }
}
