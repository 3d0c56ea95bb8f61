//! Scoring one script after another against the same opponents.

use std::num::NonZeroU32;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::crew::Crew;
use super::{
    Arena, ArenaError, Entrant, GameKey, GameOptions, GameRecord, Lineup, Played, Player, Record,
    Standing, Tournament,
};
use crate::budget::{Budget, Interrupt};
use crate::microrts::bridge::{BridgeError, Fault};
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;
use crate::note;

/// An evaluation keeps all its games in memory.
const MAX_GAMES: u32 = 10_000_000;

/// The options of `microrts eval`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct EvaluatorOptions {
    /// Each as for [`Entrant::find_set`]; by default the four rushes.
    pub opponents: Vec<String>,
    /// By default, as many as can differ.
    pub rounds: Option<NonZeroU32>,
    #[serde(flatten)]
    pub game: GameOptions,
}

impl EvaluatorOptions {
    pub const USUAL_OPPONENTS: &str = "WorkerRush,LightRush,HeavyRush,RangedRush";
}

impl Default for EvaluatorOptions {
    fn default() -> Self {
        let opponents = vec![Self::USUAL_OPPONENTS.to_owned()];
        Self { opponents, rounds: None, game: GameOptions::default() }
    }
}

/// Keeps its maps, opponents, threads and JVMs from one script to the next.
///
/// ```
/// use stratagem::budget::{Budget, Interrupt};
/// use stratagem::microrts::arena::{Entrant, Evaluator, EvaluatorOptions};
///
/// let mut options = EvaluatorOptions::default();
/// options.game.map.push("builtin8x8".into());
/// options.opponents = vec!["PassiveAI".into()];
/// let evaluator = Evaluator::new(&options, Interrupt::default())?;
/// let script = Entrant::find("attack(Worker,closest) train(Heavy,1,Up)")?;
/// let evaluation = evaluator.evaluate(script, &Budget::unlimited(), || {})?;
/// assert_eq!((evaluation.standing.win_rate, evaluation.actions[1]), (1.0, 0));
/// # Ok::<(), stratagem::microrts::arena::ArenaError>(())
/// ```
#[derive(Debug)]
pub struct Evaluator {
    /// With a stand-in for its one player.
    gauntlet: Tournament,
    rounds: Option<NonZeroU32>,
    arena: Arena,
    crew: Crew,
}

/// How one player did.
#[derive(Debug, Clone, Serialize)]
pub struct Evaluation {
    #[serde(flatten)]
    pub standing: Standing,
    /// `None` for a bot.
    pub script: Option<Script>,
    pub wins_by_forfeit: u64,
    /// The mean of the games' rewards.
    pub reward: f64,
    /// The sum of the games' counts.
    pub actions: Vec<u64>,
    #[serde(skip)]
    gauntlet: Tournament,
    #[serde(skip)]
    games: Vec<(GameKey, Played)>,
}

/// One game, as the evaluated player saw it.
#[derive(Debug, Clone, Serialize)]
pub struct EvaluatedGame<'a> {
    pub map: &'a str,
    pub opponent: &'a str,
    pub side: usize,
    pub round: u32,
    /// 1, 0.5 or 0.
    pub points: f64,
    /// See [`Outcome::reward`](crate::microrts::sim::Outcome::reward).
    pub reward: f64,
    pub cycles: u32,
    pub material: f64,
    pub opponent_material: f64,
    /// How the loser failed, if it did.
    pub forfeit: Option<Fault>,
    /// For each command, as in [`Simulator::actions`](crate::microrts::sim::Simulator::actions).
    pub actions: &'a [u32],
}

impl Evaluator {
    /// It will use as many cores as the current rayon pool has. `interrupt` ends all its games for
    /// good; to end one evaluation, give that a budget.
    pub fn new(options: &EvaluatorOptions, interrupt: Interrupt) -> Result<Self, ArenaError> {
        let players = vec![Entrant { name: String::new(), player: Player::Bot(Bot::PassiveAI) }];
        let lineup = Lineup { players, opponents: Entrant::find_set(&options.opponents)? };
        let gauntlet = Tournament::new(lineup, options.game.find_maps()?, options.game.rules()?)?;
        if gauntlet.games_per_round() * gauntlet.rounds(options.rounds)? as usize > MAX_GAMES as _ {
            return Err(ArenaError::OverLimit { what: "games for one script", most: MAX_GAMES });
        }
        let arena = options.game.arena(interrupt);
        gauntlet.check(&arena)?;
        let crew = Crew::new(rayon::current_num_threads())?;
        Ok(Self { gauntlet, rounds: options.rounds, arena, crew })
    }

