//! A grammar as facts: a deterministic automaton that reads a script slot by slot.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use indexmap::IndexSet;

use super::slots::{Role, Scope};
use crate::microrts::space::cfg::{Rules, Token};
use crate::microrts::space::grammar::{check_states, group_facts, no_script};
use crate::microrts::space::network::{FINISH, Keyword, Label, Network, START};
use crate::source::{Diagnostic, Source};

/// Where a sentence has got to in the script language's own structure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    /// The scope that the next call would have.
    scope: Scope,
    branch: Branch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Branch {
    Outside,
    AwaitsCondition { negated: bool },
    AwaitsThen,
    EmptyThen,
    Then,
    Else,
}

const TOP: Place = Place { scope: Scope::Top, branch: Branch::Outside };

/// A keyword or call stands where the script language has none.
struct Misplaced;

impl Place {
    /// `None` where the keyword closes an empty loop or `then`: such scripts are left out.
    fn after_keyword(self, keyword: Keyword) -> Result<Option<Self>, Misplaced> {
        let branch = match (keyword, self.branch, self.scope) {
            (Keyword::For, Branch::Outside, Scope::Top) => {
                return Ok(Some(Self { scope: Scope::Opens, ..self }));
            }
            (Keyword::End, Branch::Outside, Scope::Inside) => return Ok(Some(TOP)),
            (Keyword::End, Branch::Outside, Scope::Opens)
            | (Keyword::End | Keyword::Else, Branch::EmptyThen, _) => return Ok(None),
            (Keyword::If, Branch::Outside, _) => Branch::AwaitsCondition { negated: false },
            (Keyword::Not, Branch::AwaitsCondition { negated }, _) => {
                Branch::AwaitsCondition { negated: !negated }
            }
            (Keyword::Then, Branch::AwaitsThen, _) => Branch::EmptyThen,
            (Keyword::Else, Branch::Then, _) => Branch::Else,
            (Keyword::End, Branch::Then | Branch::Else, _) => Branch::Outside,
            _ => return Err(Misplaced),
        };
        Ok(Some(Self { branch, ..self }))
    }

    fn after_call(self, is_condition: bool) -> Result<(Role, Self), Misplaced> {
        let (role, branch) = match (self.branch, is_condition) {
            (Branch::AwaitsCondition { negated: false }, true) => (Role::If, Branch::AwaitsThen),
            (Branch::AwaitsCondition { negated: true }, true) => (Role::Unless, Branch::AwaitsThen),
            (Branch::Outside, false) => (Role::Plain, Branch::Outside),
            (Branch::EmptyThen | Branch::Then, false) => (Role::Then, Branch::Then),
            (Branch::Else, false) => (Role::Else, Branch::Else),
            _ => return Err(Misplaced),
        };
        let scope = if self.scope == Scope::Top { Scope::Top } else { Scope::Inside };
        Ok((role, Self { scope, branch }))
    }
}

/// All that can come next. Two points with the same future are one state.
#[derive(Default, PartialEq, Eq, Hash, Clone)]
struct State {
    accepting: bool,
    /// For each scope, role and form of the next call, the points just after it.
    next: BTreeMap<(Scope, Role, usize), BTreeSet<(usize, Place)>>,
}

impl State {
    fn after(
        source: &Source,
        network: &Network,
        points: &BTreeSet<(usize, Place)>,
    ) -> Result<Self, Diagnostic> {
        let misplaced = |token: Token| {
            let remedy = "a loop is `for … end`, a branch `if [not] CONDITION then COMMANDS \
                          [else COMMANDS] end`; neither nests in itself, nor a loop in a branch";
            source.error(source.span_of(token), format!("`{token}` cannot stand here"), remedy)
        };
        let (mut state, mut visited) = (Self::default(), points.clone());
        let mut pending: Vec<_> = points.iter().copied().collect();
        while let Some((node, place)) = pending.pop() {
            if node == FINISH && place != TOP {
                let keyword =
                    if place.branch == Branch::Outside { Keyword::For } else { Keyword::If };
                let span = network.first_use(keyword).map_or(0..0, |token| source.span_of(token));
                return Err(source.error(
                    span,
                    "a script can end with this still open",
                    "close it with `end`",
                ));
            }
            state.accepting |= node == FINISH;
            for &(label, target) in &network.arrows[node] {
                let reached = match label {
                    Label::Nothing => Some(place),
                    Label::Loop(_) | Label::Branch(..) => unreachable!("the blocks are flat"),
                    Label::Keyword(keyword, token) => {
                        place.after_keyword(keyword).map_err(|_| misplaced(token))?
                    }
                    Label::Call(form, token) => {
                        let is_condition = network.forms[form].function.is_condition;
                        let (role, after) =
                            place.after_call(is_condition).map_err(|_| misplaced(token))?;
                        state
                            .next
                            .entry((place.scope, role, form))
                            .or_default()
                            .insert((target, after));
                        None
                    }
                };
                pending.extend(
                    reached.map(|place| (target, place)).filter(|point| visited.insert(*point)),
                );
            }
        }
        Ok(state)
    }
}

/// The facts `group/2`, `edge/5` and `accepting/1`.
pub fn facts(source: &Source, rules: &Rules, network: &Network) -> Result<String, Diagnostic> {
    let mut states = IndexSet::from([State::after(source, network, &[(START, TOP)].into())?]);
    let mut edges = BTreeMap::<_, BTreeSet<usize>>::new();
    let mut from = 0;
    while let Some(state) = states.get_index(from).cloned() {
        for (&(scope, role, form), points) in &state.next {
            let (to, _) = states.insert_full(State::after(source, network, points)?);
            edges.entry((from, scope, role, to)).or_default().insert(form);
        }
        check_states(source, rules, states.len())?;
        from += 1;
    }
    if !edges.keys().any(|(.., to)| states[*to].accepting) {
        return Err(no_script(source, rules));
    }

    let groups: IndexSet<_> = edges.values().collect();
    let mut facts = group_facts(&groups);
    for ((from, scope, role, to), forms) in &edges {
        let group = groups.get_index_of(forms).expect("it was collected above");
        let _ = writeln!(facts, "edge({from},{scope},{role},{group},{to}).");
    }
    let accepting = states.iter().enumerate().filter(|(_, state)| state.accepting);
    facts.extend(accepting.map(|(index, _)| format!("accepting({index}).\n")));
    Ok(facts)
}
