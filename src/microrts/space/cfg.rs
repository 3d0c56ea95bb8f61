//! The notation of grammar files.

use std::ops::Range;

use indexmap::IndexMap;

use super::{Encoding, Function};
use crate::source::{Diagnostic, Source};

const ARROWS: [&str; 3] = ["->", "→", "::="];
const PUNCTUATION: [&str; 5] = ["..", "|", "(", ")", ","];

/// A word or a sign, as a slice of the grammar's source.
pub type Token<'a> = &'a str;

/// The rules by name, the start rule first. Rules that share a name are joined.
pub type Rules<'a> = IndexMap<&'a str, Vec<Vec<Item<'a>>>>;

#[derive(Debug, PartialEq, Eq)]
pub enum Item<'a> {
    /// A keyword, a rule's name or a value.
    Word(Token<'a>),
    Range(Token<'a>, Token<'a>),
    /// A function, and for each argument its alternatives.
    Call(Token<'a>, Vec<Vec<Item<'a>>>),
}

impl<'a> Item<'a> {
    pub fn first_token(&self) -> Token<'a> {
        let (Self::Word(token) | Self::Range(token, _) | Self::Call(token, _)) = self;
        token
    }
}

pub fn parse(source: &Source) -> Result<Rules<'_>, Diagnostic> {
    let tokens = tokenise(source);
    let mut parser = Parser { source, rest: &tokens };
    let mut rules = Rules::new();
    loop {
        let name = parser.word("a rule's name")?;
        if !ARROWS.iter().any(|arrow| parser.eat(arrow)) {
            return Err(parser.expected("`->`"));
        }
        let alternatives = rules.entry(name).or_default();
        alternatives.push(parser.sequence()?);
        while parser.eat("|") {
            alternatives.push(parser.sequence()?);
        }
        if parser.rest.is_empty() {
            return Ok(rules);
        }
    }
}

/// How many of the grammar's calls name a function of `encoding`.
pub fn known_calls(rules: &Rules, encoding: &dyn Encoding) -> usize {
    let is_known = |name| Function::among(encoding.functions(), name).is_some();
    let items = rules.values().flatten().flatten();
    items.filter(|item| matches!(item, Item::Call(name, _) if is_known(name))).count()
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn tokenise(source: &Source) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for line in source.text().lines() {
        let mut rest = line.split('#').next().unwrap_or_default().trim();
        while !rest.is_empty() {
            let sign = ARROWS.iter().chain(&PUNCTUATION).find(|sign| rest.starts_with(**sign));
            let word = rest.len() - rest.trim_start_matches(is_word_character).len();
            let length = sign.map_or(rest.ceil_char_boundary(word.max(1)), |sign| sign.len());
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

struct Parser<'a, 't> {
    source: &'a Source,
    rest: &'t [Token<'a>],
}

impl<'a> Parser<'a, '_> {
    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest.first() == Some(&sign);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let end = self.source.text().trim_end().len();
        let span: Range<usize> =
            self.rest.first().map_or(end..end, |token| self.source.span_of(token));
        let remedy = "a rule reads `Name -> item item | attack(Type, closest | weakest, u)`; \
                      a comment starts with `#`";
        self.source.error(span, format!("expected {what}"), remedy)
    }

    fn word(&mut self, what: &str) -> Result<Token<'a>, Diagnostic> {
        let word = self.rest.first().filter(|token| token.starts_with(is_word_character));
        let word = word.ok_or_else(|| self.expected(what))?;
        self.rest = &self.rest[1..];
        Ok(word)
    }

    fn at_end_of_alternative(&self) -> bool {
        match self.rest {
            [] | ["|", ..] => true,
            [_, second, ..] => ARROWS.contains(second),
            [_] => false,
        }
    }

    fn sequence(&mut self) -> Result<Vec<Item<'a>>, Diagnostic> {
        if self.at_end_of_alternative() {
            return Err(self.expected("an item, or `ε` for nothing, before this"));
        }
        let mut items = Vec::new();
        while !self.at_end_of_alternative() {
            match self.value()? {
                Item::Word("ε" | "e") => {}
                Item::Word(function) if self.eat("(") => {
                    items.push(Item::Call(function, self.arguments()?));
                }
                item => items.push(item),
            }
        }
        Ok(items)
    }

    fn value(&mut self) -> Result<Item<'a>, Diagnostic> {
        let word = self.word("a name or a number")?;
        Ok(if self.eat("..") {
            Item::Range(word, self.word("a number")?)
        } else {
            Item::Word(word)
        })
    }

    fn arguments(&mut self) -> Result<Vec<Vec<Item<'a>>>, Diagnostic> {
        let mut arguments = Vec::new();
        if self.eat(")") {
            return Ok(arguments);
        }
        loop {
            let mut alternatives = vec![self.value()?];
            while self.eat("|") {
                alternatives.push(self.value()?);
            }
            arguments.push(alternatives);
            if self.eat(")") {
                return Ok(arguments);
            }
            if !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
        }
    }
}
