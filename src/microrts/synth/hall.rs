//! The scripts that are remembered after the search has moved on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::court::Court;
use super::league::League;

const PANEL_SIZE: usize = 60;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Hall {
    /// The best script of each size.
    pub by_size: BTreeMap<usize, Card>,
    /// The latest scripts that have met the Java opponents.
    pub panel: Vec<Card>,
    /// The best scripts of the latest seasons, for the play-off. Only their Java games are kept.
    pub champions: Vec<Card>,
}

impl Hall {
    pub fn offer(&mut self, court: &Court, league: &League, card: &Card) {
        let held = self.by_size.get(&card.script.instructions());
        // A replayed script's new figures replace its old ones, even if they are lower.
        if held.is_none_or(|held| {
            held.script == card.script || court.rank(league, card) > court.rank(league, held)
        }) {
            self.by_size.insert(card.script.instructions(), card.clone());
        }
    }

    pub fn note_java_games(&mut self, card: &Card) {
        if card.java_rounds() > 0 {
            push_latest(&mut self.panel, card.clone(), PANEL_SIZE);
        }
    }

    /// Remembers the best script as this season's champion.
    pub fn crown(&mut self, court: &Court, league: &League) {
        if let Some(mut card) = self.best(court, league).cloned() {
            card.cells.retain(|cell| cell.fixture.is_java);
            self.champions.retain(|earlier| earlier.script != card.script);
            push_latest(&mut self.champions, card, court.settings.league_size());
        }
    }

    pub fn best(&self, court: &Court, league: &League) -> Option<&Card> {
        self.by_size.values().max_by_key(|card| court.rank(league, card))
    }
}

fn push_latest(cards: &mut Vec<Card>, card: Card, capacity: usize) {
    cards.drain(..(cards.len() + 1).saturating_sub(capacity));
    cards.push(card);
}
