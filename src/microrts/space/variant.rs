//! Scripts with the same plan and other details, as someone else might have written them.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::Grammar;
use crate::microrts::script::Script;
use crate::seed::Random;

impl Grammar {
    /// `script` with each direction drawn anew and each number moved to a neighbouring one, each
    /// with the chance `rate`. A script of another language stays as it is.
    pub(crate) fn variant(&self, script: &Script, rate: f64, random: &mut Random) -> Script {
        let Some(mut draft) = self.encoding().draft(script) else { return script.clone() };
        for call in draft.calls_mut() {
            let form = self.forms().iter().find(|form| Some(form.function) == call.function);
            let allowed = form.into_iter().flat_map(|form| &form.values);
            for ((parameter, value), allowed) in call.arguments.iter_mut().zip(allowed) {
                let other = match parameter.name() {
                    _ if !random.random_bool(rate) => None,
                    "direction" => allowed.iter().choose(random),
                    "number" if random.random() => allowed.range(*value..).nth(1),
                    "number" => allowed.range(..*value).rfind(|it| it.as_number() > Some(0)),
                    _ => None,
                };
                *value = other.copied().unwrap_or(*value);
            }
        }
        self.encoding().script(&draft, self)
    }
}
