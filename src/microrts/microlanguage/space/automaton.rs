//! A grammar as facts: an automaton that reads a block statement by statement, and names for each
//! loop and branch the states in which its own blocks start.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::microrts::space::Form;
use crate::microrts::space::cfg::{Rules, Token};
use crate::microrts::space::grammar::{check_states, group_facts, no_script};
use crate::microrts::space::network::{FINISH, Label, Network, START};
use crate::source::{Diagnostic, Source};

/// What is read in one step. Blocks are given by the nodes, and later the states, where they start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Step {
    Command,
    Loop(usize),
    Branch([usize; 2]),
}

/// All that can come next. Two points with the same future are one state.
#[derive(Default, PartialEq, Eq, Hash, Clone)]
struct State {
    accepting: bool,
    /// For each step and the form of its call, the nodes just after it.
    next: BTreeMap<(Step, Option<usize>), BTreeSet<usize>>,
}

struct Reader<'a> {
    source: &'a Source,
    network: &'a Network<'a>,
}

impl<'a> Reader<'a> {
    fn misplaced(&self, token: Token) -> Diagnostic {
        let remedy = "a loop is `for … end`, and a branch `if CONDITION then … [else …] end`";
        self.source.error(
            self.source.span_of(token),
            format!("`{token}` cannot stand here"),
            remedy,
        )
    }

    /// Whether a block can end at one of `nodes`, and the arrows that read something from there.
    fn ahead(&self, nodes: &BTreeSet<usize>) -> (bool, Vec<(Label<'a>, usize)>) {
        let (mut visited, mut arrows) = (nodes.clone(), Vec::new());
        let mut pending: Vec<_> = nodes.iter().copied().collect();
        while let Some(node) = pending.pop() {
            for &(label, target) in &self.network.arrows[node] {
                match label {
                    Label::Nothing => pending.extend(visited.insert(target).then_some(target)),
                    _ => arrows.push((label, target)),
                }
            }
        }
        (visited.contains(&FINISH), arrows)
    }

    fn is_condition(&self, form: usize) -> bool {
        self.network.forms[form].function.is_condition
    }

    /// The forms that can be the condition which starts at `node`, in the branch at `token`.
    fn conditions(&self, node: usize, token: Token) -> Result<Vec<usize>, Diagnostic> {
        let (is_empty, arrows) = self.ahead(&[node].into());
        let forms = arrows.into_iter().map(|(label, target)| match label {
            Label::Call(form, _)
                if self.is_condition(form) && self.ahead(&[target].into()).1.is_empty() =>
            {
                Ok(form)
            }
            Label::Call(_, token) | Label::Keyword(_, token) => Err(self.misplaced(token)),
            _ => Err(self.misplaced(token)),
        });
        if is_empty { Err(self.misplaced(token)) } else { forms.collect() }
    }

    fn state(&self, nodes: &BTreeSet<usize>) -> Result<State, Diagnostic> {
        let (accepting, arrows) = self.ahead(nodes);
        let mut state = State { accepting, ..State::default() };
        for (label, target) in arrows {
            let mut add = |step, form| state.next.entry((step, form)).or_default().insert(target);
            match label {
                Label::Nothing => {}
                Label::Call(form, _) if !self.is_condition(form) => {
                    _ = add(Step::Command, Some(form))
                }
                Label::Call(_, token) | Label::Keyword(_, token) => {
                    return Err(self.misplaced(token));
                }
                Label::Loop(body) => _ = add(Step::Loop(body), None),
                Label::Branch([condition, then, otherwise], token) => {
                    for form in self.conditions(condition, token)? {
                        add(Step::Branch([then, otherwise]), Some(form));
                    }
                }
            }
        }
        Ok(state)
    }
}

/// For each state, step and next state, the forms that the step's call may have.
type Edges = BTreeMap<(usize, Step, usize), BTreeSet<usize>>;

/// Whether every statement may stand anywhere, so that the solver need not follow the automaton.
fn allows_everything(states: &IndexSet<State>, edges: &Edges, forms: &[Form]) -> bool {
    let goes_on = |state: &usize| !states[*state].next.is_empty();
    let takes_all = |state: usize| {
        let mut allowed = BTreeSet::new();
        for ((_, step, to), forms) in edges.iter().filter(|((from, ..), _)| *from == state) {
            match step {
                _ if !goes_on(to) => {}
                Step::Loop(body) => allowed.extend(goes_on(body).then_some(None)),
                Step::Branch(blocks) if !blocks.iter().all(goes_on) => {}
                _ => allowed.extend(forms.iter().copied().map(Some)),
            }
        }
        states[state].accepting && allowed.len() == forms.len() + 1
    };
    forms.iter().map(|form| form.function.name).all_unique()
        && (0..states.len()).filter(goes_on).all(takes_all)
}

/// The facts `group/2`, `edge/3` and `accepting/1`, or else `unrestricted`.
pub fn facts(source: &Source, rules: &Rules, network: &Network) -> Result<String, Diagnostic> {
    let reader = Reader { source, network };
    let mut states = IndexSet::from([reader.state(&[START].into())?]);
    let mut edges = Edges::new();
    let mut from = 0;
    while let Some(state) = states.get_index(from).cloned() {
        let mut number = |nodes: &_| reader.state(nodes).map(|it| states.insert_full(it).0);
        for (&(step, form), targets) in &state.next {
            let mut start = |node: usize| number(&[node].into());
            let step = match step {
                Step::Command => step,
                Step::Loop(body) => Step::Loop(start(body)?),
                Step::Branch([then, otherwise]) => Step::Branch([start(then)?, start(otherwise)?]),
            };
            edges.entry((from, step, number(targets)?)).or_default().extend(form);
        }
        check_states(source, rules, states.len())?;
        from += 1;
    }
    if !edges.keys().any(|(_, step, _)| *step == Step::Command)
        || !edges.keys().any(|(.., to)| states[*to].accepting)
    {
        return Err(no_script(source, rules));
    }

    if allows_everything(&states, &edges, &network.forms) {
        return Ok("unrestricted.\n".to_owned());
    }

    let groups: IndexSet<_> = edges.values().collect();
    let mut facts = group_facts(&groups);
    for ((from, step, to), forms) in &edges {
        let group = groups.get_index_of(forms).expect("it was collected above");
        let step = match step {
            Step::Command => format!("command({group})"),
            Step::Loop(body) => format!("for({body})"),
            Step::Branch([then, otherwise]) => format!("if({group},{then},{otherwise})"),
        };
        let _ = writeln!(facts, "edge({from},{step},{to}).");
    }
    let accepting = states.iter().enumerate().filter(|(_, state)| state.accepting);
    facts.extend(accepting.map(|(index, _)| format!("accepting({index}).\n")));
    Ok(facts)
}
