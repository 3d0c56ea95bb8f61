//! How often a player follows each rule, and what that costs them.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::advice::san;
use super::english_in;
use crate::budget::{Budget, StopReason};
use crate::chess::engine::{Engine, EngineError, until_stopped};
use crate::chess::input::Example;
use crate::chess::measure::Provenance;
use crate::chess::rules::{MoveSet, Rule, RuleSet};
use crate::stats::Estimate;

/// A player's habits, first those that cost most beyond their alternatives. A *cost* is the score of the engine's best move less that
/// of the move played, in centipawns. Errors are standard errors, clustered by game, and a cost
/// that would stand on too few games is `None`.
#[derive(Debug, Clone, Serialize)]
pub struct Habits {
    pub positions: usize,
    pub games: usize,
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The positions whose moves the engine scored. Costs stand on these.
    pub scored_positions: usize,
    pub scored_games: usize,
    pub engine: String,
    /// The mean cost of all the player's moves.
    pub mean_cost: Option<f64>,
    pub mean_cost_error: Option<f64>,
    pub habits: Vec<Habit>,
    /// Why scoring ended early, if it did.
    pub stop_reason: Option<StopReason>,
}

/// One rule of the playbook, in the positions where it is the first to apply; or of a scorecard,
/// where it holds for some moves and not for others.
#[derive(Debug, Clone, Serialize)]
pub struct Habit {
    pub name: String,
    pub english: String,
    pub positions: usize,
    pub games: usize,
    /// The share of the positions in which the player made one of its moves.
    pub followed: Option<f64>,
    pub followed_error: Option<f64>,
    /// The share in which a random mover would have.
    pub by_chance: Option<f64>,
    pub by_chance_error: Option<f64>,
    /// The mean cost of the scored moves that followed it, and the games that they are from.
    pub cost: Option<f64>,
    pub cost_error: Option<f64>,
    pub cost_games: usize,
    /// The same for the moves that did not.
    pub cost_otherwise: Option<f64>,
    pub cost_otherwise_error: Option<f64>,
    pub cost_otherwise_games: usize,
    /// The cost of following it, spread over all the player's moves.
    pub cost_per_move: Option<f64>,
    /// The same, less what as many other moves in its positions cost. A good habit has less than 0.
    pub extra_cost_per_move: Option<f64>,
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
        let deciding = |Example { position, .. }: &Example| match rules.points() {
            None => Vec::from_iter(rules.suggest(position)),
            Some(_) => (rules.playbook().iter().map(|rule| rule.moves(position)).enumerate())
                .filter(|(_, moves)| !moves.is_empty() && *moves != position.all_moves())
                .collect(),
        };
        let advice: Vec<_> = examples.par_iter().map(deciding).collect();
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
        let cases = advice.into_iter().enumerate().flat_map(|(number, advice)| {
            let (example, verdict) = (&examples[number], verdicts.get(number));
            advice.into_iter().map(move |(rule, moves)| (rule, Case { example, moves, verdict }))
        });
        let mut by_rule = cases.into_group_map();
        let habit = |(index, rule)| {
            Habit::new((rules, rule), &by_rule.remove(&index).unwrap_or_default(), verdicts.len())
        };
        let mut habits = rules.playbook().iter().enumerate().map(habit).collect_vec();
        let loss = |habit: &Habit| habit.extra_cost_per_move.unwrap_or(f64::MIN);
        habits.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        let costs = examples
            .iter()
            .zip(&verdicts)
            .map(|(it, verdict)| (it.fingerprint, verdict.cost.into()));
        let cost = Cost::of(costs);
        Ok(Self {
            positions: examples.len(),
            games: examples.iter().map(|example| example.fingerprint).unique().count(),
            provenance: Provenance::default(),
            scored_positions: verdicts.len(),
            scored_games: cost.games,
            engine: engine.describe(),
            mean_cost: cost.mean,
            mean_cost_error: cost.error,
            habits,
            stop_reason,
        })
    }
}

/// A mean cost, withheld if it has too few games.
struct Cost {
    mean: Option<f64>,
    error: Option<f64>,
    moves: usize,
    games: usize,
}

impl Cost {
    fn of(by_game: impl Iterator<Item = (u64, f64)>) -> Self {
        let estimate = Estimate::mean(by_game);
        let reliable = estimate.and_then(Estimate::reliable);
        let (moves, games) = estimate.map_or((0, 0), |it| (it.count, it.clusters));
        Self {
            mean: reliable.map(|it| it.value),
            error: reliable.and_then(|it| it.standard_error),
            moves,
            games,
        }
    }
}

/// A position in which a rule decides.
struct Case<'a> {
    example: &'a Example,
    moves: MoveSet,
    verdict: Option<&'a Verdict>,
}

impl Habit {
    fn new((rules, rule): (&RuleSet, &Rule), cases: &[Case], scored_positions: usize) -> Self {
        let follows = |case: &Case| case.moves.contains(played(case.example));
        let scored = |following: bool| {
            cases
                .iter()
                .filter(move |case| follows(case) == following)
                .filter_map(|case| Some((case.example, case.verdict?)))
        };
        let [cost, otherwise] = [true, false].map(|following| {
            Cost::of(scored(following).map(|(it, verdict)| (it.fingerprint, verdict.cost.into())))
        });
        let share = |of: &dyn Fn(&Case) -> f64| {
            Estimate::mean(cases.iter().map(|case| (case.example.fingerprint, of(case))))
        };
        let worst = scored(true).filter(|it| it.1.cost > 0).max_by_key(|it| it.1.cost);
        let chance =
            |case: &Case| case.moves.len() as f64 / case.example.position.moves().len() as f64;
        let (followed, by_chance) = (share(&|case| follows(case).into()), share(&chance));
        let per_move = |mean: f64| mean * cost.moves as f64 / scored_positions as f64;
        Self {
            name: rule.name().to_owned(),
            english: english_in(rules, rule.predicate()),
            positions: cases.len(),
            games: followed.map_or(0, |it| it.clusters),
            followed: followed.map(|it| it.value),
            followed_error: followed.and_then(|it| it.share_error()),
            by_chance: by_chance.map(|it| it.value),
            by_chance_error: by_chance.and_then(|it| it.standard_error),
            cost: cost.mean,
            cost_error: cost.error,
            cost_games: cost.games,
            cost_otherwise: otherwise.mean,
            cost_otherwise_error: otherwise.error,
            cost_otherwise_games: otherwise.games,
            cost_per_move: cost.mean.map(per_move),
            extra_cost_per_move: cost
                .mean
                .zip(otherwise.mean)
                .map(|(own, other)| per_move(own - other)),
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
