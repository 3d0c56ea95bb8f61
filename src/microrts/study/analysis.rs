//! Which factors explain the answers, and whether chance would do as well.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::Serialize;
use strum::VariantArray;

use super::factors::{FACTORS, Values};
use super::tree::{Case, Tree};
use super::{Experience, Factor, Model, Participant, Study, StudyError};
use crate::seed::stream;

const FOLDS: usize = 5;

#[derive(Debug, Clone, Serialize)]
pub struct Analysis {
    /// Whether the answers are simulated, so that nothing here is a finding about people.
    pub simulated: bool,
    pub participants: usize,
    pub answers: usize,
    /// The share of correct answers. Guessing gives a quarter.
    pub correct: f64,
    /// The most important first.
    pub importances: Vec<Importance>,
    pub cross_validation: Accuracy,
    pub permutations: usize,
    pub model: Model,
}

#[derive(Debug, Clone, Serialize)]
pub struct Importance {
    pub factor: Factor,
    /// Its share of the Gini impurity that the tree removes.
    pub gini: f64,
    /// By permutation, and corrected for testing all the factors.
    pub p_value: f64,
}

/// Predictions for participants that the tree was not fitted on.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Accuracy {
    pub folds: usize,
    pub accuracy: f64,
    /// The accuracy of always predicting the commoner outcome.
    pub baseline: f64,
    /// The mean accuracy over correct and over wrong answers, where an answer is predicted correct
    /// if its chance is above average. Chance gives a half.
    pub balanced_accuracy: f64,
    /// Of the balanced accuracy, against shuffled answers.
    pub p_value: f64,
}

/// The answers with their factors kept apart, so that each part can be shuffled.
#[derive(Clone)]
struct Data {
    scripts: Vec<Values>,
    readers: Vec<Experience>,
    /// Each answer's participant and task.
    places: Vec<(usize, usize)>,
    correct: Vec<bool>,
}

/// Fits the tree and tests it. The result depends on `seed`, but not on the number of threads.
pub fn analyse(
    study: &Study,
    participants: &[Participant],
    permutations: usize,
    seed: u64,
) -> Result<Analysis, StudyError> {
    if participants.len() < 2 {
        return Err(StudyError::TooFewParticipants(participants.len()));
    }
    if !participants.iter().map(|person| person.simulated).all_equal() {
        return Err(StudyError::Mixed);
    }
    let data = Data::join(study, participants);
    let tree = Tree::fit(&data.cases(|_| true))?;
    let (correct, importances) = (tree.base_rate(), data.importances(&tree, permutations, seed)?);
    let cross_validation = data.cross_validation(permutations.div_ceil(FOLDS), seed)?;
    let model = Model::new(tree, participants);
    Ok(Analysis {
        simulated: model.simulated,
        participants: participants.len(),
        answers: data.correct.len(),
        correct,
        importances,
        cross_validation,
        permutations,
        model,
    })
}

impl Data {
    fn join(study: &Study, participants: &[Participant]) -> Self {
        let answers = participants.iter().enumerate().flat_map(|(number, person)| {
            (person.answers.iter()).map(move |(&task, answer)| {
                ((number, task), study.tasks[task].is_correct(answer.choice))
            })
        });
        let (places, correct) = answers.unzip();
        let scripts = study.tasks.iter().map(|task| Values::of(&task.script)).collect();
        Self {
            scripts,
            readers: participants.iter().map(|it| it.experience).collect(),
            places,
            correct,
        }
    }

    fn cases(&self, wanted: impl Fn(usize) -> bool) -> Vec<Case> {
        let answers =
            self.places.iter().zip(&self.correct).filter(|((person, _), _)| wanted(*person));
        answers
            .map(|(&(person, task), &correct)| {
                (self.scripts[task].read_by(self.readers[person]), correct)
            })
            .collect()
    }

