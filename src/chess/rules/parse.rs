//! Prolog text to clauses that are well formed, but not yet checked against a vocabulary.

use std::ops::Range;

use crate::source::{Diagnostic, Source};

/// How deep negations and brackets may nest.
const MAX_NESTING: usize = 16;
/// Longest first, so that `=<` is not read as `=`.
const OPERATORS: [&str; 12] =
    ["=\\=", "\\==", "=:=", "\\=", "==", "=<", ">=", "<=", "!=", "=", "<", ">"];

/// A variable, a constant, or a name with arguments.
#[derive(Debug, Clone)]
pub(super) struct Tree<'a> {
    pub name: &'a str,
    pub arguments: Vec<Tree<'a>>,
    pub span: Range<usize>,
}

impl Tree<'_> {
    pub fn is_variable(&self) -> bool {
        self.name.starts_with(|first: char| first.is_uppercase() || first == '_')
    }
}

#[derive(Debug)]
pub(super) enum Condition<'a> {
    /// Comparisons arrive as calls of `=`, `<` and `=<`.
    Call(Tree<'a>),
    Not(Vec<Condition<'a>>),
}

#[derive(Debug)]
pub(super) struct ParsedClause<'a> {
    pub head: Tree<'a>,
    pub body: Vec<Condition<'a>>,
}

pub(super) fn parse(source: &Source) -> Result<Vec<ParsedClause<'_>>, Diagnostic> {
    let mut parser = Parser { source, at: 0, token_end: 0 };
    let mut clauses = Vec::new();
    parser.skip_layout()?;
    while !parser.rest().is_empty() {
        clauses.push(parser.clause()?);
    }
    Ok(clauses)
}

struct Parser<'a> {
    source: &'a Source,
    /// The start of the next token.
    at: usize,
    /// The end of the last one.
    token_end: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn skip_layout(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.at = self.source.text().len() - self.rest().trim_start().len();
            if self.rest().starts_with('%') {
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
            } else if let Some(comment) = self.rest().strip_prefix("/*") {
                let unclosed = || self.error("this comment never ends", "close it with `*/`");
                self.at += comment.find("*/").ok_or_else(unclosed)? + 4;
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self, length: usize) -> Result<&'a str, Diagnostic> {
        let token = &self.rest()[..length];
        self.at += length;
        self.token_end = self.at;
        self.skip_layout()?;
        Ok(token)
    }

    fn eat(&mut self, token: &str) -> Result<bool, Diagnostic> {
        let found = self.rest().starts_with(token);
        if found {
            self.advance(token.len())?;
        }
        Ok(found)
    }

    fn error(&self, problem: &str, remedy: &str) -> Diagnostic {
        let start = if self.rest().is_empty() { self.token_end.saturating_sub(1) } else { self.at };
        self.source.error(start..start + 1, problem, remedy)
    }

    fn expect(&mut self, token: &str, remedy: &str) -> Result<(), Diagnostic> {
        if self.eat(token)? {
            return Ok(());
        }
        if self.rest().starts_with(';') {
            let remedy = "write each alternative as a clause of its own, with the same head";
            return Err(self.error("`;` is not part of the rule language", remedy));
        }
        let last = self.token_end.saturating_sub(1)..self.token_end;
        Err(self.source.error(last, format!("expected `,` or `{token}` after this"), remedy))
    }

    fn clause(&mut self) -> Result<ParsedClause<'a>, Diagnostic> {
        if self.rest().starts_with(":-") {
            return Err(self.error("directives are not part of the rule language", "remove it"));
        }
        let head = self.tree(0)?;
        self.require_predicate(&head)?;
        let body = if self.eat(":-")? { self.conjunction(0)? } else { Vec::new() };
        self.expect(".", "a clause is written `name(Position, Move) :- literal, literal.`")?;
        Ok(ParsedClause { head, body })
    }

    fn conjunction(&mut self, depth: usize) -> Result<Vec<Condition<'a>>, Diagnostic> {
        let mut conditions = self.conditions(depth)?;
        while self.eat(",")? {
            conditions.extend(self.conditions(depth)?);
        }
        Ok(conditions)
    }

    /// One literal, or several in brackets.
    fn conditions(&mut self, depth: usize) -> Result<Vec<Condition<'a>>, Diagnostic> {
        self.limit(depth)?;
        let spelled_not = self.rest().starts_with("not(") || self.rest().starts_with("not ");
        if self.eat("\\+")? || (spelled_not && self.eat("not")?) {
            return Ok(vec![Condition::Not(self.conditions(depth + 1)?)]);
        }
        if self.eat("(")? {
            let inner = self.conjunction(depth + 1)?;
            self.expect(")", "close the bracket")?;
            return Ok(inner);
        }
        let left = self.tree(depth)?;
        let Some(operator) = OPERATORS.into_iter().find(|it| self.rest().starts_with(it)) else {
            self.require_predicate(&left)?;
            return Ok(vec![Condition::Call(left)]);
        };
        self.advance(operator.len())?;
        let right = self.tree(depth)?;
        let span = left.span.start..right.span.end;
        let call = |name, arguments| Condition::Call(Tree { name, arguments, span });
        Ok(vec![match operator {
            "=" | "==" | "=:=" => call("=", vec![left, right]),
            "<" => call("<", vec![left, right]),
            ">" => call("<", vec![right, left]),
            "=<" | "<=" => call("=<", vec![left, right]),
            ">=" => call("=<", vec![right, left]),
            _ => Condition::Not(vec![call("=", vec![left, right])]),
        }])
    }

    fn tree(&mut self, depth: usize) -> Result<Tree<'a>, Diagnostic> {
        self.limit(depth)?;
        let (start, rest) = (self.at, self.rest());
        let sign = usize::from(rest.starts_with('-'));
        let word = rest[sign..].find(|c: char| !c.is_alphanumeric() && c != '_');
        let list = rest.starts_with('[').then(|| rest.find(']')).flatten();
        let length = list.map_or(word.map_or(rest.len(), |end| sign + end), |end| end + 1);
        if length == sign {
            let remedy = "write a predicate, a Variable or a constant here";
            return Err(self.error("expected a name", remedy));
        }
        let name = self.advance(length)?;
        let mut arguments = Vec::new();
        if self.eat("(")? {
            arguments.push(self.tree(depth + 1)?);
            while self.eat(",")? {
                arguments.push(self.tree(depth + 1)?);
            }
            self.expect(")", "separate arguments with commas, and close the bracket")?;
        }
        Ok(Tree { name, arguments, span: start..self.token_end })
    }

    fn require_predicate(&self, tree: &Tree) -> Result<(), Diagnostic> {
        if tree.name.starts_with(char::is_lowercase) {
            return Ok(());
        }
        let problem = format!("`{}` cannot name a predicate", tree.name);
        Err(self.source.error(tree.span.clone(), problem, "start it with a lower-case letter"))
    }

    fn limit(&self, depth: usize) -> Result<(), Diagnostic> {
        if depth <= MAX_NESTING {
            return Ok(());
        }
        let problem = format!("this is nested more than {MAX_NESTING} deep");
        Err(self.error(&problem, "move the inner part into a rule of its own"))
    }
}
