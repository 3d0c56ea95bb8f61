//! The space of scripts: a grammar file, turned into facts for its language's encoding in `asp/`.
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

pub(super) mod call;
pub(super) mod cfg;
mod draft;
mod edit;
pub(super) mod encoding;
mod english;
mod form;
mod generate;
pub(super) mod grammar;
pub(super) mod network;
mod options;
mod outline;
mod simplify;
mod variant;

#[doc(hidden)]
pub use self::{english::describe_feature, grammar::Grammar};
pub(super) use call::{Call, Function};
pub(super) use draft::{Draft, Node};
pub(super) use encoding::{Encoding, Searchable};
pub(super) use form::Form;
pub use options::{SpaceError, SpaceOptions};
pub(crate) use simplify::Membership;

use std::fmt::Write;
use std::ops::ControlFlow;

use rand::RngExt;

use self::call::term_for;
use self::edit::Editor;
use self::encoding::Part;
use super::script::Script;
use crate::budget::Budget;
use crate::search::{Candidate, Constraint, Proposer, SearchError, Sketch, Space};
use crate::seed::{self, Random};
use crate::solver::{Program, Term};
use crate::source::Source;

/// The largest size that a space may be given. From here on the competition's penalty is total.
pub const MAX_SPACE_INSTRUCTIONS: usize = 100;

/// The parts of the encoding that the languages share.
const SLOTS: Part = ("asp/microrts/slots.lp", include_str!("../../../asp/microrts/slots.lp"));
const FEATURES: Part =
    ("asp/microrts/features.lp", include_str!("../../../asp/microrts/features.lp"));

#[derive(Debug, Clone)]
pub struct SpaceSettings {
    pub grammar: Grammar,
    /// Users' `.lp` files.
    pub constraints: Vec<Source>,
    /// By default the grammar's usual limit: 10 in SynProS, the most that the competition does not
    /// penalise.
    pub max_instructions: usize,
    /// The types that a player starts with, as maps or scripts name them. Default `Base` and `Worker`.
    pub starts_with: Vec<String>,
    /// Default `true`.
    pub pair_features: bool,
}

impl SpaceSettings {
    pub fn new(grammar: Grammar) -> Self {
        Self {
            max_instructions: grammar.usual_max_instructions(),
            grammar,
            constraints: Vec::new(),
            starts_with: vec!["Base".into(), "Worker".into()],
            pair_features: true,
        }
    }
}

impl Default for SpaceSettings {
    fn default() -> Self {
        Self::new(Grammar::synpros())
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
        Self::within(settings, &Budget::unlimited())
    }

    /// Gives up grounding when `budget` expires.
    pub fn within(settings: &SpaceSettings, budget: &Budget) -> Result<Self, SearchError> {
        let max_instructions = settings.max_instructions.min(MAX_SPACE_INSTRUCTIONS);
        let mut facts = format!(
            "#const max_instructions = {max_instructions}. [override]\n\
             #const pair_features = {}. [override]\n",
            u8::from(settings.pair_features)
        );
        let encoding = settings.grammar.encoding();
        for name in &settings.starts_with {
            let kind =
                name.parse().map_or_else(|_| term_for(name), |kind| encoding.unit_type(kind));
            let _ = writeln!(facts, "starts_with({kind}).");
        }
        let given = [("settings", facts.as_str()), ("grammar", settings.grammar.facts())];
        let parts = given.into_iter().chain([SLOTS]).chain(encoding.parts()).chain([FEATURES]);
        let program = parts.fold(Program::default(), |all, (name, text)| all.with(name, text));
        let space = Space::new(program.within(budget), &settings.constraints)?;
        Ok(Self { space, grammar: settings.grammar.clone(), max_instructions })
    }

    /// The space that only the grammar and the user's own constraints bound.
    pub(crate) fn without_built_in_constraints(
        settings: &SpaceSettings,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let [_, (name, hard), _] = settings.grammar.encoding().parts();
        let built_in = Constraint::declared_in(&Source::new(name, hard))?;
        let lifted: String = built_in.iter().map(|it| format!("lifted({}).\n", it.name)).collect();
        let mut settings = settings.clone();
        settings.constraints.push(Source::new("lifted", &lifted));
        Self::within(&settings, budget)
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub(crate) fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// The script that an answer set stands for.
    pub fn script(&self, candidate: &Candidate) -> Script {
        self.encoding().script(&self.encoding().read(&candidate.choices), &self.grammar)
    }

    fn encoding(&self) -> &'static dyn Encoding {
        self.grammar.encoding()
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
    /// `None` if it is in another language.
    pub fn nearest(
        &self,
        script: &Script,
        proposer: &mut Proposer,
    ) -> Result<Option<Candidate>, SearchError> {
        let Some(mut draft) = self.encoding().draft(script) else { return Ok(None) };
        self.encoding().tidy(&mut draft);
        let choices = self.encoding().sketch(&draft).require;
        let prefer = choices.into_iter().flat_map(Self::or_lower).collect();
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
        let mut editor = Editor { draft: Draft::default(), grammar: &self.grammar, random };
        editor.grow_to(size);
        self.encoding().sketch(&editor.draft).only_preferred()
    }

    /// The outline of a script with an economy and an army, which few random ones have.
    pub(crate) fn outline(&self, random: &mut Random) -> Sketch {
        let mut editor = Editor { draft: Draft::default(), grammar: &self.grammar, random };
        editor.outline(self.max_instructions);
        self.encoding().sketch(&editor.draft).only_preferred()
    }

    /// So many random `edits` of `parent`, without the commands whose index `is_dropped`.
    pub(crate) fn edit(
        &self,
        (parent, donor): (&Candidate, &Candidate),
        is_dropped: impl Fn(usize) -> bool,
        edits: usize,
        random: &mut Random,
    ) -> Sketch {
        let encoding = self.encoding();
        let mut editor =
            Editor { draft: encoding.read(&parent.choices), grammar: &self.grammar, random };
        editor.draft.retain_commands(|index, _| !is_dropped(index));
        editor.edit(|| encoding.read(&donor.choices), edits, self.max_instructions);
        encoding.sketch(&editor.draft)
    }
}