    /// Answers to one task, or by one person, are not independent. So scripts are shuffled among
    /// whole tasks and experience among whole participants. A factor is held against the best
    /// shuffled factor of its own family, and the two families double the p-value.
    fn importances(
        &self,
        tree: &Tree,
        permutations: usize,
        seed: u64,
    ) -> Result<Vec<Importance>, StudyError> {
        let shuffled = (0..permutations).into_par_iter().map(|number| {
            let (mut data, random) = (self.clone(), &mut stream(seed, &[0, number as u64]));
            data.scripts.shuffle(random);
            data.readers.shuffle(random);
            Ok(Tree::fit(&data.cases(|_| true))?.decreases())
        });
        let shuffled: Vec<[f64; FACTORS]> = shuffled.collect::<Result<_, StudyError>>()?;
        let decreases = tree.decreases();
        let total = decreases.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let importances = Factor::VARIANTS.iter().zip(decreases).map(|(&factor, decrease)| {
            let family = Factor::VARIANTS
                .iter()
                .filter(|it| it.is_about_script() == factor.is_about_script());
            let best = |all: &[f64; FACTORS]| {
                family.clone().map(|&it| all[it as usize]).fold(0.0, f64::max)
            };
            let p_value = (2.0 * p_value(decrease, shuffled.iter().map(best))).min(1.0);
            Importance { factor, gini: decrease / total, p_value }
        });
        Ok(importances.sorted_by(|a, b| b.gini.total_cmp(&a.gini)).collect())
    }

    fn cross_validation(&self, permutations: usize, seed: u64) -> Result<Accuracy, StudyError> {
        let mut folds = (0..self.readers.len()).map(|person| person % FOLDS).collect_vec();
        folds.shuffle(&mut stream(seed, &[1]));
        let accuracy = self.held_out(&folds)?;
        let shuffled = (0..permutations).into_par_iter().map(|number| {
            let mut data = self.clone();
            data.correct.shuffle(&mut stream(seed, &[2, number as u64]));
            Ok(data.held_out(&folds)?.balanced_accuracy)
        });
        let shuffled: Vec<f64> = shuffled.collect::<Result<_, StudyError>>()?;
        Ok(Accuracy {
            p_value: p_value(accuracy.balanced_accuracy, shuffled.into_iter()),
            ..accuracy
        })
    }

    /// `folds` has each participant's fold.
    fn held_out(&self, folds: &[usize]) -> Result<Accuracy, StudyError> {
        let (mut hits, mut baseline_hits) = (0, 0);
        let (mut recalled, mut totals) = ([0u32; 2], [0u32; 2]);
        let count = FOLDS.min(folds.len());
        for fold in 0..count {
            let tree = Tree::fit(&self.cases(|person| folds[person] != fold))?;
            for (values, correct) in self.cases(|person| folds[person] == fold) {
                let chance = tree.predict(&values);
                hits += u32::from((chance > 0.5) == correct);
                baseline_hits += u32::from((tree.base_rate() > 0.5) == correct);
                recalled[usize::from(correct)] += u32::from((chance > tree.base_rate()) == correct);
                totals[usize::from(correct)] += 1;
            }
        }
        let share = |part: u32, whole: u32| {
            if whole == 0 { 0.5 } else { f64::from(part) / f64::from(whole) }
        };
        Ok(Accuracy {
            folds: count,
            accuracy: share(hits, totals[0] + totals[1]),
            baseline: share(baseline_hits, totals[0] + totals[1]),
            balanced_accuracy: (share(recalled[0], totals[0]) + share(recalled[1], totals[1]))
                / 2.0,
            p_value: 1.0,
        })
    }
}

/// The share of values, the observed one included, that are at least as large as it.
fn p_value(observed: f64, shuffled: impl ExactSizeIterator<Item = f64>) -> f64 {
    // Equal statistics may be summed in another order.
    const ROUNDING: f64 = 1e-9;
    let count = shuffled.len() + 1;
    (1 + shuffled.filter(|&value| value >= observed - ROUNDING).count()) as f64 / count as f64
}
