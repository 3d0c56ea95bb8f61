//! Seeded randomness that does not depend on threads or on the order of work.
//!
//! ```
//! use rand::RngExt;
//! use stratagem::seed::stream;
//!
//! assert_eq!(stream(7, &[1, 2]).random::<u64>(), stream(7, &[1, 2]).random::<u64>());
//! assert_ne!(stream(7, &[1, 2]).random::<u64>(), stream(7, &[2, 1]).random::<u64>());
//! ```

use itertools::Itertools;
use rand::{Rng, RngExt, SeedableRng};

/// The generator used everywhere. Its output is the same on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// An independent generator for the piece of work that `path` names (a round, a lane, a game).
pub fn stream(seed: u64, path: &[u64]) -> Random {
    path.iter().fold(Random::seed_from_u64(seed), |mut parent, step| {
        Random::seed_from_u64(parent.next_u64() ^ step)
    })
}

/// The items in random order, each next one drawn in proportion to its weight.
pub(crate) fn weighted_order<T>(
    weighted: impl Iterator<Item = (f64, T)>,
    random: &mut Random,
) -> Vec<T> {
    let draws = weighted.map(|(weight, item)| (-random.random::<f64>().ln() / weight, item));
    draws.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item).collect()
}
