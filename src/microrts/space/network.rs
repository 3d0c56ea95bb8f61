//! A grammar's rules unfolded into one graph, whose paths spell its sentences.
//!
//! Recursion is only ever repetition, so a finite graph is exact. Where loops and branches nest,
//! each is one arrow, and each of its blocks is a part of the graph with a start of its own.

use std::str::FromStr;

use strum::VariantNames;

use super::cfg::{Item, Rules, Token};
use super::{Encoding, Form};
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
    /// A whole loop, with the node where its body starts.
    Loop(usize),
    /// A whole branch, with the nodes where its condition, `then` and `else` start.
    Branch([usize; 3], Token<'a>),
}

/// How a language's loops and branches are unfolded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// Keyword by keyword. They cannot nest in themselves.
    Flat,
    /// Each as one arrow. All its keywords must stand in one alternative.
    Nested,
}

pub struct Network<'a> {
    /// For each node, its arrows and where they lead. Every block ends at [`FINISH`].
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
    encoding: &'r dyn Encoding,
    blocks: Blocks,
    network: Network<'a>,
    open: Vec<Open<'a>>,
    /// The contents of the nested blocks met so far, each with the node where it starts.
    contents: Vec<(&'r [Item<'a>], usize)>,
}

impl<'a> Network<'a> {
    pub fn unfold(
        (source, rules): (&'a Source, &Rules<'a>),
        encoding: &dyn Encoding,
        blocks: Blocks,
    ) -> Result<Self, Diagnostic> {
        let network = Network { arrows: vec![Vec::new(); 2], forms: Vec::new() };
        let (open, contents) = (Vec::new(), Vec::new());
        let mut unfolding = Unfolding { source, rules, encoding, blocks, network, open, contents };
        let (start_rule, _) = rules.first().expect("a grammar has a rule");
        unfolding.rule(start_rule, START, FINISH)?;
        let mut done = 0;
        while let Some(&(items, start)) = unfolding.contents.get(done) {
            let mut at = start;
            for piece in unfolding.pieces(items)? {
                at = unfolding.piece(piece, at)?;
            }
            unfolding.join(at, Label::Nothing, FINISH);
            done += 1;
        }
        Ok(unfolding.network)
    }

    pub fn first_use(&self, wanted: Keyword) -> Option<Token<'a>> {
        self.arrows.iter().flatten().find_map(|(label, _)| match *label {
            Label::Keyword(keyword, token) if keyword == wanted => Some(token),
            _ => None,
        })
    }
}

fn keyword(item: &Item) -> Option<Keyword> {
    if let Item::Word(word) = item { word.parse().ok() } else { None }
}

/// How many blocks are open after each item.
fn depths<'r>(items: &'r [Item]) -> impl Iterator<Item = i32> + 'r {
    items.iter().scan(0, |depth, item| {
        *depth += match keyword(item) {
            Some(Keyword::For | Keyword::If) => 1,
            Some(Keyword::End) => -1,
            _ => 0,
        };
        Some(*depth)
    })
}

/// The items before and after `wanted`, where it stands outside every block.
fn split_at<'r, 'a>(items: &'r [Item<'a>], wanted: Keyword) -> Option<[&'r [Item<'a>]; 2]> {
    let mut placed = items.iter().zip(depths(items));
    let at = placed.position(|(item, depth)| depth == 0 && keyword(item) == Some(wanted))?;
    Some([&items[..at], &items[at + 1..]])
}

impl<'a, 'r> Unfolding<'a, 'r> {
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
            let pieces = self.pieces(items)?;
            for (index, piece) in pieces.iter().enumerate().skip(skipped) {
                let is_last = index + 1 == pieces.len();
                let is_own = matches!(piece, [Item::Word(word)] if *word == name);
                self.open.push(Open {
                    name,
                    entry,
                    exit,
                    at_end: is_last && (is_own || !can_go_on),
                });
                at = self.piece(piece, at)?;
                self.open.pop();
            }
            self.join(at, Label::Nothing, exit);
        }
        Ok(())
    }

    /// Cuts an alternative into single items and whole nested blocks.
    fn pieces(&self, mut items: &'r [Item<'a>]) -> Result<Vec<&'r [Item<'a>]>, Diagnostic> {
        let mut pieces = Vec::new();
        while let Some(first) = items.first() {
            let last = match self.blocks {
                Blocks::Flat => Some(0),
                Blocks::Nested => depths(items).position(|depth| depth <= 0),
            };
            let last = last.ok_or_else(|| {
                let remedy = "close it with `end` in the same alternative";
                self.error(first.first_token(), "this block is still open", remedy)
            })?;
            pieces.push(items.split_off(..=last).expect("the block ends within the items"));
        }
        Ok(pieces)
    }

    /// Unfolds `piece` from the node `from`, and gives the node where it ends.
    fn piece(&mut self, piece: &'r [Item<'a>], from: usize) -> Result<usize, Diagnostic> {
        let to = self.node();
        let [opening, inside @ .., _] = piece else {
            return self.item(&piece[0], from, to).map(|()| to);
        };
        let token = opening.first_token();
        let label = if keyword(opening) == Some(Keyword::For) {
            Label::Loop(self.start_of(inside))
        } else {
            let [condition, rest] = split_at(inside, Keyword::Then).ok_or_else(|| {
                self.error(token, "this `if` has no `then`", "write `if CONDITION then … end`")
            })?;
            let [then, otherwise] = split_at(rest, Keyword::Else).unwrap_or([rest, &[]]);
            Label::Branch([condition, then, otherwise].map(|items| self.start_of(items)), token)
        };
        self.join(from, label, to);
        Ok(to)
    }

    /// The node where a block with these contents starts. It is unfolded later, and only once.
    fn start_of(&mut self, items: &'r [Item<'a>]) -> usize {
        if let Some((_, start)) = self.contents.iter().find(|(known, _)| *known == items) {
            return *start;
        }
        let start = self.node();
        self.contents.push((items, start));
        start
    }

    fn item(&mut self, item: &Item<'a>, from: usize, to: usize) -> Result<(), Diagnostic> {
        match *item {
            Item::Word(name) if self.rules.contains_key(name) => {
                let Some(depth) = self.open.iter().position(|open| open.name == name) else {
                    return self.rule(name, from, to);
                };
                if !self.open[depth..].iter().all(|open| open.at_end) {
                    let remedy = format!(
                        "repeat `{name}` only first or last in its rule or, in the Microlanguage, \
                         inside a loop or branch"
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
                let form = self.form(
                    name,
                    Form::check((self.source, self.rules), self.encoding, name, arguments)?,
                )?;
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
