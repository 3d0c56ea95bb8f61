//! The space of scripts: a grammar file, turned into facts for the encodings in `asp/microrts`.
//!
//! ```
//! use std::ops::ControlFlow;
//! use stratagem::microrts::space::{ScriptSpace, SpaceSettings};
//! use stratagem::source::Source;
//!
//! let constraints = vec![Source::new("mine.lp", ":- not uses(train,heavy).")];
//! let space = ScriptSpace::new(&SpaceSettings { constraints, ..SpaceSettings::default() })?;
//! space.generate(1, |script, _features| {
//!     assert!(script.to_string().contains("train(Heavy"));
//!     ControlFlow::Break(())
//! })?;
//! # Ok::<(), stratagem::search::SearchError>(())
//! ```

mod call;
mod cfg;
mod draft;
mod edit;
mod english;
mod form;
mod grammar;
mod network;
mod simplify;

pub use english::describe_feature;
pub use grammar::Grammar;
pub(crate) use simplify::Membership;

use std::fmt::Write;
use std::ops::ControlFlow;

use rand::Rng;

use self::draft::Draft;
use super::script::Script;
use crate::search::{Candidate, Constraint, Proposer, SearchError, Sketch, Space};
use crate::seed::{self, Random};
use crate::solver::{Program, Term};
use crate::source::Source;

/// The largest size that a space may be given. From here on the competition's penalty is total.
pub const MAX_SPACE_INSTRUCTIONS: usize = 100;

const HARD: &str = include_str!("../../../asp/microrts/hard.lp");

#[derive(Debug, Clone)]
pub struct SpaceSettings {
    pub grammar: Grammar,
    /// Users' `.lp` files.
    pub constraints: Vec<Source>,
    /// Default 10, the most that the competition does not penalise.
    pub max_instructions: usize,
    /// The types that a player starts with, as scripts name them. Default `Base` and `Worker`.
    pub starts_with: Vec<String>,
    /// Default `true`.
    pub pair_features: bool,
}

impl Default for SpaceSettings {
    fn default() -> Self {
        Self {
            grammar: Grammar::synpros(),
            constraints: Vec::new(),
            max_instructions: 10,
            starts_with: vec!["Base".into(), "Worker".into()],
            pair_features: true,
        }
    }
}

#[derive(Debug, Clone)]
pub struct ScriptSpace {
    space: Space,
    grammar: Grammar,
    max_instructions: usize,
}

impl ScriptSpace {
    pub fn new(settings: &SpaceSettings) -> Result<Self, SearchError> {
        let max_instructions = settings.max_instructions.min(MAX_SPACE_INSTRUCTIONS);
        let mut facts = format!(
            "#const max_instructions = {max_instructions}. [override]\n\
             #const pair_features = {}. [override]\n",
            u8::from(settings.pair_features)
        );
        for kind in &settings.starts_with {
            let _ = writeln!(facts, "starts_with({}).", kind.to_lowercase());
        }
        let program = Program::default()
            .with("settings", &facts)
            .with("grammar", settings.grammar.facts())
            .with("asp/microrts/script.lp", include_str!("../../../asp/microrts/script.lp"))
            .with("asp/microrts/hard.lp", HARD)
            .with("asp/microrts/features.lp", include_str!("../../../asp/microrts/features.lp"));
        let space = Space::new(program, &settings.constraints)?;
        Ok(Self { space, grammar: settings.grammar.clone(), max_instructions })
    }

    /// The space that only the grammar and the user's own constraints bound.
    pub(crate) fn without_built_in_constraints(
        settings: &SpaceSettings,
    ) -> Result<Self, SearchError> {
        let built_in = Constraint::declared_in(&Source::new("hard.lp", HARD))?;
        let lifted: String = built_in.iter().map(|it| format!("lifted({}).\n", it.name)).collect();
        let mut settings = settings.clone();
        settings.constraints.push(Source::new("lifted", &lifted));
        Self::new(&settings)
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The script that an answer set stands for.
    pub fn script(&self, candidate: &Candidate) -> Script {
        Draft::from_choices(&candidate.choices).to_script(&self.grammar)
    }

    /// Shows distinct, varied scripts with their features until `on_script` breaks or none is left.
    pub fn generate(
        &self,
        seed: u64,
        mut on_script: impl FnMut(Script, &[Term]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let show = |candidate: Candidate| on_script(self.script(&candidate), &candidate.features);
        self.space.sample(&mut seed::stream(seed, &[]), |random| self.blank(random), show)
    }

    /// `script` if the space has it; otherwise one that the space has, alike from the start on.
    pub fn nearest(
        &self,
        script: &Script,
        proposer: &mut Proposer,
    ) -> Result<Option<Candidate>, SearchError> {
        let mut draft = Draft::from_script(script);
        draft.tidy();
        let prefer = draft.to_sketch().require.into_iter().flat_map(Self::or_lower).collect();
        proposer.first(&Sketch { prefer, ..Sketch::default() }, &mut seed::stream(0, &[]))
    }

    /// Follows a number with the ones below it, in case the grammar stops short of it.
    fn or_lower(choice: Term) -> Vec<Term> {
        match *choice.arguments() {
            [slot, name, value] if value.as_number().is_some() => {
                let lower = (0..=value.as_number().unwrap_or(0).min(1_000)).rev().map(Term::number);
                lower.map(|value| Term::function("argument", &[slot, name, value])).collect()
            }
            _ => vec![choice],
        }
    }

    /// A random structure. It is only preferred, so that any grammar can complete it.
    pub(crate) fn blank(&self, random: &mut Random) -> Sketch {
        // Large scripts outnumber small ones, so they are drawn more often.
        let mut size = || random.random_range(1..=self.max_instructions);
        let size = size().max(size());
        Sketch {
            prefer: Draft::random_structure(size, random).to_sketch().require,
            ..Sketch::default()
        }
    }

    /// A script of the same family as `script`, as someone else might have written it.
    pub(crate) fn variant(
        &self,
        script: &Script,
        proposer: &mut Proposer,
        random: &mut Random,
    ) -> Result<Option<Script>, SearchError> {
        let mut draft = Draft::from_script(script);
        draft.vary(self.max_instructions, random);
        Ok(proposer.first(&draft.to_sketch(), random)?.map(|candidate| self.script(&candidate)))
    }

    /// A random edit of `parent`, without the commands whose index `is_dropped`.
    pub(crate) fn edit(
        &self,
        (parent, donor): (&Candidate, &Candidate),
        is_dropped: impl Fn(usize) -> bool,
        random: &mut Random,
    ) -> Sketch {
        let mut draft = Draft::from_choices(&parent.choices);
        draft.retain_commands(|index, _| !is_dropped(index));
        draft.edit(|| Draft::from_choices(&donor.choices), self.max_instructions, random);
        draft.to_sketch()
    }
}
