//! The moves of a player or a group, seen against a scorecard.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::RngExt;
use rayon::prelude::*;

use super::catalogue::{CATALOGUE, Pattern};
use super::difference::LEAST_INFORMATION;
use super::losses::{Loss, losses};
use super::norms::{Lean, Norm, Norms, Rate};
use crate::budget::{Budget, StopReason};
use crate::chess::engine::{Engine, EngineError, until_stopped};
use crate::chess::input::{Example, Game, Selection, ply};
use crate::chess::rules::{MoveSet, Rule, RuleSet};
use crate::seed;
use crate::stats::Estimate;

/// The games that are matched between two looks at the clock.
const BATCH: usize = 50;

/// A game, and those of its moves that are studied.
#[derive(Debug, Clone)]
pub(super) struct Played {
    pub game: Game,
    pub moves: Vec<Example>,
}

impl Played {
    /// The place of one of `moves` among all the game's.
    pub(super) fn index_of(&self, example: &Example) -> usize {
        (ply(example.position.chess()) - ply(self.game.start.chess())) as usize
    }
}

/// A random sample of whole games, with about [`Selection::positions`] moves. Repeats count once.
pub(super) struct GameSample<'a> {
    selection: &'a Selection,
    games: BTreeMap<u64, Played>,
    moves: usize,
}

impl<'a> GameSample<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        Self { selection, games: BTreeMap::new(), moves: 0 }
    }

    /// Offers the moves of `game` that pass the selection, but for those of the player `without`.
    /// The one position in a thousand whose moves do not fit a word is left out.
    pub fn add(&mut self, game: &Game, without: Option<&str>) {
        let mut moves = self.selection.examples_of(game, 0);
        moves.retain(|it| without.is_none_or(|name| !game.is_played_by(it.position.turn(), name)));
        moves.retain(|it| it.position.bare_copy().moves().len() <= u64::BITS as usize);
        let Some(first) = moves.first() else { return };
        let key = seed::stream(self.selection.seed, &[first.fingerprint, 1]).random();
        self.games.entry(key).or_insert_with(|| {
            self.moves += moves.len();
            Played { game: game.clone(), moves }
        });
        while self.games.len() > 1 && self.selection.positions.is_some_and(|most| self.moves > most)
        {
            self.moves -= self.games.pop_last().map_or(0, |(_, played)| played.moves.len());
        }
    }

    /// In random order.
    pub fn finish(self) -> Vec<Played> {
        self.games.into_values().collect()
    }
}

/// One position, and what was chosen in it.
pub(super) struct Choice {
    pub played: usize,
    /// Of each legal move, under the scorecard.
    pub chances: Vec<f64>,
    /// The moves of each of the catalogue's kinds, a bit for each.
    kinds: Vec<u64>,
    /// A bit for each setting that holds.
    settings: u64,
    /// If the move is a mistake, with the index of the best move.
    pub loss: Option<(Loss, Option<usize>)>,
}

/// The two ways in which a pattern can lose something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// A mistake fits the pattern, and the best move does not.
    Costly,
    /// The best move fits it, and the mistake does not.
    Missed,
}

impl Choice {
    fn new(example: &Example, scorecard: &RuleSet) -> Self {
        let position = &example.position.bare_copy();
        let holds = |rule: &Rule| !rule.moves_among(position, MoveSet::single(0)).is_empty();
        Self {
            played: position.index_of(example.played).expect("an example's move is legal"),
            chances: scorecard.totals(position).expect("it has points").probabilities(),
            kinds: CATALOGUE.kinds.iter().map(|rule| rule.moves(position).low_word()).collect(),
            settings: CATALOGUE.settings.iter().positions(holds).map(|at| 1 << at).sum(),
            loss: None,
        }
    }

    pub fn moves(&self, pattern: &Pattern) -> MoveSet {
        MoveSet::from_low_word(self.word(pattern))
    }

    #[inline]
    fn word(&self, pattern: &Pattern) -> u64 {
        let [one, other] = pattern.kinds;
        if self.is_in_setting(pattern) { self.kinds[one] & self.kinds[other] } else { 0 }
    }

    #[inline]
    fn is_in_setting(&self, pattern: &Pattern) -> bool {
        pattern.setting.is_none_or(|setting| self.settings >> setting & 1 == 1)
    }

    /// Whether some moves fit `pattern` and others do not.
    #[inline]
    pub fn is_open(&self, pattern: &Pattern) -> bool {
        (1..self.chances.len()).contains(&(self.word(pattern).count_ones() as usize))
    }

    /// The chance of a move that fits `pattern`, if the odds of those rise by `factor`.
    fn chance(&self, pattern: &Pattern, factor: f64) -> f64 {
        let own: f64 = self.moves(pattern).iter().map(|index| self.chances[index]).sum();
        let raised = own * factor;
        raised / (raised + (1.0 - own).max(0.0))
    }

    pub fn raise(&mut self, pattern: &Pattern, weight: f64) {
        self.moves(pattern).iter().for_each(|index| self.chances[index] *= weight.exp());
        let sum: f64 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= sum);
    }

    /// What was lost here by this fault, in centipawns.
    pub fn cost(&self, pattern: &Pattern, fault: Fault) -> Option<i32> {
        let ((loss, best), moves) = (self.loss?, self.moves(pattern));
        let fits = [Some(self.played), best].map(|it| it.is_some_and(|it| moves.contains(it)));
        (fits == [fault == Fault::Costly, fault == Fault::Missed]).then_some(loss.cost)
    }
}

