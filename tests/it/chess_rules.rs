//! The rule language and its evaluator.

mod evaluator;
mod language;
mod naive;
mod vocabulary;

use rand::RngExt;
use rand::seq::IndexedRandom;
use stratagem::chess::input::read_positions;
use stratagem::chess::rules::{Position, RuleSet};
use stratagem::seed::stream;
use stratagem::source::Source;

pub fn rules(text: &str) -> RuleSet {
    RuleSet::parse(&Source::new("test.pl", text)).unwrap_or_else(|error| panic!("{error}"))
}

/// A position written as `FEN [moves ...]`.
pub fn position(line: &str) -> Position {
    read_positions(&Source::new("test.epd", line)).unwrap().remove(0)
}

/// Positions from games of random moves.
pub fn random_positions(count: usize, seed: u64) -> Vec<Position> {
    let mut random = stream(seed, &[]);
    let one = |_| {
        (0..random.random_range(0..120)).fold(Position::default(), |position, _| {
            position.moves().choose(&mut random).map_or(position.clone(), |it| position.after(*it))
        })
    };
    (0..count).map(one).collect()
}
