//! Finds the costly moves of a game, with as few searches as it can.

use itertools::Itertools;
use shakmaty::{Color, Move};

use super::Played;
use crate::budget::Budget;
use crate::chess::engine::{Engine, EngineError, Score};
use crate::chess::input::Example;

/// A move that loses this many centipawns is a mistake.
const MISTAKE: i32 = 100;
/// A move is looked into if the score falls by this much across it.
const SUSPECT: i32 = 70;

/// What a mistake lost, in centipawns.
#[derive(Debug, Clone, Copy)]
pub(super) struct Loss {
    pub cost: i32,
    /// Unknown without an engine.
    pub best: Option<Move>,
}

/// The score of an `[%eval]` comment, for White.
fn commented(notes: &[u8], clamp: i32) -> Option<i32> {
    // What follows a bracket outside the comments is a variation.
    let notes = String::from_utf8_lossy(notes);
    let comments = notes.split_inclusive('}').map_while(|part| {
        part.split_once('{').filter(|(before, _)| !before.contains('(')).map(|(_, text)| text)
    });
    let value = comments.filter_map(|text| text.split_once("[%eval")).next()?.1;
    let value = value.split([']', ',']).next()?.trim();
    let score = match value.strip_prefix('#') {
        Some(moves) => Score::Mate(moves.parse().ok().filter(|moves| *moves != 0)?),
        None => Score::Centipawns((value.parse::<f64>().ok()? * 100.0).round() as i32),
    };
    Some(score.clamped(clamp))
}

/// For each move of `played`, its loss if it is a mistake. `None` if nothing scores the game.
pub(super) fn losses(
    played: &Played,
    (engine, clamp): (Option<&Engine>, i32),
    budget: &Budget,
) -> Result<Option<Vec<Option<Loss>>>, EngineError> {
    let game = &played.game;
    let comments = (0..=game.moves.len()).map(|at| commented(game.notes_after(at), clamp));
    let comments = comments.collect_vec();
    if engine.is_none() && comments.iter().flatten().count() < 2 {
        return Ok(None);
    }
    let line = game.replay().collect_vec();
    let loss = |example: &Example| {
        let (at, chess) = (played.index_of(example), example.position.chess());
        let sign = if example.position.turn() == Color::White { 1 } else { -1 };
        let fall =
            comments[at].zip(comments[at + 1]).map(|(before, after)| sign * (before - after));
        let Some(engine) = engine else { return Ok(fall.map(|cost| Loss { cost, best: None })) };
        let score = |chess, legal| {
            Ok::<_, EngineError>(engine.scores(chess, &[legal], budget)?[0].clamped(clamp))
        };
        let fall = match (fall, line[..at].last()) {
            _ if example.position.moves().len() == 1 => 0,
            (Some(fall), _) => fall,
            (None, Some((earlier, Some(last)))) => {
                -score(earlier.chess(), *last)? - score(chess, example.played)?
            }
            (None, _) => SUSPECT,
        };
        if fall < SUSPECT {
            return Ok(None);
        }
        let best = engine.choose(chess, &[], budget)?;
        let cost = score(chess, best)? - score(chess, example.played)?;
        Ok(Some(Loss { cost, best: Some(best) }))
    };
    let mistake = |loss: Option<Loss>| loss.filter(|it| it.cost >= MISTAKE);
    played.moves.iter().map(loss).map_ok(mistake).collect::<Result<_, _>>().map(Some)
}
