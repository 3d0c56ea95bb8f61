//! Games with a playbook's comments and arrows, as PGN.

use itertools::Itertools;
use shakmaty::{Color, Move, Position as _};

use super::advice::san;
use super::english::description_in;
use super::{Suggestion, scoresheet};
use crate::chess::input::Game;
use crate::chess::rules::{MoveSet, Position, RuleSet};

const LINE_WIDTH: usize = 79;
/// Further suggestions would bury the board in arrows.
const MAX_SHOWN: usize = 4;

/// Writes games as they were read, with a comment on each move where a rule applies.
pub struct Annotator<'a> {
    rules: &'a RuleSet,
    sentences: Vec<String>,
}

impl<'a> Annotator<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        Self {
            rules,
            sentences: rules
                .playbook()
                .iter()
                .map(|rule| description_in(rules, rule.predicate()))
                .collect(),
        }
    }

    /// `game` as PGN, with comments on the moves of the positions that `wanted` accepts. A rule is
    /// put into English the first time that it applies in the game. The game's own text keeps its
    /// bytes, whatever their encoding.
    pub fn annotate(&self, game: &Game, wanted: impl Fn(&Position) -> bool) -> Vec<u8> {
        let mut explained = vec![false; self.sentences.len()];
        with_comments(game, |_, position, played| {
            let (rule, moves) = wanted(position).then(|| self.rules.suggest(position))??;
            let first_time = !std::mem::replace(&mut explained[rule], true);
            Some(self.comment(position, played, rule, moves, first_time))
        })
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
        let scores = scoresheet(self.rules, position);
        let name = san(position, played);
        let own = scores.iter().find(|line| line.san == name);
        let mut text = match followed {
            _ if let Some(own) = own => {
                let best = shown.iter().map(|it| &it.san).join(", ");
                let most = match followed {
                    Some(_) => "No move has more".to_owned(),
                    None => format!("Most points: {best} with {:+}", scores[0].points),
                };
                let (points, percent) = (own.points, 100.0 * own.probability);
                format!("Points {points:+}, probability {percent:.0}%. {most}.")
            }
            Some(_) => format!("Follows {}.", rule.name()),
            None => {
                let more = moves.len() - shown.len();
                let more = if more > 0 { format!(" or {more} more") } else { String::new() };
                format!(
                    "{} predicts {}{more}.",
                    rule.name(),
                    shown.iter().map(|it| &it.san).join(", ")
                )
            }
        };
        if first_time && !rule.moves_among(position, moves).is_empty() {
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

/// `game` as PGN, with the words that `comment` gives for the index of a move, its position and it.
pub(crate) fn with_comments(
    game: &Game,
    mut comment: impl FnMut(usize, &Position, Move) -> Option<Vec<String>>,
) -> Vec<u8> {
    let (mut text, mut needs_number) = (Movetext { pgn: tags(game), column: 0 }, true);
    text.add_notes(game.notes_after(0));
    for ((position, played), count) in game.replay().zip(1..) {
        if position.turn() == Color::White || needs_number {
            text.add(format!(
                "{}{}",
                position.chess().fullmoves(),
                position.turn().fold_wb(".", "...")
            ));
        }
        let notes = game.notes_after(count);
        let glyphs = notes.iter().take_while(|byte| !b"{(;".contains(byte)).count();
        let marks = notes.iter().take_while(|byte| b"!?".contains(byte)).count();
        let name = played.map_or("--".to_owned(), |played| san(&position, played));
        text.add([name.as_bytes(), &notes[..marks]].concat());
        text.add(notes[marks..glyphs].trim_ascii());
        let words = played.and_then(|played| comment(count - 1, &position, played));
        needs_number = words.is_some() || glyphs < notes.len();
        words.into_iter().flatten().for_each(|word| text.add(word));
        text.add_notes(&notes[glyphs..]);
    }
    let result = game.tag("Result").filter(|it| ["1-0", "0-1", "1/2-1/2"].contains(it));
    text.add(result.unwrap_or("*"));
    text.pgn.extend(b"\n\n");
    text.pgn
}

/// The game's tags, those that it lacks and needs, and the empty line after them.
fn tags(game: &Game) -> Vec<u8> {
    let fen = game.start.fen();
    let is_set_up = fen != Position::default().fen();
    let needed = [
        ("Event", "?", game.is_record()),
        ("Result", "*", game.is_record()),
        ("SetUp", "1", is_set_up),
        ("FEN", &fen, is_set_up),
        ("Annotator", "Stratagem", true),
    ];
    let missing =
        needed.into_iter().filter(|(name, _, needed)| *needed && game.tag(name).is_none());
    let mut pgn = Vec::new();
    for (name, value) in
        game.tag_bytes().chain(missing.map(|(name, value, _)| (name, value.as_bytes())))
    {
        pgn.extend(format!("[{name} \"").bytes());
        for byte in value {
            pgn.extend(b"\"\\".contains(byte).then_some(b'\\').iter().chain([byte]));
        }
        pgn.extend(b"\"]\n");
    }
    pgn.push(b'\n');
    pgn
}

/// Words, wrapped into lines.
struct Movetext {
    pgn: Vec<u8>,
    column: usize,
}

impl Movetext {
    fn add(&mut self, word: impl AsRef<[u8]>) {
        let word = word.as_ref();
        if self.column > 0 && !word.is_empty() {
            let fits = self.column + word.len() < LINE_WIDTH;
            self.pgn.push(if fits { b' ' } else { b'\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.pgn.extend(word);
        self.column += word.len();
    }

    fn add_notes(&mut self, notes: &[u8]) {
        self.add(notes);
        // A comment after `;` runs to the end of its line.
        if notes.contains(&b';') {
            self.column = LINE_WIDTH;
        }
    }
}
