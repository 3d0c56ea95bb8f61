//! Rule bodies in a form that is the same for all renamings of their variables.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::bias::{Bias, Bits, Condition, ConditionId, Shape, Slot, members};
use crate::chess::rules::{Clause, Literal, Matcher, Term, lookup};

pub(super) type Conditions = SmallVec<ConditionId, 4>;

/// Conditions that free variables tie together. Given a position and a move, a fragment holds or
/// fails whatever the rest of the rule says, so its moves can be worked out once and shared.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Vec<ConditionId>", into = "Vec<ConditionId>")]
pub(super) struct Fragment(pub Conditions);

impl From<Vec<ConditionId>> for Fragment {
    fn from(ids: Vec<ConditionId>) -> Self {
        Self(ids.into())
    }
}

impl From<Fragment> for Vec<ConditionId> {
    fn from(fragment: Fragment) -> Self {
        fragment.0.into_vec()
    }
}

/// A conjunction of fragments, sorted. Each has free variables of its own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Body(Vec<Fragment>);

fn union(bias: &Bias, ids: &[ConditionId], of: impl Fn(&Condition) -> Bits) -> Bits {
    ids.iter().fold(0, |bits, id| bits | of(bias.condition(*id)))
}

/// `ids` under each one-to-one renaming of their free variables, the identity included.
pub(super) fn renamings(bias: &Bias, ids: &[ConditionId]) -> Vec<Conditions> {
    let used = members(free_in(bias, ids)).collect_vec();
    if used.is_empty() {
        return vec![ids.iter().copied().sorted_unstable().collect()];
    }
    let alike = |variable: &u8| {
        let kind = bias.variables[usize::from(*variable)].kind;
        let all = (0..bias.variables.len() as u8).zip(&bias.variables);
        all.filter(move |(_, other)| other.is_free && other.kind == kind).map(|(index, _)| index)
    };
    let one_to_one = |names: &Vec<u8>| (1..names.len()).all(|at| !names[..at].contains(&names[at]));
    let rename = |names: Vec<u8>| {
        let name = |old| {
            Slot::Variable(used.iter().position(|known| *known == old).map_or(old, |at| names[at]))
        };
        let mut renamed: Conditions =
            ids.iter().map(|id| bias.substitute(*id, name)).collect::<Option<_>>()?;
        renamed.sort_unstable();
        Some(renamed)
    };
    used.iter().map(alike).multi_cartesian_product().filter(one_to_one).filter_map(rename).collect()
}

/// The free variables that `ids` have.
pub(super) fn free_in(bias: &Bias, ids: &[ConditionId]) -> Bits {
    union(bias, ids, |condition| condition.free)
}

/// `ids` without the one at `index`, and with `_` for each variable that then occurs once, if the
/// bias has those conditions.
pub(super) fn without(bias: &Bias, ids: &[ConditionId], index: usize) -> Option<Conditions> {
    let rest = [&ids[..index], &ids[index + 1..]].concat();
    let pairs = rest.iter().map(|id| bias.condition(*id).free).array_combinations();
    let shared = pairs.fold(0, |shared, [one, other]| shared | one & other);
    rest.iter().map(|id| bias.anonymise(*id, bias.condition(*id).free & !shared)).collect()
}

impl Body {
    /// Splits conditions that share one set of variables into fragments.
    pub fn new(bias: &Bias, ids: &[ConditionId]) -> Self {
        let mut groups: Vec<(Bits, Conditions)> = Vec::new();
        for &id in ids {
            let (mut free, mut group) = (bias.condition(id).free, Conditions::from([id]));
            for (tied, others) in
                groups.extract_if(.., |(other, _)| *other & bias.condition(id).free != 0)
            {
                free |= tied;
                group.extend(others);
            }
            groups.push((free, group));
        }
        let least =
            |(_, group): (_, Conditions)| renamings(bias, &group).into_iter().min().map(Fragment);
        groups.into_iter().filter_map(least).collect()
    }

    pub fn fragments(&self) -> &[Fragment] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn with(&self, fragment: &Fragment) -> Self {
        self.0.iter().chain([fragment]).cloned().collect()
    }

    pub fn retaining(&self, mut keep: impl FnMut(&Fragment) -> bool) -> Self {
        Self(self.0.iter().filter(|fragment| keep(fragment)).cloned().collect())
    }

