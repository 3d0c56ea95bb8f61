//! What rules suggest in a position.

use std::path::Path;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use super::explain::{ScoredMove, scoresheet};
use super::rules::{Position, Query, RuleSet, RulesError};
use crate::source::Source;

/// Moves are in UCI notation.
#[derive(Debug, Clone, Serialize)]
pub struct Matches<'a> {
    pub fen: String,
    pub rules: IndexMap<&'a str, Vec<String>>,
    /// The first rule of the playbook that applies; none for a scorecard.
    pub rule: Option<&'a str>,
    pub playbook: Vec<String>,
    /// Every legal move under a scorecard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<ScoredMove>,
    /// The arguments for which each definition with another head holds.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub concepts: IndexMap<&'a str, Vec<Vec<String>>>,
}

impl<'a> Matches<'a> {
    /// How many positions to give [`in_each`](Self::in_each) at once, for their matches to take little
    /// memory however many `rules` there are.
    pub fn batch_size(rules: &RuleSet) -> usize {
        const MOVE_LISTS: usize = 50_000;
        (MOVE_LISTS / rules.rules().len().max(1)).min(1_024).max(rayon::current_num_threads())
    }

    /// It works on the cores of the current rayon pool.
    pub fn in_each(rules: &'a RuleSet, positions: Vec<Position>) -> Vec<Self> {
        let concepts = rules.concepts();
        positions.into_par_iter().map(|position| matches(rules, &concepts, &position)).collect()
    }
}

impl RuleSet {
    /// Reads `given` itself if it is Prolog and names no file, and otherwise as [`read`](Self::read).
    pub fn from_text_or_file(given: &Path) -> Result<Self, RulesError> {
        if Self::is_text(given) {
            return Ok(Self::parse(&Source::new("rules", &given.to_string_lossy()))?);
        }
        Self::read(given)
    }

    pub(super) fn is_text(given: &Path) -> bool {
        let text = given.to_string_lossy();
        (text.contains(":-") || text.trim_end().ends_with(").")) && !given.exists()
    }
}

fn matches<'a>(
    rules: &'a RuleSet,
    concepts: &[(&'a str, Query)],
    position: &Position,
) -> Matches<'a> {
    let suggested: IndexMap<_, _> = rules
        .rules()
        .iter()
        .map(|rule| (rule.name(), position.uci(rule.moves(position))))
        .collect();
    let rule =
        rules.playbook().iter().map(|rule| rule.name()).find(|name| !suggested[name].is_empty());
    let (rule, scores) = (rule.filter(|_| rules.points().is_none()), scoresheet(rules, position));
    let best = scores.iter().take_while(|line| line.points == scores[0].points);
    let best = best.map(|line| line.uci.clone()).collect();
    let answers = |query: &Query| {
        let answers = query.answers(position).into_iter();
        answers.map(|values| values.iter().map(ToString::to_string).collect()).collect()
    };
    Matches {
        fen: position.fen(),
        rule,
        playbook: rule.map(|name| suggested[name].clone()).unwrap_or(best),
        scores,
        rules: suggested,
        concepts: concepts.iter().map(|(name, query)| (*name, answers(query))).collect(),
    }
}
