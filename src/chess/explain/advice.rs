//! What a playbook says about one position.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Move, Square};

use super::{ScoredMove, diagram, english_in, scoresheet};
use crate::chess::rules::{Constant, Position, Rule, RuleSet, endpoints};

/// A scorecard's further moves are left out of the text.
const MAX_SCORED_MOVES: usize = 8;

/// The first rule that applies, its moves and the pieces that satisfy it. For a scorecard, the moves
/// with most points and the rule that adds most to them.
#[derive(Debug, Clone, Serialize)]
pub struct Advice {
    pub fen: String,
    /// `None` where no rule applies.
    pub rule: Option<String>,
    pub english: Option<String>,
    pub moves: Vec<Suggestion>,
    /// The later rules that apply too.
    pub overruled: Vec<String>,
    /// The ways in which the file's concepts hold, as Prolog facts.
    pub concepts: Vec<String>,
    /// Every legal move under a scorecard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<ScoredMove>,
    /// The sentences of the rules that the text's scores name.
    #[serde(skip)]
    legend: Vec<String>,
    #[serde(skip)]
    board: String,
}

/// One suggested move, and why.
#[derive(Debug, Clone, Serialize)]
pub struct Suggestion {
    pub uci: String,
    pub san: String,
    /// Such as "black queen on a8"; the moving piece comes first.
    pub pieces: Vec<String>,
    /// The squares that the rule speaks of, besides those of the move.
    pub squares: Vec<String>,
    /// Attacks, defences and lines, such as "c7a8".
    pub arrows: Vec<String>,
}

pub(crate) fn san(position: &Position, legal: Move) -> String {
    SanPlus::from_move(position.chess().clone(), legal).to_string()
}

impl Suggestion {
    /// Why `rule` suggests the legal move at `index`, if it does.
    pub(super) fn new(rule: &Rule, position: &Position, index: usize) -> Self {
        let legal = position.moves()[index];
        let witness = rule.witness(position, index).unwrap_or_default();
        let (from, to) = endpoints(legal);
        let piece = |square: Square| {
            let piece = Constant::from(position.board().piece_at(square)?);
            Some(format!("{} on {square}", piece.to_string().replace('_', " ")))
        };
        Self {
            uci: legal.to_uci(CastlingMode::Standard).to_string(),
            san: san(position, legal),
            pieces: [from, to].iter().chain(&witness.squares).copied().filter_map(piece).collect(),
            squares: witness.squares.iter().map(Square::to_string).collect(),
            arrows: witness.arrows.iter().map(|(from, to)| format!("{from}{to}")).collect(),
        }
    }
}

impl Advice {
    pub fn new(rules: &RuleSet, position: &Position) -> Self {
        let scores = scoresheet(rules, position);
        let applying = rules.playbook().iter().filter(|rule| !rule.moves(position).is_empty());
        let overruled = applying.skip(1).filter(|_| scores.is_empty());
        let advice =
            rules.suggest(position).map(|(index, moves)| (&rules.playbook()[index], moves));
        let suggestions = advice.into_iter().flat_map(|(rule, moves)| {
            moves.iter().map(move |it| Suggestion::new(rule, position, it))
        });
        let mut moves = suggestions.collect_vec();
        let rule = advice.filter(|(rule, moves)| !rule.moves_among(position, *moves).is_empty());
        let rule = rule.map(|(rule, _)| rule);
        let named = scores.iter().take(MAX_SCORED_MOVES).flat_map(|it| &it.rules).collect_vec();
        let legend = (rules.playbook().iter())
            .filter(|rule| named.iter().any(|(name, _)| name == rule.name()))
            .map(|rule| format!("{}: {}", rule.name(), english_in(rules, rule.predicate())));
        moves.sort_by(|a, b| a.uci.cmp(&b.uci));
        let squares = moves.iter().flat_map(|it| {
            it.squares.iter().map(String::as_str).chain([&it.uci[..2], &it.uci[2..4]])
        });
        let marked = squares.filter_map(|square| square.parse::<Square>().ok()).collect();
        let facts = |(name, query): (&str, crate::chess::rules::Query)| {
            query
                .answers(position)
                .iter()
                .map(|values| format!("{name}({})", values.iter().join(", ")))
                .collect_vec()
        };
        Self {
            fen: position.fen(),
            rule: rule.map(|rule| rule.name().to_owned()),
            english: rule.map(|rule| english_in(rules, rule.predicate())),
            legend: legend.collect(),
            overruled: overruled.map(|rule| rule.name().to_owned()).collect(),
            concepts: rules.concepts().into_iter().flat_map(facts).collect(),
            board: format!("{}   {} to move", diagram(position.board(), marked), position.turn()),
            moves,
            scores,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.board)?;
        match self.rule.as_ref().zip(self.english.as_ref()) {
            _ if !self.scores.is_empty() => {
                let best = self.scores.iter().take(MAX_SCORED_MOVES);
                writeln!(f, "{}\n\n{}", best.format("\n"), self.legend.join("\n"))?;
            }
            Some((rule, english)) => writeln!(f, "{rule}: {english}")?,
            None => writeln!(f, "No rule applies.")?,
        }
        for suggestion in self.moves.iter().filter(|_| self.scores.is_empty()) {
            writeln!(f, "  {:<8}{}", suggestion.san, suggestion.pieces.join(", "))?;
        }
        for (title, names) in
            [("Later rules that apply", &self.overruled), ("Concepts", &self.concepts)]
        {
            if !names.is_empty() {
                writeln!(f, "{title}: {}", names.join(", "))?;
            }
        }
        Ok(())
    }
}
