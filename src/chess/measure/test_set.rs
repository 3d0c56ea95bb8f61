//! Positions with the move played and, once scored, what every other move is worth.

use indexmap::IndexMap;
use itertools::{Itertools, izip};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use shakmaty::Move;

use super::forecast::Sums;
use super::tally::{Answer, GameTally, Tally};
use super::{Baselines, EngineMove, Evaluation, Figures, LearnedFrom, Provenance, RuleFigures};
use crate::budget::{Budget, StopReason};
use crate::chess::engine::{Engine, EngineError, Score, until_stopped};
use crate::chess::input::Example;
use crate::chess::rules::{MoveSet, Position, RuleSet, Totals};
use crate::seed;
use crate::stats::{Cluster, Clusters};

/// About this many pairs of a rule and a position are matched between two looks at the clock.
const BATCH: usize = 50_000;

/// The rows of an evaluation that are no rule.
const OTHER_ROWS: usize = 6;

/// The examples on which rules are measured.
#[derive(Debug, Clone)]
pub struct TestSet {
    /// In random order, so that the first are a fair sample.
    pub(super) cases: Vec<Case>,
    /// The cases of each game, by its fingerprint, in the order of the games' first cases.
    pub(super) games: IndexMap<u64, Vec<usize>, FxBuildHasher>,
    engine: Option<String>,
    baseline_engine: Option<String>,
    learned_from: Option<LearnedFrom>,
}

#[derive(Debug, Clone)]
pub(super) struct Case {
    pub position: Position,
    pub played: Move,
    pub scores: Option<Scores>,
    /// The index of the baseline engine's move.
    engine_move: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Scores {
    /// For each legal move, how far its clamped score is from the played move's.
    gaps: Box<[u32]>,
    pub best: MoveSet,
    pub random_divergence: f64,
}

impl Scores {
    fn new(scores: &[Score], played: usize, clamp: i32) -> Self {
        let gap = |score: &Score| score.clamped(clamp).abs_diff(scores[played].clamped(clamp));
        let gaps: Box<[u32]> = scores.iter().map(gap).collect();
        let best = (0..scores.len()).max_set_by_key(|&index| scores[index].rank());
        let random_divergence = f64::from(gaps.iter().sum::<u32>()) / gaps.len() as f64;
        Self { gaps, best: best.into_iter().collect(), random_divergence }
    }

    /// The expected gap of a move drawn from `suggested`, which is not empty.
    pub fn divergence(&self, suggested: MoveSet) -> f64 {
        f64::from(suggested.iter().map(|index| self.gaps[index]).sum::<u32>())
            / suggested.len() as f64
    }
}

impl Case {
    /// `position` is this case's, or a copy of it.
    fn answer(&self, position: &Position) -> Answer<'_> {
        let played = position.index_of(self.played).expect("an example's move is legal");
        Answer { legal: position.all_moves(), played, scores: self.scores.as_ref() }
    }

    /// What a playbook plays: its first applying rule's moves, or else any move.
    pub fn playbook_moves(&self, rules: &RuleSet) -> MoveSet {
        rules.suggest(&self.position).map_or_else(|| self.position.all_moves(), |(_, moves)| moves)
    }
}

impl TestSet {
    /// Each example's move must be legal in its position.
    pub fn new(mut examples: Vec<Example>) -> Self {
        let mut random = seed::stream(0, &[]);
        examples.shuffle(&mut random);
        let mut games = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for (index, example) in examples.iter().enumerate() {
            games.entry(example.fingerprint).or_default().push(index);
        }
        let case = |Example { position, played, .. }| Case {
            position,
            played,
            scores: None,
            engine_move: None,
        };
        let cases = examples.into_iter().map(case).collect();
        Self { cases, games, engine: None, baseline_engine: None, learned_from: None }
    }

    /// Has each evaluation say how many of its games the rules were trained on.
    pub fn for_rules_from(self, learned_from: Option<LearnedFrom>) -> Self {
        Self { learned_from, ..self }
    }

