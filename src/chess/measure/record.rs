//! What `chess eval` and `chess learn` keep for a report.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::test_set::Case;
use super::{Evaluation, Illustration, TestSet, ThemeFigures, label_puzzles};
use crate::chess::input::Puzzle;
use crate::chess::rules::{MoveSet, RuleSet};
use crate::runs::{RunError, RunFolder, RunView};

const FILE: &str = "record.json";

/// Further rules have their figures, but no distribution and no illustrations.
const MAX_DETAILED_RULES: usize = 200;

/// Distributions are drawn from this many positions.
const MAX_POSITIONS: usize = 5_000;

/// All that a report of a chess run shows.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// The rules, in Prolog.
    pub text: String,
    pub evaluation: Option<Evaluation>,
    /// Under the weak engine, if there was one.
    pub weak: Option<Evaluation>,
    /// In place of `evaluation`, where the rules define a puzzle theme.
    pub theme: Option<ThemeFigures>,
    /// The divergence in each scored position where a rule applies, by the rule's name, and under
    /// `(playbook)`, which moves at random where no rule applies, `(random)` and `(engine best)`.
    pub divergences: IndexMap<String, Vec<f32>>,
    pub illustrations: Vec<Illustration>,
    /// Each improvement while learning.
    pub curve: Vec<CurvePoint>,
}

/// The best playbook at one moment of learning, on the training examples.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub seconds: f64,
    pub step: u64,
    pub rules: usize,
    pub literals: usize,
    /// The mean cost that the learner lowers.
    pub cost: f64,
}

impl Record {
    /// `evaluation` is that of `rules` on `test_set`.
    pub fn of_playbook(rules: &RuleSet, test_set: &TestSet, evaluation: Evaluation) -> Self {
        let mut record =
            Self { text: rules.to_string(), evaluation: Some(evaluation), ..Self::default() };
        let best = |case: &Case| case.scores.as_ref().map_or(MoveSet::EMPTY, |scores| scores.best);
        record.add_divergences("(playbook)", test_set, |case| case.playbook_moves(rules));
        record.add_divergences("(random)", test_set, |case| case.position.all_moves());
        record.add_divergences("(engine best)", test_set, best);
        for rule in rules.rules().iter().take(MAX_DETAILED_RULES) {
            record.add_divergences(rule.name(), test_set, |case| rule.moves(&case.position));
        }
        record.illustrations = Illustration::of_playbook(rules, MAX_DETAILED_RULES, test_set);
        record
    }

    /// `figures` are those of `rules` on `puzzles`.
    pub fn of_theme(rules: &RuleSet, puzzles: &[Puzzle], figures: ThemeFigures) -> Self {
        let labels = label_puzzles(puzzles, &figures.theme).unwrap_or_default();
        let labelled: Vec<_> = puzzles.iter().zip(labels).collect();
        let illustrations = Illustration::of_theme(rules, MAX_DETAILED_RULES, &labelled);
        Self { text: rules.to_string(), theme: Some(figures), illustrations, ..Self::default() }
    }

    fn add_divergences(
        &mut self,
        name: &str,
        test_set: &TestSet,
        suggest: impl Fn(&Case) -> MoveSet,
    ) {
        let divergences = test_set.cases.iter().take(MAX_POSITIONS).filter_map(|case| {
            let (scores, moves) = (case.scores.as_ref()?, suggest(case));
            (!moves.is_empty()).then(|| scores.divergence(moves) as f32)
        });
        self.divergences.insert(name.to_owned(), divergences.collect());
    }

    pub fn save(&self, folder: &RunFolder) -> Result<(), RunError> {
        folder.save(FILE, self)
    }

    /// `None` until the run has a result.
    pub fn load(run: &RunView) -> Result<Option<Self>, RunError> {
        run.load(FILE)
    }
}
