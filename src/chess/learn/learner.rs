//! Learning from start to end: split, test the solver's rules, build a list, choose, measure.

use std::sync::Mutex;
use std::time::Duration;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::costs::{MoveCosts, theme_rows};
use super::playbook::{Judge, Layout, ListSearch};
use super::session::Session;
use super::table::{Row, Table};
use super::testing::{Tested, Tester};
use super::{Bias, LearnError, Method, RuleSpace, Settings, held_back};
use crate::budget::{Budget, StopReason};
use crate::chess::engine::Engine;
use crate::chess::input::{Example, Puzzle};
use crate::chess::measure::{CurvePoint, Provenance, Record, TestSet, ThemeFigures, label_puzzles};
use crate::chess::rules::RuleSet;
use crate::runs::RunFolder;
use crate::seed;

/// One game or puzzle in this many is held back.
const HELD_BACK_ONE_IN: usize = 5;

/// A literal must put right this many examples, since the best of thousands does so by chance.
const EXAMPLES_BY_CHANCE: f64 = 2.5;

/// But a literal need never put right more than this share of the errors, or a few examples could
/// teach nothing.
const SHARE_BY_CHANCE: f64 = 0.05;

/// A theme with fewer positive examples to train on has none held back.
const LEAST_TRAINING_POSITIVES: usize = 20;

/// The most of the time that goes into preparing the training examples.
pub(super) const PREPARING: f64 = 0.25;

/// With a time limit alone, the solver's rules are tested for this share of it if they will be
/// refined, and for the other if not.
pub(super) const TESTING_SHARES: [f64; 2] = [0.15, 0.6];

/// The share of the time, and the most, that is kept for the engine, and else for choosing.
pub(super) const ENGINE_TIME: (f64, Duration) = (0.25, Duration::from_secs(60));
pub(super) const CHOOSING_TIME: (f64, Duration) = (0.05, Duration::from_secs(5));

/// News from a running [`Learner`].
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// The solver's rules have been tested.
    Tested {
        rules: usize,
    },
    Improved(&'a CurvePoint),
    /// The engine starts on the held-back positions.
    Scoring,
}

/// How much was done, and why no more.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Distinct rules from the solver; pruned ones are not counted.
    pub rules_tested: usize,
    /// Over the time spent on them, the solver's included.
    pub rules_per_second: f64,
    /// Of those that `ilp` enumerated, the ones that kept the bounds, after merging those that behave alike.
    pub rules_kept: usize,
    /// The examples that they were tested on: moves played and moves not played.
    pub sample_examples: usize,
    /// The other rules that were scored while building the list.
    pub refinements_tested: u64,
    pub training_positions: usize,
    /// If 0, there were too few games to hold any back, and the figures are those of training.
    pub held_back_positions: usize,
    /// Why no more of the solver's rules were tested.
    pub testing_stop_reason: Option<StopReason>,
    /// Why the run ended: stalled, if the list search ran out of patience.
    pub stop_reason: StopReason,
}

impl Work {
    /// Which examples the figures stand on.
    pub fn figures_from(&self) -> &'static str {
        match self.held_back_positions {
            0 => "In training (too few to hold any back)",
            _ => "Held back",
        }
    }

    /// What the testing of the solver's rules tells, and why building stopped.
    pub(super) fn of(
        session: &Session,
        (tester, rules_tested): (&Tester, usize),
        testing_stopped: StopReason,
        building_stopped: Option<StopReason>,
    ) -> Self {
        Self {
            rules_tested,
            rules_per_second: rules_tested as f64 / session.state.testing_seconds.max(1e-3),
            rules_kept: 0,
            sample_examples: tester.examples as usize,
            refinements_tested: 0,
            training_positions: tester.table.rows.len(),
            held_back_positions: 0,
            testing_stop_reason: Some(testing_stopped),
            stop_reason: building_stopped.unwrap_or(StopReason::Stalled),
        }
    }

    pub(super) fn found_nothing(&self) -> LearnError {
        LearnError::NothingFound {
            examples: self.training_positions,
            tested: self.rules_tested,
            stopped: self.testing_stop_reason.unwrap_or(self.stop_reason),
        }
    }
}

/// A playbook, a scorecard or a theme's definition, with its figures on the held-back examples.
pub struct Learned {
    pub rules: RuleSet,
    pub record: Record,
    pub work: Work,
}

