//! The patterns that a player plays more or less often than their peers.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::catalogue::{CATALOGUE, Pattern};
use super::mistakes::Excess;
use super::norms::{Lean, Norms};
use super::{Fault, Moment, Subject, words};

/// The chance that a player who is like their peers is told of any habit.
pub(super) const SIGNIFICANCE: f64 = 0.05;
/// The standard deviation of the prior on a log odds ratio, which is centred on the peers.
const PRIOR_SPREAD: f64 = 0.5;
/// With many games any difference passes the test, but one below this odds ratio is not worth telling.
const LEAST_ODDS_RATIO: f64 = 1.2;
/// A count with less variance than this is too far from normal to test.
const LEAST_INFORMATION: f32 = 5.0;
const MAX_HABITS: usize = 8;
const BOARDS: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Habit {
    pub name: String,
    /// As Prolog.
    pub rule: String,
    pub english: String,
    /// Of such a move, against the peers in the same positions; shrunk towards 1.
    pub odds_ratio: f64,
    /// How often it was played where there was a choice, and how often the peers would have.
    pub played: usize,
    pub expected: f64,
    /// Corrected for the number of rules tried.
    pub p_value: f64,
    /// Pawns a game beyond the peers: in such moves, or for a rare one in missing them.
    pub extra_cost: Option<f64>,
    pub boards: Vec<Moment>,
}

/// A player's lean against their peers'.
struct Difference {
    value: f64,
    variance: f64,
    p_value: f64,
}

impl Difference {
    fn new(own: Lean, peers: Lean) -> Option<Self> {
        if own.information.min(peers.information) < LEAST_INFORMATION {
            return None;
        }
        // Few games can agree by chance, so they are taken to vary at least as much as the peers'.
        let if_alike = peers.rate.1.powi(2) * peers.information / own.information;
        let variance = f64::from(own.rate.1.powi(2).max(if_alike) + peers.rate.1.powi(2));
        let value = f64::from(own.rate.0 - peers.rate.0);
        let student = StudentsT::new(0.0, 1.0, own.games.min(peers.games) as f64 - 1.0).ok()?;
        (variance > 0.0).then(|| Self {
            value,
            variance,
            p_value: 2.0 * student.sf(value.abs() / variance.sqrt()),
        })
    }
}

/// The weight on `pattern` under which `subject` would lean as far as `peers`.
fn log_odds_ratio(subject: &Subject, pattern: &Pattern, peers: Lean) -> f64 {
    let (mut low, mut high) = (-5.0, 5.0);
    while high - low > 0.002 {
        let middle = (low + high) / 2.0;
        match subject.usage(pattern, middle).lean {
            Some(lean) if lean.rate.0 > peers.rate.0 => low = middle,
            _ => high = middle,
        }
    }
    (low + high) / 2.0
}

/// The habits that pass the test, the clearest first, and the number of patterns tried. Each is
/// tested with those before it allowed for, so that one trait is not told in several forms.
pub(super) fn find(subject: &mut Subject, peers: &Norms, others: &str) -> (Vec<Habit>, usize) {
    let patterns = &CATALOGUE.patterns;
    let lean_of = |pattern: &Pattern| peers.of(pattern.rule.name()).lean;
    let test = |subject: &Subject, pattern: &Pattern| {
        Difference::new(subject.usage(pattern, 0.0).lean?, lean_of(pattern)?)
    };
    let tested: Vec<_> = (patterns.par_iter())
        .filter_map(|it| Some((it, test(subject, it)?, subject.usage(it, 0.0))))
        .collect();
    let (tried, mut habits) = (tested.len(), Vec::new());
    let passes = |it: &Difference| it.p_value * tried as f64 <= SIGNIFICANCE;
    let mut open: Vec<_> = tested.into_iter().filter(|it| passes(&it.1)).collect();
    while habits.len() < MAX_HABITS {
        let retested = open.iter().enumerate().filter_map(|(at, (pattern, alone, _))| {
            let now = test(subject, pattern)?;
            (passes(&now) && now.value * alone.value > 0.0).then_some((at, now))
        });
        let Some((at, now)) = retested.min_by(|a, b| a.1.p_value.total_cmp(&b.1.p_value)) else {
            break;
        };
        let (pattern, _, usage) = open.remove(at);
        let (Some(own), Some(usual)) = (usage.lean, lean_of(pattern)) else { continue };
        let weight = log_odds_ratio(subject, pattern, usual);
        let error_ratio = now.variance * (weight / now.value).powi(2) / PRIOR_SPREAD.powi(2);
        let shrinkage = 1.0 / (1.0 + error_ratio);
        if (weight * shrinkage).abs() < LEAST_ODDS_RATIO.ln() {
            continue;
        }
        subject.choices.iter_mut().flatten().for_each(|choice| choice.raise(pattern, weight));
        let expected = (usage.expected + f64::from(usual.rate.0 * own.information)).max(0.5);
        let ratio = ((usage.played as f64).max(0.5) / expected).powf(shrinkage);
        let fault = if weight > 0.0 { Fault::Costly } else { Fault::Missed };
        let excess = Excess::new(subject, peers, pattern, fault);
        habits.push(Habit {
            name: pattern.rule.name().to_owned(),
            rule: pattern.rule.predicate().to_string(),
            english: format!(
                "You {} {} {others}{}.",
                pattern.words,
                words::as_often_as(ratio),
                excess.map_or(String::new(), |it| it.verdict())
            ),
            odds_ratio: (weight * shrinkage).exp(),
            played: usage.played,
            expected,
            p_value: now.p_value * tried as f64,
            extra_cost: excess.map(|it| it.own - it.peers),
            boards: boards(subject, pattern, fault),
        });
    }
    (habits, tried)
}

/// From different games: the dearest cases, and else those where the choice was most surprising.
fn boards(subject: &Subject, pattern: &Pattern, fault: Fault) -> Vec<Moment> {
    let clearest = |(game, choices): (usize, &Vec<super::subject::Choice>)| {
        let cases = choices.iter().enumerate().filter(|(_, it)| {
            it.is_open(pattern) && it.moves(pattern).contains(it.played) == (fault == Fault::Costly)
        });
        let ranked = cases.map(|(at, it)| {
            let chance: f64 = it.moves(pattern).iter().map(|index| it.chances[index]).sum();
            let surprise = if fault == Fault::Costly { 1.0 - chance } else { chance };
            (f64::from(it.cost(pattern, fault).unwrap_or(0)) + surprise, game, at)
        });
        ranked.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut cases: Vec<_> = subject.choices.iter().enumerate().filter_map(clearest).collect();
    cases.sort_by(|a, b| b.0.total_cmp(&a.0));
    cases.into_iter().take(BOARDS).map(|(_, game, at)| Moment::new(subject, (game, at))).collect()
}
