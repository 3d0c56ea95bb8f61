//! What may explain a correct answer.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::microrts::synpros::{Program, Statement, Step};

/// The answers to both questions on experience, from level 0 up.
pub const EXPERIENCE_LEVELS: [&str; 5] = ["None", "A little", "Some", "A lot", "Expert"];

/// A participant's levels of experience, as indices into [`EXPERIENCE_LEVELS`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Experience {
    pub programming: u8,
    pub rts: u8,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Factor {
    Programming,
    Rts,
    Instructions,
    Loops,
    Conditions,
    Negations,
    ElseBranches,
    /// How many blocks enclose the deepest command.
    Depth,
    /// How many different commands are used.
    Vocabulary,
}

pub(super) const FACTORS: usize = <Factor as VariantArray>::VARIANTS.len();

/// The value of each factor for one participant and one script.
#[derive(Debug, Clone, Copy)]
pub(super) struct Values(pub [f64; FACTORS]);

impl Factor {
    pub fn is_about_script(self) -> bool {
        !matches!(self, Self::Programming | Self::Rts)
    }

    fn count_in(self, script: &Program) -> usize {
        let branches = script.steps().filter_map(|step| match step {
            Step::If(branch) => Some(branch),
            Step::Command(_) => None,
        });
        let step_depth = |step: &Step| usize::from(matches!(step, Step::If(_)));
        let statements = script.statements.iter();
        match self {
            Self::Programming | Self::Rts => 0,
            Self::Instructions => script.instructions(),
            Self::Loops => statements.filter(|it| matches!(it, Statement::For(_))).count(),
            Self::Conditions => branches.count(),
            Self::Negations => branches.filter(|branch| branch.negated).count(),
            Self::ElseBranches => branches.filter(|branch| !branch.otherwise.is_empty()).count(),
            Self::Depth => statements.fold(0, |deepest, statement| match statement {
                Statement::Step(step) => deepest.max(step_depth(step)),
                Statement::For(steps) => {
                    steps.iter().map(|it| 1 + step_depth(it)).fold(deepest, usize::max)
                }
            }),
            Self::Vocabulary => {
                script.commands().unique_by(|it| std::mem::discriminant(&it.action)).count()
            }
        }
    }
}

impl Values {
    pub fn of(script: &Program) -> Self {
        Self(std::array::from_fn(|at| {
            <Factor as VariantArray>::VARIANTS[at].count_in(script) as f64
        }))
    }

    pub fn read_by(mut self, experience: Experience) -> Self {
        self.0[Factor::Programming as usize] = experience.programming.into();
        self.0[Factor::Rts as usize] = experience.rts.into();
        self
    }

    pub fn get(&self, factor: Factor) -> f64 {
        self.0[factor as usize]
    }
}
