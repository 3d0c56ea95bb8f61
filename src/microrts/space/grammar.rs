//! A grammar as facts: a deterministic automaton that reads a script slot by slot.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use indexmap::IndexSet;

use super::cfg::{self, Token};
use super::draft::{Role, Scope};
use super::network::{FINISH, Keyword, Label, Network, START};
use crate::solver::Term;
use crate::source::{Diagnostic, Source};

const MAX_STATES: usize = 500;

const BUILT_IN: [(&str, &str); 2] = [
    ("synpros", include_str!("../../../grammars/synpros.cfg")),
    ("synpros-100", include_str!("../../../grammars/synpros-100.cfg")),
];

/// A checked grammar file.
#[derive(Debug, Clone)]
pub struct Grammar {
    facts: String,
    taking_u: BTreeSet<Term>,
}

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

impl Grammar {
    /// The text of `synpros` or `synpros-100`.
    pub fn built_in(name: &str) -> Option<Source> {
        let (name, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Source::new(format!("grammars/{name}.cfg"), text))
    }

    /// The competition's grammar and function table.
    pub fn synpros() -> Self {
        Self::parse(&Source::new("grammars/synpros.cfg", BUILT_IN[0].1)).expect("it is tested")
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let rules = cfg::parse(source)?;
        let network = Network::unfold(source, &rules)?;
        let whole = |problem: &str, remedy: &str| {
            source.error(source.span_of(rules.keys()[0]), problem, remedy)
        };

        let mut states = IndexSet::from([State::after(source, &network, &[(START, TOP)].into())?]);
        let mut edges = BTreeMap::<_, BTreeSet<usize>>::new();
        let mut from = 0;
        while let Some(state) = states.get_index(from).cloned() {
            for (&(scope, role, form), points) in &state.next {
                let (to, _) = states.insert_full(State::after(source, &network, points)?);
                edges.entry((from, scope, role, to)).or_default().insert(form);
            }
            if states.len() > MAX_STATES {
                let problem =
                    format!("the grammar needs more than the limit of {MAX_STATES} states");
                return Err(whole(&problem, "move its finer distinctions to a constraints file"));
            }
            from += 1;
        }
        if !edges.keys().any(|(.., to)| states[*to].accepting) {
            return Err(whole(
                "the start rule gives no script",
                "let it end, after at least one command",
            ));
        }

        let mut facts = form_facts(&network);
        let groups: IndexSet<_> = edges.values().collect();
        for (group, forms) in groups.iter().enumerate() {
            facts.extend(forms.iter().map(|form| format!("group({group},{form}). ")));
            facts.push('\n');
        }
        for ((from, scope, role, to), forms) in &edges {
            let group = groups.get_index_of(forms).expect("it was collected above");
            let _ = writeln!(facts, "edge({from},{scope},{role},{group},{to}).");
        }
        let accepting = states.iter().enumerate().filter(|(_, state)| state.accepting);
        facts.extend(accepting.map(|(index, _)| format!("accepting({index}).\n")));
        let taking_u =
            network.forms.iter().filter(|form| form.takes_u).map(|form| form.function.term);
        Ok(Self { facts, taking_u: taking_u.collect() })
    }

    /// The facts that `asp/microrts/script.lp` reads.
    pub fn facts(&self) -> &str {
        &self.facts
    }

    pub(super) fn takes_u(&self, function: Term) -> bool {
        self.taking_u.contains(&function)
    }
}

fn form_facts(network: &Network) -> String {
    let mut facts = String::new();
    for (index, form) in network.forms.iter().enumerate() {
        let name = form.function.term;
        let kind = if form.function.is_condition { "condition" } else { "command" };
        let _ = write!(facts, "form({index},{name}). function({name},{kind}).");
        if form.takes_u {
            let _ = write!(facts, " takes_u({name}).");
        }
        for (parameter, values) in form.function.parameters.iter().zip(&form.values) {
            let _ = write!(
                facts,
                "\n  allows({index},{parameter},({})).",
                itertools::join(values, ";")
            );
        }
        facts.push('\n');
    }
    facts
}
