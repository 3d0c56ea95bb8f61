//! Outlines: scripts with an economy and an army, and holes for all the details.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::edit::{Editor, advance, split_loop};
use super::{Call, Node};
use crate::microrts::sim::Kind;

/// The commands that answer an enemy close by, each with its chance of heading an outline.
const REFLEXES: [(&str, f64); 5] =
    [("strike", 0.85), ("idle", 0.55), ("hold", 0.7), ("ambush", 0.4), ("stalk", 0.4)];

impl Editor<'_> {
    /// Fills an empty draft with the commands that workers and mostly one type of soldier need.
    pub fn outline(&mut self, max_instructions: usize) {
        let encoding = self.grammar.encoding();
        let worker = encoding.unit_type(Kind::Worker);
        let mut calls = encoding.recruit(worker);
        // A second order for workers lets the first ones come before the barracks, and the rest after.
        if self.random.random_bool(0.3) {
            calls.extend(encoding.recruit(worker).into_iter().filter(|call| call.is("train")));
        }
        if self.random.random_bool(0.8) {
            calls.extend(encoding.recruit(self.any_soldier()));
            if self.random.random_bool(0.25) {
                let second = encoding.recruit(self.any_soldier()).into_iter();
                calls.extend(second.filter(|call| !call.is("build")));
            }
        }
        if self.random.random_bool(0.25) {
            calls.push(Call::default());
        }
        calls.shuffle(self.random);
        // An attack takes every unit that it can, and leaves none for the commands after it.
        calls.sort_by_key(|call| call.is("attack"));
        let reflexes = REFLEXES.into_iter().filter(|(_, chance)| self.random.random_bool(*chance));
        calls.splice(0..0, reflexes.filter_map(|(name, _)| self.grammar.open_call(name)));
        self.draft.nodes = calls.into_iter().map(Node::Command).collect();
        encoding.tidy(&mut self.draft);
        if self.random.random_bool(0.2) {
            advance(self);
        }
        while self.random.random_bool(0.55) && split_loop(self).is_some() {}
        encoding.tidy(&mut self.draft);
        self.shrink_to(max_instructions);
        self.suggest_numbers();
    }
}
