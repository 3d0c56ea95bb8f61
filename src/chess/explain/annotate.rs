//! Games with a playbook's comments and arrows, as PGN.

use itertools::Itertools;
use shakmaty::{Color, Move, Position as _};

use super::advice::san;
use super::{Suggestion, english};
use crate::chess::input::Game;
use crate::chess::rules::{MoveSet, Position, RuleSet};

const LINE_WIDTH: usize = 79;
/// Further suggestions would bury the board in arrows.
const MAX_SHOWN: usize = 4;

/// Writes the main line of games, with a comment on each move where a rule applies.
pub struct Annotator<'a> {
    rules: &'a RuleSet,
    sentences: Vec<String>,
}

impl<'a> Annotator<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        Self {
            rules,
            sentences: rules.playbook().iter().map(|rule| english(rule.predicate())).collect(),
        }
    }

    /// `game` as PGN, with comments on the moves of the positions that `wanted` accepts. A rule is
    /// put into English the first time that it applies in the game.
    pub fn annotate(&self, game: &Game, wanted: impl Fn(&Position) -> bool) -> String {
        let mut explained = vec![false; self.sentences.len()];
        let (mut words, mut needs_number) = (Vec::new(), true);
        for (position, played) in game.replay() {
            if position.turn() == Color::White || needs_number {
                words.push(format!(
                    "{}{}",
                    position.chess().fullmoves(),
                    position.turn().fold_wb(".", "...")
                ));
            }
            words.push(played.map_or("--".to_owned(), |played| san(&position, played)));
            let advice = played
                .filter(|_| wanted(&position))
                .and_then(|played| Some((played, self.rules.suggest(&position)?)));
            needs_number = advice.is_some();
            if let Some((played, (rule, moves))) = advice {
                let first_time = !std::mem::replace(&mut explained[rule], true);
                words.extend(self.comment(&position, played, rule, moves, first_time));
            }
        }
        let result = game.tag("Result").filter(|it| ["1-0", "0-1", "1/2-1/2"].contains(it));
        words.push(result.unwrap_or("*").to_owned());
        let escaped = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"");
        let tags = game
            .tags()
            .filter(|(name, _)| *name != "Annotator")
            .chain([("Annotator", "Stratagem")]);
        let tags = tags.map(|(name, value)| format!("[{name} \"{}\"]", escaped(value))).join("\n");
        format!("{tags}\n\n{}\n", wrapped(&words))
    }

    /// Green for a move that follows the rule, blue for those passed over, red for its attacks.
    fn comment(
        &self,
        position: &Position,
        played: Move,
        index: usize,
        moves: MoveSet,
        first_time: bool,
    ) -> Vec<String> {
        let rule = &self.rules.playbook()[index];
        let followed = position.index_of(played).filter(|played| moves.contains(*played));
        let shown = followed.map_or(moves, MoveSet::single).iter().take(MAX_SHOWN);
        let shown = shown.map(|index| Suggestion::new(rule, position, index)).collect_vec();
        let mut text = match followed {
            Some(_) => format!("Follows {}.", rule.name()),
            None => {
                let more = moves.len() - shown.len();
                let more = if more > 0 { format!(" or {more} more") } else { String::new() };
                format!(
                    "{} suggests {}{more}.",
                    rule.name(),
                    shown.iter().map(|it| &it.san).join(", ")
                )
            }
        };
        if first_time {
            text = format!("{text} {}", self.sentences[index]);
        }
        let colour = if followed.is_some() { 'G' } else { 'B' };
        let arrows = shown.iter().map(|it| format!("{colour}{}", &it.uci[..4]));
        let mut arrows =
            arrows.chain(shown[0].arrows.iter().map(|arrow| format!("R{arrow}"))).unique();
        let squares = shown[0].squares.iter().map(|square| format!("Y{square}")).join(",");
        let mut words = ["{"].into_iter().chain(text.split(' ')).map(str::to_owned).collect_vec();
        words.extend((!squares.is_empty()).then(|| format!("[%csl {squares}]")));
        words.extend([format!("[%cal {}]", arrows.join(",")), "}".to_owned()]);
        words
    }
}

fn wrapped(words: &[String]) -> String {
    let join = |line: String, word: String| {
        if line.len() + word.len() < LINE_WIDTH {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    words.iter().cloned().coalesce(join).join("\n")
}
