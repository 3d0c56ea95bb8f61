//! What a prior knows about a map.

use std::collections::{HashSet, VecDeque};

use crate::microrts::sim::{Kind, Map, Unit};
use crate::microrts::space::Grammar;

/// The most steps to an enemy that is near, and the fewest to one that is far.
const NEAR: usize = 12;
const FAR: usize = 30;
/// The fewest steps to resources that are distant.
const DISTANT: usize = 6;

/// What the traits mean, for a prior's header.
pub const LEGEND: &str = "\
%   any                  always
%   near, middle, far    the enemy is at most 12 steps from the first base, between, or 30 and more
%   barracks             a player starts with one
%   distant_resources    they are at least 6 steps from the first base
%   close_combat         the grammar has the close-combat commands
";

pub fn of(map: &Map, grammar: &Grammar) -> Vec<&'static str> {
    let reach = match steps_to(map, |unit| unit.owner == Some(1)) {
        ..=NEAR => "near",
        FAR.. => "far",
        _ => "middle",
    };
    let traits = [
        ("any", true),
        (reach, true),
        ("barracks", map.start().units.iter().any(|unit| unit.kind == Kind::Barracks)),
        ("distant_resources", steps_to(map, |unit| unit.kind == Kind::Resource) >= DISTANT),
        ("close_combat", grammar.has_function("strike")),
    ];
    traits.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}

/// From the first player's first base, or else its first unit, around walls and resources.
fn steps_to(map: &Map, is_goal: impl Fn(&Unit) -> bool) -> usize {
    let units = &map.start().units;
    let place = |unit: &Unit| (usize::from(unit.x), usize::from(unit.y));
    let own =
        units.iter().filter(|unit| unit.owner == Some(0)).min_by_key(|it| it.kind != Kind::Base);
    let goals: HashSet<_> = units.iter().filter(|unit| is_goal(unit)).map(place).collect();
    let mut closed: HashSet<_> =
        units.iter().filter(|unit| unit.owner.is_none()).map(place).collect();
    let mut open: VecDeque<_> = own.map(|unit| (place(unit), 0)).into_iter().collect();
    while let Some(((x, y), steps)) = open.pop_front() {
        for next in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if goals.contains(&next) {
                return steps + 1;
            }
            if !map.is_wall(next.0, next.1) && closed.insert(next) {
                open.push_back((next, steps + 1));
            }
        }
    }
    usize::MAX
}
