//! Moves drawn from the model in each position, which turn its statistics into counts of bits.
//!
//! A rule's surplus is how much more often it holds for the played move than for a drawn one, and
//! its variance how often two draws disagree about it. That tests a rule on 64 positions at once.

use rand::RngExt;

use crate::chess::learn::table::{MAX_MOVES, Moves, indices};
use crate::seed::Random;

const DRAWS: usize = 4;
/// Fewer positions than this are drawn from several times.
const LEAST_SLOTS: usize = 4_000;

/// For 64 slots, whether a rule holds for each draw, and last for the played move.
type Block = [u64; DRAWS + 1];

/// Where a rule holds.
#[derive(Clone)]
pub(super) struct Marks(Vec<Block>);

pub(super) struct Draws {
    /// A row, and its moves in the order of a block.
    slots: Vec<(u32, [u8; DRAWS + 1])>,
    repeats: usize,
}

impl Marks {
    /// Keeps what `other` has too, or what it lacks if `flip` is all ones.
    pub fn narrow(&mut self, other: &Self, flip: u64) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own &= other ^ flip;
        }
    }
}

impl Draws {
    /// `moves` gives each row's legal moves and its played one.
    pub fn new(
        chances: &[[f32; MAX_MOVES]],
        (legal, played): (&[Moves], &[Moves]),
        random: &mut Random,
    ) -> Self {
        let repeats = LEAST_SLOTS.div_ceil(chances.len().max(1));
        let slot = |row: usize| {
            let mut moves = [played[row].trailing_zeros() as u8; DRAWS + 1];
            for drawn in &mut moves[..DRAWS] {
                let mut left = random.random::<f32>();
                let is_drawn = |index: &usize| {
                    left -= chances[row][*index];
                    left < 0.0
                };
                *drawn = indices(legal[row]).find(is_drawn).map_or(*drawn, |index| index as u8);
            }
            (row as u32, moves)
        };
        let rows = (0..chances.len() * repeats).map(|number| number / repeats);
        Self { slots: rows.map(slot).collect(), repeats }
    }

    /// The marks of a rule with `words` in the first rows.
    pub fn marks(&self, words: &[Moves]) -> Marks {
        let block = |slots: &[(u32, [u8; DRAWS + 1])]| {
            let mut block = Block::default();
            for (bit, &(row, [a, b, c, d, played])) in slots.iter().enumerate() {
                let word = words[row as usize];
                let mark = |index: u8| (word >> index & 1) << bit;
                block[0] |= mark(a);
                block[1] |= mark(b);
                block[2] |= mark(c);
                block[3] |= mark(d);
                block[DRAWS] |= mark(played);
            }
            block
        };
        Marks(self.slots[..words.len() * self.repeats].chunks(64).map(block).collect())
    }

    /// The slope of the log-likelihood along a rule's weight, and its curvature.
    pub fn surplus_and_variance(&self, marks: &Marks) -> (f64, f64) {
        let (mut played, mut both, mut one) = (0, 0, 0);
        for &[a, b, c, d, own] in &marks.0 {
            played += own.count_ones();
            both += (a & b).count_ones() + (c & d).count_ones();
            one += (a ^ b).count_ones() + (c ^ d).count_ones();
        }
        let surplus = f64::from(DRAWS as u32 * played) - f64::from(2 * both + one);
        (self.per_draw(surplus), self.per_draw(one.into()))
    }

    /// Of the numbers of times that the model plays two rules.
    pub fn covariance(&self, one: &Marks, other: &Marks) -> f64 {
        let mut sum = 0;
        for (&[a, b, c, d, _], &[e, f, g, h, _]) in one.0.iter().zip(&other.0) {
            let (first, second) = ((a ^ b) & (e ^ f), (c ^ d) & (g ^ h));
            let opposed = (first & (a ^ e)).count_ones() + (second & (c ^ g)).count_ones();
            sum += (first.count_ones() + second.count_ones()) as i32 - 2 * opposed as i32;
        }
        self.per_draw(sum.into())
    }

    fn per_draw(&self, count: f64) -> f64 {
        count / (DRAWS * self.repeats) as f64
    }
}
