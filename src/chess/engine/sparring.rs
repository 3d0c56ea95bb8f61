//! Games that an engine plays so that its habits can be learned.

use std::collections::BTreeMap;
use std::fmt::Write;

use rand::RngExt;
use rand::seq::IndexedRandom;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Position};

use super::{Engine, EngineError, until_stopped};
use crate::budget::{Budget, StopReason};
use crate::runs::RunFolder;
use crate::seed;

/// Random first moves make the games differ.
const RANDOM_PLIES: usize = 4;

/// How often the partner moves at random, so that the engine has mistakes to answer.
const PARTNER_LAPSES: f64 = 0.15;

const MAX_PLIES: usize = 120;

/// Finished games, by number, while others are still being played.
const JOURNAL: &str = "games.jsonl";
const GAMES: &str = "games.pgn";

impl Engine {
    /// The engine's name in the tags of [`spar`](Self::spar).
    pub const PLAYER: &str = "Engine";

    /// Plays up to `games` games against a copy of itself that sometimes moves at random, and gives
    /// them as PGN. They are kept as `games.pgn` in `folder`, and never played twice.
    pub fn spar(
        &self,
        games: u64,
        seed: u64,
        folder: &RunFolder,
        budget: &Budget,
    ) -> Result<String, EngineError> {
        let journal = folder.journal(JOURNAL)?;
        let played = || folder.records(JOURNAL).map(BTreeMap::<u64, String>::from_iter);
        // Once written, the games have been learned from, and must stay as they are.
        if !folder.path().join(GAMES).exists() {
            let played = played()?;
            let missing: Vec<_> =
                (0..games).filter(|number| !played.contains_key(number)).collect();
            let play = |&number: &u64| {
                Ok(journal.append(&(number, self.sparring_game(seed, number, budget)?))?)
            };
            if let (finished, Some(reason)) = until_stopped(&missing, play)?
                && (reason == StopReason::Interrupted || finished.len() + played.len() == 0)
            {
                return Err(EngineError::Stopped(reason));
            }
        }
        let pgn: String = played()?.into_values().collect();
        folder.write(GAMES, &pgn)?;
        Ok(pgn)
    }

    /// The engine is White in even games.
    fn sparring_game(
        &self,
        seed: u64,
        number: u64,
        budget: &Budget,
    ) -> Result<String, EngineError> {
        let mut random = seed::stream(seed, &[number]);
        let side = Color::from_white(number.is_multiple_of(2));
        let (mut chess, mut moves, mut text) = (Chess::default(), Vec::new(), String::new());
        while moves.len() < MAX_PLIES && !chess.is_game_over() {
            let lapses = chess.turn() != side && random.random_bool(PARTNER_LAPSES);
            let played = if moves.len() < RANDOM_PLIES || lapses {
                *chess.legal_moves().choose(&mut random).expect("the game is not over")
            } else {
                self.choose(&Chess::default(), &moves, budget)?
            };
            if chess.turn().is_white() {
                _ = write!(text, "{}. ", chess.fullmoves());
            }
            let separator = if moves.len() % 10 == 9 { '\n' } else { ' ' };
            _ = write!(
                text,
                "{}{separator}",
                SanPlus::from_move_and_play_unchecked(&mut chess, played)
            );
            moves.push(played);
        }
        let [white, black] = side.fold_wb([Self::PLAYER, "Partner"], ["Partner", Self::PLAYER]);
        let event = self.describe().replace('\\', "\\\\").replace('"', "\\\"");
        let result = chess.outcome();
        Ok(format!(
            "[Event \"{event}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{text}{result}\n\n"
        ))
    }
}
