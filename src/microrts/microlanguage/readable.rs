//! Reading the readable form, whose blocks are marked by braces or by indentation.

use itertools::Itertools;

use super::reader::{Nesting, Parsed, Reader};
use super::{Branch, Call, Program, Statement};
use crate::microrts::script::{Cursor, Indentation};

pub(super) fn parse(cursor: Cursor) -> Parsed<Program> {
    let mut reader = Reader::new(cursor);
    if cursor.at_end() {
        let remedy = "write a loop, or `e` for a program that does nothing";
        return Err(cursor.error("there is no script here", remedy));
    }
    let mut statements = Vec::new();
    while !reader.cursor.at_end() {
        item(&mut reader, &mut statements, Nesting::default())?;
    }
    Ok(Program { statements })
}

/// Adds the next statement to `statements`, unless it is the empty one.
fn item(reader: &mut Reader, statements: &mut Vec<Statement>, nesting: Nesting) -> Parsed<()> {
    if !["e", "ε", "pass"].iter().any(|empty| reader.cursor.eat(empty)) {
        statements.push(statement(reader, nesting)?);
    }
    while reader.cursor.eat(";") {}
    Ok(())
}

fn statement(reader: &mut Reader, nesting: Nesting) -> Parsed<Statement> {
    let header = reader.cursor;
    if reader.cursor.eat("for") {
        let inner = reader.enter_loop(&header, nesting)?;
        for token in ["(", "Unit", "u", ")"] {
            reader.cursor.expect(token, "a loop starts with `for(Unit u)`")?;
        }
        block(reader, header, inner).map(Statement::For)
    } else if reader.cursor.eat("if") {
        branch(reader, header, nesting)
    } else if sees_else(&header) {
        let remedy = "put it right after the `if`'s block, indented as far as the `if`";
        Err(header.error(format!("this `{}` follows no `if`", header.peek()), remedy))
    } else if header.sees("}") {
        Err(header.error("this `}` closes nothing", "remove it"))
    } else {
        reader.count_command()?;
        call(reader, "a command").map(Statement::Command)
    }
}

fn sees_else(cursor: &Cursor) -> bool {
    cursor.sees("else") || cursor.sees("elif")
}

/// What follows the word `if` at `header`.
fn branch(reader: &mut Reader, header: Cursor, nesting: Nesting) -> Parsed<Statement> {
    let inner = reader.enter_branch(&header, nesting)?;
    let bracketed = reader.cursor.eat("(");
    if reader.cursor.sees("!") || reader.cursor.sees("not") {
        let remedy = "write `if(CONDITION) then {e} else {...}`";
        return Err(reader.cursor.error("the Microlanguage has no negation", remedy));
    }
    let condition = call(reader, "a condition")?;
    if ["&", "|", "and", "or"].iter().any(|word| reader.cursor.sees(word)) {
        let remedy = "nest two `if`s for \"and\"; put one after the other for \"or\"";
        return Err(reader.cursor.error("an `if` tests one condition", remedy));
    }
    if bracketed {
        reader.cursor.expect(")", "write `if(CONDITION) then {...}`")?;
    }
    reader.cursor.eat("then");
    reader.cursor.eat(":");
    let braced = reader.cursor.sees("{");
    let then = block(reader, header, inner)?;

    // Where indentation marks the enclosing block, an `else` outside it belongs to an outer `if`.
    let next = reader.cursor;
    let is_ours = !next.starts_line() || nesting.margin.is_none_or(|margin| next.indent() > margin);
    let mut otherwise = Vec::new();
    if sees_else(&next) && is_ours {
        if !braced && next.starts_line() && next.indent() != header.indent() {
            return Err(next.misaligned_else());
        }
        if reader.cursor.eat("elif") || eat_else_if(&mut reader.cursor) {
            otherwise.push(branch(reader, next, inner)?);
        } else {
            reader.cursor.eat("else");
            otherwise = block(reader, next, inner)?;
        }
    }
    Ok(Statement::If(Branch { condition, then, otherwise }))
}

fn eat_else_if(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    let on_one_line = ahead.eat("else") && !ahead.starts_line() && ahead.eat("if");
    if on_one_line {
        *cursor = ahead;
    }
    on_one_line
}

/// The body of the `for`, `if` or `else` that starts at `header`.
fn block(reader: &mut Reader, header: Cursor, nesting: Nesting) -> Parsed<Vec<Statement>> {
    reader.cursor.eat(":");
    let opening = reader.cursor;
    let mut statements = Vec::new();
    if reader.cursor.eat("{") {
        while !reader.cursor.eat_closing("}", &opening)? {
            item(reader, &mut statements, Nesting { margin: None, ..nesting })?;
        }
        return Ok(statements);
    }
    let mut indentation = Indentation::under(&header);
    let ends = |at: &Cursor| at.sees("}") || sees_else(at);
    while !ends(&reader.cursor) && indentation.holds(&reader.cursor)? {
        item(reader, &mut statements, Nesting { margin: Some(header.indent()), ..nesting })?;
    }
    if reader.cursor.is_at(&opening) {
        let remedy = "put the block in braces, or indent its lines; `e` is an empty one";
        return Err(opening.expected("a block", remedy));
    }
    Ok(statements)
}

fn call<T: Call>(reader: &mut Reader, what: &str) -> Parsed<T> {
    reader.cursor.eat_all(&["u", "."]);
    let function = reader.function::<T>(what, |function| function.readable)?;
    let expect = |cursor: &mut Cursor, token: &str| {
        if cursor.eat(token) {
            return Ok(());
        }
        let parameters = function.parameters.iter().join(",").to_uppercase();
        cursor.expect(token, &format!("write `{}({parameters})`", function.called()))
    };
    expect(&mut reader.cursor, "(")?;
    let comma = |cursor: &mut Cursor, index| if index == 0 { Ok(()) } else { expect(cursor, ",") };
    let call = reader.arguments(function, comma)?;
    expect(&mut reader.cursor, ")")?;
    Ok(call)
}