/// Learns with one bias and one set of settings.
pub struct Learner<'a> {
    pub(super) bias: &'a Bias,
    pub(super) settings: Settings,
    pub(super) folder: Option<&'a RunFolder>,
    pub(super) on_progress: &'a dyn Fn(Progress),
}

impl<'a> Learner<'a> {
    pub fn new(bias: &'a Bias, settings: Settings) -> Self {
        Self { bias, settings, folder: None, on_progress: &|_| {} }
    }

    /// Saves its progress in `folder`, and goes on from what is there.
    pub fn saving_in(self, folder: &'a RunFolder) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub fn reporting_to(self, on_progress: &'a dyn Fn(Progress)) -> Self {
        Self { on_progress, ..self }
    }

    /// Learns a playbook that predicts the moves played. The budget's count is of the solver's rules,
    /// and its time covers the engine's work too. Without an engine, divergence is only estimated.
    pub fn playbook(
        &self,
        examples: Vec<Example>,
        engine: Option<&Engine>,
        budget: &Budget,
    ) -> Result<Learned, LearnError> {
        let settings = &self.settings;
        let mut session = Session::open(settings, budget, self.folder, self.on_progress)?;
        let costs = MoveCosts { clamp: settings.clamp, miss: settings.miss_cost };
        let (training, held_back) = split(examples, settings.seed, |_, example| example.game);
        let rows = (
            costs.rows(
                &training,
                settings.negatives,
                (settings.seed, &budget.for_share_of_rest(PREPARING)),
            ),
            costs.rows(
                &held_back,
                None,
                (settings.seed, &budget.for_share_of_rest(PREPARING / 3.0)),
            ),
        );
        let found = self.learn(&mut session, rows, None, engine.map(|engine| (engine, costs)))?;
        self.measure(found, (training, held_back), engine, session)
    }

    /// Measures `rules` on the held-back examples, or in training if there are none.
    pub(super) fn measure(
        &self,
        (rules, mut work): (RuleSet, Work),
        (training, held_back): (Vec<Example>, Vec<Example>),
        engine: Option<&Engine>,
        session: Session,
    ) -> Result<Learned, LearnError> {
        let settings = &self.settings;
        let is_held_back = !held_back.is_empty();
        let mut test_set = TestSet::new(if is_held_back { held_back } else { training });
        if let Some(engine) = engine {
            let budget = session.leaving(0.02, Duration::from_secs(1));
            let stopped =
                test_set.score(engine, settings.clamp, settings.engine_positions, &budget)?;
            work.stop_reason = stopped.unwrap_or(work.stop_reason);
        }
        let (mut evaluation, _) = test_set.evaluate_within(&rules, &session.budget);
        evaluation.provenance =
            Provenance::of_learning(is_held_back, evaluation.games.unwrap_or(0));
        evaluation.withhold_unreliable_scores();
        let record = Record::of_playbook(&rules, &test_set, evaluation);
        Ok(learned(rules, record, work, session))
    }

    /// Learns one rule that suggests the first solving move of just the puzzles that have `theme`.
    pub fn theme(
        &self,
        puzzles: Vec<Puzzle>,
        theme: &str,
        budget: &Budget,
    ) -> Result<Learned, LearnError> {
        label_puzzles(&puzzles, theme)?;
        let mut session = Session::open(&self.settings, budget, self.folder, self.on_progress)?;
        let (mut training, mut held_back) =
            split(puzzles, self.settings.seed, |_, puzzle| puzzle.position_fingerprint());
        let positives = |side: &[Puzzle]| side.iter().filter(|it| it.has_theme(theme)).count();
        if positives(&training) < LEAST_TRAINING_POSITIVES || positives(&held_back) == 0 {
            training.append(&mut held_back);
        }
        let rows = (theme_rows(&training, theme), theme_rows(&held_back, theme));
        let (rules, work) = self.learn(&mut session, rows, Some(theme), None)?;
        let mut figures = ThemeFigures::measure(
            &rules,
            if held_back.is_empty() { &training } else { &held_back },
            theme,
            &session.budget,
        )?;
        figures.provenance = Provenance::of_learning(!held_back.is_empty(), figures.puzzles);
        let record = Record::of_theme(
            &rules,
            if held_back.is_empty() { &training } else { &held_back },
            figures,
        );
        Ok(learned(rules, record, work, session))
    }

