//! What a synthesis keeps in its run folder.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{SynthError, SynthSettings, Tuning};
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Entrant, MapStamp, NamedMap, Player, Record, Rules, load_maps};
use crate::microrts::script::Script;
use crate::microrts::space::describe_feature;
use crate::runs::{RunFolder, RunView, fingerprint};
use crate::search::LinearModel;
use crate::source::Source;
use crate::stats::Interval;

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
    /// What the linear model expected beforehand: from -1, no better than its parent, to 1, better.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted: Option<f32>,
    /// A game against a Java bot counts as several.
    pub games: u64,
    /// `None` if the race stopped early; the fitness is then an estimate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win_rate: Option<f32>,
}

/// A line of `progress.jsonl`: the best script after an iteration.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Progress {
    pub games: u64,
    pub seconds: f64,
    pub script: Script,
    /// Against the opponents of that moment, so it can fall as the population grows stronger.
    pub win_rate: f64,
    pub score: f64,
    pub opponents: usize,
    /// At the points of the learning curve: against the test opponents.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_win_rate: Option<f64>,
    /// After an iteration: how well the linear model predicted its candidates.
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

/// A script's results against a set of opponents, on games played after it was chosen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// The mean over `opponents`.
    pub win_rate: f64,
    pub interval: Option<Interval>,
    /// Games that went exactly alike count once.
    pub independent_games: u64,
    pub opponents: Vec<Against>,
    /// The opponents against whom no game was finished in time.
    pub left_out: Vec<String>,
}

/// The results against opponents that the search never met.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// Whether they come from a separate, shorter self-play, because the user named none.
    pub held_out: bool,
    #[serde(flatten)]
    pub measured: Measured,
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
    /// The mean over `opponents`, which were trained on, on games played after the script was chosen.
    pub win_rate: f64,
    /// The same for the opponents of `test`.
    #[serde(default)]
    pub test_win_rate: Option<f64>,
    /// The win rate times the objective's factor.
    pub score: f64,
    /// The games of the search. Those behind `win_rate` are extra.
    pub games: u64,
    pub stop_reason: StopReason,
    /// Whether the Java engine played the first round behind `win_rate` just as the simulator did.
    pub refereed: bool,
    /// These four are as under `test`, for `win_rate`.
    #[serde(default)]
    pub interval: Option<Interval>,
    #[serde(default)]
    pub independent_games: u64,
    pub opponents: Vec<Against>,
    #[serde(default)]
    pub left_out: Vec<String>,
    #[serde(default)]
    pub test: Option<Test>,
    /// On the games by which the script was chosen.
    pub training_win_rate: f64,
    pub sizes: Vec<SizeBest>,
    /// The linear model's error over the last iteration.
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
        let (mut changed, defaults) = (self.tuning.fields(), Tuning::default().fields());
        changed.retain(|key, value| defaults[key] != *value && key != "method" && key != "seed");
        let players = |all: &[Entrant]| all.iter().map(|it| json!(it.player)).collect::<Vec<_>>();
        let constraints = self.space.constraints.iter().map(|source| fingerprint(source.text()));
        json!({
            "maps": self.maps.iter().map(MapStamp::of).collect::<Vec<_>>(),
            "opponents": players(&self.opponents),
            "test_opponents": Some(players(&self.test_opponents)).filter(|all| !all.is_empty()),
            "league": self.is_self_play(),
            "rules": self.rules,
            "objective": self.objective,
            "method": self.tuning.method,
            "optimiser": self.optimiser,
            "seed": self.tuning.seed,
            "tuning": changed,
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

impl SynthResult {
    /// The results behind `win_rate`.
    pub fn on_training_opponents(&self) -> Measured {
        let Self { win_rate, interval, independent_games, .. } = *self;
        let (opponents, left_out) = (self.opponents.clone(), self.left_out.clone());
        Measured { win_rate, interval, independent_games, opponents, left_out }
    }
}

/// The result of a run that has already used this very budget.
pub(super) fn finished_result(
    folder: &RunView,
    budget: &Budget,
) -> Result<Option<SynthResult>, SynthError> {
    let ending = folder.load::<Ending>(ENDING)?;
    let same_budget = ending.is_some_and(|ending| {
        (ending.time_limit, ending.game_limit) == (budget.time(), budget.count())
    });
    let result = folder.result::<SynthResult>()?;
    Ok(result.filter(|result| same_budget && result.stop_reason != StopReason::Interrupted))
}

/// Saves the script as text and, if it is in SynProS, as a `.ser` file.
pub(super) fn save_script(folder: &RunFolder, script: &Script) -> Result<(), SynthError> {
    folder.write("script.txt", format!("{script}\n"))?;
    if let Some(program) = script.as_synpros() {
        folder.write("script.ser", program.to_ser())?;
    }
    Ok(())
}

/// Saves scripts, which come with their win rates in training, as a set that other commands take.
pub(super) fn save_population(
    folder: &RunFolder,
    members: &[(&Player, f64)],
) -> Result<(), SynthError> {
    let lines = members.iter().zip(1..).map(|((player, win_rate), rank)| {
        let name = format!("rank{rank}");
        format!("{}\n", json!({ "name": name, "script": player, "training_win_rate": win_rate }))
    });
    Ok(folder.write("population.jsonl", lines.collect::<String>()).map(drop)?)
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
