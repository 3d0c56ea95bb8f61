//! The relations between pieces that a lesson may use.

use itertools::Itertools;

use super::Method;
use crate::chess::rules::{Predicate, Query, RuleSet, Type, lookup};

/// The most pieces that one relation ties together.
pub(super) const MAX_ARITY: usize = 3;

/// What an argument of a relation's predicate says about the n-th of its pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Any,
    Side(usize),
    Kind(usize),
    Square(usize),
}

/// A predicate, seen as a relation between the pieces on some of its squares.
pub(super) struct Relation {
    pub predicate: Predicate,
    pub query: Query,
    /// The arguments after the position.
    pub slots: Vec<Slot>,
    /// Its name in `position.lp`. The solver knows nothing of a learned concept.
    pub encoded: Option<&'static str>,
    /// The chance that a concept needs it: as it is, negated, after the move, negated after it.
    /// With a chance of 0 that form is not used.
    pub priors: [f64; 4],
}

type Row = (&'static str, &'static str, &'static [Slot], [f64; 4]);

/// The paper's two come first.
#[rustfmt::skip]
const BUILT_IN: &[Row] = {
    use Slot::{Any, Kind, Side, Square};
    &[
        ("legal_move", "takes", &[Side(0), Kind(0), Square(0), Square(1)], [0.4, 0.0, 0.0, 0.0]),
        ("in_check", "in_check", &[Side(0), Square(0), Kind(1), Square(1)], [0.5, 0.0, 0.0, 0.0]),
        ("can_capture", "attacks", &[Square(0), Square(1)], [0.25, 0.01, 0.4, 0.0]),
        ("lined_up", "lined_up", &[Square(0), Square(1), Square(2)], [0.3, 0.0, 0.4, 0.0]),
        ("defends", "defends", &[Square(0), Square(1)], [0.08, 0.0, 0.03, 0.0]),
        ("worth_more", "worth_more", &[Square(0), Square(1)], [0.02, 0.0, 0.0, 0.0]),
        ("attacked", "attacked", &[Square(0)], [0.02, 0.02, 0.0, 0.02]),
        ("defended", "defended", &[Square(0)], [0.015, 0.04, 0.0, 0.02]),
        ("defends", "guarded", &[Any, Square(0)], [0.0, 0.02, 0.0, 0.0]),
    ]
};

/// A learned concept is likelier than its parts, so it takes their place in a definition.
const LEARNED_PRIORS: [f64; 4] = [0.55, 0.01, 0.0, 0.0];

impl Relation {
    pub fn arity(&self) -> usize {
        self.slots.iter().filter(|slot| matches!(slot, Slot::Square(_))).count()
    }

    fn built_in(&(name, encoded, slots, priors): &Row) -> Self {
        let predicate = lookup(name, slots.len() + 1).expect("it is in the vocabulary");
        let query = Query::compile(&predicate).expect("it needs only a position");
        Self { predicate, query, slots: slots.to_vec(), encoded: Some(encoded), priors }
    }

    fn learned(predicate: &Predicate) -> Option<Self> {
        let mut squares = 0..;
        let slot = |kind: Type| match kind {
            Type::Square => squares.next().map(Slot::Square),
            Type::Position | Type::Squares => None,
            _ => Some(Slot::Any),
        };
        let slots = predicate
            .arguments()
            .iter()
            .skip(1)
            .map(|it| it.kind)
            .map(slot)
            .collect::<Option<_>>()?;
        let query = Query::compile(predicate).ok()?;
        let relation = Self {
            predicate: predicate.clone(),
            query,
            slots,
            encoded: None,
            priors: LEARNED_PRIORS,
        };
        (predicate.takes_position() && (1..=MAX_ARITY).contains(&relation.arity()))
            .then_some(relation)
    }
}

/// The relations of `method`, and those of the `given` concepts that tie one to three squares.
pub(super) fn relations(method: Method, given: &RuleSet) -> Vec<Relation> {
    let built_in = if method == Method::Perturb { &BUILT_IN[..2] } else { BUILT_IN };
    let mut learned = given.predicates().iter().filter_map(Relation::learned).collect_vec();
    if method == Method::Perturb {
        learned.iter_mut().for_each(|relation| relation.priors[1] = 0.0);
    }
    built_in.iter().map(Relation::built_in).chain(learned).collect()
}
