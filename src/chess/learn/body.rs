//! Rule bodies in a form that is the same for all renamings of their variables.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::bias::{Bias, Bits, Condition, ConditionId, Shape, Slot, members};
use crate::chess::rules::{Clause, Literal, Matcher, Term};

pub(super) type Conditions = SmallVec<[ConditionId; 4]>;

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
    let used = members(union(bias, ids, |condition| condition.free)).collect_vec();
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

/// How some conditions use their free variables.
pub(super) struct Usage {
    pub used: Bits,
    /// Those that only one condition has.
    singletons: Bits,
    bound: Bits,
}

impl Usage {
    pub fn of(bias: &Bias, ids: &[ConditionId]) -> Self {
        let conditions = || ids.iter().map(|id| bias.condition(*id));
        let (mut used, mut shared, mut bound) = (0, 0, 0);
        for condition in conditions() {
            shared |= used & condition.free;
            used |= condition.free;
            let ready = conditions().filter(|other| other.needs & !bound == 0);
            bound = ready.fold(bound, |bound, other| bound | other.free);
        }
        Self { used, singletons: used & !shared, bound }
    }

    /// Whether each variable gets a value, and links two conditions.
    pub fn is_complete(&self) -> bool {
        self.singletons == 0 && self.bound == self.used
    }
}

impl Fragment {
    /// The conjunction that is left without the condition at `index`, if the bias has it.
    fn without(&self, bias: &Bias, index: usize) -> Option<Body> {
        let mut rest = self.0.clone();
        rest.remove(index);
        let Usage { used, singletons, bound } = Usage::of(bias, &rest);
        let rest: Option<Conditions> =
            rest.iter().map(|id| bias.anonymise(*id, singletons)).collect();
        rest.filter(|_| bound == used).map(|rest| Body::new(bias, &rest))
    }
}

impl Body {
    /// Splits conditions that share one set of variables into fragments.
    pub fn new(bias: &Bias, ids: &[ConditionId]) -> Self {
        let mut groups: Vec<(Bits, Conditions)> = Vec::new();
        for &id in ids {
            let (mut free, mut group) = (bias.condition(id).free, Conditions::from_slice(&[id]));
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
        let free = |ids: &Conditions| union(bias, ids, |condition| condition.free);
        let each = self.0.iter().map(|fragment| renamings(bias, &fragment.0));
        let apart = move |parts: &Vec<Conditions>| {
            parts.iter().array_combinations().all(|[one, other]| free(one) & free(other) == 0)
        };
        let joined = |parts: Vec<Conditions>| parts.into_iter().flatten().collect();
        each.multi_cartesian_product().filter(apart).map(joined)
    }

    /// The bodies with one condition or one fragment fewer.
    pub fn generalisations(&self, bias: &Bias) -> Vec<Self> {
        let mut found = Vec::new();
        for fragment in &self.0 {
            let others = self.retaining(|other| other != fragment);
            let remains = (0..fragment.0.len()).filter_map(|index| fragment.without(bias, index));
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

    /// Whether it keeps the bias's limits.
    pub fn fits(&self, bias: &Bias) -> bool {
        let shared = self.union(bias, |condition| condition.counted & !condition.free).count_ones();
        let free = self
            .0
            .iter()
            .map(|fragment| union(bias, &fragment.0, |condition| condition.free).count_ones());
        self.size(bias) <= bias.max_literals
            && (2 + shared + free.sum::<u32>()) as usize <= bias.max_variables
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

    pub fn matcher(&self, bias: &Bias) -> Matcher {
        Matcher::compile(&Clause::rule(self.literals(bias)))
            .expect("a bias has checked types and modes")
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
