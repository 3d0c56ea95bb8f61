//! A position in a script's text, and the tokens that can be read from it.

use std::ops::Range;

use super::MAX_INSTRUCTIONS;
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

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    /// Passes over `bytes` of the [`rest`](Self::rest).
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        self.previous_end = self.at;
        while let Some(next) = self.rest().chars().next() {
            let rest = self.rest();
            // Language models fence their programs as Markdown.
            if next == '#' || rest.starts_with("//") || rest.starts_with("```") {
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

    pub fn is_at(&self, other: &Self) -> bool {
        self.at == other.at
    }

    /// A cursor on each token from here on.
    pub fn positions(self) -> impl Iterator<Item = Self> + Clone {
        let after = |&(mut cursor): &Self| cursor.eat_with(|_| Some(())).map(|()| cursor);
        std::iter::successors(Some(self), after).take_while(|cursor| !cursor.at_end())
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

    pub fn sees_all(mut self, tokens: &[&str]) -> bool {
        self.eat_all(tokens)
    }

    /// Takes the bracket that closes the one at `opening`, if it is next.
    pub fn eat_closing(&mut self, closing: &str, opening: &Self) -> Result<bool, Diagnostic> {
        if self.at_end() {
            let remedy = format!("add `{closing}` where the block ends");
            return Err(opening.error("this bracket is never closed", remedy));
        }
        Ok(self.eat(closing))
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

    pub fn misaligned_else(&self) -> Diagnostic {
        self.error("this `else` is not in line with its `if`", "indent it as far as the `if`")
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

/// A block that is marked by indentation.
pub(crate) struct Indentation {
    outer: usize,
    inner: Option<usize>,
}

impl Indentation {
    pub fn under(header: &Cursor) -> Self {
        Self { outer: header.indent(), inner: None }
    }

    /// Whether the token at `cursor` is in the block.
    pub fn holds(&mut self, cursor: &Cursor) -> Result<bool, Diagnostic> {
        if cursor.at_end() || !cursor.starts_line() {
            return Ok(!cursor.at_end());
        }
        let indent = cursor.indent();
        if indent > self.outer && *self.inner.get_or_insert(indent) != indent {
            let problem = "this line is indented differently from the rest of its block";
            return Err(cursor.error(problem, "indent each level by four spaces"));
        }
        Ok(indent > self.outer)
    }
}

/// The instructions read so far.
#[derive(Default)]
pub(crate) struct Tally(usize);

impl Tally {
    pub fn add(&mut self, instructions: usize, at: &Cursor) -> Result<(), Diagnostic> {
        self.0 += instructions;
        if self.0 > MAX_INSTRUCTIONS {
            let problem =
                format!("the script is over the limit of {MAX_INSTRUCTIONS} instructions");
            return Err(at.error(problem, "shorten it"));
        }
        Ok(())
    }
}
