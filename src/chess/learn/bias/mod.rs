//! A bias: the literals from which rules may be built, and how many.

mod file;
mod ground;
mod options;

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value;
use smallvec::SmallVec;

pub use self::options::SpaceOptions;
use super::LearnError;
use crate::chess::rules::{Constant, Predicate, Type, vocabulary};
use crate::runs::fingerprint;
use crate::source::{Diagnostic, Source};

const BUILT_IN: [(&str, &str); 5] = [
    ("playbook", include_str!("../../../../grammars/chess/bias/playbook.toml")),
    ("scorecard", include_str!("../../../../grammars/chess/bias/scorecard.toml")),
    ("theme", include_str!("../../../../grammars/chess/bias/theme.toml")),
    ("2023", include_str!("../../../../grammars/chess/bias/2023.toml")),
    ("2022", include_str!("../../../../grammars/chess/bias/2022.toml")),
];

/// Built-in biases as released versions had them. A run folder's rules are numbered by its bias.
const FORMER: [(&str, &str); 1] =
    [("theme", include_str!("../../../../grammars/chess/bias/theme-1.toml"))];

/// An index into a bias's conditions.
pub(super) type ConditionId = u16;

/// A set of a bias's variables or of its context literals, one bit for each.
pub(super) type Bits = u32;

/// The vocabulary and limits of a space of rules.
#[derive(Debug, Clone)]
pub struct Bias {
    source: Source,
    /// What a user's files define, helpers included.
    background: Vec<Predicate>,
    pub(super) constraints: Vec<Source>,
    pub(super) max_literals: usize,
    pub(super) max_variables: usize,
    /// The head's two, then the context's, then the free ones.
    pub(super) variables: Vec<Variable>,
    /// Literals that give a value to named variables. A rule has those that its conditions need.
    pub(super) context: Vec<Shape>,
    pub(super) conditions: Vec<Condition>,
    ids: FxHashMap<Shape, ConditionId>,
}

#[derive(Debug, Clone)]
pub(super) struct Variable {
    pub name: String,
    pub kind: Type,
    /// Bound by conditions, not by the head or the context.
    pub is_free: bool,
    /// The context literals that it takes to bind it.
    pub context: Bits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Variable(u8),
    Constant(Constant),
    Anonymous,
}

/// A literal with its arguments filled in.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub predicate: Predicate,
    pub arguments: SmallVec<Slot, 4>,
    pub negated: bool,
}

/// A literal that a rule may choose.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    pub shape: Shape,
    /// Its free variables.
    pub free: Bits,
    /// Those of them that another condition must bind.
    pub needs: Bits,
    /// The variables that count towards `max_variables` besides the head's.
    pub counted: Bits,
    pub context: Bits,
}

impl Bias {
    /// One of `playbook`, `scorecard`, `theme`, `2023` and `2022`.
    pub fn built_in(name: &str) -> Option<Self> {
        Some(Self::parse(&built_in_source(name)?).expect("built-in biases are tested"))
    }

    /// A file, or else the built-in bias of that name.
    fn source_named(name: &Path) -> Result<Source, LearnError> {
        if name.exists() {
            return Ok(Source::read(name)?);
        }
        name.to_str().and_then(built_in_source).ok_or_else(|| LearnError::NoBias {
            name: name.to_owned(),
            built_in: BUILT_IN.map(|(name, _)| name).join(", "),
        })
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        Self::with_background(source, &[])
    }

    pub(super) fn fingerprint(&self) -> String {
        fingerprint(self.text())
    }

    /// Notes the background and the constraints in a run's `settings`.
    pub(super) fn record_in(&self, settings: &mut Value) {
        let background = self.background.iter().join("\n");
        let constraints = self.constraints.iter().map(Source::text).join("\n");
        for (key, text) in [("background", background), ("constraints", constraints)] {
            if !text.is_empty() {
                settings[key] = fingerprint(text).into();
            }
        }
    }

    /// The former version of this built-in bias, if that is what a run's `saved` fingerprint is of.
    pub(super) fn or_former(self, saved: Option<&str>) -> Self {
        let is_plain = !self.has_background() && !self.is_constrained();
        let former = FORMER.iter().find(|(name, text)| {
            is_plain && *name == self.source.name() && saved == Some(&fingerprint(text))
        });
        former.map_or(self, |(name, text)| {
            Self::parse(&Source::new(*name, text)).expect("built-in biases are tested")
        })
    }

    pub(super) fn has_background(&self) -> bool {
        !self.background.is_empty()
    }

    pub(super) fn is_constrained(&self) -> bool {
        !self.constraints.is_empty()
    }

    /// `name`, then `name_2` and so on, without those that a predicate has.
    pub(super) fn unused_names(&self, name: &str) -> impl Iterator<Item = String> {
        let numbered = (2..).map(move |number| format!("{name}_{number}"));
        let known = || vocabulary().iter().chain(&self.background);
        let names = [name.to_owned()].into_iter().chain(numbered);
        names.filter(move |name| known().all(|predicate| predicate.name() != name))
    }

    pub(super) fn unused_name(&self, name: &str) -> String {
        self.unused_names(name).next().expect("numbers do not run out")
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub(super) fn condition(&self, id: ConditionId) -> &Condition {
        &self.conditions[usize::from(id)]
    }

    pub(super) fn condition_ids(&self) -> impl Iterator<Item = ConditionId> + use<> {
        0..self.conditions.len() as ConditionId
    }

    pub(super) fn id_of(&self, shape: Shape) -> Option<ConditionId> {
        self.ids.get(&shape.normalised()).copied()
    }

    /// The condition that `id` becomes when its variables are replaced, if the bias has it.
    pub(super) fn substitute(
        &self,
        id: ConditionId,
        replace: impl Fn(u8) -> Slot,
    ) -> Option<ConditionId> {
        let mut shape = self.condition(id).shape.clone();
        for slot in &mut shape.arguments {
            if let Slot::Variable(variable) = *slot {
                *slot = replace(variable);
            }
        }
        self.id_of(shape)
    }

    /// `id` with `_` for each of `variables`.
    pub(super) fn anonymise(&self, id: ConditionId, variables: Bits) -> Option<ConditionId> {
        self.substitute(id, |variable| match variables >> variable & 1 {
            1 => Slot::Anonymous,
            _ => Slot::Variable(variable),
        })
    }
}

fn built_in_source(name: &str) -> Option<Source> {
    let (name, text) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Source::new(*name, text))
}

impl Shape {
    /// Puts the interchangeable arguments of a symmetric predicate in order.
    fn normalised(mut self) -> Self {
        if let (true, [.., first, second]) =
            (self.predicate.is_symmetric(), &mut self.arguments[..])
        {
            let key =
                |slot: &Slot| if let Slot::Variable(variable) = slot { *variable } else { u8::MAX };
            if key(first) > key(second) {
                std::mem::swap(first, second);
            }
        }
        self
    }

    pub fn variables(&self) -> impl Iterator<Item = u8> {
        self.arguments.iter().filter_map(|slot| match slot {
            Slot::Variable(variable) => Some(*variable),
            _ => None,
        })
    }
}

/// The members of a set, lowest first.
pub(super) fn members(mut bits: Bits) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
