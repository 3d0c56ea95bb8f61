//! Checks a learned concept against its oracle on positions that the lesson never saw.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Color, Role, Square};

use super::scene::legal_position;
use crate::chess::rules::{Position, Query};
use crate::seed::{Random, stream};

const MAX_PLIES: usize = 160;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreement {
    pub checked: usize,
    /// The positions in which the oracle says yes.
    pub checked_positive: usize,
    pub disagreements: usize,
    pub first_disagreement: Option<String>,
}

impl Agreement {
    pub fn measure(
        learned: &Query,
        oracle: &Query,
        positions: impl Iterator<Item = Position>,
    ) -> Self {
        positions.fold(Self::default(), |mut tally, position| {
            let expected = oracle.holds(&position);
            tally.checked += 1;
            tally.checked_positive += usize::from(expected);
            if learned.holds(&position) != expected {
                tally.disagreements += 1;
                tally.first_disagreement.get_or_insert_with(|| position.fen());
            }
            tally
        })
    }
}

/// Endless legal positions: by turns one of 3 to 10 scattered pieces, and the next of `from_games`
/// or, once those run out, of a game of random moves.
pub fn random_positions(seed: u64, from_games: Vec<Position>) -> impl Iterator<Item = Position> {
    let (mut scatter, mut play) = (stream(seed, &[0, 0]), stream(seed, &[0, 1]));
    let sparse = std::iter::repeat_with(move || scattered(&mut scatter)).flatten();
    let game = move |_| {
        let next = |position: &Position| {
            position.moves().choose(&mut play).map(|legal| position.after(*legal))
        };
        std::iter::successors(Some(Position::default()), next)
            .take(MAX_PLIES)
            .skip(1)
            .collect::<Vec<_>>()
    };
    itertools::interleave(sparse, from_games.into_iter().chain((0u64..).flat_map(game)))
}

/// Endless legal positions, each one of `examples` shifted, with its colours swapped, or with a
/// piece moved. Random positions seldom show a narrow concept, or nearly do.
pub fn nearby_positions(seed: u64, examples: &[Position]) -> impl Iterator<Item = Position> {
    let mut random = stream(seed, &[0, 2]);
    let vary = move || {
        let example = examples.choose(&mut random)?;
        let (mut board, mut turn) = (example.board().clone(), example.turn());
        if random.random() {
            board.mirror();
            turn = !turn;
        }
        let (shift, moves_one) = (random.random_range(-32..=32), random.random_bool(0.5));
        let moved = board.occupied().into_iter().choose(&mut random).filter(|_| moves_one);
        let pieces = board.iter().map(|(square, piece)| {
            let anywhere = *Square::ALL.choose(&mut random).expect("there are squares");
            (square.offset(shift).filter(|_| moved != Some(square)).unwrap_or(anywhere), piece)
        });
        Some(legal_position(pieces.collect(), turn))
    };
    std::iter::from_fn(vary).flatten()
}

fn scattered(random: &mut Random) -> Option<Position> {
    let others = (0..random.random_range(1..=8))
        .map(|_| Role::ALL[random.random_range(0..5)].of(Color::from_white(random.random())));
    let pieces: Vec<_> = Color::ALL.map(Color::king).into_iter().chain(others).collect();
    let board: Board = Square::ALL.sample(random, pieces.len()).copied().zip(pieces).collect();
    legal_position(board, Color::from_white(random.random()))
}
