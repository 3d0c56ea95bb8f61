//! What a scorecard gives each move of one position, and for what.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use shakmaty::CastlingMode;

use super::advice::san;
use crate::chess::rules::{Position, RuleSet};

/// One legal move under a scorecard.
#[derive(Debug, Clone, Serialize)]
pub struct ScoredMove {
    pub uci: String,
    pub san: String,
    pub points: i32,
    pub probability: f64,
    /// The rules that hold for it, with their points.
    pub rules: Vec<(String, i32)>,
}

/// Every legal move, those with most points first; nothing for a playbook.
pub fn scoresheet(rules: &RuleSet, position: &Position) -> Vec<ScoredMove> {
    let (Some(points), Some(totals)) = (rules.points(), rules.totals(position)) else {
        return Vec::new();
    };
    let scored = rules.playbook().iter().zip(points);
    let scored = scored.map(|(rule, points)| (rule, rule.moves(position), *points)).collect_vec();
    let line = |(index, probability): (usize, f64)| {
        let legal = position.moves()[index];
        let holding = scored.iter().filter(|(_, moves, _)| moves.contains(index));
        ScoredMove {
            uci: legal.to_uci(CastlingMode::Standard).to_string(),
            san: san(position, legal),
            points: totals.points()[index],
            probability,
            rules: holding.map(|(rule, _, points)| (rule.name().to_owned(), *points)).collect(),
        }
    };
    let lines = totals.probabilities().into_iter().enumerate().map(line);
    lines.sorted_by_key(|line| (Reverse(line.points), line.uci.clone())).collect()
}

impl ScoredMove {
    /// Such as "capture +3, hangs -5".
    pub fn reasons(&self) -> String {
        self.rules.iter().map(|(name, points)| format!("{name} {points:+}")).join(", ")
    }
}

impl fmt::Display for ScoredMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (san, points, percent) = (&self.san, self.points, 100.0 * self.probability);
        write!(f, "{san:<8}{points:>+4} {percent:>5.1}%  {}", self.reasons())
    }
}
