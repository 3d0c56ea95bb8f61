//! What a synthesis keeps in its run folder.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{SynthError, SynthSettings, Tuning};
use crate::budget::StopReason;
use crate::microrts::arena::{Entrant, MapStamp, NamedMap, Player, Record, Rules, load_maps};
use crate::microrts::script::Script;
use crate::microrts::space::describe_feature;
use crate::runs::{RunFolder, RunView, fingerprint};
use crate::search::LinearModel;
use crate::source::Source;

/// The command's name in a run folder.
pub const COMMAND: &str = "microrts synth";
pub(super) const EVALUATIONS: &str = "evaluations.jsonl";
pub(super) const PROGRESS: &str = "progress.jsonl";
pub(super) const MODEL: &str = "model.lp";
pub(super) const ENDING: &str = "ending.json";

/// A line of `evaluations.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evaluated {
    pub script: Script,
    pub fitness: f32,
    /// What the linear model expected beforehand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted: Option<f32>,
    pub games: u64,
    /// `None` if the race stopped early; the fitness is then an estimate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win_rate: Option<f32>,
}

/// A line of `progress.jsonl`: the best script, each time it changes and after each season.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Progress {
    pub games: u64,
    pub seconds: f64,
    pub script: Script,
    /// Against the opponents of that moment, so it can fall as the league grows.
    pub win_rate: f64,
    pub score: f64,
    pub opponents: usize,
    /// After a season: how well the linear model predicted the season's candidates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_error: Option<ModelError>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct ModelError {
    /// The root mean square error on candidates that the model had not seen.
    pub model: f64,
    /// The same for always predicting their mean.
    pub mean: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Against {
    pub name: String,
    pub player: Player,
    #[serde(flatten)]
    pub record: Record,
    /// Games that ended in a crash or a time-out.
    pub forfeits: u64,
}

impl Against {
    pub(super) fn new(opponent: &Entrant) -> Self {
        let Entrant { name, player } = opponent.clone();
        Self { name, player, record: Record::default(), forfeits: 0 }
    }
}

/// The best script of one size, measured against the opponents that it was trained on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SizeBest {
    pub instructions: usize,
    pub script: Script,
    pub training_win_rate: f64,
}

/// `result.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SynthResult {
    pub script: Script,
    pub instructions: usize,
    /// The mean over `opponents`, on games played after the script was chosen.
    pub win_rate: f64,
    /// The win rate times the objective's factor.
    pub score: f64,
    /// The games of the search. Those behind `win_rate` are extra.
    pub games: u64,
    pub stop_reason: StopReason,
    /// Whether `win_rate` comes from the Java engine.
    pub refereed: bool,
    pub opponents: Vec<Against>,
    pub training_win_rate: f64,
    pub sizes: Vec<SizeBest>,
    /// The linear model's error over the last season.
    pub model_error: Option<f64>,
}

/// `ending.json`: what differs between two runs with the same result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub time_limit: Option<Duration>,
    pub game_limit: Option<u64>,
    pub seconds: f64,
    /// The part of the search's work that went into games, not grounding, solving or fitting.
    pub playing_share: f64,
}

impl SynthSettings {
    /// What makes two runs the same run, for [`RunFolder::open`].
    pub fn identity(&self) -> Value {
        let (tuning, defaults) = (json!(self.tuning), json!(Tuning::default()));
        let changed = tuning
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, value)| defaults[key.as_str()] != **value);
        let constraints = self.space.constraints.iter().map(|source| fingerprint(source.text()));
        json!({
            "maps": self.maps.iter().map(MapStamp::of).collect::<Vec<_>>(),
            "opponents": self.opponents.iter().map(|opponent| &opponent.player).collect::<Vec<_>>(),
            "league": self.is_self_play(),
            "rules": self.rules,
            "objective": self.objective,
            "method": self.tuning.search.method,
            "seed": self.tuning.search.seed,
            "tuning": changed.filter(|(key, _)| !["method", "seed"].contains(&key.as_str())).map(|(key, value)| (key.clone(), value.clone())).collect::<Value>(),
            "grammar": fingerprint(self.space.grammar.facts()),
            "constraints": constraints.collect::<Vec<_>>(),
            "max_instructions": self.space.max_instructions,
            "pair_features": self.space.pair_features,
            "starts": self.starts,
            "model": self.model.as_ref().map(|model| fingerprint(json!(model).to_string())),
            "referee": self.referee,
        })
    }
}

/// Saves the script as text and as a competition entry.
pub(super) fn save_script(folder: &RunFolder, script: &Script) -> Result<(), SynthError> {
    folder.write("script.txt", format!("{script}\n"))?;
    if let Some(program) = script.as_synpros() {
        folder.write("script.ser", program.to_ser())?;
    }
    Ok(())
}

/// A synthesis read back from its folder, finished or not.
#[derive(Debug, Clone)]
pub struct SynthRun {
    pub maps: Vec<NamedMap>,
    pub rules: Rules,
    pub result: Option<SynthResult>,
    pub ending: Option<Ending>,
    pub progress: Vec<Progress>,
    /// The linear model's weights, largest first, each with its feature in words.
    pub weights: Vec<(String, f64)>,
}

impl SynthRun {
    pub fn load(view: &RunView) -> Result<Self, SynthError> {
        #[derive(Deserialize)]
        struct Identity {
            maps: Vec<MapStamp>,
            rules: Rules,
        }
        let Identity { maps, rules } = view.settings()?;
        let model = match view.path().join(MODEL) {
            path if path.exists() => LinearModel::from_weak_constraints(&Source::read(&path)?)?,
            _ => LinearModel::default(),
        };
        Ok(Self {
            maps: load_maps(view, maps)?,
            rules,
            result: view.result()?,
            ending: view.load(ENDING)?,
            progress: view.records(PROGRESS)?,
            weights: model
                .weights()
                .into_iter()
                .map(|(feature, weight)| (describe_feature(feature), weight))
                .collect(),
        })
    }
}
