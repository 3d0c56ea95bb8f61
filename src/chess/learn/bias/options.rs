//! A bias with a user's background predicates and constraints.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Bias, file, ground};
use crate::chess::learn::LearnError;
use crate::chess::rules::{Predicate, RuleSet};
use crate::source::{Diagnostic, Source};

/// The files that say which rules there are. The fields are the command line's options.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SpaceOptions {
    /// A file, or the name of a built-in bias.
    pub bias: Option<PathBuf>,
    pub background: Vec<PathBuf>,
    pub constraints: Vec<PathBuf>,
}

impl SpaceOptions {
    /// `usual` names the built-in bias to take if none is given.
    pub fn read(&self, usual: &str) -> Result<Bias, LearnError> {
        let read = |paths: &[PathBuf]| -> Result<Vec<_>, _> {
            paths.iter().map(|path| Source::read(path)).collect()
        };
        let source = Bias::source_named(self.bias.as_deref().unwrap_or(usual.as_ref()))?;
        let bias = Bias::with_background(&source, &read(&self.background)?)?;
        Ok(bias.constrained_by(read(&self.constraints)?))
    }
}

impl Bias {
    /// A bias that may use what the `background` files define. If it names none of that, it gets
    /// every definition but the helpers.
    pub fn with_background(source: &Source, background: &[Source]) -> Result<Self, Diagnostic> {
        let (mut defined, mut offered) = (Vec::<Predicate>::new(), Vec::new());
        for file in background {
            let rules = RuleSet::parse(file)?;
            for predicate in rules.predicates() {
                let name = predicate.name();
                if defined.iter().any(|earlier| earlier.name() == name) {
                    let start = file.text().find(&format!("{name}(")).unwrap_or(0);
                    let problem = format!("an earlier background file defines `{name}` too");
                    return Err(file.error(
                        start..start + name.len(),
                        problem,
                        "rename one of them",
                    ));
                }
                defined.push(predicate.clone());
                offered.extend((!rules.is_helper(predicate)).then(|| predicate.clone()));
            }
        }
        let mut checked = file::read(source, defined)?;
        checked.offer_unless_named(offered);
        ground::ground(source, checked)
    }

    /// Only the rules that obey these clingo files.
    pub fn constrained_by(self, constraints: Vec<Source>) -> Self {
        Self { constraints, ..self }
    }
}
