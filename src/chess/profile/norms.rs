//! What is usual in a group of players, in a form that can be kept without their games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::Fault;
use crate::chess::rules::RuleSet;
use crate::source::{Diagnostic, Source};
use crate::stats::Estimate;

/// Each with the lowest rating that it is for.
const BUILT_IN: [(u32, &str); 4] = [
    (0, include_str!("../../../grammars/chess/peers/under-1000.json")),
    (1000, include_str!("../../../grammars/chess/peers/1000-1399.json")),
    (1400, include_str!("../../../grammars/chess/peers/1400-1999.json")),
    (2000, include_str!("../../../grammars/chess/peers/2000-up.json")),
];

/// A value and its standard error, clustered by game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Rate(pub f32, pub f32);

impl Rate {
    /// `None` with too few games.
    pub fn of(estimate: Option<Estimate>) -> Option<Self> {
        let estimate = estimate?.reliable()?;
        Some(Self(rounded(estimate.value), rounded(estimate.standard_error?)))
    }
}

/// How much more often a pattern is played than the scorecard expects.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub(super) struct Lean {
    /// The surplus over `information`, which to first order is the log odds ratio.
    pub rate: Rate,
    /// The variance of the number of times that it is played, if moves were independent.
    pub information: f32,
    /// The games in which there was a choice.
    pub games: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub(super) struct Norm {
    pub lean: Option<Lean>,
    pub costly: Option<Rate>,
    pub missed: Option<Rate>,
    /// Of the moves in its setting.
    #[serde(default)]
    pub share: Option<Rate>,
}

// There are thousands of these, so they are written as arrays, which serde reads back as they are.
impl Serialize for Norm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lean = self.lean.map(|it| (it.rate, rounded(it.information.into()), it.games));
        (lean, self.costly, self.missed, self.share).serialize(serializer)
    }
}

/// To three significant digits.
fn rounded(value: f64) -> f32 {
    format!("{value:.2e}").parse().expect("it is a number")
}

impl Norm {
    pub fn loss(&self, fault: Fault) -> Option<Rate> {
        if fault == Fault::Costly { self.costly } else { self.missed }
    }
}

/// A scorecard, and where a group departs from it and what that costs them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Norms {
    pub(super) version: u32,
    /// Such as "players rated 1000 to 1399".
    pub group: String,
    pub games: usize,
    pub scored_games: usize,
    pub engine: Option<String>,
    pub(super) scorecard: String,
    pub(super) patterns: BTreeMap<String, Norm>,
}

impl Norms {
    pub(super) const VERSION: u32 = 1;

    /// Those of Lichess players near `rating`.
    pub fn built_in(rating: u32) -> Self {
        let (_, text) = BUILT_IN.iter().rfind(|(lowest, _)| *lowest <= rating).expect("one is 0");
        Self::parse(&Source::new("the built-in peers", text)).expect("they are tested")
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let remedy = "give the norms.json that `stratagem chess profile` wrote";
        let refusal = |problem: String| source.error(0..0, problem, remedy);
        let unreadable = |error| refusal(format!("these are not norms: {error}"));
        let value: serde_json::Value = serde_json::from_str(source.text()).map_err(unreadable)?;
        if value["version"].as_u64().is_some_and(|version| version > Self::VERSION.into()) {
            return Err(source.error(0..0, "these norms are from a newer Stratagem", "upgrade"));
        }
        let norms: Self = serde_json::from_value(value).map_err(unreadable)?;
        match RuleSet::parse(&Source::new("their scorecard", &norms.scorecard))?.points() {
            Some(_) => Ok(norms),
            None => Err(refusal("their scorecard has no points".to_owned())),
        }
    }

    /// The scorecard against which both they and a player are measured.
    pub fn scorecard(&self) -> RuleSet {
        RuleSet::parse(&Source::new("scorecard", &self.scorecard)).expect("it was checked")
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are text")
    }

    pub(super) fn of(&self, name: &str) -> Norm {
        self.patterns.get(name).copied().unwrap_or_default()
    }
}
