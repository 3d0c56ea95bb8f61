//! The edits of a rule, as sketches for clingo to complete.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::chess::learn::bias::{Bias, Bits, ConditionId, Slot, members};
use crate::chess::learn::body::{Conditions, free_in, without};
use crate::chess::learn::space::completing;
use crate::search::Sketch;
use crate::seed::Random;
use crate::solver::Term;

#[derive(Clone, Copy)]
enum Edit {
    /// One more condition.
    Add,
    /// One more condition, on a variable that the rule has.
    Qualify,
    /// One condition for another.
    Swap,
    /// A variable for a `_`, and a condition on it.
    Name,
    /// Two more conditions, which share a new variable.
    Relate,
}

/// Which edits are commonest.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    Conditions,
    Relations,
}

pub(super) fn edit(
    bias: &Bias,
    parent: &[ConditionId],
    focus: Focus,
    random: &mut Random,
) -> Sketch {
    use Edit::{Add, Name, Qualify, Relate, Swap};
    let lacks_relation = matches!(focus, Focus::Relations) && free_in(bias, parent) == 0;
    let odds: &[_] = match focus {
        Focus::Conditions => &[(Add, 10), (Swap, 2), (Name, 4), (Relate, 1)],
        // A relation comes first, since single conditions that roughly stand for it would shut it out.
        Focus::Relations if lacks_relation => &[(Name, 1), (Relate, 1)],
        Focus::Relations => &[(Add, 4), (Qualify, 4), (Swap, 2), (Name, 3), (Relate, 3)],
    };
    let sketch = match odds.choose_weighted(random, |it| it.1).expect("the odds are positive").0 {
        Add => None,
        Qualify => {
            let mut sketch = adding(bias, parent, 1, 0);
            let closed = bias.condition_ids().filter(|id| bias.condition(*id).free == 0);
            let others = closed.filter(|id| !parent.contains(id));
            sketch.forbid.extend(others.map(|id| Term::number(id.into())));
            Some(sketch)
        }
        Swap => (0..parent.len()).choose(random).and_then(|index| {
            let kept = without(bias, parent, index)?;
            Some(adding(bias, &kept, 1, 0))
        }),
        Name => named(bias, parent, random).map(|once| {
            let twice = named(bias, &once, random).filter(|_| random.random_bool(0.4));
            let kept = twice.unwrap_or(once);
            adding(bias, &kept, 1, free_in(bias, &kept) & !free_in(bias, parent))
        }),
        Relate => unused(bias, parent).choose(random).map(|new| adding(bias, parent, 2, 1 << new)),
    };
    let relating = || Some(adding(bias, parent, 2, 1 << unused(bias, parent).next()?));
    let sketch = sketch.or_else(|| relating().filter(|_| lacks_relation));
    sketch.unwrap_or_else(|| adding(bias, parent, 1, 0))
}

/// The rules that add `open` conditions to `kept`, each with the variables `new` and no other new one.
fn adding(bias: &Bias, kept: &[ConditionId], open: usize, new: Bits) -> Sketch {
    let old = free_in(bias, kept) & !new;
    let is_beside_the_point =
        |id: &ConditionId| bias.condition(*id).free & !old != new && !kept.contains(id);
    let forbid = bias.condition_ids().filter(is_beside_the_point).map(|id| Term::number(id.into()));
    Sketch { forbid: forbid.collect(), ..completing(kept, open) }
}

/// The first free variable of each type that `ids` do not have.
fn unused(bias: &Bias, ids: &[ConditionId]) -> impl Iterator<Item = u8> {
    let others =
        members(!free_in(bias, ids)).take_while(|at| usize::from(*at) < bias.variables.len());
    let variable = |at: &u8| &bias.variables[usize::from(*at)];
    others.filter(move |at| variable(at).is_free).unique_by(move |at| variable(at).kind)
}

/// `ids` with a new variable for a random `_` of a condition that is not negated.
fn named(bias: &Bias, ids: &[ConditionId], random: &mut Random) -> Option<Conditions> {
    let mut found = Vec::new();
    for (index, id) in ids.iter().enumerate() {
        let shape = &bias.condition(*id).shape;
        let open = shape.arguments.iter().positions(|it| *it == Slot::Anonymous && !shape.negated);
        for (place, variable) in open.cartesian_product(unused(bias, ids).collect_vec()) {
            let mut named = shape.clone();
            named.arguments[place] = Slot::Variable(variable);
            found.extend(bias.id_of(named).map(|named| (index, named)));
        }
    }
    let (&(index, named), mut ids) = (found.choose(random)?, Conditions::from(ids));
    ids[index] = named;
    Some(ids)
}
