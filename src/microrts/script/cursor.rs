//! A position in a script's text, and the tokens that can be read from it.

use std::ops::Range;

use crate::source::{Diagnostic, Source, closest};

const TAB_WIDTH: usize = 4;

/// Always rests on a token or at the end: spaces and comments are skipped after each token.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    source: &'a Source,
    at: usize,
    /// Where the previous token ended.
    previous_end: usize,
    line_start: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut cursor = Self { source, at: 0, previous_end: 0, line_start: 0 };
        cursor.advance(0);
        cursor
    }

    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        self.previous_end = self.at;
        while let Some(next) = self.rest().chars().next() {
            let rest = self.rest();
            if next == '#' || rest.starts_with("//") {
                self.at += rest.find('\n').unwrap_or(rest.len());
            } else if next.is_whitespace() {
                self.at += next.len_utf8();
                if next == '\n' {
                    self.line_start = self.at;
                }
            } else {
                break;
            }
        }
    }

    pub fn at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// The next token: a run of letters and digits, or any other single character.
    pub fn peek(&self) -> &'a str {
        let rest = self.rest();
        match rest.find(|next: char| !next.is_alphanumeric() && next != '_') {
            Some(0) => &rest[..rest.ceil_char_boundary(1)],
            Some(end) => &rest[..end],
            None => rest,
        }
    }

    pub fn sees(&self, token: &str) -> bool {
        let starts = |head: &str| head.eq_ignore_ascii_case(token);
        self.rest().get(..token.len()).is_some_and(starts) && self.peek().len() == token.len()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.sees(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    /// Takes all of `tokens`, or nothing.
    pub fn eat_all(&mut self, tokens: &[&str]) -> bool {
        let mut ahead = *self;
        let found = tokens.iter().all(|token| ahead.eat(token));
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes the next token if `read` makes something of it.
    pub fn eat_with<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let token = self.peek();
        read(token).inspect(|_| self.advance(token.len()))
    }

    pub fn expect(&mut self, token: &str, remedy: &str) -> Result<(), Diagnostic> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"), remedy)) }
    }

    /// Whether the next token is the first of its line.
    pub fn starts_line(&self) -> bool {
        self.previous_end <= self.line_start
    }

    /// The indentation of the next token's line.
    pub fn indent(&self) -> usize {
        let line = self.source.text()[self.line_start..self.at].chars();
        line.take_while(|next| next.is_whitespace()).fold(0, |width, space| match space {
            '\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => width + 1,
        })
    }

    fn span(&self) -> Range<usize> {
        let start = if self.at_end() { self.previous_end } else { self.at };
        start..start + self.peek().len()
    }

    /// An error at the next token.
    pub fn error(&self, problem: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.source.error(self.span(), problem, remedy)
    }

    pub fn expected(&self, what: &str, remedy: impl Into<String>) -> Diagnostic {
        let found = match self.peek() {
            "" => "the end of the script".to_owned(),
            token => format!("`{token:.40}`"),
        };
        self.error(format!("expected {what}, found {found}"), remedy)
    }

    /// An error for a token that is none of `names`.
    pub fn expected_one_of(&self, what: &str, names: &[&str]) -> Diagnostic {
        let token = self.peek();
        let meant = closest(&token[..token.floor_char_boundary(64)], names.iter().copied());
        let remedy = match meant {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("write one of {}", names.join(", ")),
        };
        self.expected(what, remedy)
    }
}
