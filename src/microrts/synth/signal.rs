//! A denser measure of a game than who won it.

use crate::microrts::sim::Outcome;

/// From 0 to 1. Any win is above any draw, and any draw above any loss. Within each, a side gains
/// by destroying more than it loses, by keeping material, and by winning sooner or losing later.
pub fn signal(outcome: &Outcome, side: usize, max_cycles: u32) -> f64 {
    let (own, other) = (outcome.sides[side], outcome.sides[1 - side]);
    let share = |own: f64, other: f64| (own + 0.5) / (own + other + 1.0);
    let exchange = share(own.destroyed.into(), other.destroyed.into());
    let length = (f64::from(outcome.cycles) / f64::from(max_cycles)).sqrt();
    match outcome.winner {
        Some(winner) if winner == side => 0.9 + 0.06 * exchange + 0.04 * (1.0 - length),
        None => 0.3 + 0.1 * exchange + 0.15 * share(own.material, other.material),
        Some(_) => 0.2 * (2.0 * exchange).min(1.0) + 0.08 * length,
    }
}
