//! What sets one player apart from their peers: habits, and mistakes.
//!
//! A scorecard says how likely each move is. For each pattern of the catalogue, the player's surplus
//! over those chances is compared with the peers' own, so the scorecard's errors are no habit.
//!
//! ```no_run
//! use stratagem::chess::input::InputOptions;
//! use stratagem::chess::profile::{ProfileOptions, profile};
//!
//! let (games, player) = (vec!["pupil.pgn".into()], Some("Maria".into()));
//! let input = InputOptions { games, player, ..InputOptions::default() };
//! let outcome = profile(&ProfileOptions { input, ..ProfileOptions::default() }, Default::default())?;
//! outcome.profile.habits.iter().for_each(|habit| println!("{}", habit.english));
//! # Ok::<(), stratagem::chess::profile::ProfileError>(())
//! ```

mod catalogue;
mod difference;
mod habits;
mod job;
mod losses;
mod mistakes;
mod moment;
mod norms;
mod subject;
mod words;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::catalogue::CATALOGUE;
pub use self::habits::Habit;
pub use self::job::{Outcome, ProfileError, ProfileOptions, profile};
pub use self::losses::Mate;
pub use self::mistakes::Mistake;
pub use self::moment::{Moment, Notation};
pub use self::norms::Norms;
pub use self::subject::Fault;
use self::subject::{Played, Subject};
use crate::budget::StopReason;
use crate::chess::input::Example;
use crate::chess::rules::{LOG_ODDS_PER_POINT, RuleSet};
use crate::stats::{LEAST_OBSERVATIONS, enough};

/// The name of the command in a run folder.
pub const COMMAND: &str = "chess profile";

/// The median of the movers' ratings, if any is known.
pub(crate) fn median_rating<'a>(examples: impl Iterator<Item = &'a Example>) -> Option<u32> {
    let ratings = examples.filter_map(|example| example.elo).sorted().collect_vec();
    ratings.get(ratings.len() / 2).copied()
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Profile {
    pub player: String,
    pub games: usize,
    pub positions: usize,
    /// The games whose mistakes are known. Costs stand on these.
    pub scored_games: usize,
    pub engine: Option<String>,
    pub peers: String,
    pub peer_games: usize,
    pub peer_scored_games: usize,
    pub peer_engine: Option<String>,
    pub rules_tried: usize,
    /// Only those that pass the test, the clearest first.
    pub habits: Vec<Habit>,
    pub mistakes: Vec<Mistake>,
    /// Why some of the player's games were not matched or not scored.
    pub stop_reason: Option<StopReason>,
}

impl Profile {
    /// `subject` was measured against the scorecard of `peers`, whom the sentences call `others`.
    /// Afterwards its chances allow for its habits, so take its own norms first.
    fn new(player: &str, subject: &mut Subject, peers: &Norms, others: &str) -> Self {
        let (habits, rules_tried) = habits::find(subject, peers, others);
        Self {
            player: player.to_owned(),
            games: subject.games.len(),
            positions: subject.moves(),
            scored_games: subject.scored.len(),
            engine: subject.engine.clone(),
            peers: peers.group.clone(),
            peer_games: peers.games,
            peer_scored_games: peers.scored_games,
            peer_engine: peers.engine.clone(),
            rules_tried,
            habits,
            mistakes: mistakes::find(subject, peers, others),
            stop_reason: subject.stop_reason,
        }
    }

    /// The peers' scorecard, with points for each habit that is not already in it.
    fn scorecard(&self, peers: &RuleSet) -> RuleSet {
        let usual = peers.playbook().iter().zip(peers.points().unwrap_or_default());
        let usual = usual.map(|(rule, points)| (rule.predicate().clone(), *points));
        let own = self.habits.iter().filter_map(|habit| {
            let pattern = CATALOGUE.find(&habit.name)?;
            let points = (habit.odds_ratio.ln() / LOG_ODDS_PER_POINT).round() as i32;
            let is_new = peers.predicates().iter().all(|it| it.name() != habit.name);
            is_new.then(|| (pattern.rule().predicate().clone(), points))
        });
        RuleSet::scorecard(own.chain(usual).collect())
    }

    /// What was compared with what.
    pub fn basis(&self) -> String {
        let Self { player, games, positions, peers, peer_games, .. } = self;
        format!(
            "{player}: {positions} moves from {games} games, against {peer_games} games of {peers}."
        )
    }

    /// What to say above the habits, or in their place.
    pub fn about_habits(&self) -> String {
        let tried = self.rules_tried;
        match self.habits.len() {
            _ if tried == 0 => format!(
                "These games are too few to tell a habit from chance. It takes at least \
                 {LEAST_OBSERVATIONS} on each side, and about 80 to see much."
            ),
            0 => format!(
                "Nothing sets you apart: you play much as your peers do, on all {tried} kinds of move \
                 that were tried."
            ),
            _ => format!(
                "Of {tried} kinds of move, these set you apart by more than chance. A habit is \
                 not advice, and need not be a fault."
            ),
        }
    }

    /// What to say above the mistakes, or in their place.
    pub fn about_mistakes(&self) -> String {
        let Self { scored_games: own, peer_scored_games: peers, .. } = self;
        if !enough(*own.min(peers)) {
            return format!(
                "Mistakes were not compared. That takes {LEAST_OBSERVATIONS} games on each side \
                 with an engine's scores or [%eval] comments; you have {own} and your peers {peers}."
            );
        }
        if self.engine.is_some() != self.peer_engine.is_some() {
            return "Mistakes were not compared, since only one side's games were scored by an \
                    engine. Use an engine for both, or give --peers with [%eval] comments."
                .to_owned();
        }
        let [engine, peer_engine] = [&self.engine, &self.peer_engine]
            .map(|engine| engine.as_deref().unwrap_or("their [%eval] comments"));
        let basis = match engine == peer_engine {
            true => {
                format!("{own} of your games and {peers} of your peers' were scored by {engine}.")
            }
            false => format!(
                "{own} of your games were scored by {engine}, and {peers} of your peers' by {peer_engine}."
            ),
        };
        match self.mistakes.len() {
            0 => format!("No kind of mistake costs you more than it costs your peers. {basis}"),
            _ => format!("These cost you most beyond what they cost your peers. {basis}"),
        }
    }
}
