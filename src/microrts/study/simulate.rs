//! Made-up answers, for trying out the analysis and for planning the size of a study.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::factors::Values;
use super::{Answer, EXPERIENCE_LEVELS, Experience, Factor, Letter, Participant, Study};
use crate::seed::stream;

/// The chance of a correct answer halfway through a planted factor's range.
const MIDDLE_CHANCE: f64 = 0.6;
/// How far one participant's own ability moves that chance, either way.
const ABILITY: f64 = 0.1;

/// A factor that simulated answers depend on.
#[derive(Debug, Clone, Copy)]
pub struct Planted {
    pub factor: Factor,
    /// The change in the chance of a correct answer, from the factor's lowest value to its highest.
    pub effect: f64,
}

impl Study {
    /// Simulated participants, marked as such. With nothing planted they choose at random.
    pub fn simulate(
        &self,
        participants: usize,
        planted: Option<Planted>,
        seed: u64,
    ) -> Vec<Participant> {
        let scripts = self.tasks.iter().map(|task| Values::of(&task.script)).collect_vec();
        let top = EXPERIENCE_LEVELS.len() as u8 - 1;
        let extremes = [0, top].map(|level| Experience { programming: level, rts: level });
        let rule = planted.map(|Planted { factor, effect }| {
            let all = scripts
                .iter()
                .cartesian_product(extremes)
                .map(|(it, reader)| it.read_by(reader).get(factor));
            let (low, high) = all.minmax().into_option().unwrap_or_default();
            move |values: Values| {
                MIDDLE_CHANCE + effect * ((values.get(factor) - low) / (high - low).max(1.0) - 0.5)
            }
        });
        let simulate = |number: usize| {
            let random = &mut stream(seed, &[number as u64]);
            let experience = Experience {
                programming: random.random_range(0..=top),
                rts: random.random_range(0..=top),
            };
            let ability = random.random_range(-ABILITY..ABILITY);
            let answers = self.tasks.iter().zip(&scripts).map(|(task, values)| {
                let chance = rule.map_or(0.25, |rule| rule(values.read_by(experience)) + ability);
                let correct = random.random::<f64>() < chance;
                let fitting = Letter::VARIANTS
                    .iter()
                    .filter(|&&it| task.is_correct(it) == correct)
                    .collect_vec();
                Answer {
                    choice: fitting.choose(random).map_or(Letter::A, |it| **it),
                    seconds: None,
                }
            });
            let code = format!("simulated-{:04}", number + 1);
            Participant {
                code,
                experience,
                answers: answers.enumerate().collect(),
                simulated: true,
            }
        };
        (0..participants).map(simulate).collect()
    }
}
