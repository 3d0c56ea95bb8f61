//! The fragments that are one step more specific than a given one.
//!
//! They are listed here and not by clingo, which takes seconds for the thousands of one fragment.

use itertools::Itertools;

use super::bias::{Bias, ConditionId, Slot};
use super::body::{Body, Conditions, Fragment, Usage};

/// The most conditions in a fragment that is specialised further.
const MAX_CONDITIONS: usize = 5;

impl Fragment {
    /// The fragment with up to two `_` named, and with one more condition or none. A condition that
    /// brings a new variable may bring a symmetric one too: "another such square" takes a literal
    /// and a `different`, and neither helps alone.
    pub fn specialisations(&self, bias: &Bias) -> Vec<Self> {
        if self.0.len() > MAX_CONDITIONS {
            return Vec::new();
        }
        let is_link = |id: &ConditionId| {
            let shape = &bias.condition(*id).shape;
            shape.predicate.is_symmetric() && !shape.negated
        };
        let links = bias.condition_ids().filter(is_link).collect_vec();
        let once = namings(bias, &self.0);
        let twice = once.iter().flat_map(|named| namings(bias, named)).collect_vec();
        let mut found = Vec::new();
        let mut offer = |ids: &[ConditionId]| {
            if ids.iter().all_unique() && Usage::of(bias, ids).is_complete() {
                found.extend(Body::new(bias, ids).fragments().iter().exactly_one().ok().cloned());
            }
        };
        for named in [self.0.clone()].into_iter().chain(once).chain(twice).unique() {
            offer(&named);
            let known = Usage::of(bias, &named).used;
            for id in bias.condition_ids().filter(|id| bias.condition(*id).free & known != 0) {
                offer(&[&named[..], &[id]].concat());
                let new = bias.condition(id).free & !known;
                for link in links.iter().filter(|link| bias.condition(**link).free & new != 0) {
                    offer(&[&named[..], &[id, *link]].concat());
                }
            }
        }
        found.into_iter().filter(|other| other != self).sorted_unstable().dedup().collect()
    }
}

/// `ids` with a variable in place of one `_` of a condition that is not negated.
fn namings(bias: &Bias, ids: &Conditions) -> Vec<Conditions> {
    let mut found = Vec::new();
    for (index, id) in ids.iter().enumerate() {
        let shape = &bias.condition(*id).shape;
        let open =
            shape.arguments.iter().positions(|slot| *slot == Slot::Anonymous && !shape.negated);
        for (place, variable) in open.cartesian_product(0..bias.variables.len() as u8) {
            let mut named = shape.clone();
            named.arguments[place] = Slot::Variable(variable);
            found.extend(bias.id_of(named).map(|named| {
                let mut ids = ids.clone();
                ids[index] = named;
                ids
            }));
        }
    }
    found
}
