//! Finds the costly moves of a game, with as few searches as it can.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move};

use super::Played;
use crate::budget::Budget;
use crate::chess::engine::{Engine, EngineError, Score};
use crate::chess::input::Example;

/// A move that loses this many centipawns is a mistake.
const MISTAKE: i32 = 100;
/// A move is looked into if the score falls by this much across it.
const SUSPECT: i32 = 70;

/// With this lead a game is won, so a move that keeps it is no mistake, nor any move against it.
const DECIDED: i32 = 500;

/// A forced mate that a mistake let go, or let in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mate {
    Missed,
    Allowed,
}

/// What a mistake lost, in centipawns.
#[derive(Debug, Clone, Copy)]
pub(super) struct Loss {
    pub cost: i32,
    /// Unknown without an engine.
    pub best: Option<Move>,
    pub mate: Option<Mate>,
}

impl Loss {
    /// From the mover's score before and after. `None` unless it is at least `least`, and matters.
    fn between([before, after]: [Score; 2], least: i32, clamp: i32) -> Option<Self> {
        let mate = match (before, after) {
            (_, Score::Mate(..0)) => Some(Mate::Allowed),
            (Score::Mate(1..), _) => Some(Mate::Missed),
            _ => None,
        };
        let cost = before.clamped(clamp) - after.clamped(clamp);
        let matters =
            before.rank() > -DECIDED && after.rank() < DECIDED || before == Score::Mate(1);
        (cost >= least && matters).then_some(Self { cost, best: None, mate })
    }
}

/// The same score, for the other side.
fn reversed(score: Score) -> Score {
    match score {
        Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
        Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
    }
}

/// The score of an `[%eval]` comment, for White.
fn commented(notes: &[u8]) -> Option<Score> {
    // What follows a bracket outside the comments is a variation.
    let notes = String::from_utf8_lossy(notes);
    let comments = notes.split_inclusive('}').map_while(|part| {
        part.split_once('{').filter(|(before, _)| !before.contains('(')).map(|(_, text)| text)
    });
    let value = comments.filter_map(|text| text.split_once("[%eval")).next()?.1;
    let value = value.split([']', ',']).next()?.trim();
    Some(match value.strip_prefix('#') {
        Some(moves) => Score::Mate(moves.parse().ok().filter(|moves| *moves != 0)?),
        None => Score::Centipawns((value.parse::<f64>().ok()? * 100.0).round() as i32),
    })
}

/// For each move of `played`, its loss if it is a mistake. `None` if nothing scores the game.
pub(super) fn losses(
    played: &Played,
    (engine, clamp): (Option<&Engine>, i32),
    budget: &Budget,
) -> Result<Option<Vec<Option<Loss>>>, EngineError> {
    let game = &played.game;
    let comments = (0..=game.moves.len()).map(|at| commented(game.notes_after(at)));
    let comments = comments.collect_vec();
    if engine.is_none() && comments.iter().flatten().count() < 2 {
        return Ok(None);
    }
    let line = game.replay().collect_vec();
    let loss = |example: &Example| {
        let (at, chess) = (played.index_of(example), example.position.chess());
        let is_white = example.position.turn() == Color::White;
        let for_mover = |score| if is_white { score } else { reversed(score) };
        let noted = comments[at].zip(comments[at + 1]).map(|it| <[_; 2]>::from(it).map(for_mover));
        let Some(engine) = engine else {
            return Ok(noted.and_then(|scores| Loss::between(scores, MISTAKE, clamp)));
        };
        let score = |chess, legal| Ok::<_, EngineError>(engine.scores(chess, &[legal], budget)?[0]);
        let is_suspect = |scores| Loss::between(scores, SUSPECT, clamp).is_some();
        let is_suspect = match (noted, line[..at].last()) {
            _ if example.position.moves().len() == 1 => false,
            (Some(scores), _) => is_suspect(scores),
            (None, Some((earlier, Some(last)))) => is_suspect([
                reversed(score(earlier.chess(), *last)?),
                score(chess, example.played)?,
            ]),
            (None, _) => true,
        };
        if !is_suspect {
            return Ok(None);
        }
        let best = engine.choose(chess, &[], budget)?;
        let loss =
            Loss::between([score(chess, best)?, score(chess, example.played)?], MISTAKE, clamp);
        Ok(loss.map(|loss| Loss { best: Some(best), ..loss }))
    };
    played.moves.iter().map(loss).collect::<Result<_, _>>().map(Some)
}
