//! What to synthesise, and how.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{SynthError, Tuning};
use crate::budget::Budget;
use crate::microrts::arena::{Entrant, NamedMap, Player, Rules, size_factor};
use crate::microrts::script::{LanguageName, Script};
use crate::microrts::sim::Bot;
use crate::microrts::space::SpaceSettings;
use crate::microrts::study;
use crate::search::LinearModel;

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

#[derive(Debug, Clone)]
pub struct SynthSettings {
    /// One script is found for all of them.
    pub maps: Vec<NamedMap>,
    /// With none, the search is by self-play and the result is measured against the four rushes.
    pub opponents: Vec<Entrant>,
    /// Players that the search never meets, and that the result is tested on.
    pub test_opponents: Vec<Entrant>,
    /// Self-play beside the named opponents. It is always on beside a Java bot.
    pub league: bool,
    pub rules: Rules,
    pub objective: Objective,
    /// Its `starts_with` is taken from the maps.
    pub space: SpaceSettings,
    /// Scripts to start from.
    pub starts: Vec<Script>,
    /// The weights to start from, in place of the built-in prior.
    pub model: Option<LinearModel>,
    /// The name of the [`Optimiser`](super::Optimiser) that the run is given, if any.
    pub optimiser: Option<String>,
    pub tuning: Tuning,
    /// Whether the Java engine confirms the result, where Java is installed.
    pub referee: bool,
}

impl SynthSettings {
    pub fn new(maps: Vec<NamedMap>) -> Self {
        Self {
            maps,
            opponents: Vec::new(),
            test_opponents: Vec::new(),
            league: false,
            rules: Rules::default(),
            objective: Objective::default(),
            space: SpaceSettings::default(),
            starts: Vec::new(),
            model: None,
            optimiser: None,
            tuning: Tuning::default(),
            referee: true,
        }
    }

    /// Of the largest map. A game's time is about in proportion.
    pub(super) fn cells(&self) -> usize {
        self.maps.iter().map(|it| it.map.width() * it.map.height()).max().unwrap_or(1)
    }

    pub(super) fn has_costly_opponent(&self) -> bool {
        self.opponents.iter().any(|opponent| !opponent.player.is_native())
    }

    pub(super) fn is_self_play(&self) -> bool {
        self.league || self.opponents.is_empty() || self.has_costly_opponent()
    }

    /// The other methods and meta-strategies are baselines, and run as their names say.
    pub(super) fn has_final_response(&self) -> bool {
        let Tuning { method, self_play, .. } = &self.tuning;
        (self.is_self_play() && self.optimiser.is_none() && self_play.response_share > 0.0)
            && (*method, self_play.meta_strategy) == Default::default()
    }

    fn unless_tested(&self, bots: &[Bot]) -> Vec<Player> {
        let players = bots.iter().copied().map(Player::Bot);
        players.filter(|bot| self.test_opponents.iter().all(|it| it.player != *bot)).collect()
    }

    /// Who is met in every iteration: the named opponents and, in self-play, the rushes.
    pub(super) fn fixed_opponents(&self) -> Vec<Entrant> {
        let rushes = self.unless_tested(&Bot::RUSHES).into_iter().filter(|_| self.is_self_play());
        let all = self.opponents.iter().cloned().chain(rushes.map(Entrant::from));
        all.unique_by(|entrant| entrant.player.clone()).collect()
    }

    /// The first members of a population.
    pub(super) fn founders(&self) -> Vec<Player> {
        let named = self.opponents.iter().map(|it| it.player.clone()).filter(Player::is_native);
        let all = self.unless_tested(Bot::VARIANTS).into_iter().chain(named).collect_vec();
        if all.is_empty() { vec![Player::Script(Script::default())] } else { all }
    }

    /// Whom the result's `win_rate` is against.
    pub(super) fn measured_opponents(&self) -> Vec<Entrant> {
        let founders = self.founders().into_iter().map(Entrant::from).collect();
        let choices = [self.opponents.clone(), self.fixed_opponents(), founders];
        choices.into_iter().find(|opponents| !opponents.is_empty()).unwrap_or_default()
    }

    pub(super) fn space_on_maps(&self, space: &SpaceSettings) -> SpaceSettings {
        let units = self.maps.iter().flat_map(|named| &named.map.start().units);
        let kinds = units.filter(|unit| unit.owner.is_some()).map(|unit| unit.kind.to_string());
        SpaceSettings { starts_with: kinds.sorted().dedup().collect(), ..space.clone() }
    }

    pub(super) fn check(&self, budget: &Budget) -> Result<(), SynthError> {
        let language = self.space.grammar.language();
        if let Some(start) = self.starts.iter().find(|start| start.language() != language) {
            return Err(SynthError::OtherLanguage(start.language()));
        }
        if matches!(self.objective, Objective::Study(_)) && language != LanguageName::SynProS {
            return Err(SynthError::StudyNeedsSynProS);
        }
        if self.optimiser.is_some() && !self.starts.is_empty() {
            return Err(SynthError::StartsBesideOptimiser);
        }
        let starts = self.starts.iter().cloned().map(Player::Script);
        let seen = self.opponents.iter().map(|it| it.player.clone()).chain(starts).collect_vec();
        if let Some(both) = self.test_opponents.iter().find(|it| seen.contains(&it.player)) {
            return Err(SynthError::TestedOnTraining(both.name.clone()));
        }
        let starts = 2 * self.maps.len();
        let mut needed = starts * self.fixed_opponents().len();
        if self.is_self_play() {
            let members = self.founders().len() + self.starts.len();
            needed += members * (members - 1) + (2 * self.tuning.self_play.panel_size).max(starts);
        }
        match budget.count() {
            Some(games) if games < needed as u64 => {
                Err(SynthError::TooFewGames { games, needed: needed as u64 })
            }
            _ => Ok(()),
        }
    }
}
