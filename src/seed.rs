//! Seeded randomness that does not depend on threads or on the order of work.
//!
//! ```
//! use rand::Rng;
//! use stratagem::seed::stream;
//!
//! assert_eq!(stream(7, &[1, 2]).random::<u64>(), stream(7, &[1, 2]).random::<u64>());
//! assert_ne!(stream(7, &[1, 2]).random::<u64>(), stream(7, &[2, 1]).random::<u64>());
//! ```

use rand::{RngCore, SeedableRng};

/// The generator used everywhere. Its output is the same on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// An independent generator for the piece of work that `path` names (a round, a lane, a game).
pub fn stream(seed: u64, path: &[u64]) -> Random {
    path.iter().fold(Random::seed_from_u64(seed), |mut parent, step| {
        Random::seed_from_u64(parent.next_u64() ^ step)
    })
}
