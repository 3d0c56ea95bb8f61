//! The opponents that candidates are scored against, and how much each one counts.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::SynthSettings;
use super::card::{Card, Fixture};
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;

/// The part of the native weight that bots and named opponents keep beside grown scripts.
const FOUNDERS_SHARE: f64 = 0.4;
/// A Defense or passive bot's weight beside a rush or a named opponent.
const DEFENSE_WEIGHT: f64 = 0.25;
const MAX_RETIRED: usize = 80;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    pub player: Player,
    /// Relative to the other founders, Java bots or grown scripts, whichever it is among.
    pub weight: f64,
    /// A grown script's own results against the league.
    pub card: Option<Card>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct League {
    members: Vec<Member>,
    /// Scripts that were in the league.
    retired: Vec<Script>,
    next_id: u32,
    maps: usize,
    java_share: f64,
    fixtures: Vec<(Fixture, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Founders,
    Grown,
    Java,
}

impl Member {
    fn group(&self) -> Group {
        match (&self.card, self.player.native()) {
            (Some(_), _) => Group::Grown,
            (None, Some(_)) => Group::Founders,
            (None, None) => Group::Java,
        }
    }
}

impl League {
    /// The named native opponents and, for self-play, the built-in bots.
    pub fn found(settings: &SynthSettings) -> Self {
        let java_share = settings.tuning.java_share;
        let mut league = Self { maps: settings.maps.len(), java_share, ..Self::default() };
        let named = settings.opponents.iter().map(|opponent| &opponent.player);
        for player in named.filter(|player| player.native().is_some()) {
            league.add(player.clone(), 1.0, None);
        }
        for &bot in Bot::VARIANTS.iter().filter(|_| settings.is_self_play()) {
            if !league.has(&Player::Bot(bot)) {
                let weight = if Bot::RUSHES.contains(&bot) { 1.0 } else { DEFENSE_WEIGHT };
                league.add(Player::Bot(bot), weight, None);
            }
        }
        league
    }

    pub fn join_java(&mut self, settings: &SynthSettings) {
        for opponent in settings.opponents.iter().filter(|named| named.player.native().is_none()) {
            self.add(opponent.player.clone(), 1.0, None);
        }
    }

    /// Each fixture with its weight. The weights sum to 1.
    pub fn fixtures(&self) -> &[(Fixture, f64)] {
        &self.fixtures
    }

    pub fn java_fixtures(&self) -> u64 {
        self.fixtures.iter().filter(|(fixture, _)| fixture.is_java).count() as u64
    }

    pub fn player(&self, id: u32) -> &Player {
        &self.members.iter().find(|member| member.id == id).expect("cards are aligned").player
    }

    pub fn has(&self, player: &Player) -> bool {
        self.members.iter().any(|member| member.player == *player)
    }

    pub fn has_had(&self, script: &Script) -> bool {
        self.retired.contains(script) || self.grown().any(|(_, card)| card.script == *script)
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn grown(&self) -> impl Iterator<Item = (u32, &Card)> {
        self.members.iter().filter_map(|member| Some((member.id, member.card.as_ref()?)))
    }

    pub fn grown_cards(&mut self) -> Vec<&mut Card> {
        self.members.iter_mut().filter_map(|member| member.card.as_mut()).collect()
    }

    /// Adds a grown script, unless it is a member already.
    pub fn admit(&mut self, card: Card) {
        let player = Player::Script(card.script.clone());
        if !self.has(&player) {
            self.retired.retain(|script| *script != card.script);
            self.add(player, 1.0, Some(card));
        }
    }

    /// This league with its retired scripts back in it, each as light as its lightest script.
    pub fn with_retired(&self) -> Self {
        let mut whole = self.clone();
        let grown = self.members.iter().filter(|member| member.card.is_some());
        let lightest = grown.map(|member| member.weight).fold(1.0, f64::min);
        for script in std::mem::take(&mut whole.retired) {
            let card = Card::new(script.clone(), &Self::default());
            whole.members.push(Member {
                id: whole.next_id,
                player: Player::Script(script),
                weight: lightest,
                card: Some(card),
            });
            whole.next_id += 1;
        }
        whole.list_fixtures();
        whole
    }

    /// Sets the weights of the grown scripts, and retires those that are not listed.
    pub fn reweigh(&mut self, weights: &[(u32, f64)]) {
        self.members.retain_mut(|member| {
            let Some(card) = &member.card else { return true };
            let listed = weights.iter().find(|(id, _)| *id == member.id);
            match listed {
                Some((_, weight)) => member.weight = *weight,
                None => self.retired.push(card.script.clone()),
            }
            listed.is_some()
        });
        // Short scripts are remembered longest: they are the ones that other people write too.
        self.retired.sort_by_key(|script| Reverse(script.instructions()));
        self.retired.drain(..self.retired.len().saturating_sub(MAX_RETIRED));
        self.list_fixtures();
    }

    fn add(&mut self, player: Player, weight: f64, card: Option<Card>) {
        self.members.push(Member { id: self.next_id, player, weight, card });
        self.next_id += 1;
        self.list_fixtures();
    }

    fn list_fixtures(&mut self) {
        let total = |group| -> f64 {
            self.members
                .iter()
                .filter(|member| member.group() == group)
                .map(|member| member.weight)
                .sum()
        };
        let java = if total(Group::Java) > 0.0 { self.java_share } else { 0.0 };
        let founders = if total(Group::Grown) > 0.0 { FOUNDERS_SHARE } else { 1.0 };
        let mut fixtures = Vec::new();
        for member in &self.members {
            let share = match member.group() {
                Group::Java => java,
                Group::Founders => (1.0 - java) * founders,
                Group::Grown => (1.0 - java) * (1.0 - founders),
            };
            let weight = share * member.weight / total(member.group()) / (2 * self.maps) as f64;
            let (opponent, is_java) = (member.id, member.group() == Group::Java);
            let sides = (0..self.maps)
                .flat_map(|map| [0, 1].map(|side| Fixture { opponent, map, side, is_java }));
            fixtures.extend(sides.map(|fixture| (fixture, weight)));
        }
        self.fixtures = fixtures;
    }
}
