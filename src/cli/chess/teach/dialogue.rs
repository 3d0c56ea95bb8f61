//! A person as the teacher. The dialogue is on stderr, so that stdout holds only the result.

use std::io;

use anyhow::Result;
use shakmaty::{Bitboard, Square};
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::explain::{diagram, english};
use stratagem::chess::rules::Position;
use stratagem::chess::teach::Lesson;
use stratagem::note;
use stratagem::output::to_stderr;

use super::Sitting;

const CHOICES: &str = "[y]es, [n]o, [u]ndo, [r]eject the last generalisation, [s]top";

/// Asks until the lesson is over or the teacher stops.
pub(super) fn converse(
    sitting: &mut Sitting,
    budget: &Budget,
    asks_name: bool,
) -> Result<StopReason> {
    note!("\nThe first example:\n{}", board(sitting.lesson.position(0), Bitboard::EMPTY));
    loop {
        let question = sitting.question(budget)?;
        if let Some(concept) = sitting.lesson.definition(&sitting.name) {
            note!("\nThe definition so far:\n{concept}\n{}", english(&concept));
        }
        let ending = match question {
            Ok(position) => ask(&mut sitting.lesson, position)?,
            Err(StopReason::SpaceExhausted) => review(sitting, asks_name)?,
            Err(reason) => Some(reason),
        };
        if let Some(reason) = ending {
            return Ok(reason);
        }
    }
}

/// One line from the teacher; `None` at the end of input.
fn prompt(text: &str) -> Result<Option<String>> {
    to_stderr(&format!("{text}> "));
    Ok(io::stdin().lines().next().transpose()?.map(|line| line.trim().to_owned()))
}

fn ask(lesson: &mut Lesson, position: Position) -> Result<Option<StopReason>> {
    let asked = lesson.answers().len();
    let changed = |square: &Square| {
        lesson.position(asked).board().piece_at(*square) != position.board().piece_at(*square)
    };
    let marked = Square::ALL.into_iter().filter(changed).collect();
    note!("\nQuestion {} (brackets mark what changed):\n{}", asked + 1, board(&position, marked));
    loop {
        let reply =
            prompt(&format!("Does this show the concept? {CHOICES}"))?.map(|it| it.to_lowercase());
        match reply.as_deref() {
            None | Some("s" | "stop" | "q" | "quit") => return Ok(Some(StopReason::Interrupted)),
            Some(answer @ ("y" | "yes" | "n" | "no")) => {
                lesson.answer(position, answer.starts_with('y'));
                show_clash(lesson);
                return Ok(None);
            }
            Some(other) if take_back(lesson, other)? => return Ok(None),
            Some(_) => {}
        }
    }
}

/// Carries out `undo` or `reject`, and says whether the lesson changed.
fn take_back(lesson: &mut Lesson, reply: &str) -> Result<bool> {
    let (changed, news) = match reply {
        "u" | "undo" if lesson.undo()? => (true, "The last answer is undone."),
        "r" | "reject" if lesson.reject()? => {
            (true, "The generalisation is undone, and its example set aside for another clause.")
        }
        "u" | "undo" | "r" | "reject" => (false, "There is nothing to take back."),
        _ => (false, "Please answer with one of the letters in brackets."),
    };
    note!("{news}");
    Ok(changed)
}

fn show_clash(lesson: &Lesson) {
    let Some((yes, no)) = lesson.clash() else { return };
    note!("\nTwo answers clash: a clause general enough for the first would cover the second too.");
    for (number, answer) in [(yes, "yes"), (no, "no")] {
        let title =
            if number == 0 { "The first example".to_owned() } else { format!("Question {number}") };
        note!("\n{title}, {answer}:\n{}", board(lesson.position(number), Bitboard::EMPTY));
    }
    note!("\nIf one was a slip, undo back to it. Otherwise the yes will start another clause.");
}

/// The end of the lesson, where the teacher may still take an answer back.
fn review(sitting: &mut Sitting, asks_name: bool) -> Result<Option<StopReason>> {
    let request =
        if asks_name { "Name the concept, or press Enter" } else { "Press Enter to accept it" };
    loop {
        let reply = prompt(&format!("\nNo questions are left. {request}; or [u]ndo, [r]eject"))?
            .unwrap_or_default();
        if ["u", "undo", "r", "reject"].contains(&&*reply) {
            if take_back(&mut sitting.lesson, &reply)? {
                return Ok(None);
            }
            continue;
        }
        let name = reply.to_lowercase().replace([' ', '-'], "_");
        if asks_name && !name.is_empty() {
            if let Err(error) = sitting.lesson.check_name(&name) {
                note!("{error}");
                continue;
            }
            sitting.name = name;
        }
        return Ok(Some(StopReason::SpaceExhausted));
    }
}

fn board(position: &Position, marked: Bitboard) -> String {
    format!(
        "{}   {} to move\n{}",
        diagram(position.board(), marked),
        position.turn(),
        position.fen()
    )
}
