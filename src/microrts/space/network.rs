//! A grammar's rules unfolded into one graph, whose paths spell its sentences.
//!
//! Loops and ifs do not nest in themselves, so recursion is only ever repetition, and a finite
//! graph is exact.

use std::str::FromStr;

use strum::VariantNames;

use super::cfg::{Item, Rules, Token};
use super::form::Form;
use crate::source::{Diagnostic, Source, closest};

const MAX_NODES: usize = 20_000;
const MAX_DEPTH: usize = 100;

pub const START: usize = 0;
pub const FINISH: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Keyword {
    For,
    If,
    Not,
    Then,
    Else,
    End,
}

#[derive(Debug, Clone, Copy)]
pub enum Label<'a> {
    Nothing,
    Keyword(Keyword, Token<'a>),
    /// An index into [`Network::forms`].
    Call(usize, Token<'a>),
}

pub struct Network<'a> {
    /// For each node, its arrows and where they lead.
    pub arrows: Vec<Vec<(Label<'a>, usize)>>,
    pub forms: Vec<Form>,
}

/// A rule that is being unfolded.
#[derive(Clone, Copy)]
struct Open<'a> {
    name: &'a str,
    entry: usize,
    exit: usize,
    /// Whether, in this rule, nothing can follow the place that is being unfolded.
    at_end: bool,
}

struct Unfolding<'a, 'r> {
    source: &'a Source,
    rules: &'r Rules<'a>,
    network: Network<'a>,
    open: Vec<Open<'a>>,
}

impl<'a> Network<'a> {
    pub fn unfold(source: &'a Source, rules: &Rules<'a>) -> Result<Self, Diagnostic> {
        let network = Network { arrows: vec![Vec::new(); 2], forms: Vec::new() };
        let mut unfolding = Unfolding { source, rules, network, open: Vec::new() };
        let (start_rule, _) = rules.first().expect("a grammar has a rule");
        unfolding.rule(start_rule, START, FINISH)?;
        Ok(unfolding.network)
    }

    pub fn first_use(&self, wanted: Keyword) -> Option<Token<'a>> {
        self.arrows.iter().flatten().find_map(|(label, _)| match *label {
            Label::Keyword(keyword, token) if keyword == wanted => Some(token),
            _ => None,
        })
    }
}

impl<'a> Unfolding<'a, '_> {
    fn node(&mut self) -> usize {
        self.network.arrows.push(Vec::new());
        self.network.arrows.len() - 1
    }

    fn join(&mut self, from: usize, label: Label<'a>, to: usize) {
        self.network.arrows[from].push((label, to));
    }

    fn error(
        &self,
        token: Token,
        problem: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        self.source.error(self.source.span_of(token), problem, remedy)
    }

    fn rule(&mut self, name: Token<'a>, from: usize, to: usize) -> Result<(), Diagnostic> {
        if self.open.len() == MAX_DEPTH || self.network.arrows.len() > MAX_NODES {
            let problem = format!(
                "the grammar unfolds past the limit of {MAX_DEPTH} levels or {MAX_NODES} items"
            );
            return Err(self.error(name, problem, "use fewer rules inside each other"));
        }
        let (entry, exit) = (self.node(), self.node());
        self.join(from, Label::Nothing, entry);
        self.join(exit, Label::Nothing, to);
        let alternatives = &self.rules[name];
        let repeats_first =
            |items: &[Item]| matches!(items.first(), Some(Item::Word(first)) if *first == name);
        let can_go_on = alternatives.iter().any(|items| repeats_first(items));
        for items in alternatives {
            // `A -> A x` goes on from A's own exit.
            let (mut at, skipped) = if repeats_first(items) { (exit, 1) } else { (entry, 0) };
            for (index, item) in items.iter().enumerate().skip(skipped) {
                let is_last = index + 1 == items.len();
                let is_own = matches!(item, Item::Word(word) if *word == name);
                self.open.push(Open {
                    name,
                    entry,
                    exit,
                    at_end: is_last && (is_own || !can_go_on),
                });
                let next = self.node();
                self.item(item, at, next)?;
                self.open.pop();
                at = next;
            }
            self.join(at, Label::Nothing, exit);
        }
        Ok(())
    }

    fn item(&mut self, item: &Item<'a>, from: usize, to: usize) -> Result<(), Diagnostic> {
        match *item {
            Item::Word(name) if self.rules.contains_key(name) => {
                let Some(depth) = self.open.iter().position(|open| open.name == name) else {
                    return self.rule(name, from, to);
                };
                if !self.open[depth..].iter().all(|open| open.at_end) {
                    let remedy = format!(
                        "loops and ifs do not nest in themselves: repeat `{name}` only first or last in its rule"
                    );
                    return Err(self.error(
                        name,
                        format!("`{name}` is used inside itself"),
                        remedy,
                    ));
                }
                let Open { entry, exit, .. } = self.open[depth];
                self.join(from, Label::Nothing, entry);
                self.join(exit, Label::Nothing, to);
            }
            Item::Word(word) | Item::Range(word, _) => {
                let keyword = Keyword::from_str(word).map_err(|_| self.unknown(word))?;
                self.join(from, Label::Keyword(keyword, word), to);
            }
            Item::Call(name, ref arguments) => {
                let form =
                    self.form(name, Form::check(self.source, self.rules, name, arguments)?)?;
                self.join(from, Label::Call(form, name), to);
            }
        }
        Ok(())
    }

    fn form(&mut self, name: Token, form: Form) -> Result<usize, Diagnostic> {
        let forms = &mut self.network.forms;
        if forms
            .iter()
            .any(|other| other.function == form.function && other.takes_u != form.takes_u)
        {
            let problem = format!("`{name}` is given both with and without `u`");
            return Err(self.error(
                name,
                problem,
                "choose one; `u` is left out outside loops anyway",
            ));
        }
        Ok(forms.iter().position(|other| *other == form).unwrap_or_else(|| {
            forms.push(form);
            forms.len() - 1
        }))
    }

    fn unknown(&self, word: Token) -> Diagnostic {
        let known = self.rules.keys().chain(Keyword::VARIANTS).copied();
        let remedy = closest(word, known).map_or_else(
            || format!("define it with `{word} -> …`; values belong in a call's arguments"),
            |meant| format!("did you mean `{meant}`?"),
        );
        self.error(word, format!("`{word}` is neither a rule nor a keyword"), remedy)
    }
}
