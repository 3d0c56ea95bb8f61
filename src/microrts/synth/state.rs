//! Everything that a synthesis carries from one iteration to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::microrts::arena::Player;
use crate::search::psro::Training;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub training: Training<Player>,
    /// Self-play of its own, which only supplies opponents to test the result on.
    pub held_out: Option<Training<Player>>,
    pub games: u64,
    /// The size of the leader while it wins every game, and the iteration in which it got there.
    pub perfect: Option<(usize, u64)>,
    pub curve: Curve,
    /// The linear model's error in the last iteration.
    pub model_error: Option<f64>,
    pub elapsed: Duration,
    pub timing: Timing,
}

/// How far the learning curve against the test opponents has got.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Curve {
    /// The games of the search at the last point.
    pub games: u64,
    /// What the last point took, and all of them.
    pub last: Duration,
    pub total: Duration,
}

/// Time summed over threads.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    pub playing: Duration,
    /// Grounding, solving and fitting.
    pub proposing: Duration,
}
