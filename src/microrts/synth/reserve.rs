//! Many scripts that may trouble a candidate, of which a few at a time visit the league.
//!
//! Games are deterministic, so a search against fixed opponents learns their accidents. Opponents
//! that keep changing leave it only what holds against their kind.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::card::Card;
use super::league::{League, Visitor};
use crate::microrts::arena::Record;
use crate::microrts::script::Script;
use crate::seed::{Random, weighted_order};

/// The toughness of a script that has been a regular. More than this counts for no more.
const VETERAN: f64 = 0.3;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Reserve(Vec<Entry>);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    visitor: Visitor,
    /// Its recent win rate against the best scripts.
    toughness: f64,
}

impl Entry {
    /// Short scripts count for more: they are the ones that other people write too.
    fn interest(&self) -> f64 {
        (self.toughness.min(VETERAN) + 0.01).sqrt()
            / self.visitor.script.instructions().max(4) as f64
    }
}

impl Reserve {
    pub fn has(&self, visitor: &Visitor) -> bool {
        self.0.iter().any(|entry| entry.visitor == *visitor)
    }

    pub fn retire(&mut self, scripts: Vec<Script>) {
        for (script, has_reflexes) in scripts.into_iter().cartesian_product([false, true]) {
            let visitor = Visitor { script, has_reflexes };
            if !self.has(&visitor) {
                self.0.push(Entry { visitor, toughness: VETERAN });
            }
        }
    }

    /// Notes how the league's visitors did against `cards`. A stranger that scored is taken in.
    pub fn rate(&mut self, league: &League, cards: &[Card]) {
        for (id, visitor) in league.visitors() {
            let records = cards.iter().map(|card| card.record(|fixture| fixture.opponent == id));
            let toughness = 1.0 - records.sum::<Record>().win_rate();
            match self.0.iter_mut().find(|entry| entry.visitor == visitor) {
                Some(entry) => entry.toughness = (entry.toughness + toughness) / 2.0,
                None if toughness > 0.0 => self.0.push(Entry { visitor, toughness }),
                None => {}
            }
        }
    }

    /// Forgets all but the `capacity` most interesting scripts.
    pub fn trim(&mut self, capacity: usize) {
        self.0.sort_by(|a, b| b.interest().total_cmp(&a.interest()));
        self.0.truncate(capacity);
    }

    /// The scripts that are not in `league`, in random order, the interesting ones sooner.
    pub fn draw(&self, league: &League, random: &mut Random) -> Vec<Visitor> {
        let visiting = league.visitors().map(|(_, visitor)| visitor).collect_vec();
        let away = self.0.iter().filter(|entry| !visiting.contains(&entry.visitor));
        weighted_order(away.map(|entry| (entry.interest(), entry.visitor.clone())), random)
    }
}