    /// Its conditions under each naming that gives every fragment free variables of its own.
    pub fn namings(&self, bias: &Bias) -> impl Iterator<Item = Conditions> {
        let free = |ids: &Conditions| free_in(bias, ids);
        let each = self.0.iter().map(|fragment| renamings(bias, &fragment.0));
        let apart = move |parts: &Vec<Conditions>| {
            parts.iter().array_combinations().all(|[one, other]| free(one) & free(other) == 0)
        };
        let joined = |parts: Vec<Conditions>| parts.into_iter().flatten().collect();
        each.multi_cartesian_product().filter(apart).map(joined)
    }

    /// The bodies with one condition or one fragment fewer. Only clingo can say which are valid.
    pub fn generalisations(&self, bias: &Bias) -> Vec<Self> {
        let mut found = Vec::new();
        for fragment in &self.0 {
            let others = self.retaining(|other| other != fragment);
            let remains = (0..fragment.0.len())
                .filter_map(|index| Some(Self::new(bias, &without(bias, &fragment.0, index)?)));
            found.extend(
                remains.map(|rest| others.0.iter().cloned().chain(rest.0).collect::<Self>()),
            );
            found.push(others);
        }
        found.into_iter().filter(|body| !body.is_empty()).unique().collect()
    }

    fn union(&self, bias: &Bias, of: impl Fn(&Condition) -> Bits + Copy) -> Bits {
        self.0.iter().fold(0, |bits, fragment| bits | union(bias, &fragment.0, of))
    }

    /// Its literals, with those of the context.
    pub fn size(&self, bias: &Bias) -> usize {
        let conditions: usize = self.0.iter().map(|fragment| fragment.0.len()).sum();
        conditions + self.union(bias, |condition| condition.context).count_ones() as usize
    }

    /// The context first, and then each condition after those that bind its inputs.
    pub fn literals(&self, bias: &Bias) -> Vec<Literal> {
        let mut names = Names { next: bias.variables.len() as u8, free: Vec::new() };
        let context = members(self.union(bias, |condition| condition.context));
        let mut literals = context
            .map(|index| names.literal(bias, &bias.context[usize::from(index)]))
            .collect_vec();
        for fragment in
            self.0.iter().sorted_by_key(|fragment| bias.condition(fragment.0[0]).shape.negated)
        {
            let mut waiting = fragment.0.iter().map(|id| bias.condition(*id)).collect_vec();
            let mut bound = 0;
            while !waiting.is_empty() {
                let ready = waiting.iter().position(|condition| condition.needs & !bound == 0);
                let condition = waiting.remove(ready.unwrap_or(0));
                bound |= condition.free;
                literals.push(names.literal(bias, &condition.shape));
            }
            names.free.clear();
        }
        literals
    }

    /// Whether a user's background predicates make it more than can be compiled.
    pub fn is_too_large(&self, bias: &Bias) -> bool {
        bias.has_background() && Matcher::compile(&Clause::rule(self.literals(bias))).is_err()
    }

    /// One that is too large suggests nothing.
    pub fn matcher(&self, bias: &Bias) -> Matcher {
        Matcher::compile(&Clause::rule(self.literals(bias))).unwrap_or_else(|_| {
            let legal = lookup("legal_move", 2).expect("it is in the vocabulary");
            let never = Literal::new(&legal, vec![Term::POSITION, Term::MOVE], true);
            Matcher::compile(&Clause::rule(vec![never])).expect("it is small")
        })
    }
}

impl FromIterator<Fragment> for Body {
    fn from_iter<I: IntoIterator<Item = Fragment>>(fragments: I) -> Self {
        let mut fragments = Vec::from_iter(fragments);
        fragments.sort_unstable();
        fragments.dedup();
        Self(fragments)
    }
}

/// Gives each `_`, and each fragment's free variables, numbers that nothing else in the clause has.
struct Names {
    next: u8,
    free: Vec<(u8, Term)>,
}

impl Names {
    fn fresh(&mut self) -> Term {
        self.next += 1;
        Term::Variable(self.next - 1)
    }

    fn literal(&mut self, bias: &Bias, shape: &Shape) -> Literal {
        let term = |slot: &Slot| match *slot {
            Slot::Constant(constant) => Term::Constant(constant),
            Slot::Anonymous => self.fresh(),
            Slot::Variable(index) if !bias.variables[usize::from(index)].is_free => {
                Term::Variable(index)
            }
            Slot::Variable(index) => {
                let known =
                    self.free.iter().find(|(free, _)| *free == index).map(|(_, term)| *term);
                let term = known.unwrap_or_else(|| self.fresh());
                self.free.push((index, term));
                term
            }
        };
        Literal::new(&shape.predicate, shape.arguments.iter().map(term).collect(), shape.negated)
    }
}