    fn learn(
        &self,
        session: &mut Session,
        (training, held_back): (Vec<Row>, Vec<Row>),
        theme: Option<&str>,
        engine: Option<(&Engine, MoveCosts)>,
    ) -> Result<(RuleSet, Work), LearnError> {
        let (bias, settings) = (self.bias, &self.settings);
        let (training, mut held_back) = (Table::new(bias, training), Table::new(bias, held_back));
        let (share, most) = if engine.is_some() { ENGINE_TIME } else { CHOOSING_TIME };
        let building = session.leaving(share, most);
        let testing_share =
            TESTING_SHARES[usize::from(!settings.refine || session.budget.count().is_some())];
        let mut tester = Tester::new(&training, settings.bounds);
        let testing = session.leaving(1.0 - testing_share, Duration::MAX);
        let (tested, testing_stopped) = match settings.method {
            Method::Ilp => session.test_rules(&mut tester, &testing)?,
            Method::Model => (Tested::default(), StopReason::Stalled),
        };

        let space = RuleSpace::for_editing(bias, &session.budget)?;
        let validator = Mutex::new(space.validator()?);
        let validate = |body: &_| validator.lock().ok()?.candidate(body).ok()?;
        let layout = Layout {
            bias,
            theme,
            max_rules: settings.max_rules,
            max_literals: settings.max_literals,
        };
        let size_cost = |table: &Table| f64::from(settings.literal_cost) * table.rows.len() as f64;
        let all_errors = theme.map_or(f32::MAX, |_| training.fallbacks().iter().sum());
        let by_chance = EXAMPLES_BY_CHANCE * training.typical_cost();
        let literal_cost =
            size_cost(&training) + by_chance.min(SHARE_BY_CHANCE * f64::from(all_errors));
        let judge = Judge::new(&training, (&layout, &validate), literal_cost, settings.refine);
        let building_stopped = session.build_list((&space, &tester), &tested, &judge, &building)?;
        let ListSearch { proposed, refinements, .. } = session.state.search;
        let mut work = Work {
            rules_kept: tester.merged(&tested).len(),
            refinements_tested: proposed + refinements,
            held_back_positions: held_back.rows.len(),
            ..Work::of(session, (&tester, tested.len()), testing_stopped, building_stopped)
        };
        if settings.method == Method::Model {
            (work.rules_tested, work.refinements_tested) = (proposed as usize, refinements);
            work.rules_per_second = proposed as f64 / building.elapsed().as_secs_f64();
            work.testing_stop_reason = Some(work.stop_reason);
        }
        if session.state.search.best().is_empty() {
            return Err(work.found_nothing());
        }

        let held_back_cost = size_cost(&held_back);
        let estimates = Judge::new(&held_back, (&layout, &validate), held_back_cost, false);
        let finalists = held_back::finalists(&session.state.search, &judge, &estimates);
        if let Some(engine) = engine {
            (self.on_progress)(Progress::Scoring);
            let budget = session.leaving(share / 2.0, most / 2);
            held_back::settle_disputes(
                &mut held_back,
                &finalists,
                engine,
                settings.engine_positions,
                &budget,
            )?;
        }
        let list = held_back::choose(
            finalists,
            &Judge::new(&held_back, (&layout, &validate), held_back_cost, false),
        );
        Ok((layout.rule_set(&list), work))
    }
}

fn learned(rules: RuleSet, record: Record, mut work: Work, session: Session) -> Learned {
    if session.budget.interrupt().is_raised() {
        work.stop_reason = StopReason::Interrupted;
    }
    let of_lists = session.state.search.improvements.into_iter().map(|(point, _)| point);
    let curve = of_lists.chain(session.state.card.curve).collect();
    Learned { rules, record: Record { curve, ..record }, work }
}

/// Shuffles `items` and splits them by game into those to train on and those held back.
pub(super) fn split<T>(
    items: Vec<T>,
    seed: u64,
    game: impl Fn(usize, &T) -> u64,
) -> (Vec<T>, Vec<T>) {
    let mut random = seed::stream(seed, &[]);
    let mut items =
        items.into_iter().enumerate().map(|(index, item)| (game(index, &item), item)).collect_vec();
    let mut games = items.iter().map(|(game, _)| *game).unique().collect_vec();
    games.shuffle(&mut random);
    items.shuffle(&mut random);
    let held_back: FxHashSet<_> = games[..games.len() / HELD_BACK_ONE_IN].iter().collect();
    items.into_iter().partition_map(|(game, item)| match held_back.contains(&game) {
        false => itertools::Either::Left(item),
        true => itertools::Either::Right(item),
    })
}
