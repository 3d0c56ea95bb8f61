//! The linear model's prior: weights of script features, crossed with traits of the map.

mod fit;
mod traits;

pub use fit::PriorOptions;

use super::{SynthError, SynthSettings};
use crate::microrts::arena::NamedMap;
use crate::microrts::script::LanguageName;
use crate::microrts::space::Grammar;
use crate::search::LinearModel;
use crate::solver::Program;
use crate::source::Source;

fn built_in(language: LanguageName) -> Source {
    match language {
        LanguageName::SynProS => {
            Source::new("asp/synpros/prior.lp", include_str!("../../../../asp/synpros/prior.lp"))
        }
        LanguageName::Microlanguage => Source::new(
            "asp/microlanguage/prior.lp",
            include_str!("../../../../asp/microlanguage/prior.lp"),
        ),
    }
}

/// Reads a run's `model.lp`, or a prior, whose weights are then those for the traits that all `maps` share.
pub(super) fn read_model(
    source: &Source,
    maps: &[NamedMap],
    grammar: &Grammar,
) -> Result<LinearModel, SynthError> {
    let each: Vec<_> = maps.iter().map(|named| traits::of(&named.map, grammar)).collect();
    let shared = each.iter().take(1).flatten().filter(|it| each.iter().all(|all| all.contains(it)));
    let facts: String = shared.map(|name| format!("trait({name}).\n")).collect();
    Ok(LinearModel::from_program(Program::default().with("traits", &facts), source)?)
}

impl SynthSettings {
    /// The weights that a search in `grammar` starts from, unless the user gives others.
    pub(super) fn prior(&self, grammar: &Grammar) -> Result<LinearModel, SynthError> {
        match self.tuning.search().is_steered() {
            true => read_model(&built_in(grammar.language()), &self.maps, grammar),
            false => Ok(LinearModel::default()),
        }
    }
}
