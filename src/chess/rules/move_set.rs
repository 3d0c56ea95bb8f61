//! Sets of moves as bitmasks.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of indices into one position's [`moves`](super::Position::moves).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet([u64; 4]);

impl MoveSet {
    pub const EMPTY: Self = Self([0; 4]);

    /// The indices below `count`.
    pub fn all(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            let bits = count.saturating_sub(64 * word).min(64);
            ((1u128 << bits) - 1) as u64
        }))
    }

    /// The indices below 64 whose bits are set in `word`.
    #[inline]
    pub fn from_low_word(word: u64) -> Self {
        Self([word, 0, 0, 0])
    }

    /// The indices below 64, as bits.
    #[inline]
    pub fn low_word(self) -> u64 {
        self.0[0]
    }

    pub fn single(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(index);
        set
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The indices, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bits = self.0[word];
            self.0[word] &= bits - 1;
            Some(64 * word + bits.trailing_zeros() as usize)
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl FromIterator<usize> for MoveSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}

impl BitAnd for MoveSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }
}

impl BitOr for MoveSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }
}

impl Sub for MoveSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}
