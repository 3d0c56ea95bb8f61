//! Everything that a synthesis carries from one iteration to the next.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::microrts::arena::Player;
use crate::search::LinearModel;
use crate::search::psro::{Game, Referee, Response, Training};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub training: Training<Player>,
    /// While it has strategies, they are the result, and `training` only supplies its opponents.
    pub response: Option<Response<Player>>,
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

impl State {
    /// The scripts that could be the result, the best first, with their win rates in training.
    pub fn responses<G: Game<Player = Player>>(&self, referee: &Referee<G>) -> Vec<(&Player, f64)> {
        let responses = self.response.iter().flat_map(Response::responses);
        responses.chain(self.training.responses(referee)).unique_by(|(player, _)| *player).collect()
    }

    pub fn model(&self) -> &LinearModel {
        let response = self.response.as_ref().filter(|it| it.games() > 0);
        response.map_or(self.training.model(), Response::model)
    }

    /// Whether the count budget has changed the search's course.
    pub fn is_cramped(&self) -> bool {
        [&self.training].into_iter().chain(&self.held_out).any(Training::is_cramped)
            || self.response.as_ref().is_some_and(Response::is_cramped)
    }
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
