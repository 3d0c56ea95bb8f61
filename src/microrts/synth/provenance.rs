//! Whom a script was trained on, as far as its run folder says.

use std::path::Path;

use serde::Deserialize;

use super::COMMAND;
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::runs::RunView;

/// The opponents that a synthesis was given.
#[derive(Debug, Deserialize)]
pub struct Provenance {
    opponents: Vec<Player>,
    #[serde(default)]
    test_opponents: Option<Vec<Player>>,
    league: bool,
    starts: Vec<Script>,
}

impl Provenance {
    /// `None` unless `path` is the folder of a synthesis, or a file in one, with `script` as its result.
    pub fn of(script: &Script, path: &Path) -> Option<Self> {
        let view = RunView::open(if path.is_dir() { path } else { path.parent()? }).ok()?;
        let is_result = Script::load(&view.path().join("script.txt")).is_ok_and(|it| it == *script);
        (view.command() == COMMAND && is_result).then(|| view.settings().ok())?
    }

    pub fn was_trained_on(&self, player: &Player) -> bool {
        let is_in_population = match player {
            Player::Bot(_) => !self.test_opponents.iter().flatten().any(|tested| tested == player),
            Player::Script(script) => self.starts.contains(script),
            Player::Java(_) => false,
        };
        self.opponents.contains(player) || (self.league && is_in_population)
    }
}
