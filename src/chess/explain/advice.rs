//! What a playbook says about one position.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Move, Square};

use super::{diagram, english};
use crate::chess::rules::{Constant, Position, Rule, RuleSet, endpoints};

/// The first rule that applies, its moves and the pieces that satisfy it.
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

pub(super) fn san(position: &Position, legal: Move) -> String {
    SanPlus::from_move(position.chess().clone(), legal).to_string()
}

impl Suggestion {
    /// Why `rule` suggests the legal move at `index`, as it must.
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
        let mut applying = rules.playbook().iter().filter(|rule| !rule.moves(position).is_empty());
        let rule = applying.next();
        let suggestions = |rule: &Rule| {
            rule.moves(position).iter().map(|it| Suggestion::new(rule, position, it)).collect_vec()
        };
        let mut moves = rule.map(suggestions).unwrap_or_default();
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
            english: rule.map(|rule| english(rule.predicate())),
            overruled: applying.map(|rule| rule.name().to_owned()).collect(),
            concepts: rules.concepts().into_iter().flat_map(facts).collect(),
            board: format!("{}   {} to move", diagram(position.board(), marked), position.turn()),
            moves,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.board)?;
        match self.rule.as_ref().zip(self.english.as_ref()) {
            Some((rule, english)) => writeln!(f, "{rule}: {english}")?,
            None => writeln!(f, "No rule applies.")?,
        }
        for suggestion in &self.moves {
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