    /// Has `engine` score every move of `limit` random positions, within `±clamp` centipawns, in
    /// place of any earlier scores. If the budget stops it sooner, says why.
    pub fn score(
        &mut self,
        engine: &Engine,
        clamp: i32,
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<StopReason>, EngineError> {
        let (scores, stopped) =
            until_stopped(&self.cases[..limit.min(self.cases.len())], |case| {
                let scores = engine.scores(case.position.chess(), case.position.moves(), budget)?;
                Ok(Scores::new(&scores, case.answer(&case.position).played, clamp))
            })?;
        let mut scores = scores.into_iter();
        self.cases.iter_mut().for_each(|case| case.scores = scores.next());
        self.engine = Some(engine.describe());
        Ok(stopped)
    }

    /// Has `engine` play a move in each position, as one more baseline. If the budget stops it
    /// sooner, says why.
    pub fn consult(
        &mut self,
        engine: &Engine,
        budget: &Budget,
    ) -> Result<Option<StopReason>, EngineError> {
        let (moves, stopped) = until_stopped(&self.cases, |Case { position, .. }| {
            // A network such as Maia looks at the last moves, as rules do.
            let (start, moves) = position.history();
            Ok(position.index_of(engine.choose(&start, &moves, budget)?))
        })?;
        self.cases.iter_mut().zip(moves).for_each(|(case, chosen)| case.engine_move = chosen);
        self.baseline_engine = Some(engine.describe());
        Ok(stopped)
    }

    /// The figures of each rule and of the playbook.
    pub fn evaluate(&self, rules: &RuleSet) -> Evaluation {
        self.evaluate_within(rules, &Budget::unlimited()).0
    }

    /// If the budget expires, says why; the figures then stand on the games reached.
    pub fn evaluate_within(
        &self,
        rules: &RuleSet,
        budget: &Budget,
    ) -> (Evaluation, Option<StopReason>) {
        let rows = rules.rules().len() + OTHER_ROWS;
        let helpers =
            rules.rules().iter().map(|rule| rules.is_helper(rule.predicate())).collect_vec();
        let mut tallies = vec![Tally::default(); rows];
        let mut forecasts = Sums::<Clusters>::default();
        let (mut reached, mut positions, mut stop_reason) = (0, 0, None);
        while reached < self.games.len() && stop_reason.is_none() {
            let enough = positions + BATCH.div_ceil(rows);
            let batch = self.games[reached..].values().take_while_inclusive(|cases| {
                positions += cases.len();
                positions < enough
            });
            let batch = batch.collect_vec();
            let games: Vec<_> =
                batch.par_iter().map(|it| self.tally_game(it, rules, &helpers)).collect();
            for (game, forecast) in games {
                forecasts.add(&forecast);
                tallies.iter_mut().zip(game).for_each(|(tally, game)| tally.add(&game));
            }
            reached += batch.len();
            stop_reason = budget.expired().filter(|_| reached < self.games.len());
        }
        let [playbook, with_fallback, random, best, played, figures] =
            std::array::from_fn(|row| tallies[rules.rules().len() + row].figures());
        let by_rule = rules.rules().iter().zip(&tallies).map(|(rule, tally)| RuleFigures {
            name: rule.name().to_owned(),
            literals: rule.size(),
            decides: tally.decides().map(|it| it.value),
            decides_error: tally.decides().and_then(|it| it.share_error()),
            figures: tally.figures(),
        });
        let trained_on =
            |games: &LearnedFrom| games.count_among(self.games[..reached].keys().copied());
        let evaluation = Evaluation {
            positions,
            games: Some(reached),
            provenance: Provenance {
                trained_on: self.learned_from.as_ref().map(trained_on),
                ..Provenance::default()
            },
            scored_positions: best.positions,
            engine: self.engine.clone(),
            literals: rules.size(),
            rules: by_rule.collect(),
            playbook,
            with_fallback: Some(with_fallback),
            baselines: Baselines {
                random,
                engine_best: (best.positions > 0).then_some(best),
                played,
                engine_move: self
                    .baseline_engine
                    .clone()
                    .map(|engine| EngineMove { engine, figures }),
            },
            forecast: forecasts.forecast(),
        };
        (evaluation, stop_reason)
    }

    /// The figures of any way of suggesting moves.
    pub fn figures(&self, suggest: impl Fn(&Position) -> MoveSet) -> Figures {
        let mut tally = Tally::default();
        for cases in self.games.values() {
            let mut game = GameTally::default();
            for case in cases.iter().map(|index| &self.cases[*index]) {
                game.add(case.answer(&case.position), suggest(&case.position));
            }
            tally.add(&game);
        }
        tally.figures()
    }

    /// A row for each rule, and then the [`OTHER_ROWS`]; and how a scorecard's probabilities did.
    fn tally_game(
        &self,
        cases: &[usize],
        rules: &RuleSet,
        helpers: &[bool],
    ) -> (Vec<GameTally>, Sums<Cluster>) {
        let mut forecast = Sums::<Cluster>::default();
        let points =
            rules.rules().iter().map(|rule| rules.points_of(rule.predicate())).collect_vec();
        let mut rows = vec![GameTally::default(); helpers.len() + OTHER_ROWS];
        let (by_rule, [playbook, with_fallback, random, best, played, engine_move]) =
            rows.split_last_chunk_mut::<OTHER_ROWS>().expect("they were just made");
        for case in cases.iter().map(|index| &self.cases[*index]) {
            // What the rules work out about a position is dropped with the copy.
            let position = case.position.bare_copy();
            let (answer, mut decided) = (case.answer(&position), None);
            let mut scored = Vec::new();
            for (rule, row, is_helper, points) in
                izip!(rules.rules(), &mut *by_rule, helpers, &points)
            {
                let moves = rule.moves(&position);
                row.add(answer, moves);
                if let Some(points) = points {
                    scored.push((moves, *points));
                } else if !is_helper {
                    let decides = decided.is_none() && !moves.is_empty();
                    row.add_decision(decides);
                    decided = decided.or(decides.then_some(moves));
                }
            }
            if !scored.is_empty() {
                let totals = Totals::new(&position, scored);
                forecast.add(&totals.probabilities(), answer.played);
                decided = Some(totals.best());
            }
            playbook.add(answer, decided.unwrap_or(MoveSet::EMPTY));
            with_fallback.add(answer, decided.unwrap_or(answer.legal));
            random.add(answer, answer.legal);
            answer.scores.inspect(|scores| best.add(answer, scores.best));
            case.engine_move.inspect(|index| engine_move.add(answer, MoveSet::single(*index)));
            played.add(answer, MoveSet::single(answer.played));
        }
        (rows, forecast)
    }
}