/// How often a pattern was played, against what the chances lead one to expect.
#[derive(Default)]
pub(super) struct Usage {
    pub played: usize,
    pub expected: f64,
    pub lean: Option<Lean>,
}

pub(super) struct Subject {
    pub(super) games: Vec<Played>,
    /// For each game, one for each of its `moves`.
    pub(super) choices: Vec<Vec<Choice>>,
    /// The games whose mistakes are known.
    pub(super) scored: Vec<usize>,
    pub(super) scorecard: RuleSet,
    pub(super) engine: Option<String>,
    pub(super) stop_reason: Option<StopReason>,
}

impl Subject {
    /// Once `budget` has expired, the remaining games are left out.
    ///
    /// # Panics
    /// If `scorecard` has no points.
    pub fn new(mut games: Vec<Played>, scorecard: &RuleSet, budget: &Budget) -> Self {
        let (mut choices, mut stop_reason) = (Vec::new(), None);
        while choices.len() < games.len() && stop_reason.is_none() {
            let batch = games[choices.len()..].par_iter().take(BATCH);
            choices.par_extend(batch.map(|played| {
                played.moves.iter().map(|it| Choice::new(it, scorecard)).collect_vec()
            }));
            stop_reason = budget.expired().filter(|_| choices.len() < games.len());
        }
        games.truncate(choices.len());
        let scorecard = scorecard.clone();
        Self { games, choices, scored: Vec::new(), scorecard, engine: None, stop_reason }
    }

    /// Finds the mistakes of the first `limit` games, or of as many as `budget` allows. Without an
    /// engine, only `[%eval]` comments show them.
    pub fn score(
        &mut self,
        (engine, clamp): (Option<&Engine>, i32),
        limit: usize,
        budget: &Budget,
    ) -> Result<(), EngineError> {
        let games = &self.games[..engine.map_or(usize::MAX, |_| limit).min(self.games.len())];
        let (found, stopped) = until_stopped(games, |it| losses(it, (engine, clamp), budget))?;
        for (game, found) in found.into_iter().enumerate() {
            let Some(found) = found else { continue };
            let moves = self.choices[game].iter_mut().zip(&games[game].moves);
            for ((choice, example), loss) in moves.zip(found) {
                choice.loss =
                    loss.map(|it| (it, it.best.and_then(|it| example.position.index_of(it))));
            }
            self.scored.push(game);
        }
        self.engine = engine.map(Engine::describe);
        self.stop_reason = self.stop_reason.or(stopped);
        Ok(())
    }

    pub(super) fn moves(&self) -> usize {
        self.choices.iter().map(Vec::len).sum()
    }

    /// With the pattern's log-odds raised by `weight`.
    pub(super) fn usage(&self, pattern: &Pattern, weight: f64) -> Usage {
        let (mut usage, mut by_game) = (Usage::default(), Vec::new());
        let factor = weight.exp();
        for (game, choices) in self.choices.iter().enumerate() {
            let (mut surplus, mut variance) = (0.0, 0.0);
            for choice in choices.iter().filter(|choice| choice.is_open(pattern)) {
                let fits = choice.moves(pattern).contains(choice.played);
                let chance = choice.chance(pattern, factor);
                usage.played += usize::from(fits);
                usage.expected += chance;
                surplus += f64::from(fits) - chance;
                variance += chance * (1.0 - chance);
            }
            by_game.push((game, surplus, variance));
        }
        let information = by_game.iter().map(|it| it.2).sum::<f64>() as f32;
        let estimate = Estimate::ratio(by_game).and_then(Estimate::reliable);
        let games = estimate.map_or(0, |it| it.clusters);
        Usage { lean: Rate::of(estimate).map(|rate| Lean { rate, information, games }), ..usage }
    }

    /// The share of the moves in the pattern's setting that fit it, whatever the chances.
    pub(super) fn share(&self, pattern: &Pattern) -> Option<Rate> {
        Rate::of(Estimate::ratio(self.choices.iter().enumerate().map(|(game, choices)| {
            let (mut fitting, mut all) = (0, 0);
            for choice in choices {
                fitting += choice.word(pattern) >> choice.played & 1;
                all += u32::from(choice.is_in_setting(pattern));
            }
            (game, fitting as f64, f64::from(all))
        })))
    }

    /// The centipawns lost by this fault, for each move made.
    pub(super) fn loss(&self, pattern: &Pattern, fault: Fault) -> Option<Rate> {
        if fault == Fault::Missed && self.engine.is_none() {
            return None;
        }
        Rate::of(Estimate::ratio(self.scored.iter().map(|&game| {
            let choices = &self.choices[game];
            let lost: i32 = choices.iter().filter_map(|it| it.cost(pattern, fault)).sum();
            (game, lost.into(), choices.len() as f64)
        })))
    }

    /// These moves as a standard for others.
    pub fn norms(&self, group: &str) -> Norms {
        let norm = |pattern: &Pattern| {
            let [costly, missed] = [Fault::Costly, Fault::Missed].map(|it| self.loss(pattern, it));
            let lean =
                self.usage(pattern, 0.0).lean.filter(|it| it.information >= LEAST_INFORMATION);
            let is_of_use = lean.is_some() || !pattern.faults.is_empty();
            is_of_use.then(|| {
                (pattern.name.clone(), Norm { lean, costly, missed, share: self.share(pattern) })
            })
        };
        Norms {
            version: Norms::VERSION,
            group: group.to_owned(),
            games: self.games.len(),
            scored_games: self.scored.len(),
            engine: self.engine.clone(),
            scorecard: self.scorecard.to_string(),
            patterns: CATALOGUE.patterns.par_iter().filter_map(norm).collect(),
        }
    }
}
