//! A real position in which a rule applies, as a diagram.

use itertools::Itertools;
use shakmaty::CastlingMode;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;

use super::diagram::Diagram;
use crate::chess::measure::Illustration;
use crate::chess::rules::{Position, Rule};

const MAX_SUGGESTIONS: usize = 4;

/// `None` if the record's position or moves are not legal.
pub(super) fn illustrate(rule: &Rule, example: &Illustration) -> Option<Diagram> {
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
    let caption = format!("Suggests {names}{more}; {} was played.", name(played));

    let mut diagram = Diagram::new(&example.fen, &caption)?;
    if !shown.contains(&played) {
        diagram.arrow(played, "played");
    }
    shown.iter().for_each(|suggestion| diagram.arrow(*suggestion, "suggested"));
    let witness = rule.witness(&position, position.index_of(*shown.first()?)?);
    witness.into_iter().flat_map(|it| it.squares).unique().for_each(|square| diagram.mark(square));
    Some(diagram)
}
