//! A real position that shows a rule at work, as a diagram.

use itertools::Itertools;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Move, Square};

use super::diagram::Diagram;
use crate::chess::measure::Illustration;
use crate::chess::rules::{Position, Rule, RuleSet};

const MAX_SUGGESTIONS: usize = 4;

/// `None` if the record's position or moves are not legal, or an earlier rule decides there.
pub(super) fn illustrate(rules: &RuleSet, rule: &Rule, example: &Illustration) -> Option<Diagram> {
    let chess = example.fen.parse::<Fen>().ok()?.into_position(CastlingMode::Standard).ok()?;
    let position = Position::new(chess, None);
    let legal = |uci: &String| uci.parse::<UciMove>().ok()?.to_move(position.chess()).ok();
    let name = |legal| SanPlus::from_move(position.chess().clone(), legal);

    let played = legal(&example.played)?;
    let suggested = example.suggested.iter().filter_map(legal);
    let shown = suggested.sorted_by_key(|it| *it != played).take(MAX_SUGGESTIONS).collect_vec();
    let more = match example.suggested.len() - shown.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let names = shown.iter().copied().map(name).join(", ");
    let caption = match (example.is_positive, shown.is_empty()) {
        (None, _) => format!("Suggests {names}{more}; {} was played.", name(played)),
        (Some(true), false) => format!("Found: {names} has the theme, and the rule holds."),
        (Some(true), true) => format!("Missed: {} has the theme.", name(played)),
        (Some(false), _) => format!("Wrong: the rule holds for {names}, which lacks the theme."),
    };

    let mut diagram = Diagram::new(&example.fen, &caption)?;
    if let Some([from, to]) = &example.last_move {
        diagram.arrow_between([from.parse().ok()?, to.parse().ok()?], "last");
    }
    if !shown.contains(&played) {
        diagram.arrow(played, "played");
    }
    shown.iter().for_each(|suggestion| diagram.arrow(*suggestion, "suggested"));
    let marked = match &example.marked {
        Some(squares) => squares.iter().filter_map(|square| square.parse().ok()).collect(),
        None => marks_from_board(rules, rule, &position, *shown.first()?)?,
    };
    marked.into_iter().for_each(|square| diagram.mark(square));
    Some(diagram)
}

/// For a record that has only the board, and took any position in which the rule applied.
fn marks_from_board(
    rules: &RuleSet,
    rule: &Rule,
    position: &Position,
    suggested: Move,
) -> Option<Vec<Square>> {
    let mut earlier = rules.playbook().iter().take_while(|it| it.name() != rule.name());
    if rules.points().is_none() && earlier.any(|it| !it.moves(position).is_empty()) {
        return None;
    }
    let witness = rule.witness(position, position.index_of(suggested)?);
    Some(witness.into_iter().flat_map(|it| it.squares).unique().collect())
}
