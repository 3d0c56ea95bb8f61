//! The stored form: a prefix walk of the grammar's tree, joined by `;`.

use super::reader::{Nesting, Parsed, Reader};
use super::{Branch, Call, Program, Statement};
use crate::microrts::script::Cursor;

const SEQUENCE: &str = "S_S";
const LOOP: &str = "For_S";
const IF: &str = "If_B_then_S";
const IF_ELSE: &str = "If_B_then_S_else_S";
const EMPTY: &str = "Empty";
const STATEMENTS: [&str; 6] = [SEQUENCE, LOOP, IF, IF_ELSE, "C", EMPTY];

/// Whether the text at `cursor` is meant as the stored form.
pub(super) fn starts_at(mut cursor: Cursor) -> bool {
    (cursor.eat("S") || STATEMENTS.iter().any(|token| cursor.eat(token))) && cursor.sees(";")
}

pub(super) fn parse(cursor: Cursor) -> Parsed<Program> {
    let mut reader = Reader::new(cursor);
    reader.cursor.expect("S", "the stored form starts with `S;`")?;
    let statements = block_after_its_mark(&mut reader, Nesting::default())?;
    reader.cursor.eat(";");
    if !reader.cursor.at_end() {
        let remedy = "remove the rest, or join two statements as `S;S_S;FIRST;SECOND`";
        return Err(reader.cursor.expected("the end of the program", remedy));
    }
    Ok(Program { statements })
}

fn separator(cursor: &mut Cursor) -> Parsed<()> {
    let remedy = if cursor.at_end() {
        "the program is cut short; copy all of it"
    } else {
        "the stored form has `;` between all its tokens"
    };
    cursor.expect(";", remedy)
}

fn mark(cursor: &mut Cursor, token: &str, before: &str) -> Parsed<()> {
    separator(cursor)?;
    if cursor.eat(token) {
        return Ok(());
    }
    cursor.expect(token, &format!("`{token}` precedes each {before}"))
}

fn block(reader: &mut Reader, nesting: Nesting) -> Parsed<Vec<Statement>> {
    mark(&mut reader.cursor, "S", "statement")?;
    block_after_its_mark(reader, nesting)
}

/// Sequences are counted, not descended into, so that no chain of them can exhaust the stack.
fn block_after_its_mark(reader: &mut Reader, nesting: Nesting) -> Parsed<Vec<Statement>> {
    let mut statements = Vec::new();
    let mut to_come = 0_usize;
    loop {
        separator(&mut reader.cursor)?;
        if reader.cursor.eat(SEQUENCE) {
            to_come += 2;
        } else if !reader.cursor.eat(EMPTY) {
            statements.push(statement(reader, nesting)?);
        }
        if to_come == 0 {
            return Ok(statements);
        }
        to_come -= 1;
        mark(&mut reader.cursor, "S", "statement")?;
    }
}

fn statement(reader: &mut Reader, nesting: Nesting) -> Parsed<Statement> {
    let header = reader.cursor;
    if reader.cursor.eat("C") {
        reader.count_command()?;
        call(reader, "a command").map(Statement::Command)
    } else if reader.cursor.eat(LOOP) {
        let inner = reader.enter_loop(&header, nesting)?;
        block(reader, inner).map(Statement::For)
    } else if reader.cursor.eat(IF) || reader.cursor.eat(IF_ELSE) {
        let inner = reader.enter_branch(&header, nesting)?;
        mark(&mut reader.cursor, "B", "condition")?;
        let condition = call(reader, "a condition")?;
        let then = block(reader, inner)?;
        let otherwise = if header.sees(IF_ELSE) { block(reader, inner)? } else { Vec::new() };
        Ok(Statement::If(Branch { condition, then, otherwise }))
    } else {
        Err(header.expected_one_of("a kind of statement", &STATEMENTS))
    }
}

fn call<T: Call>(reader: &mut Reader, what: &str) -> Parsed<T> {
    separator(&mut reader.cursor)?;
    let function = reader.function::<T>(what, |function| function.stored)?;
    reader.arguments(function, |cursor, _| separator(cursor))
}

impl Program {
    /// The stored form, which the reference interpreter loads. Sequences lean to the right.
    pub fn stored(&self) -> String {
        let mut tokens = Tokens::default();
        tokens.block(&self.statements);
        tokens.0.join(";")
    }
}

#[derive(Default)]
struct Tokens(Vec<String>);

impl Tokens {
    fn push(&mut self, tokens: &[&str]) {
        self.0.extend(tokens.iter().map(|&token| token.to_owned()));
    }

    fn block(&mut self, statements: &[Statement]) {
        let Some((last, others)) = statements.split_last() else {
            return self.push(&["S", EMPTY]);
        };
        for statement in others {
            self.push(&["S", SEQUENCE]);
            self.statement(statement);
        }
        self.statement(last);
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Command(command) => {
                self.push(&["S", "C"]);
                self.call(command);
            }
            Statement::For(body) => {
                self.push(&["S", LOOP]);
                self.block(body);
            }
            Statement::If(Branch { condition, then, otherwise }) => {
                self.push(&["S", if otherwise.is_empty() { IF } else { IF_ELSE }, "B"]);
                self.call(condition);
                self.block(then);
                if !otherwise.is_empty() {
                    self.block(otherwise);
                }
            }
        }
    }

    fn call(&mut self, call: &impl Call) {
        let (name, arguments) = call.named_parts();
        self.push(&[name]);
        self.0.extend(arguments.iter().map(ToString::to_string));
    }
}
