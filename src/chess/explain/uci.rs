//! A playbook that answers the Universal Chess Interface.

use rand::seq::IteratorRandom;

use crate::chess::input::read_positions;
use crate::chess::rules::{MoveSet, Position, RuleSet, material};
use crate::seed::{Random, stream};
use crate::source::Source;

/// Plays a random move of the first rule that applies, or any legal move where none does. For a
/// scorecard, a random one of the moves with most points.
pub struct UciPlayer {
    name: String,
    rules: RuleSet,
    random: Random,
    /// `None` after a position that could not be read.
    position: Option<Position>,
    /// The move that waits for `stop` or `ponderhit`.
    held: Option<String>,
}

impl UciPlayer {
    pub fn new(name: &str, rules: RuleSet, seed: u64) -> Self {
        let position = Some(Position::default());
        Self { name: name.to_owned(), rules, random: stream(seed, &[]), position, held: None }
    }

    /// The lines that answer one command; `None` for `quit`. Unknown commands get no answer.
    pub fn answer(&mut self, command: &str) -> Option<Vec<String>> {
        let words: Vec<_> = command.split_whitespace().collect();
        Some(match words[..] {
            ["quit"] => return None,
            ["uci"] => vec![
                format!("id name Stratagem {}", self.name),
                "id author Stratagem".to_owned(),
                "uciok".to_owned(),
            ],
            ["isready"] => vec!["readyok".to_owned()],
            ["position", ..] => self.set_position(&words.join(" ")).into_iter().collect(),
            ["go", ..] => self.go(&words),
            ["stop" | "ponderhit"] => self.held.take().into_iter().collect(),
            _ => Vec::new(),
        })
    }

    /// Gives a complaint if the position is refused.
    fn set_position(&mut self, command: &str) -> Option<String> {
        let read = read_positions(&Source::new("position", command));
        let complaint = read.as_ref().err().map(|error| format!("info string {}", error.problem()));
        self.position = read.ok().and_then(|mut positions| positions.pop());
        complaint
    }

    fn go(&mut self, words: &[&str]) -> Vec<String> {
        let (mut lines, chosen) = self.choose(words).unwrap_or((Vec::new(), "0000".to_owned()));
        self.held = Some(format!("bestmove {chosen}"));
        if !words.contains(&"infinite") && !words.contains(&"ponder") {
            lines.extend(self.held.take());
        }
        lines
    }

    fn choose(&mut self, words: &[&str]) -> Option<(Vec<String>, String)> {
        let position = self.position.as_ref()?;
        let uci = |index| position.uci(MoveSet::single(index)).concat();
        let is_allowed =
            |index: &usize| !words.contains(&"searchmoves") || words.contains(&&*uci(*index));
        let allowed: MoveSet = position.all_moves().iter().filter(is_allowed).collect();
        let mut advice = self
            .rules
            .playbook()
            .iter()
            .map(|rule| (rule.name(), rule.moves_among(position, allowed)));
        let (reason, moves) = match self.rules.totals(position) {
            Some(totals) => ("most points", totals.best_among(allowed)),
            None => advice.find(|it| !it.1.is_empty()).unwrap_or(("no rule applies", allowed)),
        };
        let chosen = uci(moves.iter().choose(&mut self.random)?);
        let [ours, theirs] =
            [position.turn(), !position.turn()].map(|side| material::total(position.board(), side));
        let score = format!("info depth 1 score cp {} pv {chosen}", 100 * (ours - theirs));
        Some((vec![format!("info string {reason}"), score], chosen))
    }
}