    pub fn opponents(&self) -> &[Entrant] {
        &self.gauntlet.lineup.opponents
    }

    /// Finds out whether `entrant` can play, and how many games it would.
    pub fn check(&self, entrant: &Entrant) -> Result<usize, ArenaError> {
        let (gauntlet, rounds) = self.gauntlet_of(entrant.clone())?;
        Ok(gauntlet.games_per_round() * rounds as usize)
    }

    fn gauntlet_of(&self, entrant: Entrant) -> Result<(Tournament, u32), ArenaError> {
        let Tournament { lineup, maps, rules } = &self.gauntlet;
        self.arena.check(&entrant.player, *rules)?;
        let lineup = Lineup { players: vec![entrant], opponents: lineup.opponents.clone() };
        let gauntlet = Tournament { lineup, maps: maps.clone(), rules: *rules };
        let rounds = gauntlet.rounds(self.rounds)?;
        Ok((gauntlet, rounds))
    }

    /// Plays `entrant` against each opponent, from both sides on each map. `on_game` hears of each
    /// game's end. If `budget` expires, the error [is an interrupt](ArenaError::is_interrupt).
    pub fn evaluate(
        &self,
        entrant: Entrant,
        budget: &Budget,
        on_game: impl Fn() + Sync,
    ) -> Result<Evaluation, ArenaError> {
        let (gauntlet, rounds) = self.gauntlet_of(entrant)?;
        let keys = gauntlet.schedule(rounds).collect_vec();
        let games = self.crew.map(keys.len(), budget, |at| match budget.expired() {
            Some(_) => Err(BridgeError::Interrupted.into()),
            None => {
                let played = gauntlet.play_one(&self.arena, keys[at], budget);
                played.map(|played| (keys[at], played)).inspect(|_| on_game())
            }
        })?;
        Ok(Evaluation::of(gauntlet, games))
    }
}

impl Evaluation {
    fn of(gauntlet: Tournament, games: Vec<(GameKey, Played)>) -> Self {
        let records = games.iter().map(|(key, played)| GameRecord::of(*key, played)).collect_vec();
        let standing = gauntlet.standing_of(0, &records);
        let script = standing.player.script().cloned();
        let actions = vec![0; script.as_ref().map_or(0, Script::command_count)];
        let (mut rewards, mut wins_by_forfeit, mut totals) = (0.0, 0, actions);
        for game in games.iter().map(|game| seen_by_player(&gauntlet, game)) {
            rewards += game.reward;
            wins_by_forfeit += u64::from(game.forfeit.is_some() && game.points == 1.0);
            totals.iter_mut().zip(game.actions).for_each(|(sum, it)| *sum += u64::from(*it));
        }
        let reward = rewards / games.len() as f64;
        Self { standing, script, wins_by_forfeit, reward, actions: totals, gauntlet, games }
    }

    /// Round by round, map by map and opponent by opponent.
    pub fn games(&self) -> impl Iterator<Item = EvaluatedGame<'_>> {
        self.games.iter().map(|game| seen_by_player(&self.gauntlet, game))
    }

    /// Tells of each crash and time-out on stderr.
    pub fn note_forfeits(&self) {
        let forfeited = self.games.iter().filter(|(_, played)| played.forfeit.is_some());
        let records = forfeited.map(|(key, played)| GameRecord::of(*key, played));
        records.filter_map(|it| self.gauntlet.describe_forfeit(&it)).for_each(|it| note!("{it}"));
    }
}

fn seen_by_player<'a>(
    gauntlet: &'a Tournament,
    (key, played): &'a (GameKey, Played),
) -> EvaluatedGame<'a> {
    let (side, outcome) = (usize::from(key.players[0] != 0), played.outcome);
    let map = &gauntlet.maps[key.map];
    EvaluatedGame {
        map: &map.name,
        opponent: &gauntlet.lineup.get(key.players[1 - side]).name,
        side,
        round: key.round,
        points: Record::of(outcome.winner, side).win_rate(),
        reward: outcome.reward(side, gauntlet.rules.cycle_limit(&map.map)),
        cycles: outcome.cycles,
        material: outcome.sides[side].material,
        opponent_material: outcome.sides[1 - side].material,
        forfeit: played.forfeit.as_ref().map(|forfeit| forfeit.fault),
        actions: &played.actions[side],
    }
}
