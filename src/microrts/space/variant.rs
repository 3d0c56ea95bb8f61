//! Scripts with the same plan and other details, as someone else might have written them.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{Function, Grammar};
use crate::microrts::script::Script;
use crate::seed::Random;
use crate::solver::Term;

impl Grammar {
    /// `script` with each direction drawn anew and each number moved to a neighbouring one, each
    /// with the chance `rate`. A script of another language stays as it is.
    pub(crate) fn variant(&self, script: &Script, rate: f64, random: &mut Random) -> Script {
        let Some(mut draft) = self.encoding().draft(script) else { return script.clone() };
        for call in draft.calls_mut() {
            for (parameter, value) in &mut call.arguments {
                let allowed = call.function.and_then(|it| self.values(it, *parameter));
                let other = allowed.and_then(|allowed| match parameter.name() {
                    _ if !random.random_bool(rate) => None,
                    "direction" => allowed.iter().copied().choose(random),
                    "number" => neighbour(allowed, *value, random),
                    _ => None,
                });
                *value = other.unwrap_or(*value);
            }
        }
        self.encoding().script(&draft, self)
    }

    /// The values that `parameter` may have in the grammar's first call of `function`.
    pub(super) fn values(&self, function: &Function, parameter: Term) -> Option<&BTreeSet<Term>> {
        let form = self.forms().iter().find(|form| form.function == function)?;
        form.values.get(function.parameters.iter().position(|it| *it == parameter)?)
    }
}

/// The next higher or lower of the `allowed` numbers, but not 0.
pub(super) fn neighbour(
    allowed: &BTreeSet<Term>,
    value: Term,
    random: &mut Random,
) -> Option<Term> {
    match random.random() {
        true => allowed.range(value..).nth(1).copied(),
        false => allowed.range(..value).rfind(|it| it.as_number() > Some(0)).copied(),
    }
}
