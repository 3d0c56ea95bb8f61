//! Reading scripts. The notations differ only in how a block is marked, so one parser reads all.

use std::str::FromStr;

use super::{Branch, Command, Condition, Program, Statement, Step, functions};
use crate::microrts::script::{Cursor, Indentation, Tally};
use crate::source::{Diagnostic, Source};

type Parsed<T> = Result<T, Diagnostic>;

impl Program {
    /// Reads the one-line, indented or braced notation.
    pub fn parse(source: &Source) -> Parsed<Self> {
        let mut parser = Parser { cursor: Cursor::new(source), tally: Tally::default() };
        if parser.cursor.at_end() {
            let remedy = "write a command, or `(e)` for a script that does nothing";
            return Err(parser.cursor.error("there is no script here", remedy));
        }
        let mut statements = Vec::new();
        while !parser.cursor.at_end() {
            parser.item(&mut statements, Parser::statement)?;
        }
        Ok(Self { statements })
    }
}

/// How many of the tokens at `positions` start something that only SynProS has.
pub(crate) fn marks<'a>(positions: impl Iterator<Item = Cursor<'a>>) -> usize {
    let phrases: [&[&str]; 3] = [&["for", "(", "u"], &[",", "u", ")"], &["then", "("]];
    positions.filter(|at| phrases.iter().any(|phrase| at.sees_all(phrase))).count()
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    tally: Tally,
}

impl Parser<'_> {
    /// Adds the next item to `items`, unless it is the empty command.
    fn item<T>(&mut self, items: &mut Vec<T>, read: fn(&mut Self) -> Parsed<T>) -> Parsed<()> {
        if !self.eat_empty() {
            items.push(read(self)?);
        }
        while self.cursor.eat(";") {}
        Ok(())
    }

    fn eat_empty(&mut self) -> bool {
        self.cursor.eat_all(&["(", "e", ")"]) || self.cursor.eat_all(&["(", "ε", ")"])
    }

    fn count(&mut self, instructions: usize) -> Parsed<()> {
        self.tally.add(instructions, &self.cursor)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let header = self.cursor;
        if !self.cursor.eat("for") {
            return self.step().map(Statement::Step);
        }
        self.count(1)?;
        for token in ["(", "u", ")"] {
            self.cursor.expect(token, "a loop starts with `for(u)`")?;
        }
        self.block(header, Self::step).map(Statement::For)
    }

    fn step(&mut self) -> Parsed<Step> {
        let header = self.cursor;
        if !self.cursor.eat("if") {
            return self.command().map(Step::Command);
        }
        self.count(2)?;
        let (negated, condition) = self.test()?;
        let worded = self.eat_branch_word("then") || !self.cursor.sees("(");
        let by_indent = self.cursor.sees(":");
        let then = self.block(header, Self::command)?;
        self.cursor.eat_all(&["end", "-", "then"]);
        let else_header = self.cursor;
        if by_indent && else_header.sees("else") && else_header.indent() != header.indent() {
            return Err(else_header.misaligned_else());
        }
        // The older notation leaves out `then` and `else`: a second bracket is the else branch.
        let has_else =
            self.eat_branch_word("else") || (!worded && !self.eat_empty() && self.cursor.sees("("));
        let otherwise = if has_else { self.block(else_header, Self::command)? } else { Vec::new() };
        self.cursor.eat_all(&["end", "-", "else"]);
        Ok(Step::If(Branch { negated, condition, then, otherwise }))
    }

    /// The braced notation spells these words `begin-then` and `begin-else`.
    fn eat_branch_word(&mut self, word: &str) -> bool {
        self.cursor.eat(word) || self.cursor.eat_all(&["begin", "-", word])
    }

    fn test(&mut self) -> Parsed<(bool, Condition)> {
        let mut negated = self.eat_not();
        let bracketed = self.cursor.eat("(");
        negated = negated || self.eat_not();
        let condition = functions::condition(&mut self.cursor)?;
        if bracketed {
            self.cursor.expect(")", "an `if` tests one condition: `if(CONDITION) then(...)`")?;
        }
        Ok((negated, condition))
    }

    fn eat_not(&mut self) -> bool {
        self.cursor.eat("!") || self.cursor.eat("not")
    }

    fn command(&mut self) -> Parsed<Command> {
        let misplaced = [
            ("for", "a loop cannot stand inside a loop or an `if`", "move it to the top level"),
            ("if", "an `if` cannot stand inside an `if`", "put the two one after the other"),
            ("else", "this `else` follows no `if`", "put it right after the `if`'s commands"),
            (")", "this `)` closes nothing", "remove it"),
        ];
        let token = self.cursor.peek();
        match misplaced.iter().find(|(word, ..)| word.eq_ignore_ascii_case(token)) {
            Some(&(_, problem, remedy)) => Err(self.cursor.error(problem, remedy)),
            None => self.count(1).and_then(|()| functions::command(&mut self.cursor)),
        }
    }

    /// The body of the `for`, `if` or `else` that starts at `header`.
    fn block<T>(&mut self, header: Cursor, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let opening = self.cursor;
        let closing = if self.cursor.eat("(") {
            ")"
        } else if self.cursor.eat("{") {
            "}"
        } else if self.cursor.eat(":") {
            return self.indented_block(header, read);
        } else {
            let remedy = "put the block in brackets, or end the line with `:` and indent it";
            return Err(self.cursor.expected("`(` or `:`", remedy));
        };
        let mut items = Vec::new();
        while !self.cursor.eat_closing(closing, &opening)? {
            self.item(&mut items, read)?;
        }
        Ok(items)
    }

    fn indented_block<T>(
        &mut self,
        header: Cursor,
        read: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut indentation = Indentation::under(&header);
        if !indentation.holds(&self.cursor)? {
            let remedy = "indent the block's lines, or write `(e)` for an empty one";
            return Err(self.cursor.expected("an indented block", remedy));
        }
        let mut items = Vec::new();
        while indentation.holds(&self.cursor)? {
            self.item(&mut items, read)?;
        }
        Ok(items)
    }
}

fn whole<T>(text: &str, read: fn(&mut Cursor) -> Parsed<T>) -> Parsed<T> {
    let source = Source::new("script", text);
    let mut cursor = Cursor::new(&source);
    let value = read(&mut cursor)?;
    if cursor.at_end() { Ok(value) } else { Err(cursor.expected("nothing more", "remove it")) }
}

impl FromStr for Program {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<Self> {
        Self::parse(&Source::new("script", text))
    }
}

impl FromStr for Command {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<Self> {
        whole(text, functions::command)
    }
}

impl FromStr for Condition {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<Self> {
        whole(text, functions::condition)
    }
}
