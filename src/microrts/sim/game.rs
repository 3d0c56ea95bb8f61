//! What to play, and what came of it.

use super::players::with_playable;
use super::{Bot, Issued, Map, Playable, State, UnitTable};
use crate::microrts::script::Script;

#[derive(Debug, Clone, Copy)]
pub enum Player<'a> {
    Script(&'a Script),
    Bot(Bot),
}

impl Player<'_> {
    /// Whether its play can depend on [`Game::id_offset`].
    pub fn heeds_ids(self) -> bool {
        with_playable!(self, playable => playable.heeds_ids())
    }
}

impl<'a> From<&'a Script> for Player<'a> {
    fn from(script: &'a Script) -> Self {
        Self::Script(script)
    }
}

impl From<Bot> for Player<'_> {
    fn from(bot: Bot) -> Self {
        Self::Bot(bot)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Game<'a> {
    pub map: &'a Map,
    pub players: [Player<'a>; 2],
    pub table: UnitTable,
    /// The game is drawn when this many cycles have passed.
    pub max_cycles: u32,
    /// How much higher than in a fresh JVM the new units are numbered, as in the later rounds of a
    /// tournament. SynProS serves its harvesters in an order that depends on their numbers.
    pub id_offset: u32,
}

impl<'a> Game<'a> {
    /// A game with the competition's unit table and its cycle limit for the map.
    pub fn new(map: &'a Map, first: impl Into<Player<'a>>, second: impl Into<Player<'a>>) -> Self {
        let players = [first.into(), second.into()];
        Self {
            map,
            players,
            table: UnitTable::default(),
            max_cycles: map.cycle_limit(),
            id_offset: 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<usize>,
    pub cycles: u32,
    pub sides: [Tally; 2],
}

impl Outcome {
    /// The shaped reward of `side`, from 0 to 1. Any win is above any draw, and any draw above any
    /// loss. Within each, a side gains by destroying more than it loses, by keeping material, and by
    /// winning sooner or losing later.
    pub fn reward(&self, side: usize, max_cycles: u32) -> f64 {
        let (own, other) = (self.sides[side], self.sides[1 - side]);
        let share = |own: f64, other: f64| (own + 0.5) / (own + other + 1.0);
        let exchange = share(own.destroyed.into(), other.destroyed.into());
        let length = (f64::from(self.cycles) / f64::from(max_cycles)).sqrt();
        match self.winner {
            Some(winner) if winner == side => 0.9 + 0.06 * exchange + 0.04 * (1.0 - length),
            None => 0.3 + 0.1 * exchange + 0.15 * share(own.material, other.material),
            Some(_) => 0.2 * (2.0 * exchange).min(1.0) + 0.08 * length,
        }
    }
}

/// How one side stands at the end of a game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    /// Each living unit's cost times its share of full hit points, plus stock and loads.
    pub material: f64,
    /// Resources brought to a base.
    pub harvested: u32,
    /// The cost of the enemy units that this side killed.
    pub destroyed: u32,
}

/// A cycle in which something ends or starts. Between two frames the state stays as it is.
#[derive(Debug, Clone, Copy)]
pub struct Frame<'a> {
    /// The state on which the players chose.
    pub state: &'a State,
    /// Their actions in the order of issue. The final frame has none.
    pub issued: &'a [Issued],
}
