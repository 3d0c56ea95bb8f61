//! How often a player follows each rule, and what that costs them.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::advice::san;
use super::english;
use crate::budget::{Budget, StopReason};
use crate::chess::engine::{Engine, EngineError, until_stopped};
use crate::chess::input::Example;
use crate::chess::rules::{MoveSet, Rule, RuleSet};
use crate::stats::Sample;

/// A player's habits, the dearest first. A *cost* is the score of the engine's best move less that
/// of the move played, in centipawns.
#[derive(Debug, Clone, Serialize)]
pub struct Habits {
    pub positions: usize,
    /// The positions whose moves the engine scored. Costs stand on these.
    pub scored_positions: usize,
    pub engine: String,
    /// The mean cost of all the player's moves.
    pub mean_cost: Option<f64>,
    pub habits: Vec<Habit>,
    /// Why scoring ended early, if it did.
    pub stop_reason: Option<StopReason>,
}

/// One rule of the playbook, in the positions where it is the first to apply.
#[derive(Debug, Clone, Serialize)]
pub struct Habit {
    pub name: String,
    pub english: String,
    pub positions: usize,
    /// The share of them in which the player made one of its moves.
    pub followed: Option<f64>,
    /// The share in which a random mover would have.
    pub by_chance: Option<f64>,
    /// The mean cost of the moves that followed it, and its standard error.
    pub cost: Option<f64>,
    pub cost_error: Option<f64>,
    /// The mean cost of the moves that did not.
    pub cost_otherwise: Option<f64>,
    /// The cost of following it, spread over all the player's moves.
    pub cost_per_move: f64,
    pub worst: Option<Lapse>,
}

/// The position in which following a habit cost most.
#[derive(Debug, Clone, Serialize)]
pub struct Lapse {
    pub fen: String,
    pub played: String,
    pub best: String,
    pub cost: i32,
}

/// The engine's verdict on one example.
struct Verdict {
    best: usize,
    cost: i32,
}

impl Habits {
    /// Measures `rules` on `examples`. The engine scores them in order, within `±clamp`, until the
    /// budget's time or count of positions is spent.
    pub fn measure(
        rules: &RuleSet,
        examples: &[Example],
        engine: &Engine,
        clamp: i32,
        budget: &Budget,
    ) -> Result<Self, EngineError> {
        let limit =
            budget.count().map_or(examples.len(), |count| examples.len().min(count as usize));
        let (verdicts, stop_reason) = until_stopped(&examples[..limit], |example| {
            let scores =
                engine.scores(example.position.chess(), example.position.moves(), budget)?;
            let best =
                scores.iter().position_max_by_key(|score| score.rank()).expect("a move was played");
            Ok(Verdict {
                best,
                cost: scores[best].clamped(clamp) - scores[played(example)].clamped(clamp),
            })
        })?;
        let advice: Vec<_> =
            examples.par_iter().map(|example| rules.suggest(&example.position)).collect();
        let cases = advice.into_iter().enumerate().filter_map(|(number, advice)| {
            advice.map(|(rule, moves)| {
                (rule, Case { example: &examples[number], moves, verdict: verdicts.get(number) })
            })
        });
        let mut by_rule = cases.into_group_map();
        let habit = |(index, rule)| {
            Habit::new(rule, &by_rule.remove(&index).unwrap_or_default(), verdicts.len())
        };
        let mut habits = rules.playbook().iter().enumerate().map(habit).collect_vec();
        habits.sort_by(|a, b| b.cost_per_move.total_cmp(&a.cost_per_move));
        Ok(Self {
            positions: examples.len(),
            scored_positions: verdicts.len(),
            engine: engine.describe(),
            mean_cost: mean(verdicts.iter().map(|verdict| verdict.cost.into())),
            habits,
            stop_reason,
        })
    }
}

/// A position in which a rule decides.
struct Case<'a> {
    example: &'a Example,
    moves: MoveSet,
    verdict: Option<&'a Verdict>,
}

impl Habit {
    fn new(rule: &Rule, cases: &[Case], scored_positions: usize) -> Self {
        let follows = |case: &Case| case.moves.contains(played(case.example));
        let scored = |following: bool| {
            cases
                .iter()
                .filter(move |case| follows(case) == following)
                .filter_map(|case| Some((case.example, case.verdict?)))
        };
        let costs = |following| scored(following).map(|(_, verdict)| f64::from(verdict.cost));
        let cost = Sample::of(costs(true));
        let worst = scored(true).filter(|it| it.1.cost > 0).max_by_key(|it| it.1.cost);
        let chance =
            |case: &Case| case.moves.len() as f64 / case.example.position.moves().len() as f64;
        Self {
            name: rule.name().to_owned(),
            english: english(rule.predicate()),
            positions: cases.len(),
            followed: mean(cases.iter().map(|case| follows(case).into())),
            by_chance: mean(cases.iter().map(chance)),
            cost: cost.map(|sample| sample.mean),
            cost_error: cost
                .filter(|it| it.count > 1)
                .map(|it| (it.variance / it.count as f64).sqrt()),
            cost_otherwise: mean(costs(false)),
            cost_per_move: costs(true).fold(0.0, |sum, cost| sum + cost)
                / scored_positions.max(1) as f64,
            worst: worst.map(|(Example { position, played, .. }, verdict)| Lapse {
                fen: position.fen(),
                played: san(position, *played),
                best: san(position, position.moves()[verdict.best]),
                cost: verdict.cost,
            }),
        }
    }
}

fn played(example: &Example) -> usize {
    example.position.index_of(example.played).expect("an example's move is legal")
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    Sample::of(values).map(|sample| sample.mean)
}
