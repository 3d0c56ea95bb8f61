//! What to synthesise, and how.

use serde::{Deserialize, Serialize};

use crate::microrts::arena::{Entrant, NamedMap, Rules, size_factor};
use crate::microrts::script::Script;
use crate::microrts::space::SpaceSettings;
use crate::microrts::study;
use crate::search::{self, LinearModel};

const JAVA_ROUND_FACTOR: usize = 3;

/// The measure of interpretability that multiplies the win rate.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objective {
    /// The competition's size factor.
    #[default]
    Synpros,
    /// One over the number of instructions.
    PerInstruction,
    /// The chance of being understood, as fitted from a study.
    Study(study::Model),
}

impl Objective {
    pub fn factor(&self, script: &Script) -> f64 {
        match self {
            Self::Synpros => size_factor(script.instructions()),
            Self::PerInstruction => 1.0 / script.instructions().max(1) as f64,
            Self::Study(model) => script.as_synpros().map_or(1.0, |it| model.score(it)),
        }
    }
}

/// Numbers that trade one kind of work for another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    #[serde(flatten)]
    pub search: search::Settings,
    /// How much benefit of the doubt a candidate gets in a race. Default 0.3.
    pub patience: f64,
    /// The most visitors in the league on a map of up to 9x8, beside a quarter as many regulars. Larger
    /// maps, whose games cost more, get fewer. Default 80.
    pub league_size: usize,
    /// Rounds between two changes of the league, and two checkpoints, on a map of up to 12x12.
    /// Larger maps get fewer. Default 160.
    pub season_rounds: u64,
    /// The part of the native games' weight that the visitors have. Default 0.55.
    pub visitors_share: f64,
    /// The part of the variants tried as visitors that are given reflexes. Default 0.4.
    pub reflex_share: f64,
    /// The part of a candidate's score that Java opponents decide. Default 0.45.
    pub java_share: f64,
    /// How far short of the fitness that it needs a candidate may be after its first native games
    /// and still meet a Java opponent. Default 0.04.
    pub java_slack: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            search: search::Settings::default(),
            patience: 0.3,
            league_size: 80,
            season_rounds: 160,
            visitors_share: 0.55,
            reflex_share: 0.4,
            java_share: 0.45,
            java_slack: 0.04,
        }
    }
}

#[derive(Debug, Clone)]
pub struct SynthSettings {
    /// One script is found for all of them.
    pub maps: Vec<NamedMap>,
    /// With none, the search is by self-play and the result is measured against the four rushes.
    pub opponents: Vec<Entrant>,
    /// Self-play beside the named opponents. It is always on beside a Java bot.
    pub league: bool,
    pub rules: Rules,
    pub objective: Objective,
    /// Its `starts_with` is taken from the maps.
    pub space: SpaceSettings,
    /// Scripts to start from.
    pub starts: Vec<Script>,
    /// A model saved from another run.
    pub model: Option<LinearModel>,
    pub tuning: Tuning,
    /// Whether the Java engine confirms the result, where Java is installed.
    pub referee: bool,
}

impl SynthSettings {
    pub fn new(maps: Vec<NamedMap>) -> Self {
        Self {
            maps,
            opponents: Vec::new(),
            league: false,
            rules: Rules::default(),
            objective: Objective::default(),
            space: SpaceSettings::default(),
            starts: Vec::new(),
            model: None,
            tuning: Tuning::default(),
            referee: true,
        }
    }

    pub(super) fn has_java_opponent(&self) -> bool {
        self.opponents.iter().any(|opponent| opponent.player.native().is_none())
    }

    pub(super) fn is_self_play(&self) -> bool {
        self.league || self.opponents.is_empty() || self.has_java_opponent()
    }

    pub(super) fn space_on_maps(&self) -> SpaceSettings {
        let units = self.maps.iter().flat_map(|named| &named.map.start().units);
        let mut starts_with: Vec<_> =
            units.filter(|unit| unit.owner.is_some()).map(|unit| unit.kind.to_string()).collect();
        starts_with.sort();
        starts_with.dedup();
        SpaceSettings { starts_with, ..self.space.clone() }
    }

    pub(super) fn search(&self) -> search::Settings {
        let mut search = self.tuning.search.clone();
        if self.is_self_play() {
            // The league changes, so a niche that is behind today deserves more edits.
            search.selection *= 0.6;
            // Its many games tell small differences apart.
            search.drift *= 0.2;
        }
        if self.has_java_opponent() {
            // Few candidates earn Java games, and it takes several to keep the cores busy.
            search.solves_per_lane *= JAVA_ROUND_FACTOR;
        }
        search
    }

    fn cells(&self) -> f64 {
        self.maps.iter().map(|named| (named.map.width() * named.map.height()) as f64).sum()
    }

    pub(super) fn league_size(&self) -> usize {
        let size = self.tuning.league_size;
        ((size as f64 / (self.cells() / 72.0).max(1.0).powf(0.6)) as usize).max(size.min(12))
    }

    pub(super) fn regulars(&self) -> usize {
        (self.league_size() / 4).max(self.league_size().min(8))
    }

    /// Chosen so that a season takes a few seconds, without reading a clock.
    pub(super) fn season_rounds(&self, seasons_before: u64) -> u64 {
        let mut rounds =
            self.tuning.season_rounds as f64 / (self.cells() / 144.0).max(1.0).powf(0.75);
        if self.has_java_opponent() {
            rounds /= 2.0 * JAVA_ROUND_FACTOR as f64;
        }
        if self.is_self_play() {
            // Early champions are soon outdone.
            rounds *= ((seasons_before + 2) as f64 / 8.0).min(1.0);
        }
        rounds.ceil().max(1.0) as u64
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TuningError {
    #[error("`{given}` changes nothing; write NAME=VALUE, with one of {}", names.join(", "))]
    UnknownName { given: String, names: Vec<String> },
    #[error("in `{given}` the value must be {wanted}")]
    Value { given: String, wanted: &'static str },
}

impl Tuning {
    /// Applies a change written as `name=value`.
    pub fn with(&self, change: &str) -> Result<Self, TuningError> {
        let (name, value) = change.split_once('=').unwrap_or((change, ""));
        let mut fields = serde_json::json!(self);
        let numbers = fields
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, old)| old.is_number() && *key != "seed");
        let names: Vec<_> = numbers.map(|(key, _)| key.clone()).collect();
        let (name, given) = (name.trim().replace('-', "_"), change.to_owned());
        if !names.contains(&name) {
            return Err(TuningError::UnknownName { given, names });
        }
        let (wanted, range) = match name.as_str() {
            share if share.ends_with("_share") => ("from 0 to 0.99", 0.0..=0.99),
            _ if fields[&name].is_u64() => ("a whole number from 1 to 1000", 1.0..=1_000.0),
            "slack" => ("from -1000 to 1000", -1_000.0..=1_000.0),
            _ => ("from 0.000001 to 1000", 1e-6..=1_000.0),
        };
        let number = value.trim().parse::<serde_json::Number>().ok();
        fields[&name] = number
            .filter(|number| number.as_f64().is_some_and(|value| range.contains(&value)))
            .into();
        serde_json::from_value(fields).map_err(|_| TuningError::Value { given, wanted })
    }
}
